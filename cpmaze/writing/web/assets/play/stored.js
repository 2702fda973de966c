// What the browser keeps of a game: its moves, its hints, and the time that it has taken.
import { data } from "../shared/dom.js";
import { History } from "../shared/history.js";
import { keep, keysFrom, recall } from "../shared/storage.js";
import { isMoves, movesOf, pathOf } from "./record.js";
import { solution, won } from "./walk.js";

const keyFor = (kind) => `${kind}:${data.id}`;
const [MOVES, HINTS, TIME, LAST] = ["play", "hints", "time", "last"].map(keyFor);

// Earlier pages named a game without its colours and tiles. A copy leaves theirs as it is.
if (!keysFrom(MOVES).length) {
  for (const key of ["play", "hints"].flatMap((kind) => keysFrom(`${kind}:${data.formerId}`)))
    keep(key.replace(data.formerId, data.id), recall(key));
}

export const history = new History(MOVES, data.solved ? movesOf(solution) : "", (moves) =>
  isMoves(moves) ? moves : null,
);
export const path = () => pathOf(history.present);

const spent = { hints: Number(recall(HINTS)) || 0, milliseconds: Number(recall(TIME)) || 0 };
let since = null; // the clock runs while the page is in sight and the game is not won
let moves = history.present;

export const hints = () => spent.hints;

function note(changes) {
  Object.assign(spent, changes);
  keep(HINTS, spent.hints);
  keep(TIME, spent.milliseconds);
}

export const countHint = () => note({ hints: spent.hints + 1 });

/** After a win, whose figures are kept for Undo. */
export function beginAnew() {
  keep(LAST, spent);
  note({ hints: 0, milliseconds: 0 });
}

/** As minutes and seconds, or null for a game that was never played here. */
export function timeTaken() {
  const seconds = Math.ceil(spent.milliseconds / 1000);
  return seconds ? `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}` : null;
}

function tick() {
  const isWon = won(path());
  if (since !== null) spent.milliseconds += Date.now() - since;
  const isBackAtWin = isWon && !moves && history.present.length > 1;
  if (history.canUndo) note(isBackAtWin ? recall(LAST) : {});
  [moves, since] = [history.present, document.hidden || isWon ? null : Date.now()];
}

history.onChange(tick);
document.addEventListener("visibilitychange", tick);
tick();
