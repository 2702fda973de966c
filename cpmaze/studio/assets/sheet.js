// How mazes look on paper: the fields that have a name. A maze's words are its own.
import { data } from "../../writing/web/assets/shared/dom.js";
import { onPick } from "../../writing/web/assets/shared/menus.js";
import { recall } from "../../writing/web/assets/shared/storage.js";
import { afterEdits, editsOf, SHEET } from "./edits.js";
import { current, onShelf } from "./shelf.js";
import { edit } from "./undoing.js";

const RIVALS = { bw: "pale", pale: "bw" }; // a sheet has one theme
const fields = [...document.querySelectorAll(".panel [name]")];
const slotOf = (field) => (field.type === "checkbox" ? "checked" : "value");
const isOwn = (field) => field.closest("#words");
const common = fields.filter((field) => !isOwn(field));
const usual = Object.fromEntries(common.map((field) => [field.name, field[slotOf(field)]]));

let typing = null; // the field, and the edit that it is making

export const isTyping = () => typing !== null;
export const isUsual = (name, value) => usual[name] === value;

/** Whether the shared setting of this name could be given that value here. */
export function takes(name, value) {
  const options = common.find((field) => field.name === name)?.options;
  if (options) return [...options].some((option) => option.value === value);
  return name in usual && typeof value === typeof usual[name];
}

/** The settings that all mazes share. */
export function shared() {
  const stored = afterEdits(recall("studio:sheet"), editsOf(SHEET));
  const settingOf = (name) => (takes(name, stored[name]) ? stored : usual)[name];
  return Object.fromEntries(Object.keys(usual).map((name) => [name, settingOf(name)]));
}

/** As the engine takes them. */
export function settings() {
  const { lang, paper, name_line, no_legend, start, goal, bw, pale } = shared();
  const theme = bw ? "bw" : pale ? "pale" : "color";
  return { lang, paper, name_line, no_legend, start, goal, theme };
}

export function showSheet() {
  if (typing && ![SHEET, current()?.id].includes(typing.edit.of)) {
    typing.field.blur(); // what was typed belongs to the maze before
    typing = null;
  }
  const values = { title: "", rule: "", ...current(), ...shared() };
  for (const field of fields) {
    const value = values[field.name];
    // A field has one line, and the engine takes \n for a break.
    if (field[slotOf(field)] !== value)
      field[slotOf(field)] = value.replaceAll?.("\n", "\\n") ?? value;
  }
}

function take(field) {
  const other = field.checked && RIVALS[field.name];
  const set = { [field.name]: field[slotOf(field)], ...(other && { [other]: false }) };
  const before = typing?.field === field ? typing.edit : null;
  const made = edit(isOwn(field) ? current().id : SHEET, { set }, before);
  if (field.type === "text") typing = { field, edit: made };
}

export function offerSheet() {
  for (const field of fields) {
    if (field.name in data.maxWords) field.maxLength = data.maxWords[field.name];
    if (field.matches("select")) onPick(field, () => take(field));
    else field.addEventListener("input", () => take(field));
    field.addEventListener("blur", () => {
      typing = null;
    });
  }
  onShelf(showSheet);
}
