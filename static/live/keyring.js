// Keeps key pairs in IndexedDB, the one store that takes a private key without reading it.

const STORE = "keys";
const LOCK_WAIT_MS = 2000; // A page that is being reloaded may not have let go yet.

const settled = (request, event) =>
  new Promise((resolve, reject) => {
    request.addEventListener(event, () => resolve(request.result));
    request.onerror = request.onabort = () => reject(request.error);
  });

async function inStore(database, use) {
  const opening = indexedDB.open(database);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const connection = await settled(opening, "success");
  try {
    const transaction = connection.transaction(STORE, "readwrite");
    const request = use(transaction.objectStore(STORE));
    await settled(transaction, "complete");
    return request.result;
  } finally {
    connection.close();
  }
}

export const keep = (database, name, pair) => inStore(database, (store) => store.put(pair, name));
export const find = (database, name) => inStore(database, (store) => store.get(name));
export const forget = (database, name) => inStore(database, (store) => store.delete(name));

export const reserve = (name) =>
  new Promise((resolve) => {
    const holdForGood = () => new Promise(() => resolve(true));
    navigator.locks
      .request(name, { signal: AbortSignal.timeout(LOCK_WAIT_MS) }, holdForGood)
      .catch((error) => resolve(error.name === "SecurityError"));
  });
