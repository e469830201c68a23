// Runs a Python script under the workers' own Pyodide: node pyodide.mjs FOLDER SCRIPT
import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { loadPyodide } from "pyodide";

const [folder, script] = process.argv.slice(2);
// It lives for seconds, and V8 would spend longer on optimising it than that wins back.
setFlagsFromString("--wasm-tiering-budget=100000000");
// Bytecode keeps the lines of its source. It is a fifth smaller without the columns.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/build", folder);
pyodide.FS.chdir("/build");
pyodide.runPython(readFileSync(script, "utf8"));
