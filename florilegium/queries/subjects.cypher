// What the saved queries are about. Browser has no Python, so the guide reads a typed name or reference in Cypher.
// Each of `passage`, `verses`, `author` and `document` ends with the variables that the saved query's first line would
// give, `asked`, which says what was understood, and `fault`, a sentence where nothing was.

// The order of `engine.references.catalogue`, in which a work's first edition is its default one.
// name: default_first
ORDER BY coalesce(document.urn = preferred, false) DESC, toInteger(split(replace(document.urn, '.pta-lat', '.pta-grc'), '.pta-grc')[1]),
  document.language <> 'grc', document.title + coalesce(document.edition, '') CONTAINS 'Theodot'
    OR coalesce([id IN document.work_ids WHERE id STARTS WITH 'tlg'][0] =~ 'tlg0527.tlg05[579]', false) DESC,
  document.words DESC, document.urn;

// One Bible has as part of Daniel, Baruch or Esdras what another has as a book.
// name: sources
WITH work, verses, ['DAN', 'SUS', 'BEL', 'BAR', 'LJE', 'EZR', 'NEH'] AS divided
UNWIND CASE WHEN work IN divided THEN divided ELSE [work] END AS holder
MATCH (:Work {flor_id: holder})<-[:EDITION_OF]-(edition:Document)
MATCH (source:Fragment {document: edition.urn})
WHERE any(verse IN coalesce(source.verses, source.units) WHERE verse IN verses);

// The key is that of `text.names`. A biblical name never stands for a commentary because the book is not loaded.
// name: work
WITH *, trim(toLower(work)) AS name
WITH *, reduce(letters = '', letter IN split(normalize(name, NFKD), '') | letters + CASE
  WHEN letter =~ '[\\p{L}\\d]' THEN letter WHEN letter =~ '\\p{M}' THEN '' ELSE ' ' END) AS letters
WITH *, reduce(key = '', part IN split(letters, ' ') | key + coalesce(
  {i: '1', ii: '2', iii: '3', iv: '4', first: '1', second: '2', third: '3', fourth: '4'}[part], replace(part, 'j', 'i')
)) AS key
WITH *, [pair IN $spelt WHERE pair[0] = replace(replace(normalize(name), ' ', ''), '.', '') | pair[1]][0] AS code
WITH *, [book IN split($books, '|') WHERE key <> '' AND book CONTAINS ' ' + key + ' ' AND book STARTS WITH coalesce(code, '')
  | split(book, ':')] AS books
WITH *, COLLECT {
  MATCH (each:Work) WHERE any(alias IN each.aliases WHERE toLower(alias) = name) RETURN each.flor_id
} AS aliased, COLLECT {
  MATCH (each:Work)<-[:EDITION_OF]-(document:Document)
  WHERE each.book IS NULL AND name <> '' AND (books = [] OR key IN $shared_names)
    AND (name IN each.ids OR toLower(document.urn) = name OR toLower(document.title) STARTS WITH name)
  RETURN DISTINCT [each.flor_id, document.title, toLower(document.title) = name]
} AS titled
WITH *, CASE WHEN aliased <> [] THEN [id IN aliased | [id, id]]
  WHEN any(title IN titled WHERE title[2]) THEN [title IN titled WHERE title[2]] ELSE books + titled END AS meant
WITH work AS typed, units, edition, meant[0][1] AS title,
  CASE WHEN all(other IN meant WHERE other[0] = meant[0][0]) THEN meant[0][0] END AS work,
  reduce(choices = meant[0][1], other IN tail(meant) | choices + ' or ' + other[1]) AS choices
// The Septuagint has Nehemiah as chapters 11 to 23 of 2 Esdras.
WITH *, work = 'NEH' AND NOT EXISTS { (:Work {flor_id: 'NEH'})<-[:EDITION_OF]-() } AS in_esdras
WITH typed, units, edition, title, choices, in_esdras, CASE WHEN in_esdras THEN 'EZR' ELSE work END AS work;

// The answer is in the first edition that has every place, but never in an Old Testament with other numbers than the
// default one's. `labels` also has the verses between them that only other editions have.
// name: places
WITH *, [part IN split(reduce(text = '', item IN [] + units | text + ';' + toString(item)), ';') WHERE trim(part) <> ''
  | trim(part)] AS parts
WITH *, [part IN parts | CASE WHEN size([mark IN [':', ',', '.'] WHERE part CONTAINS mark]) < 2 AND NOT part =~ '.*\\w +\\w.*'
  THEN [end IN split(replace(part, ' ', ''), ['-', '–']) | split(end, [':', ',', '.'])] END] AS ranges
