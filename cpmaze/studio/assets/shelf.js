// The mazes made so far, in any tab, and which of them this tab shows.
//
// A maze is one record and its edits (see edits.js). The record has the maze as it was `made`
// first, the `sketch` that it was built from, if any, and its `fields`: title, rule, wanted, place
// and removed. What the engine made of each wish is stored beside it, as
// { maze, advice, placed, run, fixed }, where `maze` is the text of a maze file.
//
// Build again begins a record with a `parent`, a copy of the parent's wishes, and one more. The two
// have one `root`, by which they share what was made of those wishes.
import { $ } from "../../writing/web/assets/shared/dom.js";
import { keepInTab, recall, recallInTab } from "../../writing/web/assets/shared/storage.js";
import { atHand, fetchOne, idsIn, newId, onStored, store } from "./database.js";
import { afterEdits, editsOf, holds, latest, onEdits } from "./edits.js";

const CHOSEN = "studio:maze";
const RECORD = "maze:";
const listeners = [];

let all = [];
let chosen = recallInTab(CHOSEN) ?? recall(CHOSEN);
let reading = Promise.resolve();
let isDue = false;

export const recordKey = (id) => `${RECORD}${id}`;
const isRecord = (key) => `${key}`.startsWith(RECORD);

/** With those that were removed, and those whose Build again was undone. */
export const everyMaze = () => all;
export const items = () => all.filter(({ exists, removed }) => exists && !removed);
export const onShelfAs = (id) => items().find((item) => item.id === id);
export const wordsOf = ({ title, rule }) => ({ title, rule });
export const isBirth = ({ wish, given }) => wish?.again !== undefined && !given;

export function current() {
  const parent = all.find(({ id, exists }) => id === chosen && !exists)?.parent;
  return onShelfAs(chosen) ?? onShelfAs(parent) ?? items().at(-1);
}

export function choose(id) {
  chosen = id;
  keepInTab(CHOSEN, chosen);
}

export function onShelf(listener) {
  listeners.push(listener);
}

/** Each wish with the `key` of what is made of it, which depends on all the wishes before it. */
export function keyed(root, wishes) {
  let sum = 0;
  return wishes.map((edit) => {
    sum += edit.id;
    return { edit, key: `made:${root}:${sum}` };
  });
}

/** The maze as it is now, with the wishes that are still `waiting` for the engine. */
function itemOf(record) {
  const { number: id, root, parent, sketch } = record;
  const edits = editsOf(id);
  const wishes = edits.filter((edit) => edit.wish && holds(edit));
  const steps = keyed(root, wishes);
  const done = steps.findLastIndex(({ key }) => atHand("mazes").has(key));
  const { id: key, made } = done < 0 ? record : atHand("mazes").get(steps[done].key);
  return {
    ...{ id, root, parent, sketch, record, key, made, steps },
    ...afterEdits(record.fields, edits),
    waiting: steps.slice(done + 1),
    exists: !parent || wishes.some(isBirth),
    touched: Math.max(id, latest(edits)?.time ?? 0),
  };
}

function arrange() {
  const records = [...atHand("mazes").values()].filter(({ id }) => isRecord(id));
  all = records.map(itemOf).sort((a, b) => a.place - b.place || a.id - b.id);
}

async function read() {
  isDue = false;
  const stored = new Set(await idsIn("mazes"));
  const fetchAll = (keys) => Promise.all(keys.map((key) => fetchOne("mazes", key)));
  await fetchAll([...stored].filter(isRecord));
  arrange();
  const newest = ({ waiting }) => waiting.findLast(({ key }) => stored.has(key))?.key ?? [];
  await fetchAll(items().flatMap(newest));
  arrange();
  if (isDue) return; // it has changed again
  if (current()) choose(current().id);
  $("count").textContent = items().length || "";
  for (const listener of listeners) listener();
}

/** An action sees the edits at once. Listeners are told when the mazes have been fetched too. */
export function refresh() {
  arrange();
  if (!isDue) reading = reading.then(read, read);
  isDue = true;
  return reading;
}

export function newRecord(made, fields, more = {}) {
  const { number = newId() } = more;
  const usual = { title: "", rule: "", wanted: true, place: number, removed: false };
  const own = { id: recordKey(number), number, root: number, sketch: null };
  return { ...own, made, fields: { ...usual, ...fields }, ...more };
}

export async function keepRecords(records) {
  const kept = store("mazes", records);
  arrange();
  await kept;
  await refresh();
}

/** Add a maze that was built or opened. */
export async function shelve(made, sketch = null, shows = true) {
  const { title = "", sheet_instruction: rule = "" } = JSON.parse(made.maze);
  const record = newRecord(made, { title, rule }, { sketch });
  if (shows) choose(record.number);
  await keepRecords([record]);
}

onEdits(refresh);
onStored(refresh);
