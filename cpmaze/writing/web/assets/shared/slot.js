// A place in the browser's storage that one tab alone writes to, so that none can spoil another's.
//
// A slot holds { work, time, owner }. A tab that is closed gives up its slot, and the next one to
// open carries on in the latest. If that is still owned, the new tab works on a copy.
import { keep, keepInTab, keysFrom, recall, recallInTab } from "./storage.js";

const NONE = ""; // what a tab remembers while it has made nothing
const random = () => Math.random().toString(36).slice(2);

export class Slot {
  #key;
  #page = random();
  #name = null;
  #held = null;

  constructor(key) {
    this.#key = key;
    window.addEventListener("pagehide", () => this.#isMine() && this.#write(null));
    window.addEventListener("pageshow", (event) => event.persisted && this.#held && this.#take());
  }

  /** The work to start from, if there is any that is `usable`. */
  claim(usable) {
    const last = recallInTab(this.#key);
    const slots = this.others().filter(({ work }) => usable(work));
    const found = last === NONE ? null : (slots.find(({ name }) => name === last) ?? slots[0]);
    if (!found) keepInTab(this.#key, NONE);
    else {
      [this.#name, this.#held] = [found.name, { work: found.work, time: found.time }];
      this.#take();
    }
    return found?.work;
  }

  /** Returns whether the work was stored. */
  save(work) {
    return this.#take({ work, time: Date.now() });
  }

  /** The slots of other tabs, open or closed, with the latest first. */
  others() {
    const names = keysFrom(`${this.#key}@`).filter((name) => name !== this.#name);
    const slots = names.map((name) => ({ ...recall(name), name }));
    return slots.filter(({ work }) => work).sort((a, b) => b.time - a.time);
  }

  /** Store work as if a tab had been closed on it at that time. */
  leave(work, time) {
    keep(this.#newName(), { work, time, owner: null });
  }

  #newName() {
    return `${this.#key}@${random()}`;
  }

  #isMine() {
    const stored = this.#name && recall(this.#name);
    return stored?.time === this.#held?.time && [this.#page, null].includes(stored?.owner);
  }

  #take(held = this.#held) {
    if (!this.#isMine()) this.#name = this.#newName();
    this.#held = held;
    return this.#write(this.#page);
  }

  #write(owner) {
    keepInTab(this.#key, this.#name);
    return keep(this.#name, { ...this.#held, owner });
  }
}
