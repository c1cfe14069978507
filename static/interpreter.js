// Pyodide as PyScript should load it: from this site, with the precompiled standard library.
import { loadPyodide as load } from "../runtime/pyodide/pyodide.mjs";

export { version } from "../runtime/pyodide/pyodide.mjs";

// The running interpreter, for the browser's console and for tests.
export let pyodide;

export async function loadPyodide(options) {
  pyodide = await load({
    ...options,
    indexURL: new URL("../runtime/pyodide/", import.meta.url).href,
    stdLibURL: new URL("../python/stdlib.zip", import.meta.url).href,
  });
  return pyodide;
}
