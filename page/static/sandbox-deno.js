// A bot's Python on the command line: a request a line in, and a reply a line out.
// tictactoe/players/launch.py starts it, with leave to read this folder and nothing else.

import { runInNewContext } from "node:vm";

{{session}}
const { args, exit, permissions, readFileSync, stdin, stdout } = Deno;
// `given` is the length of a snapshot that comes before the requests. If one is "wanted" instead, it
// is sent before "ready", as lines of base64.
const [given, ...packages] = args;
const LINE_BYTES = 600000;

// Deno writes to the disk unasked for localStorage and caches, and a Worker would have them afresh.
// So a bot, which can reach JavaScript's globals, is left the language's own and what Pyodide needs.
const LANGUAGE = Object.getOwnPropertyNames(runInNewContext("globalThis", {}));

function keepGlobals(...names) {
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (!LANGUAGE.includes(name) && !names.includes(name)) delete globalThis[name];
  }
}

function send(line) {
  let bytes = new TextEncoder().encode(line + "\n");
  while (bytes.length) bytes = bytes.subarray(stdout.writeSync(bytes));
}

// It blocks, so the event loop never turns again, and nothing that a bot leaves for later is run.
function* requests() {
  const [decoder, bytes] = [new TextDecoder(), new Uint8Array(65536)];
  let line = "";
  for (let count; (count = stdin.readSync(bytes)); ) {
    line += decoder.decode(bytes.subarray(0, count), { stream: true });
    if (bytes[count - 1] === 10) {
      yield line;
      line = "";
    }
  }
}

function readSnapshot(length) {
  const snapshot = new Uint8Array(length);
  for (let at = 0; at < length; ) at += stdin.readSync(snapshot.subarray(at)) ?? exit(1);
  return snapshot;
}

function sendSnapshot(snapshot) {
  for (let at = 0; at < snapshot.length; at += LINE_BYTES) send(snapshot.subarray(at, at + LINE_BYTES).toBase64());
}

async function start() {
  const snapshot = given > 0 ? readSnapshot(Number(given)) : null;
  const names = ["pyodide.asm.wasm", "python_stdlib.zip", "sandbox.zip", ...packages.map((name) => name + ".zip")];
  const files = names.map(async (name) => readFileSync(new URL(name, import.meta.url)).buffer);
  // Pyodide takes this for a browser's worker, and so starts as it does in the page.
  for (const name of ["Deno", "process", "window"]) delete globalThis[name];
  globalThis.WorkerGlobalScope = Object;
  const pyodide = await startPython([import("./pyodide.js"), import("./pyodide.asm.js")], files, {{lock_file}}, snapshot);
  if (given === "wanted") sendSnapshot(snapshotOf(pyodide));
  return pyodide;
}

const answer = sessionIn(await start());
gc(); // of the files' bytes, which an idle process would keep for ever
permissions.revokeSync({ name: "read" });
keepGlobals("TextDecoder", "TextEncoder", "crypto", "performance", "setTimeout", "clearTimeout");
send("ready");
for (const request of requests()) send(answer(request) ?? exit(1));
exit(0);
