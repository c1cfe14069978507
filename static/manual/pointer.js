// Points at what the guide of a guided fight names: rows of the track, and the control that is to be used next.

let last = [];

const wordsOf = (element) => (element.getAttribute("aria-label") ?? element.textContent).replace(/\s+/g, " ").trim();
const boxOf = (element) => (element.dataset.fill ? element.form.elements[element.dataset.fill] : element);

function find({ selector, words }) {
  const found = [...document.querySelectorAll(selector)];
  return found.find((each) => each.getClientRects().length && wordsOf(each).startsWith(words));
}

// Each control brings the next into sight, so the last one in sight is due, unless a box before it is still wrong.
function due(controls) {
  const inSight = controls.map((control) => [find(control), control.value]).filter(([element]) => element);
  const unfilled = inSight.find(([element, value]) => value && boxOf(element).value.trim().replace("−", "-") !== value);
  const [element, value] = unfilled ?? inSight.at(-1) ?? [];
  // A sheet, or an action that waits for its target, may cover the control.
  return element || !controls.length ? [element, value] : [document.querySelector("#sheet .close, .aim [data-do=close]")];
}

export function point() {
  for (const each of document.querySelectorAll("[data-pointed], [data-told]")) {
    each.removeAttribute("data-pointed");
    each.removeAttribute("data-told");
  }
  const pointers = document.querySelector("#guide [data-points]")?.dataset.points;
  if (!pointers) return;
  const { rows, controls } = JSON.parse(pointers);
  const told = rows.flatMap((each) => [...document.querySelectorAll(each)]);
  for (const row of told) row.setAttribute("data-told", "");
  const [control, value] = due(controls);
  control?.setAttribute("data-pointed", value ?? "");
  // A sheet takes room from the track, and so may push the control out of sight.
  const now = [pointers, control, document.querySelector("#sheet > *")];
  if (now.every((each, index) => each === last[index])) return;
  last = now;
  // This comes after the page's own scrolling to whoever acts.
  requestAnimationFrame(() => {
    for (const each of [...told.reverse(), control]) each?.scrollIntoView({ block: "nearest" });
  });
}
