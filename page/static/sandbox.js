// Runs each bot in a worker of its own, inside a sandboxed frame of its own: a cell.
//
// A cell has an origin that is nobody's, so it has no storage, and its policy allows no address at
// all. It can fetch nothing, so this frame, which the service worker serves, hands it Pyodide.

{{downloads}}
const CELL_POLICY = "default-src 'none'; script-src 'unsafe-inline' blob: 'wasm-unsafe-eval'; worker-src blob:";
const [CELL_SCRIPT, WORKER_SCRIPT] = {{scripts}};
const START_MS = 120000;
const LONGEST_REPLY = 200000;

const text = (path) => twice(async (cache) => (await answerTo(path, cache)).text());
const cells = new Map();
const files = new Map(); // by package, where "" is none

// What the second cell makes for later ones: a snapshot, and the interpreter's files inflated. They are
// Blobs, which no cell can change and this thread need not copy. Who needs only one cell is spared them.
let kit = [];
let hasStarted = false;

// The large files stay gzipped, so that this thread, which is the page's, has little to copy.
async function everyFile(name, report) {
  const names = [...INTERPRETER, "sandbox.zip", ...(name ? [name] : [])];
  const [packed, scripts] = await Promise.all([
    Promise.all(largeFiles(names, report).map(async (pieces, index) => [names[index], await pieces])),
    Promise.all(["pyodide.js", "pyodide.asm.js"].map((name) => text(`{{pyodide}}/${name}`))),
  ]);
  return { packed, scripts, lockFile: LOCK_FILE, touchPoints: navigator.maxTouchPoints, script: WORKER_SCRIPT };
}

// Only one message is taken for each request, and only as text. Silence ends the cell.
function hear(number, milliseconds) {
  const cell = cells.get(number);
  return new Promise((resolve) => {
    const timer = setTimeout(() => stop(number, "silent"), milliseconds);
    cell.settle = (kind, text = "") => {
      clearTimeout(timer);
      cell.settle = null;
      resolve({ kind, text });
    };
  });
}

function stop(number, kind = "crashed") {
  const cell = cells.get(number);
  cells.delete(number);
  cell?.port.close();
  cell?.frame.remove();
  cell?.settle?.(kind);
}

async function start(number, name, report) {
  const [frame, { port1: port, port2 }] = [document.createElement("iframe"), new MessageChannel()];
  const cell = { frame, port };
  cells.set(number, cell);
  // The cell opens while the files come, since a browser starts a process for it.
  frame.setAttribute("sandbox", "allow-scripts");
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${CELL_POLICY}"><script>${CELL_SCRIPT}</script>`;
  const loaded = new Promise((resolve) => (frame.onload = resolve));
  document.body.append(frame);
  let message;
  try {
    if (!files.has(name)) files.set(name, everyFile(name, report));
    message = await files.get(name);
  } catch (fault) {
    files.clear();
    stop(number);
    return { kind: "dead", fault };
  }
  if (!cells.has(number)) return { kind: "dead" };
  let wantsKit = hasStarted && !kit.length;
  hasStarted = true;
  message = { ...message, packed: message.packed.slice(kit.length && INTERPRETER.length), kit, wantsKit };
  port.onmessage = ({ data }) => {
    // Only a cell's first message can be a kit, since that is sent before the cell reads any request.
    const isKit = wantsKit && Array.isArray(data);
    wantsKit = false;
    if (isKit) return void (kit = data);
    const isReply = cell.settle && typeof data === "string" && data.length <= LONGEST_REPLY;
    isReply ? cell.settle("reply", data) : stop(number);
  };
  loaded.then(() => frame.contentWindow?.postMessage(message, "*", [port2]));
  // No bot has run yet, so the reply is the worker's own: "ready", or the name of a damaged file.
  const { kind, text } = await hear(number, START_MS);
  if (kind !== "reply") return { kind: "dead", fault: { cause: kind } };
  if (text === "ready") return { kind: "ready" };
  stop(number);
  if (text === "kit") { // a browser that is short of room may lose a Blob
    kit = [];
    return start(number, name, report);
  }
  files.clear();
  return { kind: "dead", fault: { cause: "damaged", file: text } };
}

async function ask(number, request, seconds) {
  if (!cells.has(number)) return { kind: "crashed", text: "" };
  cells.get(number).port.postMessage(request);
  return hear(number, seconds * 1000);
}

frameElement.sandboxes = { start, ask, stop };
