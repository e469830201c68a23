// Runs Python as a worker would, from the archives in a folder: node worker.mjs FOLDER CODE ZIP...
import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { loadPyodide } from "pyodide";

const [folder, code, ...archives] = process.argv.slice(2);
const script = readFileSync(new URL("../../page/static/interpreter.js", import.meta.url), "utf8");
const unpack = new Function(`${script}\nreturn unpack;`)();

// It lives for seconds, and V8 would spend longer on optimising it than that wins back.
setFlagsFromString("--wasm-tiering-budget=100000000");
const pyodide = await loadPyodide({ stdLibURL: `${folder}/python_stdlib.zip` });
for (const name of archives) unpack(pyodide, new Uint8Array(readFileSync(`${folder}/${name}`)).buffer);
try {
  pyodide.runPython(code);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
