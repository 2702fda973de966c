// A drawing, and the edits to its board. Every function returns a new drawing.
//
// `route` is the cells from start to goal. `detour` is a replacement for part of it that is still
// being drawn: it begins on a route cell. `holes` are cells, and `pins` are [row, col, colour].
import { indexOf, inside, same } from "../shared/cells.js";

export const EMPTY = { route: [], detour: [], holes: [], pins: [] };

const isCells = (cells) => cells.every((cell) => cell.length > 1 && cell.every(Number.isInteger));
const without = (cells, cell) => cells.filter((other) => !same(other, cell));

export function isDrawing(drawing) {
  return (
    drawing.rows > 0 && drawing.cols > 0 && Object.keys(EMPTY).every((key) => isCells(drawing[key]))
  );
}

export const isHole = (drawing, cell) => indexOf(drawing.holes, cell) >= 0;
export const pinAt = (drawing, cell) => drawing.pins.find((pin) => same(pin, cell))?.[2] ?? null;

/** The route keeps its cells: no hole is made under it. */
export function withHole(drawing, cell, wanted) {
  if (!inside(drawing, cell) || wanted === isHole(drawing, cell)) return drawing;
  if (!wanted) return { ...drawing, holes: without(drawing.holes, cell) };
  if (indexOf([...drawing.route, ...drawing.detour], cell) >= 0) return drawing;
  return { ...drawing, holes: [...drawing.holes, cell], pins: without(drawing.pins, cell) };
}

/** A colour of null takes the pin away. */
export function withPin(drawing, cell, color) {
  if (!inside(drawing, cell) || isHole(drawing, cell)) return drawing;
  const pins = without(drawing.pins, cell);
  return { ...drawing, pins: color === null ? pins : [...pins, [...cell, color]] };
}

/** The grid never shrinks past the route. */
export function resized(drawing, rows, cols) {
  const least = (axis) => drawing.route.reduce((most, cell) => Math.max(most, cell[axis] + 1), 1);
  const size = { rows: Math.max(rows, least(0)), cols: Math.max(cols, least(1)) };
  const kept = (cells) => cells.filter((cell) => inside(size, cell));
  return { ...drawing, ...size, detour: [], holes: kept(drawing.holes), pins: kept(drawing.pins) };
}
