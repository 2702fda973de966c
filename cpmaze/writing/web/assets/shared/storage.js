// Keep work in the browser. Where the browser refuses, leaving the page asks first.

const unsaved = new Set();
window.addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`cpmaze:${key}`));
  } catch {
    return null;
  }
}

/** Returns whether the value was stored. */
export function keep(key, value) {
  try {
    localStorage.setItem(`cpmaze:${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.add(key);
  }
  return !unsaved.has(key);
}

/** Call `changed` when another tab stores this key, or when Back revives a frozen page. */
export function watch(key, changed) {
  window.addEventListener("storage", (event) => event.key === `cpmaze:${key}` && changed());
  window.addEventListener("pageshow", (event) => event.persisted && changed());
}
