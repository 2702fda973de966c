// One file for all of the studio's work. Reopening it adds its mazes to those that are there, and
// Undo brings back the sketch and the settings that it replaces.
import { isBlank, isCells } from "../../writing/web/assets/editor/drawing.js";
import { $, counted, onClicks } from "../../writing/web/assets/shared/dom.js";
import { decode, download, offerFiles } from "../../writing/web/assets/shared/files.js";
import { fetchOne, newId, store } from "./database.js";
import { rewrite, SHEET } from "./edits.js";
import { ask } from "./engine.js";
import { isUsual, shared, takes } from "./sheet.js";
import { everyMaze, items, keepRecords, newRecord, refresh } from "./shelf.js";
import { asSketch, history } from "./sketch.js";
import { refuse, report } from "./task.js";
import { edit, nameOf } from "./undoing.js";

const [FORMAT, VERSION] = ["cpmaze-studio", 1];
const MAX_MEGABYTES = 256;

const isText = (value) => typeof value === "string";
const isListOf = (values, holds) =>
  Array.isArray(values) && values.every((one) => one && holds(one));
const isWish = ({ cell, release, fence = [] }) =>
  isCells([cell, release].filter((one) => one !== undefined)) && isCells(fence);
const textOf = async (file) => decode(await file.arrayBuffer());

/** What each list of the file must hold. */
const LISTS = {
  sketches: ({ state, time }) => asSketch(state) && Number.isFinite(new Date(time).getTime()),
  pictures: ({ id, files }) =>
    Number.isFinite(id) && isListOf(files, ({ name, data }) => isText(name) && isText(data)),
  mazes: ({ id, place, maze, title, rule, advice, sketch, fixed, placed = [], waiting = [] }) =>
    [id, place].every(Number.isFinite) &&
    [maze, title, rule].every(isText) &&
    isListOf(advice, isText) &&
    isListOf(placed, isCells) &&
    isListOf(waiting, (wish) => typeof wish === "object" && isWish(wish)) &&
    (!sketch || asSketch(sketch)) &&
    (!fixed || isCells(fixed.changed)),
};

/** A maze as it is now, with any wishes that the engine has yet to make. */
function entryOf({ id, place, wanted, title, rule, sketch, made, waiting }) {
  const { maze, advice, fixed, placed } = made;
  const wishes = waiting.length ? waiting.map(({ edit: { wish } }) => wish) : undefined;
  return { id, place, wanted, title, rule, sketch, maze, advice, fixed, placed, waiting: wishes };
}

async function save() {
  await refresh();
  const sketches = [{ state: history.settled, time: Date.now() }, ...history.elsewhere()];
  const drawn = [...sketches.map(({ state }) => state), ...items().map(({ sketch }) => sketch)];
  const ids = new Set(drawn.flatMap((sketch) => [sketch?.pictures, sketch?.outline?.picture]));
  const sets = await Promise.all([...ids].filter(Boolean).map((id) => fetchOne("pictures", id)));
  const mazes = items().map(entryOf);
  const work = { sketches, mazes, pictures: sets.filter(Boolean), sheet: shared() };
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

/** The mazes that the engine can read, and a sentence on each of the others. */
async function checked(mazes) {
  const [sound, faults] = [[], []];
  for (const [i, entry] of mazes.entries()) {
    const { title, rule, maze } = entry;
    const { fault } = await ask("check", { maze, words: { title, rule } });
    const name = `maze ${i + 1}${title ? ` (${title.slice(0, 40)})` : ""}`;
    if (fault) faults.push(`Its ${name} is damaged, and was left out: ${fault}.`);
    else sound.push(entry);
  }
  const rest = faults.length - 1;
  return [sound, rest > 0 ? [faults[0], `So was ${counted(rest, "other maze")}.`] : faults];
}

/** A maze that is here under other words comes in beside it. Returns how many were missing. */
async function takeMazes(mazes) {
  await refresh();
  const faceOf = ({ maze, title, rule, waiting }) => JSON.stringify([maze, title, rule, waiting]);
  const here = new Set(items().map(entryOf).map(faceOf));
  const used = new Set(everyMaze().flatMap(({ id, root }) => [id, root]));
  const missing = mazes.filter((entry) => !here.has(faceOf(entry)));
  const after = Math.max(-1, ...everyMaze().map(({ place }) => place)) + 1;
  const records = missing.map((entry, i) => {
    const { maze, advice, fixed, placed, title, rule, sketch, waiting = [] } = entry;
    let number = entry.id;
    while (used.has(number)) number = newId();
    used.add(number);
    const first = newId();
    const given = (wish, k) => ({ of: number, id: first - waiting.length + k, time: 0, wish });
    if (waiting.length) rewrite(waiting.map((wish, k) => ({ ...given(wish, k), given: true })));
    const fields = { title, rule, wanted: entry.wanted !== false, place: after + i };
    return newRecord({ maze, advice, fixed, placed }, fields, { number, sketch });
  });
  await keepRecords(records);
  return records.length;
}

/** Returns sentences on the settings that gave way, and on those that the studio does not have. */
function takeSheet(sheet) {
  const [here, list] = [shared(), new Intl.ListFormat("en-GB")];
  const named = (names) => list.format(new Set(names.map(nameOf)));
  const given = { ...here, pale: false, ...sheet };
  const differing = Object.keys(here).filter((name) => given[name] !== here[name]);
  const unknown = differing.filter((name) => !takes(name, given[name]));
  const taken = differing.filter((name) => !unknown.includes(name));
  const replaced = taken.filter((name) => !isUsual(name, here[name]));
  if (taken.length) edit(SHEET, { set: Object.fromEntries(taken.map((one) => [one, given[one]])) });
  return [
    replaced.length && `It changed ${named(replaced)}; Undo in Booklet brings yours back.`,
    unknown.length && `The studio does not know its choice for ${named(unknown)}, so yours stays.`,
  ];
}

/** Returns whether the sketch that was here gave way. */
function takeSketches(sketches) {
  const [own, ...others] = sketches.map(({ state, time }) => [asSketch(state), time]);
  const before = history.present;
  for (const [state, time] of others) history.addElsewhere(state, time);
  if (own) history.commit(isBlank(own[0]) && !isBlank(before) ? before : own[0]);
  return history.present !== before && !isBlank(before);
}

async function take({ sketches, mazes, pictures, sheet }, name) {
  const [sound, faults] = await checked(mazes);
  await store("pictures", pictures);
  const added = `${counted(await takeMazes(sound), "maze")} added.`;
  const [replaced, unknown] = takeSheet(sheet);
  const sketch = takeSketches(sketches) && "Undo brings back your sketch.";
  const sentences = [`Reopened ${name}:`, added, ...faults, unknown, sketch, replaced];
  report(sentences.filter(Boolean).join(" "), faults.length || unknown ? "warn" : "good");
}

export async function reopen([file]) {
  try {
    await take(await read(file), file.name);
  } catch (error) {
    refuse(`${file.name}: ${error.message.replace(/\.$/, "")}.`);
  }
}

export function offerBackup() {
  onClicks({ backup: save });
  offerFiles($("reopen"), $("backup-file"), reopen);
}
