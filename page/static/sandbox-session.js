// A bot's Python, with its limits. The build inlines it into the page's sandbox and the command line's.

{{interpreter}}
const MAX_MEMORY = 400e6;
const WASM_PAGE = 65536;
const SESSION = "engine.bots.session";

// Python sees a refusal as a MemoryError.
const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * WASM_PAGE > MAX_MEMORY) throw new RangeError();
  return grow.call(this, pages);
};

// Python keeps reading this, as if it were shared memory that another thread writes a signal to.
const SIGINT = 2;
let deadline = Infinity;
let readings = 0;
const alarm = (seconds) => void (deadline = seconds ? Date.now() + seconds * 1000 : Infinity);
const signals = {
  get 0() {
    if (++readings % 32 || Date.now() < deadline) return 0;
    deadline = Infinity;
    return SIGINT;
  },
  set 0(cleared) {},
};

let lastWords = "";
const listen = (line) => void (lastWords = (lastWords + line + "\n").slice(-20000));

// The modules and the files are promises. With a `snapshot`, it goes on from that.
async function startPython(modules, [wasm, stdlib, ...archives], lockFile, snapshot) {
  const options = {
    indexURL: "sandbox:/",
    lockFileContents: lockFile,
    env: { PYTHONHASHSEED: "0" }, // or the order of a set of names would differ from run to run
    stdout: listen,
    stderr: listen,
  };
  const started = Promise.all(modules).then((scripts) =>
    startPyodide(scripts, wasm, stdlib, { ...options, ...(snapshot && restoring(snapshot, scripts[1].default)) }),
  );
  const [pyodide, , , ...zips] = await Promise.all([started, wasm, stdlib, ...archives]);
  for (const zip of zips) unpack(pyodide, zip);
  if (snapshot) {
    pyodide._api.sys.path.remove(""); // the current folder, which Pyodide has added again
    snapshot.buffer.transfer?.(0); // which frees its bytes, though Pyodide keeps its options
  }
  wasm = stdlib = null; // which frees their bytes
  return pyodide;
}

// The memory of a Python that has imported the session, from which others start far sooner. It must be
// taken before any request is read, so that nothing of one bot's can reach another.
//
// Over half of Pyodide's own snapshot is the idle stack and the unused heap. So this is a length, that
// much of Pyodide's, and then the heap that is in use.
function snapshotOf(pyodide) {
  pyodide.pyimport(SESSION).destroy();
  const { _api: api, _module: module } = pyodide;
  api.config._makeSnapshot = true; // as an option, it would also put a proxy round the globals
  const whole = pyodide.makeMemorySnapshot();
  const front = whole.subarray(0, whole.length - module.HEAPU8.length + module._emscripten_stack_get_end());
  const heap = module.HEAPU8.subarray(module._emscripten_stack_get_base(), module._sbrk(0));
  const snapshot = new Uint8Array(4 + front.length + heap.length);
  new DataView(snapshot.buffer).setUint32(0, front.length);
  snapshot.set(front, 4);
  snapshot.set(heap, 4 + front.length);
  return snapshot;
}

// Pyodide's options for starting from a snapshot.
function restoring(snapshot, createModule) {
  const heapAt = 4 + new DataView(snapshot.buffer).getUint32(0);
  async function createPyodideModule(settings) {
    const module = await createModule(settings);
    module.HEAPU8.set(snapshot.subarray(heapAt), module._emscripten_stack_get_base());
    return module;
  }
  return { _loadSnapshot: snapshot.subarray(4, heapAt), createPyodideModule };
}

// Gives a function from a request of engine/bots/session.py to its reply, or to null if Python has died.
function sessionIn(pyodide) {
  pyodide.setInterruptBuffer(signals);
  console.error = () => {}; // Pyodide would ask for a bot's crash to be reported to its makers
  const { Session } = pyodide.pyimport(SESSION);
  const session = Session(alarm, pyodide.pyimport("time").perf_counter, "/bot", true);
  return (request) => {
    try {
      lastWords = "";
      return session.answer(request);
    } catch (error) {
      // Recursion through C, as with functools.cache, fills JavaScript's stack before Python's limit
      // is reached. That ends Pyodide, which prints the traceback as it goes.
      return /stack|recursion/i.test(error?.message) ? JSON.stringify({ overflow: lastWords }) : null;
    }
  };
}
