// Opens Segue: in a window of its own in a browser, and in a frame in the desktop client, which blocks windows.

/** @type {HTMLElement | null} */
let panel = null;

/** @type {(address: string, open: Window | null) => Window | null} */
export function showSegue(address, open) {
  if (panel) panel.hidden = false;
  else if (open && !open.closed) open.focus();
  else return (!/Electron/.test(navigator.userAgent) && window.open(address, "segue", "popup,width=1100,height=800")) || framed(address);
  return panel?.querySelector("iframe")?.contentWindow ?? open;
}

/** A frame reloads whenever it is moved in the document, so this one is outside Foundry's own windows. @param {string} address */
function framed(address) {
  const made = Object.assign(document.createElement("section"), { id: "segue-panel", ariaLabel: "Segue" });
  const bar = Object.assign(document.createElement("header"), { textContent: "Segue" });
  const hide = Object.assign(document.createElement("button"), { type: "button", textContent: "Hide" });
  const frame = Object.assign(document.createElement("iframe"), { src: address, title: "Segue" });
  frame.allow = "clipboard-write; screen-wake-lock";
  hide.addEventListener("click", () => (made.hidden = true));
  bar.addEventListener("pointerdown", ({ target, pointerId }) => target === bar && bar.setPointerCapture(pointerId));
  bar.addEventListener("pointermove", ({ pointerId, movementX, movementY }) => {
    if (!bar.hasPointerCapture(pointerId)) return;
    const within = (/** @type {number} */ place, /** @type {number} */ room) => `${Math.min(Math.max(place, 0), room - 80)}px`;
    made.style.left = within(made.offsetLeft + movementX, innerWidth);
    made.style.top = within(made.offsetTop + movementY, innerHeight);
  });
  bar.append(hide);
  made.append(bar, frame);
  document.body.append((panel = made));
  return frame.contentWindow;
}
