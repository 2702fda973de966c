// The one owner of what all tabs share and may change: each maze's title, rule and place in the
// booklet, whether it is on the shelf, and the settings for paper.
//
// Each is a field of a small note. A change writes only its own fields, and goes into this tab's
// log as edits: [key, field, before, after]. So tabs work side by side, each with its own Undo.
import { History } from "../../writing/web/assets/shared/history.js";
import { keep, keysFrom, recall, watch } from "../../writing/web/assets/shared/storage.js";

const PREFIX = "studio:";
const listeners = [];
const asStep = (step) => (Array.isArray(step.edits) ? step : null);
const log = new History("studio-log", { serial: 0, edits: [] }, asStep);

export const noteOf = (key) => recall(PREFIX + key) ?? {};
export const notesFrom = (start) => keysFrom(PREFIX + start).map((key) => key.slice(PREFIX.length));
export const canUndo = () => log.canUndo;
export const canRedo = () => log.canRedo;

/** listener(keys) is given the notes that Undo or Redo changed, if that is why it is called. */
export function onNotes(listener) {
  listeners.push(listener);
}

function tell(keys = []) {
  for (const listener of listeners) listener(keys);
}

/** Write with no step of Undo, as for a new maze. A null leaves a field at its default. */
export function jot(key, fields) {
  const entries = Object.entries({ ...noteOf(key), ...fields });
  keep(PREFIX + key, Object.fromEntries(entries.filter(([, value]) => value !== null)));
}

/** `changes` has new fields for some notes. With `typing`, it joins the step before. */
export function edit(changes, typing = false) {
  const edits = Object.entries(changes).flatMap(([key, fields]) =>
    Object.entries(fields).map(([name, value]) => [key, name, noteOf(key)[name] ?? null, value]),
  );
  const made = edits.filter(([, , before, after]) => before !== after);
  if (!made.length) return;
  const {
    serial,
    edits: [last],
  } = log.present;
  if (typing && `${last?.slice(0, 2)}` === `${made[0].slice(0, 2)}`)
    log.amend({ serial, edits: [last.with(3, made[0][3])] });
  else log.commit({ serial: serial + 1, edits: made });
  for (const [key, name, , after] of made) jot(key, { [name]: after });
  tell();
}

/** A field that another tab has changed since is left alone. Returns whether there was none. */
function replay(edits) {
  const ours = edits.filter(([key, name, from]) => (noteOf(key)[name] ?? null) === from);
  for (const [key, name, , to] of ours) jot(key, { [name]: to });
  tell(ours.map(([key]) => key));
  return ours.length === edits.length;
}

export function undo() {
  const { edits } = log.present;
  log.undo();
  return replay(edits.map(([key, name, before, after]) => [key, name, after, before]));
}

export function redo() {
  log.redo();
  return replay(log.present.edits);
}

for (const start of ["sheet", "maze:"]) watch(PREFIX + start, tell);
