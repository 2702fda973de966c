// Mazes and pictures are too large for localStorage, so they are kept in IndexedDB. A record never
// changes, so no two tabs can disagree about one.
import { keep, watch } from "../../writing/web/assets/shared/storage.js";

const TABLES = ["mazes", "pictures"];
const NEWS = "studio:stored"; // IndexedDB tells other tabs of nothing, and localStorage does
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
  connection.onversionchange = () => {
    connection.close(); // or clearing the site's data would wait
    database = null;
  };
  return connection;
}

let database = connect().catch(() => null);
const reading = async (table) => (await database)?.transaction(table).objectStore(table);
const storing = new Set();

/** Later ones sort after earlier ones. */
export const newId = () => Date.now() + Math.random();
export const wasRefused = (id) => refused.has(id);
export const onStored = (listener) => watch(NEWS, listener);
/** The records that this page has stored or fetched, by their ids. */
export const atHand = (table) => known[table];

export async function idsIn(table) {
  const stored = await reading(table);
  const ids = new Set(stored ? await answerTo(stored.getAllKeys()) : []);
  for (const id of known[table].keys()) {
    if (refused.has(id) || storing.has(id)) ids.add(id);
    else if (!ids.has(id)) known[table].delete(id); // another tab has erased it
  }
  return [...ids];
}

export async function fetchOne(table, id) {
  if (!known[table].has(id)) {
    const stored = await reading(table);
    const record = stored && (await answerTo(stored.get(id)));
    if (record) known[table].set(id, record);
  }
  return known[table].get(id);
}

/**
 * Add records and erase others, all or none, and return whether that worked. A record that the
 * browser refuses lasts as long as the page, which asks before it closes.
 */
export async function store(table, records, erased = []) {
  for (const id of erased) for (const held of [known[table], refused]) held.delete(id);
  for (const record of records) known[table].set(record.id, record);
  const ids = records.map(({ id }) => id);
  for (const id of ids) storing.add(id);
  const worked = await write(table, records, erased).catch(() => false);
  for (const id of ids) {
    storing.delete(id);
    if (!worked) refused.add(id);
  }
  if (worked) keep(NEWS, newId());
  return worked;
}

async function write(table, records, erased) {
  const transaction = (await database).transaction(table, "readwrite");
  for (const id of erased) transaction.objectStore(table).delete(id);
  for (const record of records) transaction.objectStore(table).put(record);
  transaction.commit(); // now, since the page may be about to close
  return new Promise((resolve) => {
    transaction.oncomplete = () => resolve(true);
    transaction.onabort = () => resolve(false);
  });
}

/** Do work() while no other tab does work of this name. Where storage is forbidden, so are locks. */
export function alone(name, work, signal) {
  const unlocked = (error) => (error.name === "SecurityError" ? work() : Promise.reject(error));
  return navigator.locks.request(`cpmaze:${name}`, { signal }, work).catch(unlocked);
}
