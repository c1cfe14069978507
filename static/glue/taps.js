// Makes a double tap do one thing. Only a control with `data-repeats`, such as Next, answers both taps.

const DOUBLE_TAP_MS = 400;
const SAME_SPOT = { mouse: 6, other: 24 };
const TEXT_BOX = "textarea, input:not([type=checkbox], [type=radio], [type=file])";
let first = null;
let pressed = null;
let dropping = false;

const repeatsOf = (element) => element.closest("[data-repeats]")?.dataset.repeats;

function isSecondTap({ timeStamp, clientX, clientY, pointerType }) {
  const reach = SAME_SPOT[pointerType] ?? SAME_SPOT.other;
  return first && timeStamp - first.answered < DOUBLE_TAP_MS && Math.hypot(clientX - first.x, clientY - first.y) <= reach;
}

// A double click that selects a word is not a second command.
function mayRepeat(target) {
  const selects = target.matches(TEXT_BOX) || !target.closest("button, label, summary, [data-do]:not(form), [data-creature], [data-group]");
  return (selects && target === first.target) || (first.repeats !== undefined && repeatsOf(target) === first.repeats);
}

function drop(event) {
  if (!dropping || !event.isTrusted) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (event.type === "click") [pressed, dropping] = [null, false];
}

export function watchTaps() {
  const listen = (type, listener) => addEventListener(type, listener, { capture: true });
  listen("pointerdown", (event) => {
    const { target, clientX: x, clientY: y } = event;
    dropping = Boolean(isSecondTap(event)) && !mayRepeat(target);
    pressed = { target, x, y, repeats: repeatsOf(target), answered: Infinity };
  });
  listen("mousedown", drop);
  listen("click", drop);
  listen("click", () => {
    if (!pressed) return;
    const tap = pressed;
    [first, pressed] = [tap, null];
    // The time runs from when the page has answered, since nobody can have seen the change before that.
    setTimeout(() => (tap.answered = performance.now()));
  });
  // Whoever has typed since the first tap means the second.
  for (const type of ["keydown", "beforeinput"]) listen(type, () => ([first, pressed, dropping] = [null, null, false]));
}
