// Edits to a drawing's route. The pen is at the goal, or at the end of a detour.
import { indexOf, inside, keyOf, same } from "../shared/cells.js";
import { geometryOf } from "../shared/geometry.js";
import { isHole } from "./drawing.js";

const lineOf = ({ route, detour }) => (detour.length ? detour : route);

export const penOf = (drawing) => lineOf(drawing).at(-1);

/** Put the pen on a route cell. Anywhere but at the goal, that opens a detour. */
export function penAt(drawing, cell) {
  return { ...drawing, detour: same(cell, drawing.route.at(-1)) ? [] : [cell] };
}

export function penAlong(drawing, steps) {
  const { route, detour } = drawing;
  const cell = route[indexOf(route, detour[0] ?? route.at(-1)) + steps];
  return cell ? penAt(drawing, cell) : drawing;
}

export function reversed(drawing) {
  return { ...drawing, route: [...drawing.route].reverse(), detour: [] };
}

/** End the route at the pen, by way of the detour. */
export function cut(drawing) {
  const { route, detour } = drawing;
  if (!detour.length) return drawing;
  return {
    ...drawing,
    route: [...route.slice(0, indexOf(route, detour[0])), ...detour],
    detour: [],
  };
}

export function stepBack(drawing) {
  const name = drawing.detour.length ? "detour" : "route";
  return { ...drawing, [name]: drawing[name].slice(0, -1) };
}

/** Move the pen to a neighbour: on, back, or onto the route, which closes a detour. */
export function step(drawing, cell) {
  const { route, detour } = drawing;
  if (!inside(drawing, cell) || isHole(drawing, cell)) return null;
  if (!route.length) return { ...drawing, route: [cell] };
  if (!geometryOf(drawing).touch(penOf(drawing), cell)) return null;
  if (same(cell, lineOf(drawing).at(-2))) return stepBack(drawing);
  if (indexOf(lineOf(drawing), cell) >= 0) return null;
  if (!detour.length) return { ...drawing, route: [...route, cell] };
  return indexOf(route, cell) < 0
    ? { ...drawing, detour: [...detour, cell] }
    : rejoin(drawing, cell);
}

function rejoin(drawing, cell) {
  const { route, detour } = drawing;
  const [from, to] = [indexOf(route, detour[0]), indexOf(route, cell)];
  if (detour.length === 1 && Math.abs(from - to) === 1) return penAt(drawing, cell);
  const middle = from < to ? detour.slice(1) : detour.slice(1).reverse();
  const [before, after] = [route.slice(0, Math.min(from, to) + 1), route.slice(Math.max(from, to))];
  return { ...drawing, route: [...before, ...middle, ...after], detour: [] };
}

/** The same for a finger, which may cut a corner. */
export function slide(drawing, cell) {
  const taken = [...drawing.route, ...drawing.detour];
  const ways = drawing.route.length ? geometryOf(drawing).corners(penOf(drawing), cell) : [];
  if (ways.length && same(cell, lineOf(drawing).at(-3))) return stepBack(stepBack(drawing));
  const free = ways.find((corner) => indexOf(taken, corner) < 0 && step(drawing, corner));
  return step(free ? step(drawing, free) : drawing, cell);
}

/** Draw on to a cell by a shortest way over free cells, so that nothing is erased on the way. */
export function reach(drawing, target) {
  if (!drawing.route.length) return step(drawing, target);
  const way = freeWay(drawing, target);
  if (!way) return null;
  const name = drawing.detour.length ? "detour" : "route";
  return step({ ...drawing, [name]: [...drawing[name], ...way] }, target);
}

/** The cells between the pen and the target, or null if it is walled off. */
function freeWay(drawing, target) {
  const closed = new Set([...drawing.route, ...drawing.detour, ...drawing.holes].map(keyOf));
  const { touch, around } = geometryOf(drawing);
  const queue = [{ cell: penOf(drawing) }];
  for (const last of queue) {
    if (touch(last.cell, target)) {
      const way = [];
      for (let link = last; link.from; link = link.from) way.push(link.cell);
      return way.reverse();
    }
    for (const cell of around(last.cell)) {
      if (!inside(drawing, cell) || closed.has(keyOf(cell))) continue;
      closed.add(keyOf(cell));
      queue.push({ cell, from: last });
    }
  }
  return null;
}
