// Starts a bot's Python from the files that it is sent.

{{session}}
const moduleOf = (code) => import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
const bytesOf = (blob) => blob.arrayBuffer().catch(() => Promise.reject({ file: "kit" }));

async function start({ packed, scripts, lockFile, touchPoints, kit, wantsKit }, port) {
  Object.defineProperty(navigator, "maxTouchPoints", { value: touchPoints }); // as worker.js does
  // Chromium starts no module worker in a sandboxed frame, and Pyodide refuses any other kind.
  self.importScripts = undefined;
  const [snapshot, ...inflated] = await Promise.all(kit.map(bytesOf));
  const files = [...inflated.map(async (bytes) => bytes), ...packed.map((file) => inflate(...file))];
  const pyodide = await startPython(scripts.map(moduleOf), files, lockFile, snapshot && new Uint8Array(snapshot));
  if (wantsKit) {
    const parts = [snapshotOf(pyodide), await files[0], await files[1]];
    port.postMessage(parts.map((bytes) => new Blob([bytes])));
  }
  return sessionIn(pyodide);
}

// After any kit, anything but text tells the other end that this one is of no more use.
onmessage = async ({ data, ports: [port] }) => {
  onmessage = null;
  const answer = await start(data, port).catch((error) => port.postMessage(error?.file ?? null));
  if (answer) port.postMessage("ready");
  port.onmessage = ({ data: request }) => port.postMessage(answer(request));
};
