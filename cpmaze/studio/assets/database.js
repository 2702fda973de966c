// Mazes and pictures are too large for localStorage, so they are kept in IndexedDB. A record never
// changes, so no two tabs can disagree about one.

const TABLES = ["mazes", "pictures"];
const known = Object.fromEntries(TABLES.map((table) => [table, new Map()]));
const refused = new Set();
window.addEventListener("beforeunload", (event) => refused.size && event.preventDefault());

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
const reading = async (table) => (await database)?.transaction(table).objectStore(table);

/** Later ones sort after earlier ones. */
export const newId = () => Date.now() + Math.random();
export const wasRefused = (id) => refused.has(id);

export async function idsIn(table) {
  const stored = await reading(table);
  const ids = stored ? await answerTo(stored.getAllKeys()) : [];
  return [...new Set([...ids, ...known[table].keys()])];
}

export async function fetchOne(table, id) {
  if (!known[table].has(id)) {
    const stored = await reading(table);
    const record = stored && (await answerTo(stored.get(id)));
    if (record) known[table].set(id, record);
  }
  return known[table].get(id);
}

/** A record that the browser refuses lasts as long as the page, which asks before it closes. */
export async function store(table, record) {
  known[table].set(record.id, record);
  refused.add(record.id);
  const transaction = (await database)?.transaction(table, "readwrite");
  if (!transaction) return;
  transaction.objectStore(table).put(record);
  await new Promise((resolve) => {
    transaction.oncomplete = () => resolve(refused.delete(record.id));
    transaction.onabort = resolve;
  });
}
