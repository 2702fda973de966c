// The rules of play. A path is a list of cells, and its length gives its place in the sequence.
import { indexOf, inside, keyOf, same } from "../shared/cells.js";
import { data } from "../shared/dom.js";
import { geometryOf } from "../shared/geometry.js";

export const geometry = geometryOf(data);
export const solution = data.solution;
export const size = { rows: data.grid.length, cols: data.grid[0].length };
export const goal = solution.at(-1);

const period = data.sequence.length;
const fences = new Set(data.fences.flatMap(([a, b]) => [`${a} ${b}`, `${b} ${a}`]));
// A step back takes the last move back, unless this maze can only be solved by turning on the spot.
const turnsOnTheSpot = solution.some((cell, i) => same(cell, solution[i + 2]));

/** A colour's index, or null for a hole or a place off the grid. */
export const colorOf = (cell) => (inside(size, cell) ? data.grid[cell[0]][cell[1]] : null);
export const fenced = (a, b) => fences.has(`${keyOf(a)} ${keyOf(b)}`);
/** Past the end of a sequence that does not repeat, no colour is wanted. */
export const nextPlace = (path) => (data.repeats ? path.length % period : path.length);
export const wanted = (path) => data.sequence[nextPlace(path)];
export const won = (path) => same(path.at(-1), goal);

/** The name of the phrase that says why this move is not allowed, or null if it is. */
export function fault(path, cell) {
  if (!geometry.touch(path.at(-1), cell)) return "far";
  if (colorOf(cell) === null) return "edge";
  if (fenced(path.at(-1), cell)) return "fence";
  if (wanted(path) === undefined) return "dead_end";
  // If its solution crosses itself, a maze may be crossed at another place in the sequence.
  const closes = (i) => !data.crosses || i % period === nextPlace(path);
  if (path.some((old, i) => same(old, cell) && closes(i))) return "visited";
  if (!data.sequence.includes(colorOf(cell))) return "filler";
  return colorOf(cell) === wanted(path) ? null : "wrong";
}

/** The path after a step onto this cell, forward or back, or null if there is no such step. */
export function step(path, cell) {
  if (won(path)) return null;
  const legal = !fault(path, cell);
  if (same(cell, path.at(-2)) && !(legal && turnsOnTheSpot)) return path.slice(0, -1);
  return legal ? [...path, cell] : null;
}

/** The same for a finger, which may cut a corner. */
export function slide(path, cell) {
  const ways = geometry.corners(path.at(-1), cell).map((corner) => step(path, corner));
  const rounded = ways.map((half) => half && step(half, cell)).find(Boolean);
  return rounded ?? step(path, cell);
}

/** The path up to its last visit of a cell, or null if it has not been there. */
export function backTo(path, cell) {
  const fromEnd = indexOf([...path].reverse(), cell);
  return fromEnd < 0 ? null : path.slice(0, path.length - fromEnd);
}

export function stuck(path) {
  return geometry.around(path.at(-1)).every((cell) => !(step(path, cell)?.length > path.length));
}

/** How many cells of the path, from its start, are those of the solution. */
export function rightCells(path) {
  const wrong = path.findIndex((cell, i) => !same(cell, solution[i]));
  return wrong < 0 ? path.length : wrong;
}
