// Runs in every measured page before its own scripts. All times are the page's own, in milliseconds.
(() => {
  const painted = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        port2.postMessage(null);
      }),
    );
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  const when = (selector) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        resolve(painted());
      });
      observer.observe(document, { subtree: true, childList: true, attributes: true });
    });

  // From an action to the frame that shows it. The pause varies, so that it falls anywhere within a frame.
  async function timed(action) {
    await pause(20 + Math.random() * 17);
    const start = performance.now();
    window.probe.acted = performance.timeOrigin + start;
    action();
    return (await painted()) - start;
  }

  const pressNext = () => document.querySelector("#go button").click();

  // The second of two presses, with no pause between them.
  async function nextInHaste() {
    await timed(pressNext);
    const start = performance.now();
    pressNext();
    return (await painted()) - start;
  }

  // The tap on a target, which rolls and applies the action. It is then taken back, so that nobody falls.
  async function attack() {
    document.querySelector("#now [data-do=aim]").click();
    await painted();
    const time = await timed(() => document.querySelector("#results [data-do=pick]").click());
    if (!document.querySelector("#results .result")) throw new Error("The attack left no result.");
    run("undo");
    return time;
  }

  function run(line) {
    document.getElementById("command").value = line;
    document.getElementById("command-bar").requestSubmit();
    const answer = document.getElementById("answer").textContent;
    if (answer.startsWith("refused")) throw new Error(`${line}: ${answer}`);
    return answer;
  }

  // Times that are compared between pages count from 1970.
  function watchTheTurn() {
    const now = document.getElementById("now");
    const changed = new Promise((resolve) => {
      const observer = new MutationObserver(() => resolve(observer.disconnect()));
      observer.observe(now, { subtree: true, childList: true, characterData: true });
    });
    window.probe.turned = changed.then(painted).then((time) => performance.timeOrigin + time);
  }

  window.probe = {
    watchTheTurn,
    timed,
    run,
    ready: when("html[data-ready]"),
    next: () => timed(pressNext),
    nextInHaste,
    attack,
  };
  if (location.search === "?fight") window.probe.fight = when("[aria-current]");
})();
