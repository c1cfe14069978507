// Runs one Python script in Pyodide. See run_in_pyodide in node.py.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [indexURL, stdLibURL, script, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(indexURL, "pyodide.mjs")));

// A fixed hash seed makes the same source give the same bytecode. Without columns for tracebacks, it is smaller.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ indexURL, stdLibURL, env });
pyodide.mountNodeFS("/job", folder);
pyodide.FS.chdir("/job");
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
