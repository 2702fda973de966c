// Show a drawing on the board. Only numbers, and tiles that cpmaze drew, go into the markup.
import { CELL, centre, pointsOf, sideBetween } from "../shared/cells.js";
import { $ } from "../shared/dom.js";
import { endsOf } from "./drawing.js";

const corner = ([row, col]) => `x="${col * CELL}" y="${row * CELL}"`;
const line = (cells, kind) => `<polyline class="line ${kind}" points="${pointsOf(cells)}"/>`;
const use = (part, cell, color) => `<use href="#${part}-${color}" ${corner(cell)}/>`;
const at = (cell, kind, markup) =>
  `<g class="${kind}" transform="translate(${centre(cell)})">${markup}</g>`;
const SQUARE = '<rect x="-9.2" y="-9.2" width="18.4" height="18.4" rx="2.6"/>';
const DOT = '<circle cx="-5.6" cy="-5.6" r="2"/>';
const PIN = '<circle cx="5.4" cy="-5.4" r="3.2"/><circle cx="5.4" cy="-5.4" r=".5"/>';

const badge = (cell, letter) => at(cell, "badge", `<circle r="6.2"/><text y="3">${letter}</text>`);
export const squares = (cells, kind) => cells.map((cell) => at(cell, kind, SQUARE)).join("");
export const pinMarks = (cells) => cells.map((cell) => at(cell, "pin", PIN)).join("");

export const rails = (fences, kind) =>
  `<path class="line ${kind}" d="${fences.map((fence) => `M${sideBetween(...endsOf(fence))}`).join("")}"/>`;

/** For each colour, `grounds` and `signs` have the SVG markup of one cell's fill and symbol. */
export function defineTiles({ grounds, signs = [] }) {
  const define = (ground, k) =>
    `<g id="tile-${k}"><g id="ground-${k}">${ground}</g><g id="sign-${k}">${signs[k] ?? ""}</g></g>`;
  $("tile-defs").innerHTML = grounds.map(define).join("");
}

export function paintBoard({ rows, cols, holes }) {
  const box = (cell, width, height) =>
    `M${cell[1] * CELL} ${cell[0] * CELL}h${width}v${height}h${-width}z`;
  const gaps = holes.map((cell) => box(cell, CELL, CELL)).join("");
  $("ground").setAttribute("d", box([0, 0], cols * CELL, rows * CELL) + gaps);
  $("gaps").setAttribute("d", gaps);
}

/** On `labelled` tiles the route is a highlighter's stroke, under their signs. */
export function paintRoute({ route, detour, pins, fences }, { sequence, labelled }) {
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
  $("former").setAttribute("points", pointsOf(former));
  $("marks").innerHTML =
    squares([...blamed, ...changed], "halo") +
    squares(blamed, "blamed") +
    squares(changed, "changed") +
    shifted.map((cell) => at(cell, "shifted", DOT)).join("") +
    squares(dropped, "dropped");
}

/** `picked` is the first of two cells that a fence is to part. */
export function paintCursor(cell, picked) {
  const mark = (one, kind) => (one ? squares([one], kind) : "");
  $("cursor").innerHTML = mark(cell, "cursor") + mark(picked, "picked");
}

/** The cells that the route has just lost. They show until the cursor is painted again. */
export function paintLost(cells) {
  $("cursor").insertAdjacentHTML("beforeend", squares(cells, "lost"));
}
