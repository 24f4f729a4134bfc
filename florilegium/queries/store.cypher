// The two nodes that mark a database as a store. They also serve as its locks.

// name: format
MATCH (store:Florilegium {flor_id: 'store'})
RETURN store.format AS format, store.migrating IS NOT NULL AS migrating;

// name: await_indexes
CALL db.awaitIndex('florilegium_fragment_document')
CALL db.awaitIndex('florilegium_decision_step');

// name: mark
MERGE (lexicon:Florilegium {flor_id: 'lexicon'})
  ON CREATE SET lexicon.name = 'Lexicon'
MERGE (store:Florilegium {flor_id: 'store'})
  ON CREATE SET store.name = 'Florilegium', store.format = $format, store.catalogue = randomUUID();
