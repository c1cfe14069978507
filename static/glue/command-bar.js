// Recall and completion in the command bar. Python offers the completions.

export function watchCommandBar() {
  const lines = [];
  let recalled = 0;

  function write(line) {
    const box = document.getElementById("command");
    box.value = line;
    box.focus();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // Before the page clears the bar.
  document.addEventListener(
    "submit",
    ({ target }) => {
      const line = target.matches("#command-bar") && target.elements.line.value;
      if (line && line !== lines.at(-1)) lines.push(line);
      recalled = lines.length;
    },
    { capture: true },
  );

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!target.matches("#command")) return;
    // Only a word that has been begun, so that Tab can still leave the bar.
    const completion = /\S$/.test(target.value) && document.querySelector("[data-complete]");
    if (key === "Tab" && !event.shiftKey && completion) write(completion.dataset.complete);
    else if (key === "ArrowUp" || key === "ArrowDown") {
      recalled = Math.max(0, Math.min(lines.length, recalled + (key === "ArrowUp" ? -1 : 1)));
      write(lines[recalled] ?? "");
    } else return;
    event.preventDefault();
  });

  document.addEventListener("click", ({ target }) => {
    const chip = target.closest("[data-complete]");
    if (chip) write(chip.dataset.complete);
  });
}
