// Starts a bot's Python from the files that it is sent.

{{session}}
const moduleOf = (code) => import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));

async function start({ packed, scripts, lockFile, touchPoints }) {
  Object.defineProperty(navigator, "maxTouchPoints", { value: touchPoints }); // as worker.js does
  // Chromium starts no module worker in a sandboxed frame, and Pyodide refuses any other kind.
  self.importScripts = undefined;
  const files = packed.map(([name, pieces]) => inflate(name, pieces));
  return sessionIn(await startPython(scripts.map(moduleOf), files, lockFile));
}

// Anything but text tells the other end that this one is of no more use.
onmessage = async ({ data, ports: [port] }) => {
  onmessage = null;
  const answer = await start(data).catch((error) => port.postMessage(error?.file ?? null));
  if (answer) port.postMessage("ready");
  port.onmessage = ({ data: request }) => port.postMessage(answer(request));
};
