// Starts Pyodide in a worker, then hands every message to page/worker/serve.py.

{{downloads}}
{{interpreter}}
const GAME_ARCHIVES = JSON.parse(`{{game_archives}}`);
const report = (share) => postMessage({ kind: "starting", share });

// engine/app/faults.py has the words for each cause.
function die(error) {
  const causes = { CompileError: "unsupported", RangeError: "memory" };
  postMessage({ kind: "dead", fault: error?.file ? error : { cause: causes[error?.name] } });
}

// A failed import gives no reason, so the file is asked for again.
const script = (path) =>
  import(address(path)).catch(() => answerTo(path, "reload").then(() => raise("damaged", path)));

async function start({ package: name, touchPoints, language }) {
  // Pyodide keeps wasm-gc off on iOS, where it can crash. It knows an iPad from a Mac by this
  // property, which a worker lacks.
  Object.defineProperty(navigator, "maxTouchPoints", { value: touchPoints });
  const names = [...INTERPRETER, "worker.zip", ...(name ? [name] : [])];
  const files = largeFiles(names, report).map(async (pieces, index) => inflate(names[index], await pieces));
  const options = { indexURL: address("{{pyodide}}/"), lockFileContents: LOCK_FILE };
  const started = Promise.all(["pyodide.js", "pyodide.asm.js"].map((file) => script(`{{pyodide}}/${file}`)))
    .then((modules) => startPyodide(modules, files[0], files[1], options));
  const [pyodide, , , ...archives] = await Promise.all([started, ...files]);
  report(0.95);
  for (const archive of archives) unpack(pyodide, archive);
  if (name) pyodide.pyimport(name).destroy();
  const { receive, speak } = pyodide.pyimport("page.worker.serve");
  speak(language);
  files.length = 0; // which frees their bytes
  report(1);
  return { pyodide, receive, added: new Set() };
}

// A game's search tree or tablebase comes with the first request to search that game.
async function addGame({ pyodide, added }, { operation, json }) {
  if (!operation.startsWith("search.")) return;
  for (const name of GAME_ARCHIVES[JSON.parse(json).game] ?? []) {
    if (added.has(name)) continue;
    unpack(pyodide, await inflate(name, await largeFiles([name], () => {})[0]));
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
    added.add(name);
  }
}

let ready;
// Each message waits for the one before, so that no cancellation overtakes its request.
onmessage = ({ data }) => {
  async function deliver(worker) {
    if (!worker) return;
    await addGame(worker, data);
    worker.receive(data);
    return worker;
  }
  ready = (ready ? ready.then(deliver) : start(data)).catch(die);
};
onunhandledrejection = (event) => {
  if (event.reason?.file) event.preventDefault(); // the page names it
  die(event.reason);
};
