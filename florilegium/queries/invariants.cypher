// What must hold of the graph. Each statement returns the places where it does not, and its name says the fault.

// name: document_without_one_work_and_one_revision
MATCH (document:Document) WHERE document.flor_id IS NOT NULL
  AND (COUNT { (document)-[:EDITION_OF]->(:Work) } <> 1
    OR [(document)-[:PACKED_AS]->(revision {state: 'published'}) | revision.flor_id] <> [document.revision])
RETURN document.flor_id AS place;

// name: document_not_joined_to_its_author
MATCH (document:Document)-[:EDITION_OF]->(work)
WHERE document.flor_id IS NOT NULL AND document.author_id IS NOT NULL
  AND NOT EXISTS { (work)-[:WRITTEN_BY]->(:Person {flor_id: document.author_id}) }
RETURN document.flor_id AS place;

// name: published_revision_without_a_document
MATCH (revision:Revision {state: 'published'})
WHERE revision.flor_id IS NOT NULL AND NOT EXISTS { (:Document)-[:PACKED_AS]->(revision) }
RETURN revision.document AS place;

// name: unit_without_a_revision_or_a_coordinate
MATCH (unit:Unit) WHERE unit.flor_id IS NOT NULL
  AND NOT (EXISTS { (:Revision {flor_id: split(unit.flor_id, ':')[0]}) }
    AND EXISTS { (unit)-[:AT]->(:Coordinate)-[:IN_ORDER]->(:StrictOrder) })
RETURN unit.document + ' ' + unit.name AS place;

// name: term_without_a_normal_form_or_a_lemma
MATCH (term:Term)
WHERE term.flor_id IS NOT NULL AND EXISTS { ()-[:HAS_TERM]->(term) }
  AND (COUNT { (term)-[:NORMALISES_TO]->() } <> 1 OR NOT EXISTS { (term)-[:HAS_LEMMA]->() })
RETURN term.name AS place;

// name: fragment_without_one_quotation
MATCH (fragment:Fragment)
WHERE fragment.flor_id IS NOT NULL AND COUNT { (fragment)-[:QUOTES|FORMERLY_QUOTED]-(:Fragment) } <> 1
RETURN fragment.flor_id AS place;

// name: lost_fragment_that_holds_words
MATCH (fragment:Fragment {lost: true})
WHERE fragment.flor_id IS NOT NULL AND EXISTS { (fragment)-[:CONTAINS|PART_OF]->() }
RETURN fragment.flor_id AS place;

// name: fragment_that_does_not_hold_its_words
MATCH (fragment:Fragment {lost: false}) WHERE fragment.flor_id IS NOT NULL
OPTIONAL MATCH (fragment)-[:PART_OF]->(document:Document {flor_id: fragment.document})
WITH fragment, COLLECT {
  MATCH (fragment)-[:CONTAINS*]->(word:Word)
  WHERE EXISTS { (leaf:Unit)-[:CONTAINS]->(word) WHERE leaf.flor_id STARTS WITH document.revision }
  RETURN word.offset ORDER BY word.offset
} AS held
WHERE held <> reduce(
  offsets = [], i IN range(0, size(fragment.bounds) - 2, 2) | offsets + range(fragment.bounds[i], fragment.bounds[i + 1] - 1)
)
RETURN fragment.flor_id AS place;

// name: fragment_without_its_former_text
MATCH (fragment:Fragment)
WHERE fragment.flor_id IS NOT NULL AND fragment.former_text IS NOT NULL
  AND NOT EXISTS { (:FormerText {flor_id: fragment.former_text}) }
RETURN fragment.flor_id AS place;

// name: decision_without_a_quotation
MATCH (decision:Decision)
WHERE decision.flor_id IS NOT NULL AND NOT EXISTS { (decision)-[:ABOUT]->(:Fragment {flor_id: decision.quotation + ':quoting'}) }
RETURN decision.flor_id AS place;
