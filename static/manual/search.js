// Searches the manual as you type. Every word has to begin a word of the passage, and a rule's own number comes first.
import { showHouseTimes } from "./times.js";

const MANUAL = new URL("../../manual/", import.meta.url);
const MOST = 30;
const [box, found, article] = ["#search", "#found", "article"].map((each) => document.querySelector(each));
const [status, list] = found.children;
let passages;

const made = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};
const beginning = (words) => new RegExp(`(?<![\\p{L}\\p{N}])(${words.join("|")})`, "giu");

function score({ rule, page, heading, text }, words) {
  const scores = words.map((word) => {
    const times = (within) => within.match(beginning([word]))?.length ?? 0;
    return (rule?.toLowerCase() === word ? 100 : 0) + 5 * times(heading) + 2 * times(page) + Math.min(4, times(text));
  });
  const asTyped = words.length > 1 && `${heading} ${text}`.toLowerCase().replaceAll("-", " ").includes(words.join(" "));
  return scores.includes(0) ? 0 : scores.reduce((sum, each) => sum + each, asTyped ? 8 : 0);
}

function entry({ address, rule, page, heading, text }, words) {
  const start = text.lastIndexOf(" ", text.search(beginning(words)) - 60) + 1;
  const excerpt = `${start ? "…" : ""}${text.slice(start, start + 220)}${start + 220 < text.length ? "…" : ""}`;
  const marked = excerpt.split(beginning(words)).map((part, index) => (index % 2 ? made("mark", {}, part) : part));
  const link = made("a", { href: new URL(address, MANUAL) }, rule ? `${rule} · ${heading}` : heading);
  return made("li", {}, link, " ", made("small", {}, page), made("p", {}, ...marked));
}

async function search() {
  passages ??= fetch(new URL("search.json", MANUAL)).then((response) => response.json());
  const all = await passages.catch(() => (passages = null));
  const words = box.value.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.slice(0, 10) ?? [];
  [found.hidden, article.hidden] = [!words.length, Boolean(words.length)];
  const scored = (all ?? []).map((passage) => [score(passage, words), passage]).filter(([points]) => points);
  const best = scored.sort(([a], [b]) => b - a).slice(0, MOST);
  list.replaceChildren(...best.map(([, passage]) => entry(passage, words)));
  const told = scored.length ? `${scored.length} found.` : "Nothing was found. Try fewer or shorter words.";
  status.textContent = all ? told : "Could not download the index. Check the connection, then type again.";
  if (words.length) scrollTo(0, 0);
}

box.addEventListener("input", search);
box.addEventListener("keydown", ({ key }) => key === "Enter" && search().then(() => list.querySelector("a")?.click()));
// A link may lead to a place on this same page, which has to be in sight again by then.
addEventListener("click", ({ target }) => {
  if (target.closest("a")) [box.value, found.hidden, article.hidden] = ["", true, false];
});
document.getElementById("print")?.addEventListener("click", () => print());
showHouseTimes(article, location.href);
