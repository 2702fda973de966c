// The mazes made so far, in any tab, and which of them this tab shows.
//
// A maze is a record that never changes, { id, maze, advice, sketch, fences, fixed }, where `maze`
// is the text of a maze file; and a note, { title, rule, wanted, place, gone, binned }. None is
// ever erased: one that is removed or recoloured is only `gone`, so that Undo can bring it back.
import { $ } from "../../writing/web/assets/shared/dom.js";
import { keepInTab, recall, recallInTab } from "../../writing/web/assets/shared/storage.js";
import { fetchOne, idsIn, newId, store } from "./database.js";
import { edit, jot, noteOf, notesFrom, onNotes } from "./notes.js";

const CHOSEN = "studio:maze";
const listeners = [];

let shelf = [];
let chosen = recallInTab(CHOSEN) ?? recall(CHOSEN);
let reading = Promise.resolve();

export const noteKey = ({ id }) => `maze:${id}`;
export const items = () => shelf;
export const current = () => shelf.find(({ id }) => id === chosen) ?? shelf.at(-1);
/** The same for a maze and its recoloured forms. */
export const originOf = ({ id, origin }) => origin ?? id;
export const wordsOf = ({ title, rule }) => ({ title, rule });

export function onShelf(listener) {
  listeners.push(listener);
}

export function choose(item) {
  chosen = item.id;
  keepInTab(CHOSEN, chosen);
}

/** The first version of the studio had one title and one rule, on its sheet, for all mazes. */
function itemOf(record) {
  const { title, rule = "" } = noteOf("sheet");
  const words = "rule" in record ? {} : { title: title || titleIn(record.maze), rule };
  return { wanted: true, place: record.id, ...words, ...record, ...noteOf(noteKey(record)) };
}

const titleIn = (maze) => JSON.parse(maze).title ?? "";

async function read(touched) {
  const ids = (await idsIn("mazes")).filter((id) => !noteOf(noteKey({ id })).gone);
  const records = await Promise.all(ids.map((id) => fetchOne("mazes", id)));
  shelf = records.map(itemOf).sort((a, b) => a.place - b.place || a.id - b.id);
  const shown = shelf.find((item) => touched.includes(noteKey(item))) ?? current();
  if (shown) choose(shown);
  $("count").textContent = shelf.length || "";
  for (const listener of listeners) listener();
}

/** Read the shelf again, and show the maze of a note that was `touched`. */
export function refresh(touched = []) {
  const again = () => read(touched);
  reading = reading.then(again, again);
  return reading;
}

/** The note tells other tabs of it. */
export async function shelve(made, shows = true) {
  const record = { id: newId(), title: titleIn(made.maze), rule: "", ...made };
  await store("mazes", record);
  jot(noteKey(record), {});
  await refresh(shows ? [noteKey(record)] : []);
}

/** Put another maze in this one's place, with its words. */
export async function replace(item, made) {
  const { id, gone: _, binned: __, ...rest } = itemOf(await fetchOne("mazes", item.id));
  const record = { ...rest, ...made, id: newId(), origin: originOf(item) };
  jot(noteKey(record), { gone: true });
  await store("mazes", record);
  edit({ [noteKey({ id })]: { gone: true }, [noteKey(record)]: { gone: null } });
  await refresh([noteKey(record)]);
}

export function remove(item) {
  edit({ [noteKey(item)]: { gone: true, binned: Date.now() } });
}

/** The note of the maze that was removed last, in any tab. */
export function lastBinned() {
  const keys = notesFrom("maze:").filter((key) => noteOf(key).binned && noteOf(key).gone);
  return keys.sort((a, b) => noteOf(a).binned - noteOf(b).binned).at(-1);
}

export function putBack() {
  edit({ [lastBinned()]: { gone: null, binned: null } });
}

/** `by` is -1 or 1. */
export function move(item, by) {
  const from = shelf.findIndex(({ id }) => id === item.id);
  const order = shelf.toSpliced(from, 1).toSpliced(from + by, 0, item);
  edit(Object.fromEntries(order.map((one, place) => [noteKey(one), { place }])));
}

onNotes(refresh);
