// The histories of the mazes, and of the SHEET whose settings they share. All tabs have the same.
//
// An edit is { of, id, time }, and either `set`, which has new values for some fields, or a `wish`
// for the engine. `of` is a maze's id or SHEET. Edits apply in the order of their ids; `time` is
// when one was last made, `undone` or redone. One that the engine would not make has a `refusal`,
// and one that came with its maze is `given`, and is no step of Undo.
//
// Each is stored at once, under a key of its own, so neither a reload nor another tab can lose it.
import { forget, keep, keysFrom, recall, watch } from "../../writing/web/assets/shared/storage.js";
import { newId } from "./database.js";

export const SHEET = "sheet";
const PREFIX = "studio:edit:";
const listeners = [];

let known = null;

const keyOf = ({ of, id }) => `${PREFIX}${of}:${id}`;

export function allEdits() {
  known ??= keysFrom(PREFIX)
    .map(recall)
    .filter(Boolean)
    .sort((a, b) => a.id - b.id);
  return known;
}

export const editsOf = (owner) => allEdits().filter(({ of }) => of === owner);
export const holds = (edit) => !edit.undone && !edit.refusal;
export const latest = (edits) => edits.toSorted((a, b) => a.time - b.time).at(-1);

/** The fields as these edits leave them. */
export function afterEdits(fields, edits) {
  return Object.assign({ ...fields }, ...edits.filter(holds).map(({ set }) => set));
}

/** Later than every edit, even if the computer's clock was put back. */
export const nextTime = () => Math.max(newId(), (latest(allEdits())?.time ?? 0) + 0.01);

export function onEdits(listener) {
  listeners.push(listener);
}

function changed() {
  known = null;
  for (const listener of listeners) listener();
}

/** Store some edits, which may be new, and forget others. */
export function rewrite(stored, dropped = []) {
  for (const edit of dropped) forget(keyOf(edit));
  for (const edit of stored) keep(keyOf(edit), edit);
  changed();
}

watch(PREFIX, changed);
