// Keeps the site for offline use. Each file is stored under its hash, so versions never mix, and
// an update takes over only when all of it has arrived. engine/features/offline/feature.py sets the pace.
const APP = "{{app}}";
// Path to hash. Heavy files are for the workers, and the game can do without the extras.
const { light: LIGHT, heavy: HEAVY, extra: EXTRA } = JSON.parse(`{{files}}`);
const FILES = { ...LIGHT, ...HEAVY, ...EXTRA };
const SCOPE = registration.scope;
const CACHE = `tictactoe ${SCOPE}`;
const OUTDATED = `${SCOPE}outdated?${APP}`; // lists what was kept before this version
const IN_PART = `${SCOPE}in-part`; // present unless everything is both wanted and kept
// A worker takes its policy from a header, which a static host does not send.
const WORKER_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'";
const PATIENCE_MS = 60000;
const SETTLE_MS = 5000; // by when a page that was loading has its files

const keyOf = (path) => `${SCOPE}${path}?${encodeURIComponent(FILES[path])}`;
const isCode = (path) => !(path in EXTRA || /\.(html|css)$/.test(path));
const downloads = new Map();
// Only the languages that have been used are kept, and they are kept through an update.
const languageOf = (address) => address.match(/(?:\/languages\/|^manifest-)([a-z]+)[-.][^/]*$/)?.[1];
const usedLanguages = new Set([undefined]);

// A host may rewrite pages, styles and pictures as it serves them, so only code needs its hash.
async function isSound(path, response, body) {
  if (path === "index.html") return new TextDecoder().decode(body).includes(APP);
  const [, frame] = path.match(/\/(\w+)\.html$/) ?? [];
  if (frame) return new TextDecoder().decode(body).includes(`${frame}.js`);
  if (!isCode(path)) return !response.headers.get("Content-Type")?.includes("text/html");
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  return FILES[path] === `sha256-${btoa(String.fromCharCode(...digest))}`;
}

// Only silence is a failure, however slow the line.
function unlessSilent(promise) {
  let timer;
  const silence = new Promise((_, reject) => (timer = setTimeout(reject, PATIENCE_MS)));
  return Promise.race([promise, silence]).finally(() => clearTimeout(timer));
}

async function bodyOf(response) {
  const reader = response.body.getReader();
  const chunks = [];
  for (let read; !(read = await unlessSilent(reader.read())).done; ) chunks.push(read.value);
  return new Blob(chunks).arrayBuffer();
}

// Throws a fault: engine/app/faults.py has the words for each cause. `answer` is one already begun.
async function download(path, cache, answer) {
  const raise = (cause, status) => { throw { cause, file: path, status }; };
  const get = (name) => unlessSilent(answer ?? fetch(SCOPE + name, { cache })).catch(() => raise("unreachable"));
  let response = await get(path);
  if (!response.ok && /\.(py|toml)$/.test(path)) response = await get(`${path}.txt`);
  if (!response.ok) raise("refused", response.status);
  const body = await bodyOf(response).catch(() => raise("broken"));
  if (!(await isSound(path, response, body))) raise("damaged");
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  if (path.endsWith("/worker.js")) headers.append("Content-Security-Policy", WORKER_POLICY);
  return new Response(body, { headers });
}

const keptCopy = (path) => caches.match(keyOf(path), { cacheName: CACHE });

// With a full disk the file is still returned.
function keep(path, fetched) {
  const put = async (response) => {
    await (await caches.open(CACHE)).put(keyOf(path), response.clone()).catch(() => {});
    return response;
  };
  downloads.set(path, fetched.then(put).finally(() => downloads.delete(path)));
  return downloads.get(path);
}

async function obtain(path) {
  const kept = await keptCopy(path);
  if (kept) return kept;
  // The browser's cache may hold a bad answer, or another version's under the same name.
  const afresh = () => download(path, "reload");
  const first = () => (path in EXTRA || path === "index.html" ? afresh() : download(path, "default").catch(afresh));
  return (await (downloads.get(path) ?? keep(path, first()))).clone();
}

async function keptKeys() {
  return (await (await caches.open(CACHE)).keys()).map(({ url }) => url);
}

