// Every text of the store reaches the page as a text node, never as markup.
const byId = id => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const { works, books, rows } = data;
const fields = byId("filters").elements;
const PAGE = 50;
const TAGS = { c: "span", q: "b", s: "mark" };
const naturally = new Intl.Collator("en", { numeric: true }).compare;
const ORDERS = {
  text: () => 0,
  source: (a, b) => a.book - b.book || inOrder(a.places[0]?.[1] ?? [], b.places[0]?.[1] ?? []),
  score: (a, b) => (b.score ?? -1) - (a.score ?? -1),
};
let matching = [];
let search;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const number = value => value.toLocaleString("en");
const distinct = values => [...new Set(values)].sort(naturally);
const chaptersOf = row => new Set(row.places.flatMap(([, first]) => first.slice(0, 1).map(String)));

function offer(select, options) {
  select.replaceChildren(select.options[0], ...options.map(([value, label]) => new Option(label, value)));
}

function side([reference, lost, runs], author) {
  const flag = lost ? [element("em", {}, "its words are gone from the edition")] : [];
  const hits = search.phrase ? hitsIn(runs.flatMap(run => wordsIn(run.slice(1))), search.phrase) : [];
  const withHits = text =>
    text.split(new RegExp(`(${WORD.source})`, "u")).map((piece, place) => (place % 2 && hits.shift() ? element("span", { className: "hit" }, piece) : piece));
  const text = runs.map(run => element(TAGS[run[0]], {}, ...withHits(run.slice(1))));
  const name = author && !reference.includes(author) ? `${author}, ${reference}` : reference;
  return element("div", {}, element("h3", {}, name, ...flag), element("p", {}, ...text));
}

function card(row) {
  const facts = [row.by && `by ${row.by}`, row.score !== null && `score ${row.score.toFixed(2)}`, row.kind];
  const footer = element("footer", {}, element("strong", {}, row.state));
  footer.append(...facts.filter(Boolean).map(fact => element("span", {}, fact)));
  footer.append(...(row.note ? [element("q", {}, row.note)] : []), element("code", {}, row.id));
  const sides = [side(row.quoting, works[row.work].author), side(row.source, books[row.book].author)];
  return element("article", { className: `pairing ${row.state}` }, ...sides, footer);
}

function showMore(count = PAGE) {
  const list = byId("list");
  for (const row of matching.slice(list.childElementCount, list.childElementCount + count)) list.append(card(row));
  byId("more").hidden = list.childElementCount === matching.length;
}

function drawMap() {
  const inBook = fields.book.value !== "";
  const [field, columnsOf] = inBook ? ["chapter", chaptersOf] : ["book", row => [row.book]];
  const counts = new Map();
  let most = 1;
  for (const row of matching) {
    const line = counts.get(row.work) ?? counts.set(row.work, new Map()).get(row.work);
    for (const column of columnsOf(row)) {
      line.set(column, (line.get(column) ?? 0) + 1);
      most = Math.max(most, line.get(column));
    }
  }
  const columns = distinct(matching.flatMap(row => [...columnsOf(row)]));
  const nameOf = (column, length) => (inBook ? `${books[fields.book.value].short} ${column}` : books[column][length]);
  const heading = (label, title, choice) => element("th", {}, element("button", { title, onclick: () => choose(choice) }, label));
  const cell = (work, column, count) => {
    if (!count) return element("td");
    // On a linear scale the Psalms and Matthew would wash out every other book.
    const heat = Math.log(count) / Math.log(most + 1);
    const title = `${works[work].name} → ${nameOf(column, "name")}: ${number(count)}`;
    const onclick = () => choose({ work, [field]: column });
    return element("td", { title, onclick, style: `--heat: ${100 * heat}%` }, count);
  };
  const top = columns.map(column => heading(nameOf(column, "short"), nameOf(column, "name"), { [field]: column }));
  const lines = distinct(counts.keys()).map(work => {
    const cells = columns.map(column => cell(work, column, counts.get(work).get(column)));
    return element("tr", {}, heading(works[work].name, works[work].name, { work }), ...cells);
  });
  const head = element("thead", {}, element("tr", {}, element("th"), ...top));
  byId("map").replaceChildren(element("table", { style: `--columns: ${columns.length}` }, head, element("tbody", {}, ...lines)));
  byId("map").hidden = !matching.length;
}

// The view is in the address, so that it can be reloaded, sent on, and gone back to.
function choose(choice, history = "pushState") {
  const values = Object.entries({ ...Object.fromEntries(new FormData(byId("filters"))), ...choice });
  const view = new URLSearchParams(values.filter(([name, value]) => String(value) !== DEFAULTS[name]));
  if (`${view}` === location.hash.slice(1)) return;
  window.history[history](null, "", `#${view}`);
  update();
  scrollTo(0, 0);
}

function update() {
  const view = { ...DEFAULTS, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
  const chapters = view.book === "" ? [] : distinct(rows.filter(row => row.book === Number(view.book)).flatMap(row => [...chaptersOf(row)]));
  offer(fields.chapter, chapters.map(label => [label, label]));
  for (const [name, usual] of Object.entries(DEFAULTS)) {
    if (fields[name].value !== view[name]) fields[name].value = view[name];
    if (fields[name].selectedIndex < 0) fields[name].value = usual;
  }
  const [work, book, state, kind, chapter] = ["work", "book", "state", "kind", "chapter"].map(name => fields[name].value);
  const least = Number(fields.score.value);
  fields.chapter.disabled = book === "";
  byId("least").textContent = least.toFixed(2);
  search = searchFor(fields.search.value, data);
  matching = rows.filter(
    row =>
      (work === "" || row.work === Number(work)) &&
      (book === "" || row.book === Number(book)) &&
      (chapter === "" || chaptersOf(row).has(chapter)) &&
      (state === "" || row.state === state) &&
      (kind === "" || row.kind === kind) &&
      (row.state !== "suggested" || row.score >= least) &&
      search.holds(row),
  );
  matching.sort(ORDERS[fields.order.value]);
  const source = book && `quoting ${books[book].name} ${chapter}`.trim();
  const limits = [search.said, work && `in ${works[work].name}`, source, state, kind, least && `suggestions from a score of ${least}`];
  byId("chosen").textContent = limits.some(Boolean) ? `Only: ${limits.filter(Boolean).join("; ")}.` : "";
  const part = matching.length < rows.length ? `${number(matching.length)} of ` : "";
  byId("count").value = `${part}${number(rows.length)} quotation${rows.length === 1 ? "" : "s"}`;
  drawMap();
  byId("list").replaceChildren();
  showMore();
}

const DEFAULTS = Object.fromEntries(new FormData(byId("filters")));
offer(fields.work, works.map((work, index) => [index, work.name]));
offer(fields.book, books.map((book, index) => [index, book.name]));
for (const name of ["state", "kind"]) offer(fields[name], distinct(rows.map(row => row[name])).filter(Boolean).map(each => [each, each]));
// One run of typing or sliding is one step back.
let lastTouched;
byId("filters").oninput = ({ target }) => {
  choose({}, target === lastTouched && target.matches("input") ? "replaceState" : "pushState");
  lastTouched = target;
};
byId("filters").onreset = event => (event.preventDefault(), choose(DEFAULTS));
byId("filters").onsubmit = event => event.preventDefault();
byId("more").onclick = () => showMore(10 * PAGE);
addEventListener("popstate", update);
addEventListener("beforeprint", () => showMore(rows.length));
update();
