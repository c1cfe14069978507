// Keeps the focus, and the acting lane, where a user would look for them after the page changes.

const byId = (id) => document.getElementById(id);
const shown = (id) => byId(id)?.firstElementChild ?? null;
let opener = null;
let acting = null;

function enter(container) {
  const field = container.querySelector("[autofocus]");
  (field ?? container).focus();
  field?.select?.();
  container.scrollTop = 0;
}

export function keepFocus(change) {
  const focused = document.activeElement;
  const before = { sheet: shown("sheet"), dialog: shown("dialog") };
  change();

  const dialog = byId("dialog");
  if (shown("dialog") && !dialog.open) dialog.showModal();
  if (!shown("dialog") && dialog?.open) dialog.close();
  if (shown("dialog") && shown("dialog") !== before.dialog) enter(dialog);
  if (shown("sheet") && shown("sheet") !== before.sheet) {
    if (!before.sheet) opener = focused;
    enter(byId("sheet"));
  }
  if (document.activeElement === document.body && focused !== document.body) {
    const closed = before.sheet && !shown("sheet");
    [focused, closed && opener, byId("now")].find((element) => element?.isConnected)?.focus({ preventScroll: true });
  }
  requestAnimationFrame(follow);
}

function follow() {
  const lane = document.querySelector('[aria-current="true"]');
  const told = [...document.querySelectorAll(".clock, #now h2")].map((element) => element.textContent);
  const moment = `${told} ${byId("board")?.className}`;
  if (moment === acting) return;
  acting = moment;
  if (lane) bringIntoView(lane);
  byId("panel")?.scrollTo(0, 0);
}

function bringIntoView(lane) {
  // A lane that has begun to slide is wanted where it will land.
  const slides = lane.getAnimations();
  for (const slide of slides) slide.finish();
  // On a timeline, what is to come matters more than what is past.
  lane.scrollIntoView({ block: lane.matches(".stop") ? "start" : "nearest" });
  for (const slide of slides) slide.play();
}
