// The one owner of a tab's work. Each change passes through here, so each is stored and can be
// undone, also after a reload. States are never changed in place.
import { Slot } from "./slot.js";
import { forget, recall, watch } from "./storage.js";
import { amended, begun, extended, fromStates, holds, moved, trimmed } from "./timeline.js";

const WEEK = 7 * 24 * 3600 * 1000;

export class History {
  #key;
  #slot;
  #read;
  #timeline;
  #settled;
  #listeners = [];

  /** read(stored) gives a stored state as this page needs it, or null if it is of no use. */
  constructor(key, initial, read) {
    [this.#key, this.#slot, this.#read] = [key, new Slot(key), read];
    const stored = this.#slot.claim((work) => this.#stateOf(work) !== null) ?? this.#ofAllTabs();
    this.present = this.#settled = this.#stateOf(stored) ?? initial;
    this.#timeline = stored ?? begun(JSON.stringify(initial));
    this.#dropCopies(WEEK);
  }

  get canUndo() {
    return this.#timeline.past.length > 0;
  }

  get canRedo() {
    return this.#timeline.future.length > 0;
  }

  /** The state before the action that is under way, such as a drag. */
  get settled() {
    return this.#settled;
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
    this.#change(extended, state);
  }

  /** The same, but Undo takes it back together with the action before. */
  amend(state) {
    this.#change(amended, state);
  }

  revert() {
    this.preview(this.#settled);
  }

  undo() {
    if (this.canUndo) this.#settle(moved(this.#timeline, "past"));
  }

  redo() {
    if (this.canRedo) this.#settle(moved(this.#timeline, "future"));
  }

  /** The { state, time } of each other tab, open or closed, unless Undo or Redo leads to it. */
  elsewhere() {
    const slots = new Map(this.#slot.others().map((slot) => [slot.work.now, slot]));
    return [...slots.values()]
      .filter(({ work }) => !holds(this.#timeline, work.now))
      .map(({ work, time }) => ({ state: this.#stateOf(work), time }))
      .filter(({ state }) => state !== null);
  }

  addElsewhere(state, time) {
    this.#slot.leave(begun(JSON.stringify(state)), time);
  }

  onElsewhere(listener) {
    watch(`${this.#key}@`, listener);
  }

  #change(how, state) {
    const text = JSON.stringify(state);
    if (text === JSON.stringify(this.#settled)) this.revert();
    else this.#settle(how(this.#timeline, text), state);
  }

  #settle(timeline, state = this.#stateOf(timeline)) {
    [this.#timeline, this.#settled] = [timeline, state];
    if (!this.#slot.save(trimmed(timeline))) {
      this.#dropCopies(0);
      if (!this.#slot.save(trimmed(timeline))) this.#slot.save(begun(timeline.now));
    }
    this.preview(state);
  }

  /** Free the slots of at least this age whose work is a state of this history too. */
  #dropCopies(age) {
    for (const { name, work, time } of this.#slot.others()) {
      if (Date.now() - time >= age && holds(this.#timeline, work.now)) forget(name);
    }
  }

  #stateOf(timeline) {
    try {
      return this.#read(JSON.parse(timeline.now));
    } catch {
      return null; // nothing is stored, or something else is
    }
  }

  /** The first version of the pages kept one history for all tabs. It stays, for those pages. */
  #ofAllTabs() {
    try {
      const { past, present, future } = recall(this.#key);
      const states = [past, [present], future].map((some) => some.map((one) => this.#read(one)));
      return states.flat().includes(null) ? null : fromStates(...states);
    } catch {
      return null;
    }
  }
}
