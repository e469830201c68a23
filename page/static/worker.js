// Starts Pyodide in a worker, then hands every message to page/worker/serve.py.

// By name, the parts of each large file: tools/site/parts.py makes them.
const PARTS = JSON.parse(`{{parts}}`);
const LOCK_FILE = JSON.parse(`{{lock_file}}`);
const INTERPRETER = ["pyodide.asm.wasm", "python_stdlib.zip"];
const LANES = 3; // downloads at once
const DOWNLOADED = 0.9; // of the progress bar

const address = (path) => new URL(path, new URL("..", import.meta.url)).href;
const report = (share) => postMessage({ kind: "starting", share });
const download = fetch.bind(self);
const raise = (cause, file, status) => { throw { cause, file, status }; };

// engine/app/faults.py has the words for each cause.
function die(error) {
  const causes = { CompileError: "unsupported", RangeError: "memory" };
  postMessage({ kind: "dead", fault: error?.file ? error : { cause: causes[error?.name] } });
}

async function answerTo(path, cache) {
  const response = await download(address(path), { cache }).catch(() => raise("unreachable", path));
  return response.ok ? response : raise("refused", path, response.status);
}

// The browser's cache may hold a bad answer, so a second try goes round it.
const twice = (get) => get("default").catch(() => get("reload"));

async function part([path, length], cache, arrived) {
  const reader = (await answerTo(path, cache)).body.getReader();
  const broken = () => raise("broken", path);
  const chunks = [];
  let size = 0;
  for (let read; !(read = await reader.read().catch(broken)).done; ) {
    chunks.push(read.value);
    arrived(path, Math.min((size += read.value.length), length));
  }
  return size === length ? new Blob(chunks) : raise("damaged", path);
}

// A promise of each file's bytes. They download in the order of their names.
function largeFiles(names) {
  const total = names.flatMap((name) => PARTS[name]).reduce((sum, [, length]) => sum + length, 0);
  const sizes = new Map();
  const done = () => [...sizes.values()].reduce((sum, each) => sum + each);
  let timer;
  const reportBytes = () => {
    timer = clearTimeout(timer);
    report(Math.max(0.01, (DOWNLOADED * done()) / total));
  };
  const arrived = (path, size) => {
    sizes.set(path, size);
    if (done() === total) reportBytes();
    else timer ??= setTimeout(reportBytes, 250);
  };
  const lanes = Array(LANES).fill(Promise.resolve());
  let count = 0;
  const queued = (each) => {
    const lane = count++ % LANES;
    return (lanes[lane] = lanes[lane].then(() => twice((cache) => part(each, cache, arrived))));
  };
  return names.map(async (name) => {
    if (!INTERPRETER.includes(name)) lanes.fill(Promise.all(lanes)); // a move may be waiting for that
    const packed = new Blob(await Promise.all(PARTS[name].map(queued)));
    const unpacked = packed.stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(unpacked).arrayBuffer().catch(() => raise("damaged", name));
  });
}

// A failed import gives no reason, so the file is asked for again.
const script = (path) =>
  import(address(path)).catch(() => answerTo(path, "reload").then(() => raise("damaged", path)));

const json = (path) =>
  twice(async (cache) => (await answerTo(path, cache)).json().catch(() => raise("damaged", path)));

async function interpreter(files) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => script(`{{pyodide}}/${name}`)),
  );
  // Pyodide asks for its two large files by name.
  self.fetch = async (url) => new Response(await files[INTERPRETER.findIndex((n) => `${url}`.endsWith(n))]);
  // It only logs a failure here and then waits for ever, so that is reported from this side.
  WebAssembly.instantiateStreaming = async (response, imports) =>
    WebAssembly.instantiate(await (await response).arrayBuffer(), imports).catch(die);
  return loadPyodide({ indexURL: address("{{pyodide}}/"), lockFileContents: LOCK_FILE, createPyodideModule });
}

async function start({ package: name, touchPoints }) {
  // Pyodide keeps wasm-gc off on iOS, where it can crash. It knows an iPad from a Mac by this
  // property, which a worker lacks.
  Object.defineProperty(navigator, "maxTouchPoints", { value: touchPoints });
  const files = largeFiles(name ? [...INTERPRETER, name] : INTERPRETER);
  const [pyodide, bundle, , , archive] = await Promise.all([
    interpreter(files),
    json(new URL("bundles/worker.json", import.meta.url).href),
    ...files,
  ]);
  report(0.95);
  if (name) {
    pyodide.unpackArchive(archive, "zip");
    pyodide.pyimport(name).destroy();
  }
  for (const [path, source] of Object.entries(bundle)) {
    const file = `${pyodide.FS.cwd()}/${path}`;
    pyodide.FS.mkdirTree(file.slice(0, file.lastIndexOf("/")));
    pyodide.FS.writeFile(file, source);
  }
  const { receive } = pyodide.pyimport("page.worker.serve");
  files.length = 0; // which frees their bytes
  report(1);
  return receive;
}

let ready;
onmessage = async ({ data }) => {
  if (!ready) {
    ready = start(data).catch(die);
    return;
  }
  const receive = await ready;
  receive?.(data);
};
onunhandledrejection = (event) => {
  if (event.reason?.file) event.preventDefault(); // the page names it
  die(event.reason);
};
