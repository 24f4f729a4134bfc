// The pages are made on the server. This script changes them without a reload, and gives the controls their keys.
import { chooseByKey, forgetChoice, hasChoice } from "./words.js";

const NO_ANSWER = "The reading room does not answer, so nothing was saved. Run florilegium serve, and open the address that it prints.";
const warn = message => (document.getElementById("alert").textContent = message);
const whereIs = address => address.pathname + address.search;
let shown = whereIs(location);
let busy = false;
let polling;

async function answerTo(address, options) {
  try {
    const response = await fetch(address, options);
    if (response.ok && response.headers.get("Content-Disposition")) return { response, file: await response.blob() };
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return { response, page, problem: response.ok ? null : (page.getElementById("alert") ?? page.body).textContent };
  } catch {
    return { problem: NO_ANSWER };
  }
}

async function visit(address, options = {}, history = "pushState") {
  // A key that is pressed while the page changes would land on words that no one has seen.
  if (busy) return;
  clearTimeout(polling);
  document.body.ariaBusy = busy = true;
  const { response, page, file, problem } = await answerTo(address, options);
  if (response?.status === 409) await refresh();
  else if (file) save(file, response);
  else if (!problem) show(page, response.url + (response.redirected ? "" : new URL(address).hash), history);
  document.body.ariaBusy = busy = false;
  warn(problem ?? "");
}

async function refresh() {
  const { page, problem } = await answerTo(location.href);
  if (!problem) show(page, location.href, "replaceState");
}

function save(file, response) {
  const download = response.headers.get("Content-Disposition").split("filename=")[1];
  Object.assign(document.createElement("a"), { download, href: URL.createObjectURL(file) }).click();
}

function show(page, address, history) {
  const firstWord = () => document.querySelector("[data-word]")?.id;
  const [before, path, top] = [firstWord(), location.pathname, scrollY];
  const typed = [...document.querySelectorAll("[data-keep]")].filter(field => field.value && !field.form.dataset.sent);
  document.title = page.title;
  document.querySelector("main").replaceWith(page.querySelector("main"));
  for (const field of typed) document.querySelector(`[data-keep="${field.dataset.keep}"]`)?.setAttribute("value", field.value);
  window.history[address === location.href ? "replaceState" : history](null, "", address);
  shown = whereIs(location);
  scrollTo(0, path === location.pathname && before && before === firstWord() ? top : 0);
  settle();
}

function settle() {
  forgetChoice();
  const target = document.getElementById(location.hash.slice(1));
  target?.classList.add("given");
  (target ?? document.querySelector(".shown, .given"))?.scrollIntoView({ block: "nearest" });
  const quoted = document.querySelector(".source :is(mark, b)");
  quoted?.closest(".source").scrollTo(0, quoted.offsetTop - 1.5 * quoted.offsetHeight);
  if (document.querySelector("[data-refresh]")) polling = setTimeout(poll, 400);
}

async function poll() {
  const { page, problem } = await answerTo(location.href);
  const [old, fresh] = [document, page].map(each => each?.querySelector("[data-refresh]"));
  if (!old || busy) return;
  if (problem) return warn(problem);
  if (!fresh) return show(page, location.href, "replaceState");
  old.replaceChildren(...fresh.childNodes);
  polling = setTimeout(poll, 400);
}

addEventListener("popstate", () => whereIs(location) !== shown && location.reload());

addEventListener("click", event => {
  const opened = !hasChoice() && event.target.closest("[data-opens]")?.dataset.opens;
  const link = opened ? document.getElementById(`open-${opened}`) : event.target.closest("a[href]");
  if (!link?.isConnected || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  visit(new URL(link.getAttribute("href"), location).href);
});

addEventListener("submit", async event => {
  event.preventDefault();
  const form = event.target;
  const body = new FormData(form, event.submitter);
  const address = new URL(event.submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.pathname, location);
  const files = form.querySelector("[data-limit]");
  if (files && [...files.files].reduce((size, file) => size + file.size, 0) > files.dataset.limit) {
    return warn(`Nothing was saved. At most ${files.dataset.limit / 2 ** 20} MB can be added at once.`);
  }
  if (form.method !== "post") address.search = new URLSearchParams(body);
  form.dataset.sent = true;
  await visit(address.href, form.method === "post" ? { method: "post", body } : {});
  delete form.dataset.sent;
});

addEventListener("keydown", event => {
  if (event.key === "Escape") return document.activeElement.blur(), forgetChoice();
  if (event.target.matches("input, select") || event.metaKey || (event.ctrlKey && !event.altKey)) return;
  if (chooseByKey(event) || event.repeat) return;
  // On a Greek keyboard, a key does what the Latin letter in its place does.
  const letter = /\p{Script=Greek}/u.test(event.key) && event.code.match(/^Key(.)$/)?.[1];
  const key = letter ? (event.shiftKey ? letter : letter.toLowerCase()) : event.key;
  const control = [...document.querySelectorAll("[data-key]")].find(each => each.dataset.key === key && each.checkVisibility());
  if (!control) return;
  event.preventDefault();
  control.matches("a, button") ? control.click() : control.focus();
});

addEventListener("dragover", event => event.preventDefault());
addEventListener("drop", event => {
  const field = document.querySelector("input[type=file]");
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  if (!field) return warn("Drop a file on the library's page to add it.");
  field.files = event.dataTransfer.files;
  field.form.requestSubmit();
});

settle();
