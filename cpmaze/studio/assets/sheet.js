// How mazes look on paper: the fields that have a name. A maze's words are its own.
import { onPick } from "../../writing/web/assets/shared/menus.js";
import { edit, noteOf } from "./notes.js";
import { current, noteKey, onShelf } from "./shelf.js";

const RIVALS = { bw: "pale", pale: "bw" }; // a sheet has one theme
const fields = [...document.querySelectorAll(".panel [name]")];
const slotOf = (field) => (field.type === "checkbox" ? "checked" : "value");
const isOwn = (field) => field.closest("#words");
const usual = Object.fromEntries(
  fields.filter((field) => !isOwn(field)).map((field) => [field.name, field[slotOf(field)]]),
);

let typedIn = null;
let shownId = null;

export const isTyping = () => typedIn !== null;

/** Those that all mazes share, as they are stored. Any other is left at its default. */
export function shared(stored = noteOf("sheet")) {
  const isUsable = (name) => typeof stored[name] === typeof usual[name];
  const entries = Object.keys(usual).map((name) => [name, (isUsable(name) ? stored : usual)[name]]);
  return Object.fromEntries(entries);
}

/** As the engine takes them. */
export function settings() {
  const { lang, paper, name_line, bw, pale } = shared();
  return { lang, paper, name_line, theme: bw ? "bw" : pale ? "pale" : "color" };
}

export function showSheet() {
  if (shownId !== current()?.id) typedIn = null; // what was typed belongs to the maze before
  shownId = current()?.id;
  const values = { title: "", rule: "", ...current(), ...shared() };
  for (const field of fields) {
    const value = values[field.name];
    // A field has one line, and the engine takes \n for a break.
    if (field !== typedIn) field[slotOf(field)] = value.replaceAll?.("\n", "\\n") ?? value;
  }
}

function take(field) {
  const key = isOwn(field) ? noteKey(current()) : "sheet";
  const goesOn = typedIn === field;
  if (field.type === "text") typedIn = field;
  const other = field.checked && RIVALS[field.name];
  const changes = { [field.name]: field[slotOf(field)], ...(other && { [other]: false }) };
  edit({ [key]: changes }, goesOn);
}

export function offerSheet() {
  for (const field of fields) {
    if (field.matches("select")) onPick(field, () => take(field));
    else field.addEventListener("input", () => take(field));
    field.addEventListener("blur", () => {
      typedIn = null;
    });
  }
  onShelf(showSheet);
}
