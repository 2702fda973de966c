// One file for all of the studio's work. Reopening it adds to what is there, and replaces nothing.
import { isBlank, isCells } from "../../writing/web/assets/editor/drawing.js";
import { $, counted, onClicks } from "../../writing/web/assets/shared/dom.js";
import { decode, download, offerFiles } from "../../writing/web/assets/shared/files.js";
import { fetchOne, idsIn, newId, store } from "./database.js";
import { jot, noteOf } from "./notes.js";
import { shared } from "./sheet.js";
import { items, noteKey, refresh } from "./shelf.js";
import { asSketch, history } from "./sketch.js";
import { refuse, report } from "./task.js";

const [FORMAT, VERSION] = ["cpmaze-studio", 1];
const MAX_MEGABYTES = 256;

const isText = (value) => typeof value === "string";
const isListOf = (values, holds) =>
  Array.isArray(values) && values.every((one) => one && holds(one));
const textOf = async (file) => decode(await file.arrayBuffer());

/** What each list of the file must hold. */
const LISTS = {
  sketches: ({ state, time }) => asSketch(state) && Number.isFinite(new Date(time).getTime()),
  pictures: ({ id, files }) =>
    Number.isFinite(id) && isListOf(files, ({ name, data }) => isText(name) && isText(data)),
  mazes: ({ id, place, maze, title, rule, advice, sketch, fixed }) =>
    [id, place].every(Number.isFinite) &&
    [maze, title, rule].every(isText) &&
    isListOf(advice, isText) &&
    (!sketch || asSketch(sketch)) &&
    (!fixed || isCells(fixed.changed)),
};

async function save() {
  await refresh();
  const sketches = [{ state: history.settled, time: Date.now() }, ...history.elsewhere()];
  const drawn = [...sketches.map(({ state }) => state), ...items().map(({ sketch }) => sketch)];
  const ids = new Set(drawn.flatMap((sketch) => [sketch?.pictures, sketch?.outline?.picture]));
  const sets = await Promise.all([...ids].filter(Boolean).map((id) => fetchOne("pictures", id)));
  const work = { sketches, mazes: items(), pictures: sets.filter(Boolean), sheet: shared() };
  const name = `cpmaze-studio-${new Date().toISOString().slice(0, 10)}.json`;
  const text = JSON.stringify({ format: FORMAT, version: VERSION, ...work });
  download(name, new Blob([text], { type: "application/json" }));
  report(`${name} is in your downloads, with the sketch and ${counted(items().length, "maze")}.`);
}

const isTooLarge = (file) => file.size > MAX_MEGABYTES * 2 ** 20;
const namesFormat = (text) => new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(text);

export const isBackup = async (file) => !isTooLarge(file) && namesFormat(await textOf(file));

/** All is checked before anything is taken. Throws an Error with the cause. */
async function read(file) {
  if (isTooLarge(file)) throw new Error(`it is past the limit for saved work, ${MAX_MEGABYTES} MB`);
  const text = await textOf(file);
  if (!namesFormat(text))
    throw new Error("it is not saved work. For a route or a maze, use Open file");
  const work = await new Response(text).json().catch((error) => {
    throw new Error(`it is damaged or cut short (${error.message})`);
  });
  if (work.version > VERSION) throw new Error("a later cpmaze saved it; please upgrade");
  for (const [key, holds] of Object.entries(LISTS)) {
    if (!Array.isArray(work[key])) throw new Error(`its list of ${key} is missing`);
    const place = work[key].findIndex((one) => !one || !holds(one));
    if (place >= 0) throw new Error(`number ${place + 1} of its ${key} is damaged`);
  }
  return work;
}

/** A maze that is here under other words comes in beside it. Returns how many were missing. */
async function takeMazes(mazes) {
  await refresh();
  const faceOf = ({ maze, title, rule }) => JSON.stringify([maze, title, rule]);
  const [here, ids] = [new Set(items().map(faceOf)), await idsIn("mazes")];
  const missing = mazes.filter((item) => !here.has(faceOf(item)));
  const after = Math.max(-1, ...items().map(({ place }) => place)) + 1;
  for (const [i, item] of missing.entries()) {
    const record = { ...item, id: ids.includes(item.id) ? newId() : item.id, place: after + i };
    await store("mazes", record);
    jot(noteKey(record), {});
  }
  return missing.length;
}

/** Returns whether the sketch that was here gave way. */
function takeSketches(sketches) {
  const [own, ...others] = sketches.map(({ state, time }) => [asSketch(state), time]);
  const before = history.present;
  for (const [state, time] of others) history.addElsewhere(state, time);
  if (own) history.commit(isBlank(own[0]) && !isBlank(before) ? before : own[0]);
  return history.present !== before && !isBlank(before);
}

async function take({ sketches, mazes, pictures, sheet }) {
  for (const set of pictures) await store("pictures", set);
  jot("sheet", shared({ ...sheet, ...noteOf("sheet") }));
  const added = `${counted(await takeMazes(mazes), "maze")} added.`;
  await refresh();
  return takeSketches(sketches) ? `${added} Undo brings back your sketch.` : added;
}

export async function reopen([file]) {
  try {
    report(`Reopened ${file.name}: ${await take(await read(file))}`);
  } catch (error) {
    refuse(`${file.name}: ${error.message}.`);
  }
}

export function offerBackup() {
  onClicks({ backup: save });
  offerFiles($("reopen"), $("backup-file"), reopen);
}
