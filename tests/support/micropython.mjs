// Runs Python under the page's own MicroPython. Standard input is JSON: {files, code}.
import { readFileSync } from "node:fs";
import { loadMicroPython } from "@micropython/micropython-webassembly-pyscript/micropython.mjs";

const { files, code } = JSON.parse(readFileSync(0, "utf8"));
const python = await loadMicroPython();
for (const [path, source] of Object.entries(files)) {
  python.FS.mkdirTree(`/${path.slice(0, path.lastIndexOf("/"))}`);
  python.FS.writeFile(`/${path}`, source);
}
try {
  python.runPython(code);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
