// What is typed is a source's reference if it can be one, and else a phrase of whole words.
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const LOOK_ALIKES = { ς: "σ", ϲ: "σ", v: "u", j: "i", æ: "ae", œ: "oe" };
const plain = text => text.normalize("NFD").toLowerCase().replace(/\p{M}/gu, "");
const wordsIn = text => plain(text).replace(/[ςϲvjæœ]/g, letter => LOOK_ALIKES[letter]).match(WORD) ?? [];
const nameKey = name => plain(name).replace(/^(iv|i{1,3})[\s.]/, (_, roman) => (roman === "iv" ? 4 : roman.length)).replace(/[^\p{L}\p{N}]/gu, "");

// Numbers are compared as far as both go, so that a chapter holds its verses.
const inOrder = (a, b) => a.map((number, level) => number - (b[level] ?? number)).find(Boolean) ?? 0;

function worksNamed(name, { names }) {
  const meanings = fits => new Set(Object.keys(names).filter(each => fits(nameKey(each))).flatMap(each => names[each]));
  const exact = meanings(key => key === name);
  return [...(exact.size || name.length < 3 ? exact : meanings(key => key.startsWith(name)))];
}

function referenceIn(typed, data) {
  const [, name, place = ""] = typed.match(/^(.*?\p{L}.*?)[\s.,]*(\d[^\p{L}]*)?$/u) ?? [];
  const works = name ? worksNamed(nameKey(name), data) : [];
  if (!works.length || (!place && !Object.keys(data.names).some(each => nameKey(each) === nameKey(name)))) return null;
  const titles = works.map(work => data.titles[work] ?? name);
  const refused = why => ({ said: why, holds: () => false });
  if (works.length > 1) return refused(`“${name}” may be ${titles.join(" or ")}; type more of the name`);
  const ends = place.split(/[-–—]/).map(end => end.match(/\d+/g)?.map(Number) ?? []);
  const isBible = works[0] in data.titles;
  if (ends.length > 2 || (isBible && ends.some(end => end.length > 2))) return refused("type one chapter, verse or range");
  if (data.undivided.includes(works[0]) && ends[0].length === 1) ends[0].unshift(1);
  const [first, end = []] = ends;
  const last = [...first.slice(0, first.length - end.length), ...end];
  return {
    said: `sources in ${titles[0]} ${place}`.trim(),
    holds: row => row.places.some(([work, from, to]) => work === works[0] && inOrder(from, last) <= 0 && inOrder(first, to) <= 0),
  };
}

function searchFor(typed, data) {
  const phrase = wordsIn(typed);
  const quoted = ([, , runs]) => runs.map(run => (run[0] === "c" ? " " : run.slice(1))).join("");
  const wording = row => [quoted(row.quoting), quoted(row.source), row.quoting[0], data.works[row.work].name, row.note, row.by, row.id];
  const searchable = row => (row.searchable ??= wording(row).map(text => ` ${wordsIn(text).join(" ")} `).join("|"));
  if (!phrase.length) return { holds: () => true };
  return referenceIn(typed.trim(), data) ?? { said: `the words “${typed.trim()}”`, phrase, holds: row => searchable(row).includes(` ${phrase.join(" ")} `) };
}

// For each word of a text, whether it is part of the phrase.
function hitsIn(words, phrase) {
  const starts = words.map((_, start) => phrase.every((word, step) => words[start + step] === word));
  return words.map((_, place) => starts.slice(Math.max(0, place - phrase.length + 1), place + 1).includes(true));
}
