// Shows a rule or a handout in a dialog above the page, which stays as it is underneath.
import { showHouseTimes } from "./times.js";

const MANUAL = new URL("../../manual/", import.meta.url);
const FRAME = `<div class="panel"><div class="panel-head"><h2 id="reader-title"></h2>
<button type="button" class="close" aria-label="Close"><span class="icon icon-close"></span></button></div><div class="passages"></div></div>`;

const styles = Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("prose.css", import.meta.url) });
const styled = new Promise((resolve) => (styles.onload = styles.onerror = resolve));
document.head.append(styles);

const dialog = Object.assign(document.createElement("dialog"), { id: "reader", innerHTML: FRAME });
const [title, passages] = ["h2", ".passages"].map((each) => dialog.querySelector(each));
dialog.setAttribute("aria-labelledby", title.id);
dialog.addEventListener("click", ({ target }) => (target === dialog || target.closest(".close")) && dialog.close());
document.body.append(dialog);

async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response;
}

// The HTML is the site's own, made at build time.
function passage(html, address, source, look = "") {
  const element = Object.assign(document.createElement("div"), { className: `prose ${look}`, innerHTML: `${html}<p class="source"><a></a></p>` });
  Object.assign(element.lastChild.firstChild, { href: address, textContent: source });
  for (const link of element.querySelectorAll("a")) Object.assign(link, { href: new URL(link.getAttribute("href"), address), target: "_blank" });
  for (const each of element.querySelectorAll("[id]")) each.removeAttribute("id");
  return element;
}

// What another system makes of a shared rule is left out, as in `help`.
async function rule(number) {
  const all = (await (await download(new URL("rules.json", MANUAL))).json())[number] ?? [];
  const meant = [document.getElementById("gm")?.dataset.system, ""].flatMap((name) => all.filter(({ system }) => system === name));
  const shown = (meant.length ? meant : all).map(({ html, address, page, heading }) =>
    passage(html, new URL(address, MANUAL), `In the manual: ${[...new Set([page, heading])].join(" › ")}`),
  );
  return [`Rule ${number}`, shown.length ? shown : ["The manual has no rule with this number."]];
}

async function handout(address) {
  const article = new DOMParser().parseFromString(await (await download(address)).text(), "text/html").querySelector("article");
  showHouseTimes(article, address);
  const heading = article.removeChild(article.querySelector("h1"));
  return [heading.textContent, [passage(article.innerHTML, address, "Open it as a page, to print", "handout")]];
}

export async function read(link) {
  const reading = link.dataset.rule ? rule(link.dataset.rule) : handout(link.href);
  const [heading, shown] = await reading.catch(() => ["Manual", ["Could not download the manual. Check the connection, then try again."]]);
  await styled;
  // A rule that another one cites goes under it, so that the first is still there to finish.
  if (dialog.contains(link)) {
    passages.append(...shown);
    return passages.lastElementChild.scrollIntoView({ block: "nearest" });
  }
  title.textContent = heading;
  passages.replaceChildren(...shown);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}
