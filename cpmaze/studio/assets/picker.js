// Pick a cell of the maze on show, by pointer or keys, and mark the cells that a change concerns.
import { squares } from "../../writing/web/assets/editor/paint.js";
import { CELL, inside, stepFrom } from "../../writing/web/assets/shared/cells.js";
import { $, element, setAttributes } from "../../writing/web/assets/shared/dom.js";
import { WAYS } from "../../writing/web/assets/shared/keys.js";

const LABEL = "The maze's cells. Arrows pick one, and Enter goes to its colours.";
const listeners = [];

let grid = [[]];
let cell = null;
let marks = {};

export const picked = () => cell;
export const colorAt = (place) => grid[place[0]]?.[place[1]] ?? null;

export function onPicked(listener) {
  listeners.push(listener);
}

export function pick(next) {
  cell = next;
  paint();
  for (const listener of listeners) listener();
}

/** `changed` and `blamed` are lists of cells. */
export function mark(next) {
  marks = next;
  paint();
}

function paint() {
  const { changed = [], blamed = [] } = marks;
  const own = cell ? [cell] : [];
  const layers = { halo: [...changed, ...blamed, ...own], changed, blamed, picked: own };
  const markup = Object.entries(layers).map(([kind, cells]) => squares(cells, kind));
  if ($("cell-marks")) $("cell-marks").innerHTML = markup.join("");
}

function onClick({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
    $("cell-marks").getScreenCTM().inverse(),
  );
  const place = [y, x].map((units) => Math.floor(units / CELL));
  pick(colorAt(place) === null ? null : place);
}

function onKey(event) {
  const next = WAYS[event.key] && (cell ? stepFrom(cell, WAYS[event.key]) : [0, 0]);
  if (next && inside({ rows: grid.length, cols: grid[0].length }, next)) pick(next);
  else if (event.key === "Escape") pick(null);
  else if (event.key === "Enter") $("recolors").firstChild?.focus();
  if (next || event.key === "Enter") event.preventDefault();
}

/** A layer to lie over the picture of a maze, given the text of each. It is empty until marked. */
export function layerOver(picture, maze) {
  const drawn = new DOMParser().parseFromString(picture, "image/svg+xml");
  const layer = element("div", {
    id: "cells",
    tabindex: 0,
    role: "application",
    "aria-label": LABEL,
  });
  layer.innerHTML = '<svg aria-hidden="true"><g id="cell-marks"></g></svg>';
  const copy = (name, from, to) => setAttributes(to, { [name]: from.getAttribute(name) });
  copy("viewBox", drawn.documentElement, layer.firstChild);
  copy("transform", drawn.getElementById("board"), layer.firstChild.firstChild);
  layer.addEventListener("click", onClick);
  layer.addEventListener("keydown", onKey);
  ({ grid } = JSON.parse(maze));
  return layer;
}
