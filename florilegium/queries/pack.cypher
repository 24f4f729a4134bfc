// The saved queries, for Browser and for `florilegium query`. The comments of each give its title, what it returns and,
// if it has a subject, what the guide says where there is no answer. The first line takes the subject, already resolved.
// In the guide, a statement of `subjects.cypher` stands in its place and resolves what the user has typed.

// name: text
// Read a passage
// The words of some verses or lines in order, one row for each verse or line.
// has no words
WITH $edition AS edition, $units AS units
MATCH (document:Document {flor_id: edition})
UNWIND units AS coordinates
MATCH (unit:Unit {flor_id: document.revision + ':main:' + coordinates})
WITH unit, coordinates,
  COLLECT { MATCH (unit)-[:CONTAINS]->(word:Word) RETURN word.name ORDER BY word.offset } AS words
ORDER BY unit.first
RETURN coordinates AS place, reduce(line = head(words), word IN tail(words) | line + ' ' + word) AS words;

// name: tree
// A passage's tree
// The paths from a document down to the words of some verses or lines, each word with its number.
// has no words
WITH $edition AS edition, $units AS units
MATCH (document:Document {flor_id: edition})
UNWIND units AS coordinates
MATCH (unit:Unit {flor_id: document.revision + ':main:' + coordinates})
MATCH path = (root)(()-[:CONTAINS]->({scheme: 'main'}))+(unit)-[:CONTAINS]->+(word:Word)
WHERE root.flor_id = document.flor_id
RETURN path ORDER BY word.offset;

// name: who-quotes
// Who quotes this verse
// The quotations of some verses in any edition, Greek or Latin, the earliest work first. Rejected ones are left out.
// has no quotation in this store
WITH $work AS work, $verses AS verses
// include: sources
MATCH (quoting:Fragment)-[quotation:QUOTES]->(source)
WHERE quotation.state <> 'invalid'
MATCH (document:Document {flor_id: quoting.document})
RETURN document.author AS author, quoting.name AS place, quoting.text AS text, source.name AS source,
  quotation.state AS state, round(quotation.score, 2) AS score, quotation.id AS id
ORDER BY document.not_before, author, document.urn, quoting.first, quotation.rank;

// name: quotation-graph
// A verse's quotations as a graph
// The same quotations as paths, from the quoting document through both fragments to the source.
// has no quotation in this store
WITH $work AS work, $verses AS verses
// include: sources
MATCH path = (:Document)<-[:PART_OF]-(quoting)-[quotation:QUOTES]->(source)-[:PART_OF]->(:Document)
WHERE quotation.state <> 'invalid'
RETURN path ORDER BY quoting.document, quoting.first;

// Words that are tied to one verse in two Bibles are one quotation. The valid one, or else the first, stands for both.
// name: most-quoted
// An author's most quoted books
// The works that an author quotes, by the number of quotations that are not rejected, in one edition of each text.
// has no quotation in this store, in the editions that are preferred
WITH $authors AS authors
MATCH (person:Person)<-[:WRITTEN_BY]-(own:Work)<-[:EDITION_OF]-(document:Document {author_id: person.flor_id})
WHERE person.flor_id IN authors AND (
  own.default_edition = document.urn OR EXISTS { (:Fragment {document: document.urn})-[:QUOTES]->() }
)
WITH person, own, document, own.default_edition AS preferred
// include: default_first
WITH person, own, head(collect(document.urn)) AS urn
MATCH (quoting:Fragment {document: urn})-[quotation:QUOTES]->(source:Fragment)
WHERE quotation.state <> 'invalid' AND source.work <> ''
UNWIND coalesce(source.verses, source.units) AS verse
WITH person, urn, verse, coalesce(split(source.verses[0], ' ')[0], source.work) AS book, quotation, quoting, source
ORDER BY quotation.state = 'valid' DESC, quotation.id
WITH person, urn, verse, collect({
  quotation: quotation, first: quoting.first, last: quoting.last, edition: source.document, work: source.work, book: book
}) AS run
UNWIND range(0, size(run) - 1) AS i
WITH person, run[i] AS one, any(
  other IN run[..i] WHERE other.book = run[i].book AND other.edition <> run[i].edition
    AND other.first <= run[i].last AND run[i].first <= other.last
) AS repeated
WITH person, one, max(repeated) AS repeated WHERE NOT repeated
MATCH (holder:Work {flor_id: one.work})
OPTIONAL MATCH (book:Work {flor_id: one.book})
RETURN person.name AS author, coalesce(book.name, holder.name) AS work, count(*) AS quotations,
  count(CASE one.quotation.state WHEN 'valid' THEN 1 END) AS valid
ORDER BY quotations DESC, work;

// name: quoted-together
// Verses quoted together
// Pairs of verses from different chapters whose quotations begin within 50 words of each other.
MATCH (quoting:Fragment)-[quotation:QUOTES]->(source:Fragment)
WHERE quotation.flor_id IS NOT NULL AND quotation.state <> 'invalid' AND NOT quoting.lost
MATCH (holder:Work {flor_id: source.work})
WITH quoting, source, holder, split(source.verses[0], ' ') AS identity
OPTIONAL MATCH (book:Work {flor_id: identity[0]})
WITH DISTINCT quoting.document AS document, quoting.first AS at, coalesce(book, holder) AS work,
  CASE WHEN book IS NULL THEN source.units[0] ELSE replace(identity[1], ':', '.') END AS verse
ORDER BY at
WITH document, collect({at: at, chapter: [work.flor_id, split(verse, '.')[0]], verse: work.name + ' ' + verse}) AS run
UNWIND range(0, size(run) - 2) AS i
UNWIND run[i + 1..i + 51] AS later
WITH document, run[i] AS earlier, later
WHERE later.at - earlier.at <= 50 AND later.chapter <> earlier.chapter
WITH document, CASE WHEN earlier.verse < later.verse THEN [earlier, later] ELSE [later, earlier] END AS pair
RETURN pair[0].verse AS verse, pair[1].verse AS other, count(*) AS times, count(DISTINCT document) AS documents
ORDER BY documents DESC, times DESC, verse, other;

// name: review-queue
// The review queue
// The quotations that wait for a verdict, the likeliest first.
MATCH (quoting:Fragment)-[quotation:QUOTES]->(source:Fragment)
WHERE quotation.flor_id IS NOT NULL AND quotation.state IN ['suggested', 'refinable', 'disputed']
RETURN quotation.id AS id, quotation.state AS state, round(quotation.score, 2) AS score,
  quoting.name AS place, quoting.text AS text, source.name AS source, source.text AS original
ORDER BY coalesce(score, 0) DESC, id;

// name: style-neighbours
// A document's nearest stylistic neighbours
// The documents closest in style under each model whose comparisons are stored.
// has no stored comparison; florilegium authorship score makes them
WITH $documents AS documents
MATCH (document:Document)-[match:STYLE_MATCH]-(other:Document)
WHERE document.flor_id IN documents
WITH document, other, match ORDER BY startNode(match) = document DESC
WITH document, other, match.model AS model, head(collect(match)) AS match
RETURN document.title AS document, other.author AS author, other.title AS neighbour, model,
  round(match.distance, 3) AS distance, round(match.precision, 3) AS precision, round(match.score, 3) AS score
ORDER BY document, model, distance, score DESC;
