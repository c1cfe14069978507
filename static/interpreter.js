// Pyodide as PyScript should load it: from this site, with the precompiled standard library.
import "./storage/database.js"; // First, so that it opens the real IndexedDB and reads while Python starts.
import { loadPyodide as load } from "../runtime/pyodide/pyodide.mjs";

export { version } from "../runtime/pyodide/pyodide.mjs";

// The running interpreter, for the browser's console and for tests.
export let pyodide;

// Before it calls loadPyodide, PyScript opens its own databases, and gives up if the browser blocks storage.
// Segue uses neither its package cache nor its mounted folders, so until then it is shown an empty database.
function answer(result) {
  const request = { result };
  queueMicrotask(() => request.onsuccess({ target: request }));
  return request;
}
const emptyDatabase = { transaction: () => ({ objectStore: () => ({ getAllKeys: () => answer([]) }) }), close() {} };
const realIndexedDB = Object.getOwnPropertyDescriptor(window, "indexedDB") ?? { value: undefined };
Object.defineProperty(window, "indexedDB", { configurable: true, value: { open: () => answer(emptyDatabase) } });

// Given these, Pyodide runs its tasks on stacks of their own. Segue needs none, and Chromium's heap profiler
// now and then reads past the end of one, which kills the tab.
delete WebAssembly.Suspending;
delete WebAssembly.Suspender;

// Begun at once, so that Python starts while PyScript is still reading its configuration.
const loading = load({
  // As in the build, since the methods that attrs writes hold a hash. See pyapp/browser/precompiled.py.
  env: { PYTHONHASHSEED: "0" },
  indexURL: new URL("../runtime/pyodide/", import.meta.url).href,
  stdLibURL: new URL("../python/stdlib.zip", import.meta.url).href,
});

export async function loadPyodide({ stdout, stderr }) {
  Object.defineProperty(window, "indexedDB", realIndexedDB);
  pyodide = await loading;
  // PyScript is about to write its Python as source into the working folder. The standard library has it compiled.
  pyodide.pyimport("sys").path.remove("");
  pyodide.setStdout({ batched: stdout });
  pyodide.setStderr({ batched: stderr });
  return pyodide;
}
