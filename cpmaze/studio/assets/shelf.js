// The mazes made so far, and which of them is on show.
import { $ } from "../../writing/web/assets/shared/dom.js";
import { keep, recall } from "../../writing/web/assets/shared/storage.js";
import { erase, fetchAll, newId, store } from "./database.js";

/** Each is { id, maze, advice, sketch, fences, wanted }: `maze` is the text of a maze file. */
export const items = [];
export const removed = [];

let chosen = recall("studio:maze");

export const current = () => items.find(({ id }) => id === chosen) ?? items.at(-1);

export function choose(item) {
  chosen = item.id;
  keep("studio:maze", chosen);
}

function count() {
  items.sort((a, b) => a.id - b.id);
  $("count").textContent = items.length || "";
}

export async function loadShelf() {
  items.push(...(await fetchAll("mazes")));
  count();
}

export async function shelve(made) {
  const item = { id: newId(), wanted: true, ...made };
  items.push(item);
  choose(item);
  count();
  await update(item);
}

export async function update(item) {
  const { unsaved: _, ...record } = item;
  item.unsaved = !(await store("mazes", record));
}

export function remove(item) {
  removed.push(...items.splice(items.indexOf(item), 1));
  count();
  return erase("mazes", item.id);
}

export const restore = () => shelve(removed.pop());

window.addEventListener(
  "beforeunload",
  (event) => items.some((item) => item.unsaved) && event.preventDefault(),
);
