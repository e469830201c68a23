// Runs before Python does, to fetch its first files and to report a load that fails or stalls.
// The build inlines it.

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

// So does whether the address leads somewhere other than the player's own game.
document.documentElement.toggleAttribute("data-linked", /[?&](screen=(?!play)|view=)./i.test(location.search) || location.hash.includes("="));

// A browser offers to install the game only once, and perhaps before Python listens.
addEventListener("beforeinstallprompt", (offer) => {
  offer.preventDefault();
  window.installOffer = offer;
});

{
  const STALL_MS = 10000;
  const FIRST_FILES = JSON.parse(`{{first_files}}`);
  const root = document.documentElement;
  const download = fetch.bind(window);
  // Each is a function, since the language's words may arrive after the fault.
  const NO_WASM = () => _("this browser has WebAssembly switched off, as in Lockdown Mode. Allow it for this site");
  const NO_CONNECTION = () => _("there is no connection");
  let problem = window.WebAssembly ? null : NO_WASM;
  let isStalled, stallTimer;

  const paint = () => {
    const box = document.getElementById("load-failed");
    if (!box || (box.hidden && root.hasAttribute("data-ready"))) return;
    const cause = problem?.() || (isStalled && _("the download has stalled. Check the connection"));
    box.hidden = !cause || root.hasAttribute("data-ready");
    if (root.hasAttribute("data-ready")) return;
    document.getElementById("load-problem").textContent = cause ? _("The game could not be loaded: {cause}.", { cause }) : "";
    document.getElementById("status").textContent = cause ? _("Not loaded") : _("Loading…");
  };
  const watchForStall = () => {
    clearTimeout(stallTimer);
    stallTimer = setTimeout(() => ((isStalled = true), paint()), STALL_MS);
    if (isStalled) (isStalled = false), paint();
  };

  // Rejects with what gives the cause in words.
  const get = async (url, options) => {
    const file = url.split("/").pop();
    const ask = (address) => download(address, options).catch(() => Promise.reject(NO_CONNECTION));
    let response = await ask(url);
    // Some hosts refuse every type of file that they do not know.
    if (!response.ok && /\.(py|toml)$/.test(url)) response = await ask(`${url}.txt`);
    if (!response.ok) throw () => _("the site's host refuses {file} (error {status})", { file, status: response.status });
    if (response.headers.get("Content-Type")?.includes("text/html")) throw () => _("a web page came in place of {file}", { file });
    return response;
  };
  const drain = async (url, response) => {
    const reader = response.body.getReader();
    const wasCut = () => _("{file} was cut off", { file: url.split("/").pop() });
    const cut = () => Promise.reject(navigator.onLine ? wasCut : NO_CONNECTION);
    while (!(await reader.read().catch(cut)).done) watchForStall();
  };
  const everyFile = () => [
    ...FIRST_FILES,
    ...[...document.querySelectorAll("link[rel=modulepreload], link[rel=stylesheet]")].map(({ href }) => href),
  ];
  const report = (cause) => {
    problem ||= cause;
    paint();
  };
  // An error of the browser's or of PyScript's gives no cause, so each file is asked for again.
  const fail = () => {
    if (problem || root.hasAttribute("data-ready")) return;
    if (isTooOld) return report(() => _("this browser is too old"));
    const answers = Promise.all(everyFile().map(async (url) => drain(url, await get(url))));
    answers.then(() => report(() => _("one of its files is damaged")), report);
  };
  const retry = async () => {
    // The browser may have cached a bad answer, so each file is fetched afresh first.
    const afresh = { cache: "reload", signal: AbortSignal.timeout?.(3000) };
    await Promise.allSettled(everyFile().map((url) => get(url, afresh)));
    location.reload();
  };

  // PyScript asks for its files one after another, so they all start now and wait for it. A preload
  // link would do, but that WebKit downloads each a second time.
  const whole = (address) => new URL(address.url ?? address, location.href).href;
  const early = new Map(FIRST_FILES.map((path) => [whole(path), get(path)]));
  for (const [url, answer] of early) answer.then((response) => drain(url, response.clone())).catch(report);
  window.fetch = (address, options) => {
    const answer = early.get(whole(address));
    early.delete(whole(address));
    if (!early.size) window.fetch = download;
    // Python starts once the markup is translated, or it would be translating what Python paints.
    return answer ? language.ready.then(() => answer) : download(address, options);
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
    language.ready.then(paint);
  });
  new MutationObserver(() => {
    downloads.disconnect();
    clearTimeout(stallTimer);
    paint();
  }).observe(root, { attributeFilter: ["data-ready"] });
}
