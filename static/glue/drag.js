// Dragging a mark, by mouse or by finger. Python decides what the drop means.
// A finger has to rest on the mark first, so that a swipe scrolls.

const SLOP = 8;
const LONG_PRESS_MS = 400;

const centre = (element) => {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
};

// Another creature's mark under the pointer, or else the nearest tick.
function landing(mark, x, y) {
  const row = document.elementsFromPoint(x, y).find((element) => element.matches(".stop, [data-drag]") && element !== mark);
  const other = row?.matches(".stop") ? row.querySelector("[data-drag]") : row;
  if (other && other !== mark) {
    const across = row.closest("#strip") || mark.closest(".lane")?.contains(other);
    const before = across ? x < centre(row).x : y < centre(row).y;
    return { element: row, given: { onto: JSON.parse(other.dataset.with).key, before } };
  }
  const distance = (tick) => Math.abs(centre(tick).x - x);
  const [tick] = [...document.querySelectorAll(".tick[data-to]")].sort((a, b) => distance(a) - distance(b));
  return tick && { element: tick, given: { to: tick.dataset.to } };
}

export function watchDrags(tell) {
  // A browser decides whether a touch may scroll before it begins, so this cannot wait for the long press.
  const holdStill = (event) => document.querySelector(".lifted") && event.cancelable && event.preventDefault();
  for (const part of document.querySelectorAll("#track, #strip")) part.addEventListener("touchmove", holdStill, { passive: false });

  document.addEventListener("pointerdown", (down) => {
    const mark = down.button === 0 && down.target.closest("[data-drag]");
    if (!mark) return;
    const listening = new AbortController();
    const listen = (type, listener) => addEventListener(type, listener, { signal: listening.signal, capture: true });
    let target = null;
    const lift = () => mark.classList.add("lifted");
    const resting = down.pointerType === "mouse" ? lift() : setTimeout(lift, LONG_PRESS_MS);

    function stop() {
      clearTimeout(resting);
      listening.abort();
      mark.style.translate = "";
      mark.classList.remove("lifted", "dragged");
      target?.element.classList.remove("aimed");
    }

    listen("pointermove", ({ clientX, clientY }) => {
      const [dx, dy] = [clientX - down.clientX, clientY - down.clientY];
      if (!mark.matches(".dragged") && Math.hypot(dx, dy) < SLOP) return;
      if (!mark.matches(".lifted")) return stop();
      mark.classList.add("dragged");
      mark.style.translate = `${dx}px ${dy}px`;
      target?.element.classList.remove("aimed");
      target = landing(mark, clientX, clientY);
      target?.element.classList.add("aimed");
    });
    listen("contextmenu", (event) => event.preventDefault());
    listen("pointercancel", stop);
    listen("keydown", stop);
    listen("pointerup", () => {
      const dragged = mark.matches(".dragged");
      stop();
      if (!dragged) return;
      // The click that ends a drag is not a tap.
      addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal: AbortSignal.timeout(0) });
      if (target) tell("drop", { key: JSON.parse(mark.dataset.with).key, ...target.given });
    });
  });
}
