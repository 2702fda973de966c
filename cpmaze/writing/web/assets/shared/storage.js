// Keep work in the browser. Where the browser refuses, leaving the page asks first.

const PREFIX = "cpmaze:";
const refused = new Map(); // what could not be stored lasts as long as the page
window.addEventListener("beforeunload", (event) => refused.size && event.preventDefault());

/** Even to name a storage throws, where a browser forbids it. */
function attempt(work, otherwise = null) {
  try {
    return work();
  } catch {
    return otherwise;
  }
}

function write(area, key, value) {
  window[area].setItem(PREFIX + key, JSON.stringify(value));
  return true;
}

const read = (area, key) => attempt(() => JSON.parse(window[area].getItem(PREFIX + key)));

export const recall = (key) => refused.get(key) ?? read("localStorage", key);

export function forget(key) {
  refused.delete(key);
  attempt(() => localStorage.removeItem(PREFIX + key));
}

/** Returns whether the value was stored. */
export function keep(key, value) {
  if (attempt(() => write("localStorage", key, value))) refused.delete(key);
  else refused.set(key, value);
  return !refused.has(key);
}

/** The same for this tab alone. It outlasts a reload. */
export const recallInTab = (key) => read("sessionStorage", key);
export const keepInTab = (key, value) => attempt(() => write("sessionStorage", key, value));

export function keysFrom(start) {
  const stored = attempt(() => Object.keys(localStorage), [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  return [...new Set([...stored, ...refused.keys()])].filter((key) => key.startsWith(start));
}

/** Call `changed` when another tab stores a key that begins so, or Back revives a frozen page. */
export function watch(start, changed) {
  window.addEventListener("storage", ({ key }) => key?.startsWith(PREFIX + start) && changed());
  window.addEventListener("pageshow", (event) => event.persisted && changed());
}
