// The saved queries, for Browser and for `florilegium query`. The first comment of each is its title, and the second
// says what it returns. Parameters come in the first line, so that they are easy to edit once they are written in.

// name: tree
// A passage's tree
// The paths from a document down to the words of some verses or lines.
WITH $work AS work, $units AS units, $edition AS edition
MATCH (:Work {flor_id: work})<-[:EDITION_OF]-(document:Document)
WHERE document.urn ENDS WITH edition
WITH document, units ORDER BY document.urn LIMIT 1
UNWIND units AS coordinates
MATCH (unit:Unit {flor_id: document.revision + ':main:' + coordinates})
MATCH path = (root)(()-[:CONTAINS]->({scheme: 'main'}))+(unit)-[:CONTAINS]->+(word:Word)
WHERE root.flor_id = document.flor_id
RETURN path ORDER BY word.offset LIMIT $limit;

// name: who-quotes
// Who quotes this verse
// The quotations of some verses in any edition, the earliest work first. Rejected ones are left out.
WITH $work AS work, $units AS units
MATCH (:Work {flor_id: work})<-[:EDITION_OF]-(edition:Document)
MATCH (quoting:Fragment)-[quotation:QUOTES]->(source:Fragment {document: edition.urn})
WHERE quotation.state <> 'invalid' AND any(unit IN source.units WHERE unit IN units)
MATCH (document:Document {flor_id: quoting.document})
RETURN document.author AS author, quoting.name AS place, quoting.text AS text, source.name AS source,
  quotation.state AS state, round(quotation.score, 2) AS score, quotation.id AS id
ORDER BY document.not_before, author, document.urn, quoting.first LIMIT $limit;

// name: quotation-graph
// A verse's quotations as a graph
// The same quotations as paths, from the quoting document through both fragments to the source.
WITH $work AS work, $units AS units
MATCH (:Work {flor_id: work})<-[:EDITION_OF]-(edition:Document)
MATCH (source:Fragment {document: edition.urn})
WHERE any(unit IN source.units WHERE unit IN units)
MATCH path = (:Document)<-[:PART_OF]-(quoting)-[quotation:QUOTES]->(source)-[:PART_OF]->(edition)
WHERE quotation.state <> 'invalid'
RETURN path ORDER BY quoting.document, quoting.first LIMIT $limit;

// name: most-quoted
// An author's most quoted books
// The works that an author quotes, by the number of quotations that are not rejected.
WITH $authors AS authors
MATCH (person:Person)
WHERE person.flor_id IN authors
  OR any(author IN authors WHERE any(name IN person.aliases + person.name WHERE name STARTS WITH author))
MATCH (person)<-[:WRITTEN_BY]-(:Work)<-[:EDITION_OF]-(document:Document {author_id: person.flor_id})
MATCH (:Fragment {document: document.urn})-[quotation:QUOTES]->(source:Fragment)
WHERE quotation.state <> 'invalid'
MATCH (work:Work {flor_id: source.work})
RETURN person.name AS author, work.name AS work, count(*) AS quotations,
  count(CASE quotation.state WHEN 'valid' THEN 1 END) AS valid
ORDER BY quotations DESC, work LIMIT $limit;

// name: quoted-together
// Verses quoted together
// Pairs of verses from different chapters whose quotations begin within 50 words of each other.
MATCH (quoting:Fragment)-[quotation:QUOTES]->(source:Fragment)
WHERE quotation.flor_id IS NOT NULL AND quotation.state <> 'invalid' AND NOT quoting.lost
MATCH (work:Work {flor_id: source.work})
WITH quoting, work, source.units[0] AS verse ORDER BY quoting.first
WITH quoting.document AS document,
  collect({at: quoting.first, chapter: [work.flor_id, split(verse, '.')[0]], verse: work.name + ' ' + verse}) AS run
UNWIND range(0, size(run) - 2) AS i
UNWIND run[i + 1..i + 51] AS later
WITH document, run[i] AS earlier, later
WHERE later.at - earlier.at <= 50 AND later.chapter <> earlier.chapter
WITH document, CASE WHEN earlier.verse < later.verse THEN [earlier, later] ELSE [later, earlier] END AS pair
RETURN pair[0].verse AS verse, pair[1].verse AS other, count(*) AS times, count(DISTINCT document) AS documents
ORDER BY documents DESC, times DESC, verse, other LIMIT $limit;

// name: review-queue
// The review queue
// The quotations that wait for a verdict, the likeliest first.
MATCH (quoting:Fragment)-[quotation:QUOTES]->(source:Fragment)
WHERE quotation.flor_id IS NOT NULL AND quotation.state IN ['suggested', 'refinable', 'disputed']
RETURN quotation.id AS id, quotation.state AS state, round(quotation.score, 2) AS score,
  quoting.name AS place, quoting.text AS text, source.name AS source, source.text AS original
ORDER BY coalesce(score, 0) DESC, id LIMIT $limit;

// name: style-neighbours
// A document's nearest stylistic neighbours
// The documents closest in style under each model whose comparisons are stored.
WITH $document AS name
MATCH (document:Document)-[match:STYLE_MATCH]-(other:Document)
WHERE document.flor_id = name OR (document.flor_id IS NOT NULL AND document.title STARTS WITH name)
WITH document, other, match ORDER BY startNode(match) = document DESC
WITH document, other, match.model AS model, head(collect(match)) AS match
RETURN document.title AS document, other.author AS author, other.title AS neighbour, model,
  round(match.distance, 3) AS distance, round(match.precision, 3) AS precision, round(match.score, 3) AS score
ORDER BY document, model, distance, score DESC LIMIT $limit;