async function missing(...groups) {
  const kept = await keptKeys();
  for (const key of kept) usedLanguages.add(languageOf(key.split("?")[0]));
  return groups.flatMap(Object.keys).filter((path) => usedLanguages.has(languageOf(path)) && !kept.includes(keyOf(path)));
}

async function saveLight() {
  const extras = Promise.allSettled((await missing(EXTRA)).map(obtain));
  await Promise.all([...(await missing(LIGHT)).map(obtain), extras]);
}

// `left` is all that is missing, wanted or not.
function tell(client, left, stateUnlessWhole, fault) {
  const share = Math.max(0, 1 - left.length / Object.keys(HEAVY).length);
  client?.postMessage({ app: APP, state: left.length ? stateUnlessWhole : "ready", share, fault });
}

// One step a message, since a browser ends an event that takes long. The page asks for the next.
async function saveMore({ app, everything, language }, client) {
  usedLanguages.add(language);
  if (app === APP) await dropOutdated();
  const isWanted = (path) => everything || path in LIGHT;
  const next = (await missing(LIGHT, HEAVY)).find(isWanted);
  try {
    if (next) await (next in LIGHT ? saveLight() : obtain(next));
  } catch (fault) {
    return tell(client, await missing(LIGHT, HEAVY), "failed", fault.file ? fault : { cause: "full" });
  }
  const left = await missing(LIGHT, HEAVY);
  const cache = await caches.open(CACHE);
  await (everything && !left.length ? cache.delete(IN_PART) : cache.put(IN_PART, new Response()).catch(() => {}));
  if (left.includes(next)) return tell(client, left, "failed", { cause: "full" });
  return tell(client, left, left.some(isWanted) ? "saving" : "partial");
}

// If everything works offline, it must go on working. If this is cut short, the next try resumes it.
async function fetchUpdate() {
  const kept = await keptKeys();
  const wasWhole = kept.some((key) => key.includes("/runtime/pyodide")) && !kept.includes(IN_PART);
  const heavy = wasWhole && !navigator.connection?.saveData ? HEAVY : {};
  for (const path of await missing(heavy)) await obtain(path);
  await saveLight();
  if ((await missing(LIGHT, heavy)).length) throw new Error("this version could not be kept");
}

async function install() {
  if (registration.active) await fetchUpdate();
  const current = [...Object.keys(FILES).map(keyOf), IN_PART];
  const outdated = (await keptKeys()).filter((key) => !current.includes(key));
  await (await caches.open(CACHE)).put(OUTDATED, new Response(JSON.stringify(outdated)));
  await skipWaiting();
  // Chromium forgets that if a page wakes the old worker just as it is being stopped.
  setTimeout(() => skipWaiting(), SETTLE_MS);
}

// They stay for as long as an open tab may be running an older version. A file that is in neither
// list belongs to a newer version that is on its way.
async function dropOutdated() {
  const cache = await caches.open(CACHE);
  const list = await cache.match(OUTDATED);
  if (!list) return;
  const tabs = await clients.matchAll({ type: "window" });
  if (tabs.length > 1 || registration.installing || registration.waiting) return;
  for (const key of [...(await list.json()), OUTDATED]) await cache.delete(key);
}

async function tellIfWhole() {
  if ((await missing(LIGHT, HEAVY)).length) return;
  for (const tab of await clients.matchAll({ type: "window" })) tell(tab, []);
}

async function respond(path, event) {
  const { request } = event;
  if (!(path in FILES)) {
    return (await caches.match(request, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
  }
  const kept = await keptCopy(path);
  if (kept) return kept;
  if (path.endsWith(".bin") && !downloads.has(path)) {
    // A part goes to the worker as it arrives, for its progress bar. The worker checks it itself.
    const answer = fetch(request);
    const copy = answer.then((response) => response.clone());
    event.waitUntil(keep(path, download(path, "", copy)).then(tellIfWhole, () => {}));
    return answer;
  }
  // The host's own answer lets whoever asked name the fault.
  const response = await obtain(path).catch(() => fetch(request));
  if (path in HEAVY) await tellIfWhole();
  return response;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => {
  event.waitUntil(event.data.claim ? clients.claim() : saveMore(event.data, event.source));
});
addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.method !== "GET" || !address.startsWith(SCOPE)) return;
  event.respondWith(respond(address.slice(SCOPE.length) || "index.html", event));
});
