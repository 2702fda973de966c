// Make an edit, undo one or redo one. Each goes by what the step on show lets a person see: in Maze
// the history of that maze, in Booklet the ticks, order and removals, and in both the paper.
import { $, onClicks } from "../../writing/web/assets/shared/dom.js";
import { watchKeys } from "../../writing/web/assets/shared/keys.js";
import { erase } from "./bin.js";
import { allEdits, holds, latest, nextTime, rewrite, SHEET } from "./edits.js";
import { choose, current, everyMaze, isBirth, onShelf, onShelfAs } from "./shelf.js";
import { onStep, step } from "./steps.js";

const OF_THE_BOOKLET = {
  book_title: "the booklet's title",
  per_page: "the number of mazes on a page",
  answers: "the answer key",
  wanted: "a maze's tick",
  place: "a move",
  removed: "a removal",
};
const NAMES = {
  ...OF_THE_BOOKLET,
  lang: "the language",
  paper: "the paper",
  name_line: "name and date",
  no_legend: "hiding the order",
  bw: "the theme",
  pale: "the theme",
  start: "the start's sign",
  goal: "the goal's sign",
  title: "the title",
  rule: "the instruction",
  color: "a cell's colour",
  release: "releasing a colour",
  fence: "a fence",
  counts: "the counts",
  max_run: "the longest run",
  again: "Build again",
};
const opened = Date.now();

let news = {};

export const nameOf = (key) => NAMES[key];
const keysOf = ({ set, wish }) => Object.keys(set ?? wish);
const isOfBooklet = (edit) => keysOf(edit).some((key) => key in OF_THE_BOOKLET);
const mazeOf = ({ of }) => everyMaze().find(({ id }) => id === of);

/** Build again belongs to the new maze while it stands, and else to the one that it came from. */
function isOfMaze(edit, { id, parent }) {
  if (!isBirth(edit)) return edit.of === id;
  return holds(edit) ? edit.of === id && onShelfAs(parent) : mazeOf(edit)?.parent === id;
}

function inSight() {
  const [where, item] = [step(), current()];
  return allEdits().filter((edit) => {
    if (where === "route" || (edit.given && !edit.refusal)) return false;
    if (isOfBooklet(edit))
      return where === "booklet" && (edit.of === SHEET || mazeOf(edit)?.exists);
    return edit.of === SHEET || (where === "maze" && item && isOfMaze(edit, item));
  });
}

const toUndo = () => latest(inSight().filter(holds));
const toRedo = () => latest(inSight().filter(({ undone }) => undone));

/** Of the changes to the maze on show, the last that the engine refused since the page opened. */
export const lastRefusal = () =>
  latest(inSight().filter(({ refusal, time }) => refusal && time > opened))?.refusal;

/** What Undo or Redo did, for as long as nothing else has happened. */
export const undoNews = () => (news.time === latest(inSight())?.time && news.text) || "";

/** Store edits and forget others. With its Build again, a maze goes too. */
export function replaceEdits(stored, dropped) {
  rewrite(stored, dropped);
  erase(dropped.filter(isBirth).map(mazeOf));
}

/**
 * `change` has `set` or `wish`. It ends what Redo could bring back. While typing goes on, it takes
 * the place of the `typed` edit before it. Returns the edit.
 */
export function edit(of, change, typed = null) {
  const time = nextTime();
  const made = {
    of,
    id: typed && typed.time === toUndo()?.time ? typed.id : time,
    time,
    ...change,
  };
  const isKin = (other) => other.of === of && isOfBooklet(other) === isOfBooklet(made);
  const spent = new Set([...inSight(), ...allEdits().filter(isKin)].filter((one) => !holds(one)));
  replaceEdits([made], [...spent]);
  return made;
}

function travel(found, undone) {
  if (!found || isPlaying()) return;
  const names = new Set(keysOf(found).flatMap((key) => NAMES[key] ?? []));
  const named = found.set?.removed === false ? "Put back" : [...names].join(", ") || "a change";
  const time = nextTime();
  news = { time, text: `${undone ? "Undone" : "Redone"}: ${named}.` };
  if (isBirth(found)) choose(undone ? mazeOf(found).parent : found.of);
  const refused = inSight().filter(({ refusal }) => refusal);
  replaceEdits([{ ...found, undone, time }], refused);
}

/** The game has an Undo of its own. */
const isPlaying = () => step() === "maze" && document.body.dataset.view === "play";

export function offerUndo() {
  const [undo, redo] = [() => travel(toUndo(), true), () => travel(toRedo(), false)];
  onClicks({ "shelf-undo": undo, "shelf-redo": redo });
  watchKeys({ undo, redo, active: () => step() !== "route" });
  const show = () => {
    $("shelf-undo").disabled = !toUndo();
    $("shelf-redo").disabled = !toRedo();
  };
  onShelf(show);
  for (const name of ["maze", "booklet"]) {
    onStep(name, () => {
      news = {};
      show();
    });
  }
}
