// The browser's Back closes a rule, the dialog, the sheet and the choice of targets, and then leads to the library.
// The history gets an entry for each of those. Entries are never taken out, so Back passes over any that are left.

const byId = (id) => document.getElementById(id);
const depthOf = (state) => state?.depth ?? 0;
let depth = depthOf(history.state);

function layers() {
  const page = byId("gm");
  if (!page?.dataset.mode) return [];
  const panels = [byId("dialog")?.firstElementChild, byId("sheet").firstElementChild, byId("results").querySelector(".aim")]
    .filter(Boolean)
    .map(() => "close");
  if (byId("reader")?.open) panels.unshift("reader");
  return page.dataset.mode === "home" ? panels : [...panels, "home"];
}

// An entry is added only after a tap or a key, since browsers skip any other.
export function markHistory() {
  if (location.hash) return;
  depth = depthOf(history.state);
  while (depth < layers().length) history.pushState({ depth: ++depth }, "");
}

export function watchBack(tell) {
  addEventListener("popstate", ({ state }) => {
    const wentBack = depthOf(state) < depth && !location.hash;
    depth = depthOf(state);
    if (!wentBack) return;
    const [intent] = layers();
    if (intent === "reader") byId("reader").close();
    else if (intent) tell(intent);
    else history.back();
  });
}
