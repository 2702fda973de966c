// Mazes and pictures are too large for localStorage, so they are kept in IndexedDB.

const TABLES = ["mazes", "pictures"];

function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open("cpmaze", 1);
  request.onupgradeneeded = () => {
    for (const name of TABLES) request.result.createObjectStore(name, { keyPath: "id" });
  };
  const connection = await answerTo(request);
  connection.onversionchange = () => connection.close(); // or clearing the site's data would wait
  return connection;
}

const database = connect().catch(() => null);

/** Later ones sort after earlier ones. */
export const newId = () => Date.now() + Math.random();

export async function fetchAll(table) {
  const store = (await database)?.transaction(table).objectStore(table);
  return store ? answerTo(store.getAll()) : [];
}

/** Returns whether the record was stored. */
export async function store(table, record) {
  const transaction = (await database)?.transaction(table, "readwrite");
  if (!transaction) return false;
  transaction.objectStore(table).put(record);
  return new Promise((resolve) => {
    transaction.oncomplete = () => resolve(true);
    transaction.onabort = () => resolve(false);
  });
}

export async function erase(table, id) {
  (await database)?.transaction(table, "readwrite").objectStore(table).delete(id);
}
