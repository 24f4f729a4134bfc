// What style models find: samples with their embeddings, and the nearest documents.

// name: constrain_models
CREATE CONSTRAINT florilegium_model IF NOT EXISTS FOR (n:Model) REQUIRE n.flor_id IS UNIQUE;

// name: constrain_samples
CREATE CONSTRAINT florilegium_sample IF NOT EXISTS FOR (n:Sample) REQUIRE n.flor_id IS UNIQUE;

// name: index_samples
CREATE INDEX florilegium_sample_document IF NOT EXISTS FOR (n:Sample) ON (n.document);

// name: index_vectors
CREATE VECTOR INDEX florilegium_style IF NOT EXISTS FOR ()-[embedding:EMBEDDED_BY]-() ON embedding.vector
OPTIONS {indexConfig: {`vector.dimensions`: 512, `vector.similarity_function`: 'cosine'}};

// name: is_indexed
SHOW VECTOR INDEXES YIELD name WHERE name = 'florilegium_style' RETURN name;

// What an earlier model of the same name found cannot be compared with what this one finds.
// name: forget_samples
MATCH (sample:Sample)-[:EMBEDDED_BY]->(model:Model {flor_id: $model})
WHERE model.digest <> $digest
WITH sample LIMIT $limit
DETACH DELETE sample
RETURN count(*) AS forgotten;

// name: register
MERGE (model:Model {flor_id: $model})
WITH model, model.digest <> $card.digest AS retrained
SET model += $card, model.name = $model
WITH model WHERE retrained
CALL () { MATCH (document:Document)-[edge:STYLE_MATCH {model: $model}]->() WHERE document.flor_id IS NOT NULL DELETE edge };

// name: stored_samples
UNWIND $urns AS urn
MATCH (sample:Sample {document: urn})-[:EMBEDDED_BY]->(:Model {flor_id: $model})
RETURN urn, collect(sample.flor_id) AS ids;

// name: clear_samples
UNWIND $urns AS urn
MATCH (sample:Sample {document: urn})-[:EMBEDDED_BY]->(:Model {flor_id: $model})
DETACH DELETE sample;

// name: create_samples
MATCH (model:Model {flor_id: $model})
UNWIND $rows AS row
CREATE (sample:Sample:Passage)-[embedding:EMBEDDED_BY {model: $model, reference: $reference}]->(model)
SET sample = row.sample
WITH row, sample, embedding
CALL db.create.setRelationshipVectorProperty(embedding, 'vector', row.vector)
RETURN collect(elementId(sample)) AS elements;

// name: clear_matches
UNWIND $urns AS urn
MATCH (:Document {flor_id: urn})-[edge:STYLE_MATCH {model: $model}]->(other:Document)
WHERE other.flor_id IN $urns
DELETE edge;

// name: create_matches
UNWIND $rows AS row
MATCH (first:Document {flor_id: row[0]})
MATCH (second:Document {flor_id: row[1]})
CREATE (first)-[:STYLE_MATCH {model: $model, reference: $reference, distance: row[2], precision: row[3]}]->(second);

// name: nearest
UNWIND $vectors AS vector
CALL db.index.vector.queryRelationships('florilegium_style', $reach, vector) YIELD relationship, score
WITH startNode(relationship) AS sample, endNode(relationship) AS model, score
WHERE model.flor_id = $model AND model.digest = $digest AND NOT sample.document IN $besides
WITH sample, max(score) AS score ORDER BY score DESC LIMIT $limit
RETURN sample.document AS document, sample.first AS first, sample.last AS last;
