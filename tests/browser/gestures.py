"""Touches, sent with their own times so that a busy machine cannot slow a double tap down."""

import time

CENTRE = """(element) => {
  for (const animation of document.getAnimations()) animation.finish();
  element.scrollIntoView({ block: "center" });
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}"""
PAINTED = "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))"


def double_tap(page, control):
    page.evaluate(PAINTED)
    page.evaluate("dispatchEvent(new Event('beforeinput'))")
    point, touches, began = control.evaluate(CENTRE), page.context.new_cdp_session(page), time.time()
    for pause in (0, 0.12):
        for kind, points, at in (("touchStart", [point], pause), ("touchEnd", [], pause + 0.02)):
            touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": began + at})
        page.evaluate(PAINTED)
    touches.detach()
