// From graph format 1 to format 2. Each statement may be run again.

// From here on an older Florilegium refuses the store, and a newer one finishes the migration.
// name: begin
MATCH (store:Florilegium {flor_id: 'store'})
SET store._lock = true REMOVE store._lock
WITH store WHERE store.format = 1
SET store.format = 2, store.migrating = true;

// name: decisions
UNWIND $rows AS row
MATCH (decision:Decision {flor_id: row.quotation + ':' + row.number}) WHERE decision.id IS NULL
SET decision += row {.id, .step, .takes_back, .quoting_text, .source_text};

// name: fragments
UNWIND $rows AS row
MATCH (fragment:Fragment {flor_id: row[0]}) WHERE fragment.verses IS NULL AND fragment.units = row[1]
SET fragment.verses = row[2];

// name: end
MATCH (store:Florilegium {flor_id: 'store'})
CALL () { MATCH (source:Fragment) WHERE source.flor_id ENDS WITH ':source' SET source:Source }
REMOVE store.migrating;
