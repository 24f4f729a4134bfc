// Uniqueness binds only the nodes that have a flor_id, so other people's nodes with these labels are left alone.

// name: florilegium
CREATE CONSTRAINT florilegium_florilegium IF NOT EXISTS FOR (n:Florilegium) REQUIRE n.flor_id IS UNIQUE;

// name: document
CREATE CONSTRAINT florilegium_document IF NOT EXISTS FOR (n:Document) REQUIRE n.flor_id IS UNIQUE;

// name: revision
CREATE CONSTRAINT florilegium_revision IF NOT EXISTS FOR (n:Revision) REQUIRE n.flor_id IS UNIQUE;

// name: unit
CREATE CONSTRAINT florilegium_unit IF NOT EXISTS FOR (n:Unit) REQUIRE n.flor_id IS UNIQUE;

// name: term
CREATE CONSTRAINT florilegium_term IF NOT EXISTS FOR (n:Term) REQUIRE n.flor_id IS UNIQUE;

// name: work
CREATE CONSTRAINT florilegium_work IF NOT EXISTS FOR (n:Work) REQUIRE n.flor_id IS UNIQUE;

// name: person
CREATE CONSTRAINT florilegium_person IF NOT EXISTS FOR (n:Person) REQUIRE n.flor_id IS UNIQUE;

// name: strict_order
CREATE CONSTRAINT florilegium_strict_order IF NOT EXISTS FOR (n:StrictOrder) REQUIRE n.flor_id IS UNIQUE;

// name: coordinate
CREATE CONSTRAINT florilegium_coordinate IF NOT EXISTS FOR (n:Coordinate) REQUIRE n.flor_id IS UNIQUE;

// name: fragment
CREATE CONSTRAINT florilegium_fragment IF NOT EXISTS FOR (n:Fragment) REQUIRE n.flor_id IS UNIQUE;

// name: decision
CREATE CONSTRAINT florilegium_decision IF NOT EXISTS FOR (n:Decision) REQUIRE n.flor_id IS UNIQUE;

// name: nonquote
CREATE CONSTRAINT florilegium_nonquote IF NOT EXISTS FOR (n:Nonquote) REQUIRE n.flor_id IS UNIQUE;

// name: lemma_correction
CREATE CONSTRAINT florilegium_lemma_correction IF NOT EXISTS FOR (n:LemmaCorrection) REQUIRE n.flor_id IS UNIQUE;

// name: quotes
CREATE CONSTRAINT florilegium_quotes IF NOT EXISTS FOR ()-[q:QUOTES]-() REQUIRE q.flor_id IS UNIQUE;

// name: fragment_document
CREATE INDEX florilegium_fragment_document IF NOT EXISTS FOR (n:Fragment) ON (n.document);

// name: decision_step
CREATE INDEX florilegium_decision_step IF NOT EXISTS FOR (n:Decision) ON (n.step);

// name: former_text
CREATE CONSTRAINT florilegium_former_text IF NOT EXISTS FOR (n:FormerText) REQUIRE n.flor_id IS UNIQUE;

// name: removed_document
CREATE CONSTRAINT florilegium_removed_document IF NOT EXISTS FOR (n:RemovedDocument) REQUIRE n.flor_id IS UNIQUE;

// name: removed_entry
CREATE CONSTRAINT florilegium_removed_entry IF NOT EXISTS FOR (n:RemovedEntry) REQUIRE n.flor_id IS UNIQUE;
