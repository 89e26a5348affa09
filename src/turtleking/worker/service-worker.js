// Keeps one whole release for use offline. The build puts RELEASE, FILES, LATER, INDEX, HAS_SERVER and SERVER_ONLY above this.
const PREFIX = `turtleking ${registration.scope} `;
const CACHE = PREFIX + RELEASE;
const PATIENCE_MS = 1000;

// If any file fails or is not what the build wrote, the release that is there stays.
async function install() {
  // A new phone plays sooner without LATER. An update must not lose it, and nobody waits for one.
  const files = FILES.filter(({ url }) => url !== LATER || registration.active);
  const progress = new BroadcastChannel("turtleking-progress");
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let done = 0;
  // One at a time, and last in line, so that there is room on the network for taps.
  for (const file of files) await keep(file, (size) => progress.postMessage((done += size) / total));
  await (await caches.open(CACHE)).put(`${RELEASE}/whole`, new Response());
}

async function keep({ url, integrity }, onChunk) {
  const response = (await alreadyHere(url, integrity)) ?? (await fetch(url, { cache: "no-cache", priority: "low" }));
  const chunks = [];
  for (let reader = response.body.getReader(), read; !(read = await reader.read()).done; ) {
    chunks.push(read.value);
    onChunk?.(read.value.length);
  }
  const body = await new Blob(chunks).arrayBuffer();
  if ((await integrityOf(body)) !== integrity) throw new Error(`${url} is altered`);
  const kept = new Response(body, { headers: { "Content-Type": typeOf(url, response) } });
  await (await caches.open(CACHE)).put(url, kept.clone());
  return kept;
}

// The same file in an earlier release, or from an attempt that was cut off.
async function alreadyHere(url, integrity) {
  for (const name of (await caches.keys()).filter((each) => each.startsWith(PREFIX))) {
    const kept = await caches.match(url.replace(RELEASE, name.slice(PREFIX.length)), { cacheName: name });
    if (kept && (await integrityOf(await kept.clone().arrayBuffer())) === integrity) return kept;
  }
}

async function integrityOf(body) {
  return `sha256-${btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", body))))}`;
}

// Not every static host knows these.
function typeOf(url, response) {
  const known = { mjs: "text/javascript", wasm: "application/wasm" };
  return known[url.split(".").at(-1)] ?? response.headers.get("Content-Type");
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

const index = () => new Response(INDEX, { headers: { "Content-Type": "text/html; charset=utf-8" } });

// The index asks the server too, so nothing is lost by giving up on a slow one.
// A page that only the server has is waited for.
async function pageOrIndex(request) {
  const mustWait = new RegExp(SERVER_ONLY).test(new URL(request.url).pathname);
  if (!mustWait && (await caches.has("turtleking-phone-first"))) return index();
  const tooSlow = new Promise((resolve) => mustWait || setTimeout(resolve, PATIENCE_MS));
  const page = await Promise.race([fetch(request).catch(() => null), tooSlow]);
  return page && page.status < 500 ? page : index();
}

// What gets no answer here goes to the network.
function answer(request) {
  const address = request.url.split(/[?#]/)[0];
  const path = address.slice(registration.scope.length);
  if (request.method !== "GET" || !address.startsWith(registration.scope)) return null;
  if (path.startsWith(`${RELEASE}/`) || FILES.some(({ url }) => url === path)) {
    const fetchIt = () => (path === LATER ? keep(FILES.find(({ url }) => url === LATER)) : fetch(request));
    return caches.match(address, { cacheName: CACHE }).then((kept) => kept ?? fetchIt());
  }
  if (!HAS_SERVER) return ["", "index.html"].includes(path) ? index() : null;
  const isPage = request.mode === "navigate" && !/^api\/|^healthz|\./.test(path);
  return isPage ? pageOrIndex(request) : null;
}

// A page that has just been launched asks for this, but another may be in the middle of a game.
async function takeOverIfAlone() {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  if (windows.filter(({ url }) => url.startsWith(registration.scope)).length === 1) await skipWaiting();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const response = answer(event.request);
  if (response) event.respondWith(response);
});
addEventListener("message", (event) => {
  const tellWhenDone = () => event.ports[0].postMessage(null);
  event.waitUntil(event.data === "refill" ? install().finally(tellWhenDone) : takeOverIfAlone());
});
