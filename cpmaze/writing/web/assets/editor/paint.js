// Show a drawing on the board. Only numbers, and tiles that cpmaze drew, go into the markup.
import { $, setAttributes } from "../shared/dom.js";
import { CELL, geometryOf } from "../shared/geometry.js";
import { endsOf } from "./drawing.js";

const DOT = '<circle cx="-5.6" cy="-5.6" r="2"/>';
const PIN = '<circle cx="5.4" cy="-5.4" r="3.2"/><circle cx="5.4" cy="-5.4" r=".5"/>';

/** The markup of things on the cells of a geometry. */
export function marksIn(geometry) {
  const at = (cell, kind, markup) =>
    `<g class="${kind}" transform="translate(${geometry.centre(cell)})">${markup}</g>`;
  const rail = (fence) => `M${geometry.sideBetween(...endsOf(fence))}`;
  return {
    at,
    line: (cells, kind) => `<polyline class="line ${kind}" points="${geometry.pointsOf(cells)}"/>`,
    outlines: (cells, kind) => cells.map((cell) => at(cell, kind, geometry.face)).join(""),
    pinMarks: (cells) => cells.map((cell) => at(cell, "pin", PIN)).join(""),
    rails: (fences, kind) => `<path class="line ${kind}" d="${fences.map(rail).join("")}"/>`,
  };
}

let geometry = geometryOf({}); // of the board, as it was last painted

/** For each colour, `grounds` and `signs` have the SVG markup of one cell's fill and symbol. */
export function defineTiles({ grounds, signs = [] }) {
  const define = (ground, k) =>
    `<g id="tile-${k}"><g id="ground-${k}">${ground}</g><g id="sign-${k}">${signs[k] ?? ""}</g></g>`;
  $("tile-defs").innerHTML = grounds.map(define).join("");
}

export function paintBoard(drawing) {
  geometry = geometryOf(drawing);
  const cells = [-1, 0, 1, 2].flatMap((row) => [-1, 0].map((col) => [row, col]));
  for (const [id, markup] of Object.entries({ empty: geometry.face, hole: '<circle r="1"/>' })) {
    setAttributes($(id), { width: CELL, height: 2 * CELL * geometry.pitch });
    $(id).innerHTML = cells.map((cell) => marksIn(geometry).at(cell, "", markup)).join("");
  }
  const gaps = drawing.holes.map(geometry.pathOf).join("");
  $("ground").setAttribute("d", geometry.rimOf(drawing) + gaps);
  $("gaps").setAttribute("d", gaps);
}

/** On `labelled` tiles the route is a highlighter's stroke, under their signs. */
export function paintRoute({ route, detour, pins, fences }, { sequence, labelled }) {
  const { at, line, pinMarks, rails } = marksIn(geometry);
  const badge = (cell, sign) => at(cell, "badge", `<circle r="6.2"/><text y="3">${sign}</text>`);
  const use = (part, cell, color) => {
    const [x, y] = geometry.centre(cell).map((place) => place - CELL / 2);
    return `<use href="#${part}-${color}" x="${x}" y="${y}"/>`;
  };
  const layer = (part) => route.map((cell, i) => use(part, cell, sequence[i % sequence.length]));
  $("route").innerHTML = [
    ...layer("ground"),
    labelled ? line(route, "trail highlighter") : line(route, "casing") + line(route, "trail"),
    ...(labelled ? layer("sign") : []),
    ...pins.map((pin) => use("tile", pin, pin[2])),
    line(detour, "casing"),
    line(detour, "detour"),
    rails(fences, "casing") + rails(fences, "fence"),
  ].join("");
  $("ends").innerHTML = [
    route.length ? badge(route[0], "S") : "",
    route.length > 1 ? badge(route.at(-1), "G") : "",
    detour.length ? at(detour.at(-1), "pen", '<circle r="5"/>') : "",
    pinMarks(pins),
  ].join("");
}

/** The cells to blame for an impossible route; or those that mending changed, and the old route. */
export function paintMarks({ blamed = [], changed = [], shifted = [], dropped = [], former = [] }) {
  const { at, outlines } = marksIn(geometry);
  $("former").setAttribute("points", geometry.pointsOf(former));
  $("marks").innerHTML =
    outlines([...blamed, ...changed], "halo") +
    outlines(blamed, "blamed") +
    outlines(changed, "changed") +
    shifted.map((cell) => at(cell, "shifted", DOT)).join("") +
    outlines(dropped, "dropped");
}

/** `picked` is the first of two cells that a fence is to part. */
export function paintCursor(cell, picked) {
  const mark = (one, kind) => (one ? marksIn(geometry).outlines([one], kind) : "");
  $("cursor").innerHTML = mark(cell, "cursor") + mark(picked, "picked");
}

/** The cells that the route has just lost. They show until the cursor is painted again. */
export function paintLost(cells) {
  $("cursor").insertAdjacentHTML("beforeend", marksIn(geometry).outlines(cells, "lost"));
}
