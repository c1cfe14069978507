// Passes clicks, keys and forms on to Python, and shows what comes back. It knows no rule of any game.
import { watchCommandBar } from "./command-bar.js";
import { noteInput, reportDrafts, restoreDrafts } from "./drafts.js";
import { watchDrags } from "./drag.js";
import { keepFocus } from "./focus.js";
import { watchShortcuts } from "./keys.js";
import { renewLastScreen } from "./last-screen.js";
import { parse, patch } from "./patch.js";

export { keepAwake } from "./wake-lock.js";

const byId = (id) => document.getElementById(id);
let python;
let patching = false;
let lastSend = () => {};
let formAwaitingDice = null;

// The frame replaces the copy of the last screen, and takes over what was typed into that.
export function mount(frame) {
  const typed = byId("command");
  const focused = typed === document.activeElement;
  byId("app").replaceChildren(parse(frame));
  if (typed && byId("command")) byId("command").value = typed.value;
  document.documentElement.removeAttribute("data-waking");
  if (focused) byId("command")?.focus();
}

export function scrolled() {
  const { scrollTop, scrollHeight } = byId("track");
  return scrollTop / (scrollHeight || 1);
}

// A hidden tab paints no frames, and its players must not wait for one.
export const painted = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, document.hidden ? 0 : 100);
  });

export function show(json) {
  if (python) renewLastScreen();
  present(JSON.parse(json));
}

// For a request that had to wait for a download.
export function retry() {
  const waiting = lastSend;
  lastSend = () => {};
  waiting();
}

function present({ patches }) {
  patching = true; // Removing a field makes it fire events.
  try {
    keepFocus(() => patch(patches));
  } finally {
    patching = false;
  }
  reportDrafts();
}

function valuesOf(form, submitter) {
  const values = {};
  for (const { name, type } of form.elements) if (name && type !== "submit") values[name] = [];
  for (const [name, value] of new FormData(form)) values[name].push(value);
  if (submitter?.name) values[submitter.name] = [submitter.value];
  return values;
}

function ask(request) {
  renewLastScreen();
  if (!request.preview) document.querySelector(".reply > .done")?.remove();
  return JSON.parse(python.request(JSON.stringify(request)));
}

function tell(intent, given) {
  const response = ask({ intent, given });
  if (response.status === "loading") lastSend = () => tell(intent, given);
  present(response);
}

function send(source, { preview = false, submitter } = {}) {
  const form = source.matches("form") ? source : null;
  const given = JSON.parse(source.getAttribute("data-with") ?? "{}");
  const intent = source.getAttribute("data-do");
  const response = ask({ intent, given, preview, form: form && valuesOf(form, submitter) });
  const filled = form ?? source.closest("form");

  if (response.status === "loading") lastSend = () => source.isConnected && send(source, { preview, submitter });
  if (response.status === "asking") formAwaitingDice ??= filled;
  if (!preview) filled?.toggleAttribute("data-refused", response.status === "refused");
  if (response.status === "done" && !preview) {
    finish(filled);
    if (intent === "called") finish(formAwaitingDice);
    formAwaitingDice = null;
  }
  present(response);
  const reply = form?.querySelector(".reply");
  reply?.replaceChildren(parse(response.reply));
  // On a phone, a roster that has grown pushes its forms out of sight.
  if (response.reply && !preview) for (const part of [reply, document.activeElement]) part?.scrollIntoView({ block: "nearest" });
}

function finish(form) {
  if (!form) return;
  form.reset();
  form.querySelector(".reply")?.replaceChildren();
  if (form.matches(".unfolds")) fold(form, true);
  if (form.matches("[data-again]")) form.querySelector("input").focus();
}

function fold(form, folded) {
  const opener = form.parentNode.querySelector(`[aria-controls="${form.getAttribute("id")}"]`);
  if (folded && form.contains(document.activeElement)) opener?.focus();
  form.toggleAttribute("hidden", folded);
  opener?.setAttribute("aria-expanded", String(!folded));
}

function unfoldOrFold(button) {
  const form = byId(button.getAttribute("aria-controls"));
  const opening = form.hasAttribute("hidden");
  for (const open of document.querySelectorAll("form.unfolds:not([hidden])")) fold(open, true);
  if (!opening) return tell("redraw");
  fold(form, false);
  send(form, { preview: true });
  form.querySelector("input, select").focus();
  form.scrollIntoView({ block: "nearest" });
}

function changed(field) {
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

function onClick({ target }) {
  if (target === byId("dialog")) return tell("close");
  const button = target.closest("button[type=button]");
  if (!button) return;
  const { fill, letters } = button.dataset;
  if (button.hasAttribute("aria-controls")) unfoldOrFold(button);
  else if (fill) changed(Object.assign(button.form.elements[fill], { value: button.value }));
  else if (letters) Object.assign(button.form.elements[letters], { inputMode: "text" }).focus();
  else if (button.hasAttribute("data-check-all")) {
    for (const box of button.parentNode.querySelectorAll("input")) box.checked = true;
    noteInput(button.form);
  } else if (button.dataset.do) press(button);
}

function press(button) {
  // On a phone a tap does not leave the field, whose change would then be lost.
  if (document.activeElement.closest("form[data-live]")) document.activeElement.blur();
  // Going on must not roll over a typed result that was refused.
  const refused = button.hasAttribute("data-goes") && document.querySelector("form[data-live][data-refused]");
  if (refused) refused.querySelector("input, select").focus();
  else send(button);
}

function onChange({ target }) {
  if (target.type === "file") {
    python.files(target.dataset.do, [...target.files]);
    target.value = "";
  } else if (target.form?.hasAttribute("data-live")) send(target.form);
}

const LISTENERS = {
  click: onClick,
  change: onChange,
  input({ target: { form } }) {
    noteInput(form);
    if (form?.hasAttribute("data-preview")) send(form, { preview: true });
  },
  submit(event) {
    event.preventDefault();
    // A live form has just been sent by its change.
    if (!event.target.hasAttribute("data-live")) send(event.target, { submitter: event.submitter });
  },
  cancel(event) {
    if (event.target !== byId("dialog")) return;
    event.preventDefault();
    tell("close");
  },
  dragover: (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
  drop(event) {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    python.files("uploaded", [...event.dataTransfer.files]);
  },
};

export function keepDrafts(json, onChange) {
  for (const form of restoreDrafts(json, onChange)) {
    if (form.matches(".unfolds")) fold(form, false);
    // A live form is sent when its field is left, and the reload has left it.
    if (form.matches("[data-live], [data-preview]")) send(form, { preview: form.hasAttribute("data-preview") });
  }
}

export function connect(request, files) {
  python = { request, files };
  for (const [type, listener] of Object.entries(LISTENERS)) {
    document.addEventListener(type, (event) => void (patching || listener(event)), { capture: type === "cancel" });
  }
  watchCommandBar();
  watchShortcuts(tell);
  watchDrags(tell);
}
