// Choosing words in the text or in its source, by mouse or by keyboard. The forms that need some are given them.
let choice = null;

const wordsOf = side => [...side.querySelectorAll("[data-word]")];
export const hasChoice = () => !getSelection().isCollapsed;

export function forgetChoice() {
  choose(null);
}

function choose(chosen) {
  choice = chosen;
  for (const word of document.querySelectorAll(".chosen")) word.classList.remove("chosen");
  const ends = choice ? [choice.anchor, choice.focus].sort((a, b) => a - b) : [0, -1];
  const words = choice ? wordsOf(choice.side).slice(ends[0], ends[1] + 1) : [];
  for (const word of words) word.classList.add("chosen");
  const { side, document: urn, revision } = choice?.side.dataset ?? {};
  const [start, stop] = choice ? [Number(words[0].dataset.word), Number(words.at(-1).dataset.word) + 1] : [];
  const values = { side, start, stop, revision, words: JSON.stringify({ document: urn, revision, spans: [[start, stop]] }) };
  for (const form of document.querySelectorAll("[data-needs-words]")) {
    form.classList.toggle("ready", Boolean(choice) && [side, "any"].includes(form.dataset.needsWords));
    for (const [name, value] of Object.entries(values)) if (form.elements[name]) form.elements[name].value = choice ? value : "";
  }
}

export function chooseByKey(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const side = document.activeElement.closest("[data-side]") ?? (event.target.matches(".table") ? null : document.querySelector("[data-side]"));
  if (!step || !side || event.altKey) return false;
  event.preventDefault();
  const words = wordsOf(side);
  const isNew = choice?.side !== side;
  const marked = words.findIndex(word => word.closest(".shown, .given") || word.querySelector("mark, b"));
  const first = marked >= 0 ? marked : words.findIndex(word => word.getBoundingClientRect().top > 0);
  const focus = Math.max(0, Math.min(words.length - 1, isNew ? first : choice.focus + step));
  choose({ side, focus, anchor: event.shiftKey && !isNew ? choice.anchor : focus });
  words[focus].scrollIntoView({ block: "nearest" });
  return true;
}

document.addEventListener("selectionchange", () => {
  if (!hasChoice()) return;
  const range = getSelection().getRangeAt(0);
  const side = range.startContainer.parentElement.closest("[data-side]");
  // A word that the selection only touches is not chosen.
  const holds = word => {
    const text = document.createTreeWalker(word, NodeFilter.SHOW_TEXT).nextNode();
    const touches = (range.startContainer === text && range.startOffset === text.length) || (range.endContainer === text && !range.endOffset);
    return range.intersectsNode(text) && !touches;
  };
  const held = side ? wordsOf(side).map(holds) : [];
  choose(held.includes(true) ? { side, anchor: held.indexOf(true), focus: held.lastIndexOf(true) } : null);
});

addEventListener("mousedown", event => event.target.closest("[data-side]") && !event.shiftKey && forgetChoice());
