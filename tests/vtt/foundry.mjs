// Runs the real module and the real macro in the stand-in Foundry, with a client for each user.
// It answers each line of JSON on its input with one on its output, once all that followed from it is done.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import vm from "node:vm";

vm.runInThisContext(readFileSync(new URL("stand-in.js", import.meta.url), "utf8"));
const { Server, connect } = globalThis.standIn;

let [files, server, scopes, posted, errors, busy] = [{}, null, {}, [], [], 0];
const later = () => (busy++, new Promise((go) => setImmediate(() => (busy--, go()))));
const windowCalled = (name) => ({ closed: false, focus() {}, postMessage: (text, origin) => posted.push({ to: name, origin, text }) });
const windows = { segue: windowCalled("segue"), other: windowCalled("other") };

async function load(user, withModule, kept = new Map()) {
  server.clients = server.clients.filter((client) => client.game.user.id !== user);
  const [listeners, ticks] = [{}, []];
  const element = () => ({ addEventListener: (_, click) => (scope.pressOpen = click) });
  const scope = {
    URL,
    kept,
    console: { warn() {}, error: (error) => errors.push(String(error.stack)) },
    navigator: { userAgent: "" },
    window: { open: () => windows.segue },
    document: { createElement: element },
    localStorage: { getItem: (key) => kept.get(key) ?? null, setItem: (key, text) => kept.set(key, text) },
    addEventListener: (name, listener) => (listeners[name] = listener),
    setInterval: (tick) => ticks.push(tick),
    setTimeout: (work) => void later().then(work),
    clearTimeout() {},
    tick: () => ticks.forEach((tick) => tick()),
    fire: (name, event) => listeners[name]?.(event),
    drawTracker: () => scope.Hooks.callAll("renderCombatTracker", { viewed: scope.game.combat }, { querySelector() {}, append() {} }),
  };
  scopes[user] = vm.createContext(connect(server, user, scope));
  if (!withModule) return;
  const modules = {};
  const module = (name) => (modules[name] ??= new vm.SourceTextModule(files[name], { context: scope, identifier: name }));
  await module("main.js").link((path) => module(path.slice(2)));
  await module("main.js").evaluate();
  for (const hook of ["init", "ready"]) scope.Hooks.callAll(hook);
}

const ORDERS = {
  files: (given) => void (files = given),
  async world({ users, module, ...spec }) {
    [server, scopes] = [new Server(Server.worldOf(spec), later), {}];
    for (const user of users) await load(user, module);
  },
  reload: (user) => (scopes[user].fire("pagehide"), load(user, true, scopes[user].kept)),
  run: ({ user, code }) => vm.runInContext(`(async () => (${code}))()`, scopes[user]),
  message: ({ user, origin, source, text }) => scopes[user].fire("message", { origin, source: windows[source], data: text }),
  async macro({ user, press, text }) {
    const scope = scopes[user];
    scope.foundry.applications.api.DialogV2.wait = async ({ buttons }) => {
      const button = buttons.find(({ action }) => action === press);
      return button ? ((await button.callback?.({}, { form: { querySelector: () => ({ value: text }) } })) ?? button.action) : null;
    };
    await vm.runInContext(`(async () => {${files.macro}\n})()`, scope);
  },
};

process.on("unhandledRejection", (error) => errors.push(String(error.stack)));
for await (const line of createInterface({ input: process.stdin })) {
  const [order, given] = JSON.parse(line);
  const result = await Promise.resolve().then(() => ORDERS[order](given)).catch((error) => void errors.push(String(error.stack)));
  do await later();
  while (busy);
  const plain = result?.data || result?.token ? null : result;
  console.log(JSON.stringify({ result: plain ?? null, posted: posted.splice(0), errors: errors.splice(0) }));
}
