// A game in progress: its actions, and what the page shows after each.
import { same } from "../shared/cells.js";
import { $, data, say } from "../shared/dom.js";
import { View } from "../shared/view.js";
import { drawPath, layLines, place } from "./marks.js";
import { movesOf } from "./record.js";
import { beginAnew, countHint, hints, history, path, timeTaken } from "./stored.js";
import * as walk from "./walk.js";
import { comesNext, phrase, refusal, surroundings } from "./words.js";

const CLOSE_CELL = 40; // pixels
const SMALLEST_TEXT = 9; // pixels

export const view = new View($("board"));

let leadingBack = null; // while a "go back" hint stands: the size of cells before it zoomed out
let dragging = false;
let retraced = null; // how far a finger that began behind the walker has followed the trail

function show() {
  const now = path();
  const right = walk.rightCells(now);
  if (leadingBack && right === now.length) {
    if (!dragging) view.closeUp(now.at(-1), leadingBack);
    leadingBack = null;
  }
  const astray = leadingBack ? now.slice(right - 1) : [];
  drawPath(now, astray);
  place("pointer", astray[0]);
  place("refusal", null);
  say(...report(now, astray));
  $("around").textContent = surroundings(now.at(-1));
  showButtons(now);
  if (dragging) return; // a board that moved under a finger would make moves of its own
  if (walk.won(now)) view.fit();
  else view.reveal([now.at(-1), ...astray.slice(0, 1)]);
}

function praise(now) {
  const [counts, time] = [{ moves: now.length - 1, hints: hints() }, timeTaken()];
  return `${phrase("won", counts)} ${time ? phrase("time", { time }) : ""}`.trim();
}

function report(now, astray) {
  if (walk.won(now)) return [praise(now), "good"];
  if (astray.length) return [phrase("go_back"), "warn"];
  return walk.stuck(now) ? [phrase("dead_end"), "warn"] : [comesNext(now)];
}

function showButtons(now) {
  $("undo").disabled = !history.canUndo;
  $("redo").disabled = !history.canRedo;
  $("hint").disabled = walk.won(now);
  $("restart").disabled = now.length === 1;
  $("restart").classList.toggle("main", walk.won(now));
  $("restart").lastElementChild.textContent = phrase(walk.won(now) ? "again" : "restart");
}

function refuse(now, cell) {
  if (walk.won(now)) return;
  const fault = walk.fault(now, cell);
  place("refusal", fault === "edge" || fault === "far" ? null : cell);
  say(refusal(fault, now, cell), "bad");
}

function go(next) {
  if (dragging) history.preview(movesOf(next));
  else history.commit(movesOf(next));
}

/** Take several moves back at once, and say that they are not lost. */
function jumpBack(next) {
  const steps = leadingBack ? 0 : path().length - next.length;
  go(next);
  if (steps > 1) say(phrase("taken_back", { steps }), "warn");
}

function moveTo(cell, how) {
  const now = path();
  const next = same(cell, now.at(-1)) ? now : how(now, cell);
  if (next) go(next);
  else refuse(now, cell);
}

export const step = (way) => moveTo(walk.geometry.byKey(path().at(-1), way), walk.step);
export const stepBack = () => path().length > 1 && go(path().slice(0, -1));

export function restart() {
  if (walk.won(path())) beginAnew();
  jumpBack(path().slice(0, 1));
  comeClose();
}

export function hint() {
  const now = path();
  const right = walk.rightCells(now);
  if (walk.won(now) || !data.hints) return;
  if (leadingBack) return jumpBack(now.slice(0, right));
  countHint();
  if (right < now.length) leadingBack = view.cellPixels;
  show();
  if (leadingBack) return;
  place("pointer", walk.solution[right]);
  say(phrase(`go_${walk.geometry.wayBetween(now.at(-1), walk.solution[right])}`), "warn");
}

function comeClose() {
  const legible = SMALLEST_TEXT / data.textShare;
  if ((view.cramped || view.cellPixels < legible) && !walk.won(path()))
    view.closeUp(path().at(-1), Math.max(CLOSE_CELL, legible));
}

/** The trail stays until the finger leaves it by a legal move, or has caught up. */
function retrace(cell) {
  const next = walk.slide(retraced, cell) ?? retraced;
  const follows = history.present.startsWith(movesOf(next));
  retraced = follows && next.length < path().length ? next : null;
  if (!follows) go(next);
}

/** How many moves of one path another has given up. */
function movesLost(before, after) {
  const kept = [...before].findIndex((move, i) => move !== after[i]);
  return kept < 0 ? 0 : before.length - kept;
}

export const hand = {
  grabs: (cell) => !walk.won(path()) && (same(cell, path().at(-1)) || walk.step(path(), cell)),
  tap(cell) {
    const now = path();
    if (walk.won(now)) return;
    const earlier = !walk.step(now, cell) && walk.backTo(now, cell);
    if (earlier) jumpBack(earlier);
    else moveTo(cell, walk.step);
  },
  begin(cell) {
    const now = path();
    dragging = true;
    retraced = same(cell, now.at(-1)) || walk.step(now, cell) ? null : walk.backTo(now, cell);
    if (!retraced) hand.tap(cell);
  },
  enter: (cell) => (retraced ? retrace(cell) : moveTo(cell, walk.slide)),
  end() {
    const [text, { mood }] = [$("status").textContent, { ...$("status").dataset }];
    const steps = leadingBack ? 0 : movesLost(history.settled, history.present);
    dragging = false;
    history.commit();
    if (walk.won(path())) return;
    if (steps > 1) say(phrase("taken_back", { steps }), "warn");
    else if (mood === "bad") say(text, mood); // why the drag stopped stays on show
  },
  cancel() {
    history.revert();
    dragging = false;
  },
};

export function begin() {
  $("hint").hidden = !data.hints;
  layLines();
  view.setSize(walk.size);
  comeClose();
  history.onChange(show);
  show();
}
