// The offline page has no engine, so it marks only the shortcuts that are plain to see.
import { inside, keyOf } from "../shared/cells.js";
import { data } from "../shared/dom.js";
import { geometryOf } from "../shared/geometry.js";

const stepsOf = (route) => new Map(route.map((cell, i) => [keyOf(cell), i]));
const enters = ({ length }, from, to) => data.shortcutGaps[length].includes((to - from) % length);
const takesAll = ({ length }, steps) => new Set(steps.map((i) => i % length)).size === length;

/** Pairs of route cells that touch, where the later one has the next colour. */
export function shortcuts(drawing) {
  const [{ route, colors }, { around }] = [drawing, geometryOf(drawing)];
  const steps = stepsOf(route);
  return route.flatMap((cell, i) =>
    around(cell)
      .map((near) => steps.get(keyOf(near)))
      .filter((j) => j > i + 1 && enters(colors, i, j))
      .map((j) => [cell, route[j]]),
  );
}

/** The cells beside the route that a walker would enter whatever their colour, each with the steps
 * of the route around it. With none of these and no shortcut, a route is possible. */
export function pockets(drawing) {
  const [{ route, colors }, { around }] = [drawing, geometryOf(drawing)];
  const steps = stepsOf(route);
  const shore = new Map(route.flatMap(around).map((cell) => [keyOf(cell), cell]));
  return [...shore.values()]
    .filter((cell) => inside(drawing, cell) && !steps.has(keyOf(cell)))
    .map((cell) => ({ cell, beside: around(cell).flatMap((near) => steps.get(keyOf(near)) ?? []) }))
    .filter(({ beside }) => takesAll(colors, beside));
}

/** Whether each colour opens a shortcut through such a cell. */
export function isDoomed({ colors }, { beside }) {
  const opens = (i) => beside.some((j) => j > i && enters(colors, i + 1, j));
  return takesAll(colors, beside.filter(opens));
}