CALL (work, edition, ranges, in_esdras) {
  MATCH (own:Work {flor_id: work})<-[:EDITION_OF]-(document:Document)
  WITH document, own.default_edition AS preferred, COLLECT {
    UNWIND ranges AS range
    WITH range WHERE size(range) < 3 AND size(range[-1]) <= size(range[0])
    WITH [range[0], range[0][..size(range[0]) - size(range[-1])] + range[-1]] AS ends
    WITH [end IN ends | CASE
      WHEN in_esdras THEN [toString(toInteger(end[0]) + 10)] + tail(end)
      WHEN work IN $one_chapter AND size(end) < size(document.levels) THEN ['1'] + end
      WHEN work IN $one_chapter AND size(end) > size(document.levels) AND end[0] = '1' THEN tail(end)
      ELSE end END] AS ends
    WITH [end IN ends | reduce(id = document.revision + ':main:' + end[0], label IN tail(end) | id + '.' + label)] AS ids
    MATCH (first:Unit {flor_id: ids[0]}), (last:Unit {flor_id: ids[1]}) WHERE first.first <= last.first
    RETURN COLLECT {
      MATCH (document)-[:CONTAINS]->(top:Unit {scheme: 'main'}) WHERE top.last >= first.first AND top.first <= last.last
      MATCH (top)(()-[:CONTAINS]->(:Unit {scheme: 'main'}))*(leaf)
      WHERE first.first <= leaf.first <= last.last AND EXISTS { (leaf)-[:CONTAINS]->(:Word) }
      RETURN split(leaf.flor_id, ':main:')[1] ORDER BY leaf.first
    }
  } AS found
// include: default_first
  WITH collect({
    document: document, numbering: coalesce(document.numbering, 'septuagint'), whole: size(found) = size(ranges) > 0,
    labels: reduce(all = [], some IN found | all + some)
  }) AS editions
  WITH editions, [each IN editions WHERE each.document.urn ENDS WITH edition] AS named
  RETURN editions, [each IN named WHERE each.whole AND (each.numbering = named[0].numbering OR work IN $new_testament)][0] AS chosen
}
WITH work, chosen.document AS document, COLLECT { UNWIND chosen.labels AS label RETURN DISTINCT label } AS units,
  reduce(labels = [], each IN [other IN editions WHERE chosen.numbering IN [other.numbering, 'septuagint']]
    | labels + each.labels) AS labels, chosen.numbering AS numbering, CASE
  WHEN title IS NULL THEN 'No book or work is called “' + typed + '”. Try its full name.'
  WHEN work IS NULL THEN '“' + typed + '” is ambiguous. Write ' + choices + '.'
  WHEN editions = [] THEN title + ' is not loaded as a work of its own. florilegium list shows what is.'
  WHEN NOT any(each IN editions WHERE each.document.urn ENDS WITH edition) THEN title + ' has no edition “' + edition + '”.'
  WHEN chosen IS NULL THEN title + ' has no such place. Write it like “14:9”, “14:9-10”, “14” or “14:9; 14:11”.'
  END AS fault,
  chosen.document.title + ' ' + reduce(text = parts[0], part IN tail(parts) | text + '; ' + part)
    + CASE chosen.numbering WHEN 'septuagint' THEN '' ELSE ' (' + chosen.numbering + ' numbers)' END AS asked, in_esdras
WITH work, document, units, labels, numbering, fault,
  CASE WHEN in_esdras THEN replace(asked, document.title, 'Nehemiah') ELSE asked END AS asked;

// name: passage
WITH $work AS work, $units AS units, $edition AS edition
// include: work
// include: places
WITH document.urn AS edition, units, asked, fault;

// A verse's identity is its Greek number. `$shifts` has the runs of verses that are numbered otherwise.
// name: verses
WITH $work AS work, $units AS units
WITH *, '' AS edition
// include: work
// include: places
WITH *, [run IN split($shifts, '|') WHERE run STARTS WITH left(numbering, 1) + work | split(run, ',')] AS shifts
WITH work, asked, CASE WHEN document.book IS NULL THEN labels ELSE COLLECT {
  UNWIND labels AS label
  WITH CASE WHEN work IN $one_chapter AND NOT label CONTAINS '.' THEN ['1', label] ELSE split(label, '.') END AS place
  WITH CASE work WHEN 'PRO' THEN replace(place[0], 'a', '') ELSE place[0] END AS chapter, place[1] AS label,
    [end IN split(place[1], ['ad', '_', '-']) | toInteger(end)] AS ends
  UNWIND CASE WHEN ends[0] <= ends[-1] THEN range(ends[0], ends[-1]) ELSE [label] END AS verse
  WITH chapter, verse, [run IN shifts WHERE run[1] = chapter AND toInteger(run[2]) <= verse <= toInteger(run[3])
    | run[4] + toString(verse + toInteger(run[5])) + run[6]] AS shifted
  UNWIND CASE WHEN shifted = [] THEN [work + ' ' + chapter + coalesce(':' + toString(verse), '')] ELSE shifted END AS id
  RETURN DISTINCT id
} END AS verses, coalesce(fault, CASE WHEN numbering IN ['hebrew', 'english'] AND work IN $hebrew_bible
  THEN 'This Bible has the ' + numbering + ' numbers. Run florilegium query with --cypher, and paste what it prints.' END) AS fault;

// name: author
WITH $authors AS authors
WITH authors, COLLECT {
  MATCH (person:Person) WHERE person.flor_id IS NOT NULL AND any(author IN [] + authors WHERE author = person.flor_id
    OR any(name IN person.aliases + person.name WHERE ' ' + toLower(name) CONTAINS ' ' + toLower(trim(author))))
  RETURN person ORDER BY person.name
} AS persons
WITH [person IN persons | person.flor_id] AS authors,
  reduce(names = persons[0].name, person IN tail(persons) | names + ', ' + person.name) AS asked,
  CASE WHEN persons = [] THEN 'No author of this name is loaded. florilegium list shows who is.' END AS fault;

// name: document
WITH $document AS name
WITH COLLECT {
  MATCH (document:Document)
  WHERE document.flor_id = name OR (document.flor_id IS NOT NULL AND toLower(document.title) STARTS WITH toLower(trim(name)))
  RETURN document ORDER BY document.title
} AS found
WITH [document IN found | document.flor_id] AS documents,
  CASE size(found) WHEN 1 THEN found[0].title ELSE 'Each of ' + size(found) + ' documents' END AS asked,
  CASE WHEN found = [] THEN 'No title begins with these words. florilegium list shows the titles.' END AS fault;
