// The texts in which lost or emended words were chosen. Each is kept for as long as a fragment names it.

// name: read
UNWIND $ids AS id
MATCH (text:FormerText {flor_id: id})
RETURN id, text.packed AS packed;

// name: all
MATCH (text:FormerText) WHERE text.flor_id IS NOT NULL
RETURN text.flor_id AS id ORDER BY id;

// name: keep
MERGE (text:FormerText {flor_id: $id})
  ON CREATE SET text.name = 'Former text', text.document = $urn, text.packed = $packed;

// name: forget
MATCH (text:FormerText {document: $urn})
WHERE text.flor_id IS NOT NULL AND NOT EXISTS { (:Fragment {document: $urn, former_text: text.flor_id}) }
DELETE text;
