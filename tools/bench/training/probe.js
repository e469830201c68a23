// Watches the page's requests to its workers, and changes none of them.
window.generations = []; // when each began, and among how many workers it was shared

let coordinator;
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, transfer) {
  if (["evolution.step", "evolution.split"].includes(message.operation)) {
    coordinator = this;
    generations.push({ began: performance.now(), workers: JSON.parse(message.json).parts ?? 1 });
  }
  post.call(this, message, transfer);
};

// Training stops at a proof. Going on from within the page keeps the wait for a script out of the times.
window.trainUntil = async (isDone, seconds) => {
  const train = document.querySelector("#evolving > button");
  const deadline = performance.now() + seconds * 1000;
  while (!isDone() && performance.now() < deadline) {
    if (train.textContent !== "Pause") train.click();
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  return isDone();
};

// How long the opponent took to be ready after each game, in milliseconds.
window.waits = [];
let ended;
new MutationObserver(() => {
  if (document.documentElement.dataset.evolving === "learning") ended ??= performance.now();
  else if (ended) (waits.push(performance.now() - ended), (ended = undefined));
}).observe(document, { subtree: true, attributeFilter: ["data-evolving"] });

// The page ignores a reply whose id it did not give out.
window.workerMemory = () =>
  new Promise((resolve) => {
    const listen = ({ data }) => {
      if (data.id !== -1) return;
      coordinator.removeEventListener("message", listen);
      resolve(JSON.parse(data.json).memory);
    };
    coordinator.addEventListener("message", listen);
    post.call(coordinator, { id: -1, operation: "evolution.ready", json: "{}", buffers: {}, files: {} });
  });
