// The offline page has no engine, so it marks only the shortcuts that are plain to see.
import { around, inside, keyOf } from "../shared/cells.js";
import { data } from "../shared/dom.js";

const stepsOf = (route) => new Map(route.map((cell, i) => [keyOf(cell), i]));
const enters = ({ length }, from, to) => data.shortcutGaps[length].includes((to - from) % length);

/** Pairs of route cells that touch, where the later one has the next colour. */
export function shortcuts({ route, colors }) {
  const steps = stepsOf(route);
  return route.flatMap((cell, i) =>
    around(cell)
      .map((near) => steps.get(keyOf(near)))
      .filter((j) => j > i + 1 && enters(colors, i, j))
      .map((j) => [cell, route[j]]),
  );
}

/** With three colours, a cell between route cells may open a shortcut whatever its colour. */
export function pockets(drawing) {
  if (drawing.colors.length !== 3) return [];
  const steps = stepsOf(drawing.route);
  const doomed = (cell) => {
    const touched = around(cell).flatMap((near) => steps.get(keyOf(near)) ?? []);
    const opens = (i) => touched.some((j) => j > i && enters(drawing.colors, i + 1, j));
    return new Set(touched.filter(opens).map((i) => i % 3)).size === 3;
  };
  const shore = new Map(drawing.route.flatMap(around).map((cell) => [keyOf(cell), cell]));
  return [...shore.values()].filter(
    (cell) => inside(drawing, cell) && !steps.has(keyOf(cell)) && doomed(cell),
  );
}
