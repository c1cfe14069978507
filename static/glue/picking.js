// While an action or the damage form waits for targets, a tap on a creature's row picks it.

const ROWS = "[data-creature], [data-group]";
const byId = (id) => document.getElementById(id);
const idsIn = (list) => list.split(",").filter(Boolean).map(Number);
const idsOf = ({ dataset }) => idsIn(dataset.creature ?? dataset.group);

const aim = () => (byId("sheet")?.firstChild ? null : byId("results")?.querySelector(".aim"));
// The damage form waits for targets while its list of them is unfolded.
const shares = () => byId("sheet")?.querySelector(":is(form, details[open]) > .shares");
const shareOf = (form, id) => form.elements[`share ${id}`];
const hasShare = (form, id) => (shareOf(form, id)?.value ?? "none") !== "none";

function toggleShares(form, ids) {
  const listed = ids.filter((id) => shareOf(form, id));
  const standing = listed.filter((id) => shareOf(form, id)[0].closest("[data-standing]"));
  const tapped = standing.length ? standing : listed;
  const dropping = tapped.every((id) => hasShare(form, id));
  for (const id of tapped) if (dropping || !hasShare(form, id)) shareOf(form, id).value = dropping ? "none" : "full";
  form.querySelector("details:has(> .shares)")?.setAttribute("open", "");
  form.elements.points.dispatchEvent(new Event("input", { bubbles: true }));
}

function setType({ elements: { points } }, type) {
  // The type goes to the last number, and any before it keep theirs.
  points.value = `${points.value.replace(/\s*\p{L}{2}\D*$/u, "").trim()} ${type}`;
  points.dispatchEvent(new Event("input", { bubbles: true }));
  // The number may be still to come, and it goes before the type.
  if (points.value.startsWith(" ")) {
    points.focus();
    points.setSelectionRange(0, 0);
  }
}

// Marks the action and the rows that have been picked. It costs nothing while no targets are wanted.
export function markPicked() {
  const [waiting, form] = [aim(), shares()?.closest("form")];
  const page = document.documentElement;
  if (!waiting && !form && !page.hasAttribute("data-picking")) return;
  page.toggleAttribute("data-picking", Boolean(waiting || form));
  const picks = idsIn(waiting?.dataset.picks ?? "");
  const isPicked = (id) => (form ? hasShare(form, id) : picks.includes(id));
  for (const row of document.querySelectorAll(ROWS)) row.toggleAttribute("data-picked", idsOf(row).some(isPicked));
  for (const action of document.querySelectorAll("[data-do=aim]")) {
    action.toggleAttribute("data-picked", action.dataset.with === waiting?.dataset.with);
  }
  for (const chip of form?.querySelectorAll("[data-crowd]") ?? []) {
    chip.setAttribute("aria-pressed", String(idsIn(chip.dataset.crowd).every(isPicked)));
  }
}

export function watchPicks(pick) {
  const onClick = (event) => {
    const { dataset, form } = event.target.closest("button") ?? {};
    if (dataset?.crowd) return toggleShares(form, idsIn(dataset.crowd));
    if (dataset?.damageType) return setType(form, dataset.damageType);
    const row = event.target.closest(ROWS);
    if (!row || !(aim() || shares())) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (aim()) pick(idsOf(row));
    else toggleShares(shares().closest("form"), idsOf(row));
  };
  addEventListener("click", onClick, { capture: true });
  addEventListener("toggle", markPicked, { capture: true });
}
