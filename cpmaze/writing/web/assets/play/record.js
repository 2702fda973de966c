// A path as it is stored: one letter for each move.
import { STEPS, same, stepFrom } from "../shared/cells.js";
import { solution } from "./walk.js";

const WAYS = Object.fromEntries(Object.keys(STEPS).map((way) => [way[0], way]));

export const wayBetween = (a, b) => Object.keys(STEPS).find((way) => same(stepFrom(a, way), b));
export const isMoves = (moves) => typeof moves === "string" && /^[udlr]*$/.test(moves);

export function movesOf(path) {
  return path.slice(1).reduce((moves, cell, i) => moves + wayBetween(path[i], cell)[0], "");
}

export function pathOf(moves) {
  const path = [solution[0]];
  for (const letter of moves) path.push(stepFrom(path.at(-1), WAYS[letter]));
  return path;
}
