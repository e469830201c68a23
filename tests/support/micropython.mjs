// Runs Python under the page's own MicroPython. Standard input is JSON: {files, code}.
import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { loadMicroPython } from "@micropython/micropython-webassembly-pyscript/micropython.mjs";

const { files, code } = JSON.parse(readFileSync(0, "utf8"));
// As much of a page as the readers of JSON and addresses need.
const loader = readFileSync(new URL("../../page/static/loader.js", import.meta.url), "utf8");
Object.assign(globalThis, { window: globalThis, document: { documentElement: {} } });
new Function(loader.slice(0, loader.indexOf("\n{\n")))();
files["pyscript/__init__.py"] = "import js as window\nfrom js import document";
files["pyscript/ffi.py"] = "from jsffi import to_js";

// It lives for seconds, and V8 would spend longer on optimising it than that wins back.
setFlagsFromString("--wasm-tiering-budget=100000000");
const python = await loadMicroPython();
for (const [path, text] of Object.entries(files)) {
  python.FS.mkdirTree(`/${path.slice(0, path.lastIndexOf("/"))}`);
  python.FS.writeFile(`/${path}`, Buffer.from(text, path.endsWith(".mpy") ? "base64" : "utf8"));
}
try {
  python.runPython(code);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
