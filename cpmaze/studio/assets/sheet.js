// How mazes look on paper: the fields that have a name, kept across reloads.
import { keep, recall } from "../../writing/web/assets/shared/storage.js";

const KEY = "studio:sheet";
const TYPING_PAUSE = 350; // milliseconds
const fields = [...document.querySelectorAll(".panel [name]")];
const slotOf = (field) => (field.type === "checkbox" ? "checked" : "value");

export function settings() {
  const values = Object.fromEntries(fields.map((field) => [field.name, field[slotOf(field)]]));
  return { ...values, theme: values.bw ? "bw" : "color" };
}

export function watchSheet(changed) {
  const stored = recall(KEY) ?? {};
  let timer = 0;
  for (const field of fields) {
    if (Object.hasOwn(stored, field.name)) field[slotOf(field)] = stored[field.name];
    field.addEventListener("input", () => {
      keep(KEY, settings());
      clearTimeout(timer);
      timer = setTimeout(changed, field.type === "text" ? TYPING_PAUSE : 0);
    });
  }
}
