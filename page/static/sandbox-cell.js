// All that runs in a cell's frame. The bot is in the worker, which has no document to navigate.
onmessage = ({ data, ports, source }) => {
  if (source !== parent) return;
  onmessage = null;
  const script = new Blob([data.script], { type: "text/javascript" });
  new Worker(URL.createObjectURL(script)).postMessage(data, [...ports]);
};
