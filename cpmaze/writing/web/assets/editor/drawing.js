// A drawing, and the edits to its board. Every function returns a new drawing.
//
// `route` is the cells from start to goal. `detour` is a replacement for part of it that is still
// being drawn: it begins on a route cell. `holes` are cells, `pins` are [row, col, colour], and
// `fences` are the [row, col, row, col] of two neighbours, the upper or left one first. A
// `geometry` is a name; one that has none has the usual.
import { indexOf, inside, same } from "../shared/cells.js";
import { counted, data } from "../shared/dom.js";
import { geometryOf } from "../shared/geometry.js";

export const EMPTY = { route: [], detour: [], holes: [], pins: [], fences: [] };

const isSide = (count) => Number.isInteger(count) && count > 0 && count <= data.maxSide;
const without = (cells, cell) => cells.filter((other) => !same(other, cell));

export const isCells = (cells) =>
  Array.isArray(cells) && cells.every((cell) => cell?.length > 1 && cell.every?.(Number.isInteger));

export function isDrawing(drawing) {
  const sides = [drawing.rows, drawing.cols];
  const hasCells = Object.keys(EMPTY).every((key) => isCells(drawing[key]));
  return sides.every(isSide) && hasCells && geometryOf(drawing) !== undefined;
}

export const UNFINISHED =
  "The dashed line is not finished. Join it to the route, or press End here or Give up.";
/** A detour of one cell is only where the pen rests. */
export const isUnfinished = ({ detour }) => detour.length > 1;
export const isBlank = (drawing) => Object.keys(EMPTY).every((key) => !drawing[key].length);
export const endsOf = (fence) => [fence.slice(0, 2), fence.slice(2)];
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

/** Put a fence between two neighbours, or take away the one that is there. */
export function withFence(drawing, a, b) {
  const fence = [a, b].sort((one, other) => one[0] - other[0] || one[1] - other[1]).flat();
  const others = drawing.fences.filter((other) => `${other}` !== `${fence}`);
  const fences = others.length < drawing.fences.length ? others : [...others, fence];
  return { ...drawing, fences };
}

/** The grid never shrinks past what was drawn of the route. */
export function resized(drawing, rows, cols) {
  const drawn = [...drawing.route, ...drawing.detour];
  const least = (axis) => drawn.reduce((most, cell) => Math.max(most, cell[axis] + 1), 1);
  const size = { rows: Math.max(rows, least(0)), cols: Math.max(cols, least(1)) };
  const kept = (cells) => cells.filter((cell) => inside(size, cell));
  const fences = drawing.fences.filter((fence) => endsOf(fence).every((end) => inside(size, end)));
  return { ...drawing, ...size, holes: kept(drawing.holes), pins: kept(drawing.pins), fences };
}

/** A line keeps its cells up to the first step that the new geometry lacks. */
export function inGeometry(drawing, name) {
  const { touch, takesFences } = geometryOf({ geometry: name });
  const gap = drawing.route.findIndex((cell, i) => i && !touch(drawing.route[i - 1], cell));
  const route = gap < 0 ? drawing.route : drawing.route.slice(0, gap);
  const fences = drawing.fences.filter((fence) => takesFences && touch(...endsOf(fence)));
  return { ...drawing, geometry: name, route, detour: [], fences };
}

/** A sentence on the things of these kinds that a change took away, or "". */
export function losses(before, after, kinds) {
  const lost = kinds.flatMap((kind) => {
    const left = new Set(after[kind].map(String));
    const count = before[kind].filter((one) => !left.has(`${one}`)).length;
    if (kind === "route") return count ? "your route" : [];
    if (kind === "detour") return count && isUnfinished(before) ? "the dashed line" : [];
    return count ? counted(count, kind.slice(0, -1)) : [];
  });
  return lost.length ? `Undo brings back ${new Intl.ListFormat("en-GB").format(lost)}.` : "";
}
