// Keeps the site for offline use. Each file is checked against its hash and stored under it, so
// nothing bad is cached, and a version takes over only when all of it has arrived.
const APP = "{{app}}";
// Path to hash. The heavy files are Pyodide and the wheels, which the first screen can do without.
const { light: LIGHT, heavy: HEAVY } = JSON.parse(`{{files}}`);
const FILES = { ...LIGHT, ...HEAVY };
const SCOPE = registration.scope;
const CACHE = `tictactoe ${SCOPE}`;
// A worker takes its policy from a header, which a static host does not send.
const WORKER_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'";

const keyOf = (path) => `${SCOPE}${path}?${encodeURIComponent(FILES[path])}`;
const downloads = new Map();

async function download(path) {
  // Some hosts add to HTML as they serve it, so the page is known by the version it names.
  const isPage = path === "index.html";
  const integrity = isPage ? "" : FILES[path];
  const get = (cache) => fetch(SCOPE + path, { cache, integrity });
  const response = await (isPage ? get("reload") : get("default").catch(() => get("reload")));
  const body = await response.blob();
  if (!response.ok || (isPage && !(await body.text()).includes(APP))) {
    throw new Error(`${path} is not of this version`);
  }
  const headers = { "Content-Type": response.headers.get("Content-Type") };
  if (path.endsWith("/worker.js")) headers["Content-Security-Policy"] = WORKER_POLICY;
  return new Response(body, { headers });
}

// With a full disk the file is still returned, and `isWhole` tells the page that it was not kept.
async function obtain(path) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(keyOf(path));
  if (kept) return kept;
  if (!downloads.has(path)) {
    const keep = async (response) => {
      await cache.put(keyOf(path), response.clone()).catch(() => {});
      return response;
    };
    downloads.set(path, download(path).then(keep).finally(() => downloads.delete(path)));
  }
  return (await downloads.get(path)).clone();
}

const obtainAll = (files) => Promise.all(Object.keys(files).map(obtain));

async function keptKeys() {
  return (await (await caches.open(CACHE)).keys()).map(({ url }) => url);
}

async function isWhole(files) {
  const kept = await keptKeys();
  return Object.keys(files).every((path) => kept.includes(keyOf(path)));
}

async function tell(client, stateUnlessWhole) {
  const state = (await isWhole(FILES)) ? "ready" : stateUnlessWhole;
  client?.postMessage({ app: APP, state });
}

async function install() {
  // An update must not take away what already works offline.
  const hadHeavy = (await keptKeys()).some((key) => key.includes("/runtime/pyodide"));
  const files = hadHeavy ? FILES : LIGHT;
  await obtainAll(files);
  if (!(await isWhole(files))) throw new Error("there is no room to keep this version");
  await skipWaiting();
}

// Files of older versions stay for as long as an open tab may still be running one.
async function dropOldVersions() {
  const tabs = await clients.matchAll({ type: "window" });
  if (tabs.length > 1 || registration.installing || registration.waiting) return;
  const cache = await caches.open(CACHE);
  const current = Object.keys(FILES).map(keyOf);
  for (const key of await keptKeys()) if (!current.includes(key)) await cache.delete(key);
}

async function answerPage({ app, everything, claim }, client) {
  if (claim) return clients.claim();
  if (app === APP) await dropOldVersions();
  const wanted = everything ? FILES : LIGHT;
  await tell(client, "saving");
  await obtainAll(wanted).catch(() => {});
  await tell(client, (await isWhole(wanted)) ? "partial" : "failed");
}

async function respond(path, request) {
  if (!(path in FILES)) {
    return (await caches.match(request, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
  }
  const response = await obtain(path);
  if (path in HEAVY && (await isWhole(FILES))) {
    for (const tab of await clients.matchAll({ type: "window" })) tell(tab);
  }
  return response;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(answerPage(event.data, event.source)));
addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.method !== "GET" || !address.startsWith(SCOPE)) return;
  event.respondWith(respond(address.slice(SCOPE.length) || "index.html", event.request));
});
