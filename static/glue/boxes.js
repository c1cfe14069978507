// The habits of every text box: a tap selects a number, and Enter in a list of boxes goes to the next.

const BOX = "input:not([type=checkbox], [type=radio], [type=file])";
const NUMBER = /^[-+]?[\d:]+$/;

const boxesIn = (element) => [...element.querySelectorAll(BOX)].filter((box) => box.getClientRects().length);

// Forms that are sent as they change make a list when each begins with the same number, as initiative boxes do.
function listOf(box) {
  if (!box.form?.hasAttribute("data-live")) return box.closest("[data-boxes]") ? boxesIn(box.closest("[data-boxes]")) : [];
  const own = boxesIn(box.form);
  if (box !== own[0] || box.dir) return own;
  const forms = box.closest("section, dialog").querySelectorAll("form[data-live]");
  return [...forms].map((form) => boxesIn(form)[0]).filter((each) => each?.name === box.name);
}

export function watchBoxes() {
  document.addEventListener("click", ({ target }) => {
    if (target.matches(BOX) && NUMBER.test(target.value) && target.selectionStart === target.selectionEnd) target.select();
  });

  document.addEventListener("keydown", (event) => {
    const { target, key, isComposing } = event;
    if (key !== "Enter" || isComposing || !target.matches(BOX)) return;
    const list = listOf(target);
    const next = list[list.indexOf(target) + 1];
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.select();
  });
}
