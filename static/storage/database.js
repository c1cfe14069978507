// Keeps the library in IndexedDB, as text by key. What is written, and when, is up to pyapp/library/mirror.py.

const PREFIX = `segue:${location.pathname.replace(/[^/]*$/, "")}:`;
const NAME = `${PREFIX}library`;
const STORES = ["small", "large"];
const PATIENCE_MS = 30_000; // Some browsers neither open a database nor say why.

const channel = new BroadcastChannel(NAME);
const startingWith = (prefix) => IDBKeyRange.bound(prefix, `${prefix}\u{ffff}\u{ffff}`);
const settled = (request, event = "success") =>
  new Promise((resolve, reject) => {
    request.addEventListener(event, () => resolve(request.result));
    request.onerror = request.onabort = ({ target }) => reject(target.error ?? new DOMException("", "AbortError"));
  });

let connection = null;
let firstReading = null;
let onChange = () => {};

function changed() {
  firstReading = null;
  onChange();
}

async function connect() {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => STORES.forEach((name) => opening.result.createObjectStore(name));
  const late = new Promise((_, reject) => setTimeout(reject, PATIENCE_MS, new DOMException("", "TimeoutError")));
  const database = await Promise.race([settled(opening), late]);
  // The site's data has been cleared, or the database is about to be deleted.
  database.onclose = database.onversionchange = () => {
    database.close();
    connection = null;
    changed();
  };
  return database;
}

async function begin(mode) {
  try {
    return (await (connection ??= connect())).transaction(STORES, mode, { durability: "strict" });
  } catch (error) {
    connection = null;
    throw error;
  }
}

async function entries(store, range) {
  const [keys, values] = await Promise.all([settled(store.getAllKeys(range)), settled(store.getAll(range))]);
  return keys.map((key, index) => [key, String(values[index])]);
}

async function readNow(prefixes) {
  const transaction = await begin("readonly");
  const [small, large] = STORES.map((name) => transaction.objectStore(name));
  const [creatures, ...found] = await Promise.all([
    settled(large.getAllKeys(startingWith("creature/"))),
    entries(small),
    ...prefixes.map((prefix) => entries(large, startingWith(prefix))),
  ]);
  return JSON.stringify({ items: Object.fromEntries(found.flat()), prefixes, creatures });
}

export function read(json) {
  const [prefixes, ready] = [JSON.parse(json), firstReading];
  firstReading = null;
  return ready && !prefixes.length ? ready : readNow(prefixes);
}

export async function commit(json) {
  const [revision, ...changes] = JSON.parse(json);
  const transaction = await begin("readwrite");
  if (String((await settled(transaction.objectStore("small").get("revision"))) ?? null) !== String(revision)) return false;
  STORES.forEach((name, index) => {
    const store = transaction.objectStore(name);
    for (const [key, text] of Object.entries(changes[index])) text === null ? store.delete(key) : store.put(text, key);
  });
  await settled(transaction, "complete");
  channel.postMessage("changed");
  return true;
}

export function watch(listener) {
  onChange = listener;
}

channel.onmessage = changed;

// The first reading is made while Python starts. A player's page never needs one.
if (!location.hash || location.hash.startsWith("#gm.")) {
  firstReading = (async () => {
    const open = sessionStorage.getItem(`${PREFIX}open`) ?? localStorage.getItem(`${PREFIX}last`);
    return readNow(open ? [`encounter/${open}/`] : []);
  })();
  firstReading.catch(() => (firstReading = null));
}
