// Undo and Redo over whole actions, kept across reloads. States are never changed in place.
import { keep, recall, watch } from "./storage.js";

const STORED_CHARACTERS = 60_000; // for each direction; all local pages share one quota

function newest(states) {
  let room = STORED_CHARACTERS;
  let first = states.length;
  while (first > 0 && room > 0) {
    first -= 1;
    room -= JSON.stringify(states[first]).length;
  }
  return states.slice(first);
}

export class History {
  #key;
  #valid;
  #past = [];
  #future = [];
  #settled;
  #listeners = [];

  /** `valid` guards against stored states that this page cannot use. */
  constructor(key, initial, valid) {
    this.#key = key;
    this.#valid = valid;
    this.present = this.#settled = initial;
    this.#load();
    watch(key, () => this.#load());
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Whether an action is under way, such as a drag. */
  get busy() {
    return this.present !== this.#settled;
  }

  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** Show a state of an action that is not over yet. */
  preview(state) {
    this.present = state;
    for (const listener of this.#listeners) listener();
  }

  /** End an action: all that was previewed since the last one is undone together. */
  commit(state = this.present) {
    if (JSON.stringify(state) === JSON.stringify(this.#settled)) return this.revert();
    this.#past.push(this.#settled);
    this.#future = [];
    this.#settle(state);
  }

  revert() {
    this.preview(this.#settled);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.#settled);
    this.#settle(from.pop());
  }

  #settle(present) {
    this.#settled = present;
    const whole = { present, past: newest(this.#past), future: newest(this.#future) };
    if (!keep(this.#key, whole)) keep(this.#key, { present, past: [], future: [] });
    this.preview(present);
  }

  #load() {
    const stored = recall(this.#key);
    try {
      if (![stored.present, ...stored.past, ...stored.future].every(this.#valid)) return;
    } catch {
      return; // nothing is stored, or something else is
    }
    [this.#past, this.#settled, this.#future] = [stored.past, stored.present, stored.future];
    this.revert();
  }
}
