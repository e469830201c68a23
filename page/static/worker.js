// Starts Pyodide in a worker, then hands every message to page/worker/serve.py.
import { loadPyodide } from "../{{pyodide}}/pyodide.js";
import createPyodideModule from "../{{pyodide}}/pyodide.asm.js";

const WHEELS = { numpy: "../{{numpy}}", segno: "../{{segno}}" };
const address = (path) => new URL(path, import.meta.url).href;
const report = (share) => postMessage({ kind: "starting", share });
const die = () => postMessage({ kind: "dead" });

// Streaming needs the host to know the type application/wasm, and not every host does.
// Pyodide only logs a failure here and then waits for ever, so it is reported from this side.
WebAssembly.instantiateStreaming = async (response, imports) => {
  try {
    const bytes = await (await response).arrayBuffer();
    report(0.35);
    return await WebAssembly.instantiate(bytes, imports);
  } catch (error) {
    die();
    throw error;
  }
};

async function start(name) {
  report(0.1);
  const [pyodide, bundle] = await Promise.all([
    loadPyodide({ indexURL: address("../{{pyodide}}/"), createPyodideModule }),
    fetch(address("bundles/worker.json")).then((response) => response.json()),
  ]);
  report(0.7);
  if (name) {
    await pyodide.loadPackage(address(WHEELS[name]), { messageCallback() {} });
    pyodide.pyimport(name).destroy();
  }
  for (const [path, source] of Object.entries(bundle)) {
    const file = `${pyodide.FS.cwd()}/${path}`;
    pyodide.FS.mkdirTree(file.slice(0, file.lastIndexOf("/")));
    pyodide.FS.writeFile(file, source);
  }
  const { receive } = pyodide.pyimport("page.worker.serve");
  report(1);
  return receive;
}

let ready;
onmessage = async ({ data }) => {
  if (!ready) {
    ready = start(data.package).catch(die);
    return;
  }
  const receive = await ready;
  receive?.(data);
};
onunhandledrejection = die;
