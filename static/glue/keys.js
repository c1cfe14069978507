// A shortcut presses the button that lists it in `aria-keyshortcuts`.

const NUDGES = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

function nameOf({ key, ctrlKey, metaKey, shiftKey }) {
  if (!ctrlKey && !metaKey) return key === " " ? "Space" : key.toLowerCase();
  return `${ctrlKey ? "Control" : "Meta"}+${shiftKey ? "Shift+" : ""}${key.toLowerCase()}`;
}

export function watchShortcuts(tell) {
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.defaultPrevented || event.altKey || event.isComposing || document.querySelector("dialog[open]")) return;
    const typing = target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
    if (key === "Escape") {
      if (typing && !target.closest("#sheet")) target.blur();
      return tell("close");
    }
    if (typing) return;
    if (key in NUDGES && target.hasAttribute("data-drag")) {
      event.preventDefault();
      return tell("nudge", { key: JSON.parse(target.dataset.with).key, by: NUDGES[key] });
    }
    const name = nameOf(event);
    const off = document.getElementById("gm")?.dataset.shortcuts === "off" && !name.includes("+");
    if (off || (name === "Space" && target.matches("button, summary, input"))) return;
    const control = document.querySelector(`[aria-keyshortcuts~="${CSS.escape(name)}"]`);
    if (!control) return;
    event.preventDefault();
    if (control.matches("input")) control.focus();
    else control.click();
  });
}
