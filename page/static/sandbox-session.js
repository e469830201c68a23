// A bot's Python, with its limits. The build inlines it into the page's sandbox and the command line's.

{{interpreter}}
const MAX_MEMORY = 400e6;
const WASM_PAGE = 65536;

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

// The modules and the files are promises.
async function startPython(modules, [wasm, stdlib, ...archives], lockFile) {
  const options = {
    indexURL: "sandbox:/",
    lockFileContents: lockFile,
    env: { PYTHONHASHSEED: "0" }, // or the order of a set of names would differ from run to run
    stdout: listen,
    stderr: listen,
  };
  const started = Promise.all(modules).then((scripts) => startPyodide(scripts, wasm, stdlib, options));
  const [pyodide, , , ...zips] = await Promise.all([started, wasm, stdlib, ...archives]);
  for (const zip of zips) unpack(pyodide, zip);
  wasm = stdlib = null; // which frees their bytes
  return pyodide;
}

// Gives a function from a request of engine/bots/session.py to its reply, or to null if Python has died.
function sessionIn(pyodide) {
  pyodide.setInterruptBuffer(signals);
  console.error = () => {}; // Pyodide would ask for a bot's crash to be reported to its makers
  const { Session } = pyodide.pyimport("engine.bots.session");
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
