// A path as it is stored: one letter for each move.
import { geometry, solution } from "./walk.js";

// A way with two parts goes by its number.
const letterOf = (way) => (way.includes("_") ? `${geometry.ways.indexOf(way)}` : way[0]);
const WAYS = new Map(geometry.ways.map((way) => [letterOf(way), way]));

export const isMoves = (moves) => typeof moves === "string" && [...moves].every((m) => WAYS.has(m));

export function movesOf(path) {
  return path
    .slice(1)
    .map((cell, i) => letterOf(geometry.wayBetween(path[i], cell)))
    .join("");
}

export function pathOf(moves) {
  const path = [solution[0]];
  for (const letter of moves) path.push(geometry.stepFrom(path.at(-1), WAYS.get(letter)));
  return path;
}
