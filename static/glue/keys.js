// A shortcut presses the button that lists it in `aria-keyshortcuts`.
import { isParked, park } from "./focus.js";

const NUDGES = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

function nameOf({ key, ctrlKey, metaKey, shiftKey }) {
  if (!ctrlKey && !metaKey) return key === " " ? "Space" : key.toLowerCase();
  return `${ctrlKey ? "Control" : "Meta"}+${shiftKey ? "Shift+" : ""}${key.toLowerCase()}`;
}

export function watchShortcuts(tell, foldAway) {
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.defaultPrevented || event.altKey || event.isComposing || document.querySelector("dialog[open]")) return;
    const typing = target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
    if (key === "Escape") {
      if (target.closest("form.unfolds")) return foldAway(target.closest("form.unfolds"));
      if (typing && !target.closest("#sheet")) park();
      return tell("close");
    }
    // A key that is held down is one press.
    if (event.repeat && key === "Enter" && !target.matches("textarea, [data-repeats]")) return event.preventDefault();
    if (typing) return;
    if (key in NUDGES && target.hasAttribute("data-drag")) {
      event.preventDefault();
      return tell("nudge", { key: JSON.parse(target.dataset.with).key, by: NUDGES[key] });
    }
    const name = nameOf(event);
    const off = document.getElementById("gm")?.dataset.shortcuts === "off" && !name.includes("+");
    if (off || (name === "Space" && target.matches("button, summary, input") && !isParked(target))) return;
    const control = document.querySelector(`[aria-keyshortcuts~="${CSS.escape(name)}"]`);
    if (!control) return;
    event.preventDefault();
    if (control.matches("input")) control.focus();
    else if (!event.repeat || control.hasAttribute("data-repeats")) control.click();
  });
}
