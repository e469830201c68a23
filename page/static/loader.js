// Runs before Python does, to report a load that fails or stalls. The build inlines it.

// MicroPython cannot catch an exception thrown by JavaScript, so page/browser/dom.py calls through this.
window.attempt = (owner, path, ...values) => {
  try {
    const names = path.split(".");
    const method = names.pop();
    const value = names.reduce((at, name) => at[name], owner)[method](...values);
    return { failure: "", value: value ?? null };
  } catch (error) {
    return { failure: error?.name || "Error" };
  }
};

// The chosen theme has to be there for the first paint.
{
  const saved = attempt(window, "localStorage.getItem", "tictactoe.saves/preferences").value;
  document.documentElement.dataset.theme = attempt(JSON, "parse", saved).value?.theme ?? "device";
}

{
  const STALL_MS = 10000;
  const root = document.documentElement;
  let problem = "";
  let stallTimer;

  const paint = () => {
    const box = document.getElementById("load-failed");
    if (!box) return;
    box.hidden = !problem || root.hasAttribute("data-ready");
    if (box.hidden) return;
    document.getElementById("load-problem").textContent = problem;
    document.getElementById("status").textContent = "Not loaded";
  };
  const fail = () => {
    problem = "The game could not be loaded: one of its files is missing or damaged.";
    paint();
  };
  const watchForStall = () => {
    clearTimeout(stallTimer);
    stallTimer = setTimeout(() => {
      problem ||= "The game has not loaded: the download has stalled. Check the connection.";
      paint();
    }, STALL_MS);
  };
  const retry = async () => {
    // The browser may have cached a bad answer, so each file is fetched afresh first.
    const files = [...document.querySelectorAll("link[rel$=preload]")];
    const refetch = ({ href }) => fetch(href, { cache: "reload", signal: AbortSignal.timeout(3000) });
    await Promise.allSettled(files.map(refetch));
    location.reload();
  };

  const downloads = new PerformanceObserver(watchForStall);
  downloads.observe({ type: "resource" });
  watchForStall();
  addEventListener("error", fail, true);
  addEventListener("unhandledrejection", (event) => {
    if (root.hasAttribute("data-ready")) return;
    // PyScript opens a database of its own, and carries on without it where storage is blocked.
    const isStorage = event.reason instanceof DOMException || event.reason instanceof Event;
    if (isStorage) event.preventDefault();
    else fail();
  });
  addEventListener("mpy:done", () => root.hasAttribute("data-started") || fail());
  addEventListener("DOMContentLoaded", () => {
    document.getElementById("retry").addEventListener("click", retry);
    paint();
  });
  new MutationObserver(() => {
    downloads.disconnect();
    clearTimeout(stallTimer);
    paint();
  }).observe(root, { attributeFilter: ["data-ready"] });
}
