// What reviewers teach the engine: formulae that are no quotations, and corrected lemmas.
// An entry that is removed leaves the time of its removal, so that an older backup does not bring it back.

// name: nonquotes
MATCH (entry:Nonquote) WHERE entry.flor_id IS NOT NULL
RETURN entry {words: entry.name, .by, .at} AS entry ORDER BY entry.words;

// name: add_nonquote
MERGE (entry:Nonquote {flor_id: $key})
SET entry.name = coalesce(entry.name, $words), entry.by = $by, entry.at = $at;

// name: remove_nonquote
MATCH (entry:Nonquote {flor_id: $key})
DELETE entry
RETURN count(*) AS removed;

// name: corrections
MATCH (entry:LemmaCorrection) WHERE entry.flor_id IS NOT NULL
RETURN entry {form: entry.name, .lemma, .by, .at} AS entry ORDER BY entry.form;

// name: correct_lemma
MERGE (entry:LemmaCorrection {flor_id: $form})
SET entry.name = $form, entry.lemma = $lemma, entry.by = $by, entry.at = $at;

// name: remove_correction
MATCH (entry:LemmaCorrection {flor_id: $key})
DELETE entry
RETURN count(*) AS removed;

// name: removals
MATCH (removal:RemovedEntry) WHERE removal.flor_id IS NOT NULL
RETURN removal.flor_id AS id, removal.at AS at ORDER BY id;

// name: note_removal
MERGE (removal:RemovedEntry {flor_id: $id})
SET removal.name = $id, removal.at = CASE WHEN removal.at > $at THEN removal.at ELSE $at END;
