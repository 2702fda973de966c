// Turn what earlier studios stored into records and edits.
//
// They had a record, with a number as its id, for each state of a maze, and a note that gave its
// fields and said if it was `gone` or `binned`. Each tab had a log of the steps of its Undo, where
// a step is a list of [note, field, before, after]. The first had no notes and no logs, and one
// title and one rule, on its sheet, for all mazes.
import { forget, keep, keysFrom, recall } from "../../writing/web/assets/shared/storage.js";
import { moved } from "../../writing/web/assets/shared/timeline.js";
import { alone, fetchOne, idsIn, store } from "./database.js";
import { afterEdits, rewrite, SHEET } from "./edits.js";
import { keyed, newRecord } from "./shelf.js";

const LOGS = "studio-log@";

const madeOf = ({ maze, advice, fixed }) => ({ maze, advice, fixed });
const isThere = ({ gone, binned }) => !gone || binned;

function fieldsOf(record, note, { title: common, rule: commonRule = "" }) {
  const first = () => ({
    title: common || (JSON.parse(record.maze).title ?? ""),
    rule: commonRule,
  });
  const all = { wanted: true, place: record.id, ...("rule" in record ? {} : first()), ...record };
  const { title, rule, wanted, place, binned } = { ...all, ...note };
  return { title, rule, wanted, place, removed: Boolean(binned) };
}

/** A move has no edit to match it. Nor has a maze that came back from two tabs' crossed steps. */
function isConvertible(step) {
  const fields = step.map(([, field]) => field);
  return fields.length > 0 && !fields.includes("place") && `${fields}` !== "gone";
}

/** Undo in `notes` each step that its tab still could. Returns those, with the oldest first. */
function rewind(notes) {
  const steps = [];
  const stands = ([key, field, , after]) => notes[key] && (notes[key][field] ?? null) === after;
  const logs = keysFrom(LOGS).map(recall);
  for (let { work } of logs.filter((log) => log?.work).sort((a, b) => b.time - a.time)) {
    for (; work.past.length; work = moved(work, "past")) {
      const { edits: step } = JSON.parse(work.now);
      if (!isConvertible(step) || !step.every(stands)) continue;
      for (const [key, field, before] of step) {
        const { [field]: _, ...others } = notes[key];
        notes[key] = before === null ? others : { ...others, [field]: before };
      }
      steps.unshift(step);
    }
  }
  return steps;
}

/** Give the steps to their mazes, which are filed under the key of the state that they are in. */
function replay(steps, mazes, old) {
  for (const [i, step] of steps.entries()) {
    const [[key], [next]] = [step[0], step.at(-1)];
    const maze = mazes.get(key);
    const set = Object.fromEntries(step.map(([, field, , after]) => [field, after]));
    const change =
      key !== next ? { wish: {} } : { set: "gone" in set ? { removed: !!set.gone } : set };
    maze?.edits.push({ of: maze.of, id: i + 1, ...change });
    if (!maze || key === next) continue;
    maze.states.push(madeOf(old[next]));
    mazes.delete(key);
    mazes.set(next, maze);
  }
}

/** `old` and `last` have the records and the notes, by the notes' keys. */
function convert(old, last) {
  const notes = { ...last };
  const steps = rewind(notes);
  const begun = (key) => [key, { of: old[key]?.id ?? SHEET, first: key, edits: [], states: [] }];
  const mazes = new Map(
    Object.keys(notes)
      .filter((key) => isThere(notes[key]))
      .map(begun),
  );
  replay(steps, mazes, old);
  const records = [...mazes].flatMap(([key, { of, first, edits, states }]) => {
    if (of === SHEET) return [];
    const wanted = fieldsOf(old[key], last[key], last.sheet);
    const start = { ...fieldsOf(old[first], notes[first], last.sheet), removed: false };
    // Each field ends as it was stored, even if the logs do not explain how.
    const reached = afterEdits(start, edits);
    const rest = Object.entries(wanted).filter(([field, value]) => reached[field] !== value);
    for (const [field, value] of rest) {
      const isEdited = field === "removed" || edits.some(({ set }) => set && field in set);
      if (isEdited)
        edits.push({ of, id: steps.length + edits.length + 1, set: { [field]: value } });
      else start[field] = value;
    }
    const wishes = edits.filter(({ wish }) => wish);
    const made = keyed(of, wishes).map((one, i) => ({ id: one.key, made: states[i] }));
    const { sketch } = old[first];
    return [newRecord(madeOf(old[first]), start, { number: of, sketch }), ...made];
  });
  const now = Date.now();
  const edits = [...mazes.values()].flatMap((maze) => maze.edits);
  const { title: _, rule: __, ...sheet } = notes.sheet;
  return { records, sheet, edits: edits.map((edit) => ({ ...edit, time: now + edit.id / 100 })) };
}

/** The old work stays until the new is stored, so this may be cut short and done again. */
async function upgradeNow() {
  const ids = (await idsIn("mazes")).filter(Number.isFinite);
  if (!ids.length) return;
  const found = await Promise.all(ids.map((id) => fetchOne("mazes", id)));
  const old = Object.fromEntries(found.map((record) => [`maze:${record.id}`, record]));
  const keys = ["sheet", ...Object.keys(old)];
  const notes = Object.fromEntries(keys.map((key) => [key, recall(`studio:${key}`) ?? {}]));
  const { records, edits, sheet } = convert(old, notes);
  rewrite(edits);
  if (!(await store("mazes", records, ids))) return;
  keep("studio:sheet", sheet);
  for (const key of [...keysFrom("studio:maze:"), ...keysFrom(LOGS)]) forget(key);
}

export const upgrade = () => alone("upgrade", upgradeNow);
