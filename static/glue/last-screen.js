// A disposable copy of the GM's last screen, shown while Python loads. Its controls are off, but for the command bar.
// It is never exported, and never shown at an address with a fragment, which every player's page has.
import { parse } from "./patch.js";

export const PREFIX = `segue:${location.pathname.replace(/[^/]*$/, "")}:`;
const KEY = `${PREFIX}screen`;
const QUIET_MS = 400;
const MOST_ROWS = 40;
let timer = null;

// What a copy has to match: this release, this layout, and the encounter that this tab will open.
function stamp() {
  const encounter = sessionStorage.getItem(`${PREFIX}open`) ?? localStorage.getItem(`${PREFIX}last`);
  return `${document.documentElement.dataset.release} ${innerWidth < 900} ${encounter}\n`;
}

// Storage may be blocked or full, and the page does well without what this keeps.
export function trying(work) {
  try {
    work();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

function keep() {
  timer = null;
  const page = document.getElementById("gm");
  // A banner may mean that the fight on screen is not the one that is saved.
  if (!page || page.dataset.mode === "home" || page.querySelector("#banner > *")) return;
  const copy = page.cloneNode(true);
  copy.dataset.sheet = "false";
  for (const slot of copy.querySelectorAll("#sheet, #answer, #instead, #suggestions, #announcer, .reply")) slot.replaceChildren();
  for (const passing of copy.querySelectorAll("dialog, .beacon, #claims > *")) passing.remove();
  const rows = [...copy.querySelector("#lanes").children];
  const first = Math.max(0, rows.findIndex((row) => row.hasAttribute("aria-current")) - MOST_ROWS / 2);
  for (const row of [...rows.slice(0, first), ...rows.slice(first + MOST_ROWS)]) row.remove();
  for (const element of copy.querySelectorAll("[style]")) element.removeAttribute("style");
  for (const control of copy.querySelectorAll("button, select, textarea, input:not(#command)")) control.disabled = true;
  trying(() => localStorage.setItem(KEY, stamp() + copy.outerHTML));
}

// Before every change, so that a copy is never stale and never takes the room that a save needs.
export function renewLastScreen() {
  if (timer === null) trying(() => localStorage.removeItem(KEY));
  clearTimeout(timer);
  timer = setTimeout(keep, QUIET_MS);
}

addEventListener("pagehide", () => timer !== null && keep());

trying(() => {
  const [copy, app] = [localStorage.getItem(KEY), document.getElementById("app")];
  if (location.hash || app.firstChild || !copy?.startsWith(stamp())) return;
  app.append(parse(copy.slice(stamp().length)));
  app.querySelector("#command-bar").addEventListener("submit", (event) => event.preventDefault());
  app.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  document.documentElement.setAttribute("data-waking", "");
  performance.mark("last screen");
});
