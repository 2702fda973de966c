// What the page says, in its language.
import { data } from "../shared/dom.js";
import { colorOf, fenced, geometry, goal, wanted } from "./walk.js";

const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;

export function phrase(name, values = {}) {
  return (data.phrases[name] ?? name).replace(/\{(\w+)\}/g, (_, key) => values[key]);
}

/** A label in Arabic or Hebrew is isolated, or it would reorder the sentence around it. */
function nameOf(color) {
  const name = data.names[color] ?? "";
  return RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
}

export const comesNext = (path) => phrase("next", { wanted: nameOf(wanted(path)) });

export function refusal(fault, path, cell) {
  return phrase(fault, { seen: nameOf(colorOf(cell)), wanted: nameOf(wanted(path)) });
}

/** For a screen reader: where the walker is, and what lies on each side. */
export function surroundings(here) {
  const counted = ([row, col]) => ({ row: row + 1, col: col + 1 });
  const sides = geometry.ways.flatMap((way) => {
    const cell = geometry.stepFrom(here, way);
    if (colorOf(cell) === null) return [];
    return `${phrase(way)}: ${fenced(here, cell) ? phrase("a_fence") : nameOf(colorOf(cell))}.`;
  });
  return [phrase("here", counted(here)), ...sides, phrase("goal", counted(goal))].join(" ");
}
