// A removed maze can be put back for a week. Then it is erased, with its words and its history.
import { idsIn, store } from "./database.js";
import { allEdits, editsOf, rewrite } from "./edits.js";
import { everyMaze, keyed, refresh } from "./shelf.js";

const WEEK = 7 * 24 * 3600 * 1000;

const isOld = (time) => Date.now() - time > WEEK;

/** With the one that was removed last at the end. */
export const binned = () =>
  everyMaze()
    .filter(({ exists, removed }) => exists && removed)
    .sort((a, b) => a.touched - b.touched);

/** The keys of all that Undo and Redo can show of a maze. */
function reachable({ id, root, record }) {
  const wishes = editsOf(id).filter(({ wish, refusal }) => wish && !refusal);
  return [record.id, ...keyed(root, wishes).map(({ key }) => key)];
}

/** Erase these mazes, and all else that nothing can bring back. */
export async function erase(mazes) {
  const ids = new Set(mazes.filter(Boolean).map(({ id }) => id));
  for (const { id, parent, exists } of everyMaze().toSorted((a, b) => a.id - b.id))
    if (!exists && ids.has(parent)) ids.add(id);
  const records = everyMaze().flatMap(({ id, record }) => (ids.has(id) ? record.id : []));
  if (!records.length) return;
  await store("mazes", [], records);
  rewrite(
    [],
    allEdits().filter(({ of }) => ids.has(of)),
  );
  await eraseUnreachable();
}

async function eraseUnreachable() {
  const made = (await idsIn("mazes")).filter((key) => `${key}`.startsWith("made:"));
  await refresh();
  const needed = new Set(everyMaze().flatMap(reachable));
  const unneeded = made.filter((key) => !needed.has(key));
  if (unneeded.length) await store("mazes", [], unneeded);
}

export async function eraseOld() {
  await erase(everyMaze().filter((one) => (one.removed || !one.exists) && isOld(one.touched)));
  await eraseUnreachable();
}
