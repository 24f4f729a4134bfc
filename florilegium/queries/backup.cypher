// Copying out, and putting back, all that cannot be recomputed.

// name: works
MATCH (work:Work) WHERE work.flor_id IS NOT NULL
RETURN properties(work) AS work ORDER BY work.flor_id;

// name: corrections
CALL () { MATCH (document:Document) RETURN document UNION ALL MATCH (document:RemovedDocument) RETURN document }
WITH document WHERE document.flor_id IS NOT NULL AND document.corrections IS NOT NULL
RETURN document.flor_id AS urn, document.corrections AS corrections;

// name: quotations
UNWIND $ids AS id
MATCH (quoting:Fragment {flor_id: id + ':quoting'})-[quotation:QUOTES|FORMERLY_QUOTED]->(source)
RETURN properties(quotation) AS quotation, properties(quoting) AS quoting, properties(source) AS source,
  type(quotation) <> 'QUOTES' AS retired;

// name: ids
MATCH (quoting:Fragment)-[quotation:QUOTES|FORMERLY_QUOTED]->() WHERE quotation.flor_id IS NOT NULL
WITH quotation ORDER BY quoting.document, quoting.first
RETURN collect(quotation.flor_id) AS ids;

// name: lock_versions
UNWIND $ids AS id
MATCH (quoting:Fragment {flor_id: id + ':quoting'})
SET quoting._lock = true REMOVE quoting._lock
WITH id, quoting
MATCH (quoting)-[quotation:QUOTES|FORMERLY_QUOTED]->()
RETURN collect([id, quotation.version]) AS versions;

// A work that the store knows by any of its ids keeps its own key and default, and gains the aliases.
// name: restore_works
UNWIND $works AS row
OPTIONAL MATCH (known:Work) WHERE known.flor_id IS NOT NULL AND any(id IN row.ids WHERE id IN known.ids)
WITH row, coalesce(min(known.flor_id), row.flor_id) AS key
MERGE (work:Work {flor_id: key})
  ON CREATE SET work = row
SET work.aliases = work.aliases + [name IN row.aliases WHERE NOT name IN work.aliases],
    work.default_edition = coalesce(work.default_edition, row.default_edition);
