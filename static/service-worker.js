// Keeps one whole release for offline use, and answers every tab from the release that it started with.
// The build puts RELEASE above this text: its id, and a hash for each file. See pyapp/tools/release.py.

// Caches are shared by a whole origin, so ours carry this site's address. No address holds a space.
const { scope } = registration;
const PREFIX = `segue ${scope} release `;
const CACHE = PREFIX + RELEASE.id;
const LEDGER = `segue ${scope} ledger`;
const HASH_HEADER = "Segue-Integrity";

const releaseCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

// The ledger names the cache in use, and the older one of each tab that outlived an update.
async function readLedger() {
  const response = await caches.match("ledger", { cacheName: LEDGER });
  return response ? response.json() : { tabs: {} };
}

// Only a worker that is being activated writes the ledger, so the one in charge need read it only once.
let ledger;

async function findUnchanged(path, integrity) {
  for (const cacheName of await releaseCaches()) {
    const response = await caches.match(path, { cacheName });
    if (response?.headers.get(HASH_HEADER) === integrity) return response;
  }
}

// The hash refuses a file of any other release, be it from the browser's cache or a half-updated host.
async function download(path, integrity) {
  const response = await fetch(path, { integrity, cache: "force-cache" }).catch(() =>
    fetch(path, { integrity, cache: "reload" }),
  );
  const headers = { "Content-Type": response.headers.get("Content-Type"), [HASH_HEADER]: integrity };
  return new Response(await response.blob(), { headers });
}

async function store() {
  const cache = await caches.open(CACHE);
  const storeFile = async ([path, integrity]) => {
    if (await cache.match(path)) return;
    await cache.put(path, (await findUnchanged(path, integrity)) ?? (await download(path, integrity)));
  };
  await Promise.all(Object.entries(RELEASE.files).map(storeFile));
}

async function activate() {
  const before = await readLedger();
  const tabs = Object.fromEntries((await clients.matchAll()).map(({ id }) => [id, before.tabs[id] ?? before.active]));
  await (await caches.open(LEDGER)).put("ledger", Response.json({ active: CACHE, tabs }));

  // Caches are listed oldest first. One that is newer than ours belongs to a release on its way in.
  const names = await releaseCaches();
  for (const name of names.slice(0, names.indexOf(CACHE))) {
    if (!Object.values(tabs).includes(name)) await caches.delete(name);
  }
  await clients.claim();
}

async function answer(event, path) {
  const olderCache = event.request.mode !== "navigate" && (await (ledger ??= readLedger())).tabs[event.clientId];
  const response = await caches.match(path, { cacheName: olderCache || CACHE });
  if (response) return response;
  // Something has emptied the cache, perhaps another project on this origin. Fill it again if the host still can.
  if (path === "index.html") event.waitUntil(store().catch(console.warn));
  return fetch(event.request);
}

addEventListener("install", (event) => event.waitUntil(store()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", ({ data }) => data === "activate" && skipWaiting());

addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (event.request.method !== "GET" || !address.startsWith(scope)) return;
  const path = decodeURI(address.slice(scope.length)) || "index.html";
  // Any other page below this address is somebody else's.
  if (event.request.mode !== "navigate" || Object.hasOwn(RELEASE.files, path)) event.respondWith(answer(event, path));
});
