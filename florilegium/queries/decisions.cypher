// The history of quotations, which is only ever appended to.

// A row is a quotation's new properties and its new decisions.
// name: append
UNWIND $rows AS row
MATCH (quoting:Fragment {flor_id: row[0].flor_id + ':quoting'})-[quotation:QUOTES|FORMERLY_QUOTED]->()
SET quotation += row[0]
FOREACH (properties IN row[1] |
  CREATE (decision:Decision)-[:ABOUT]->(quoting)
  SET decision = properties, decision.at = datetime(properties.at),
      decision.flor_id = properties.quotation + ':' + properties.number,
      decision.name = properties.action + ' by ' + properties.by
);

// Emended words that get a verdict are the chosen ones from then on.
// name: adopt_emendations
UNWIND $ids AS id
MATCH (fragment:Fragment {flor_id: id}) WHERE NOT fragment.lost
REMOVE fragment.emended, fragment.former_text, fragment.former_bounds;

// name: history
UNWIND $ids AS id
MATCH (decision:Decision)-[:ABOUT]->(:Fragment {flor_id: id + ':quoting'})
RETURN collect(decision {.*, at: toString(datetime({datetime: decision.at, timezone: 'Z'}))}) AS decisions;

// name: of_step
MATCH (decision:Decision {step: $step}) WHERE decision.flor_id IS NOT NULL
RETURN collect(DISTINCT decision.quotation) AS ids;
