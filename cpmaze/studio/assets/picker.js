// The sheet of the maze on show: zoom it, pick a cell by pointer or keys, and mark cells.
import { marksIn } from "../../writing/web/assets/editor/paint.js";
import { inside } from "../../writing/web/assets/shared/cells.js";
import { $, setAttributes } from "../../writing/web/assets/shared/dom.js";
import { watchGestures } from "../../writing/web/assets/shared/gestures.js";
import { watchKeys, wayOf } from "../../writing/web/assets/shared/keys.js";
import { View } from "../../writing/web/assets/shared/view.js";
import { offerZoom } from "../../writing/web/assets/shared/zoom.js";

const view = new View($("maze-board"));
const listeners = [];

let [grid, fences] = [[[]], []];
let cell = null;
let marks = {};

const size = () => ({ rows: grid.length, cols: grid[0].length });

export const geometry = () => view.geometry;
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

/** `changed`, `blamed`, `pins` and `awaited` are lists of cells. */
export function mark(next) {
  marks = next;
  pick(cell);
}

export const isPinned = (place) => marks.pins?.some((pin) => `${pin}` === `${place}`) ?? false;

/** A fence beside an outline is drawn again, over it. */
function paint() {
  const { changed = [], blamed = [], pins = [], awaited = [] } = marks;
  const { outlines, pinMarks, rails } = marksIn(view.geometry);
  const own = cell ? [cell] : [];
  const outlined = [...changed, ...blamed, ...awaited, ...own];
  const layers = { halo: outlined, changed, picked: own, blamed, awaited };
  const near = new Set(outlined.map(String));
  const beside = fences.filter((ends) => ends.some((end) => near.has(`${end}`)));
  $("cell-marks").innerHTML = [
    ...Object.entries(layers).map(([kind, cells]) => outlines(cells, kind)),
    ...["casing", "fence"].map((kind) =>
      rails(
        beside.map((ends) => ends.flat()),
        kind,
      ),
    ),
    pinMarks(pins),
  ].join("");
}

function onKey(event) {
  const way = !(event.ctrlKey || event.metaKey || event.altKey) && wayOf(event, view.geometry);
  const next = way && (cell ? view.geometry.byKey(cell, way) : [0, 0]);
  if (next && inside(size(), next)) {
    pick(next);
    view.reveal([next]);
  } else if (event.key === "Escape") pick(null);
  else if (event.key === "Enter") $("recolors").firstChild?.focus();
  if (next || event.key === "Enter") event.preventDefault();
}

/** Show a sheet, given its address, its text and its maze's. Its cells set the units. */
export function showSheetOf(address, picture, maze) {
  const drawn = new DOMParser().parseFromString(picture, "image/svg+xml");
  const {
    a: scale,
    e: left,
    f: top,
  } = drawn.getElementById("board").transform.baseVal.consolidate().matrix;
  const { width, height } = drawn.documentElement.viewBox.baseVal;
  const [x, y, wide, high] = [-left, -top, width, height].map((length) => length / scale);
  const box = { x, y, width: wide, height: high };
  const record = JSON.parse(maze);
  ({ grid, fences = [] } = record);
  setAttributes($("maze-sheet"), { ...box, href: address });
  $("printed").src = address;
  view.setSize({ ...size(), geometry: record.geometry }, box);
}

export function offerPicking() {
  const nothing = () => {};
  const tap = (place) => pick(colorAt(place) === null ? null : place);
  const hand = { tap, grabs: () => false, begin: nothing, enter: nothing, end: nothing };
  watchGestures($("maze-board"), view, { ...hand, cancel: nothing });
  const middle = () => [size().rows / 2 - 0.5, size().cols / 2 - 0.5];
  const actions = offerZoom(view, () => cell ?? middle(), "maze-");
  watchKeys({ actions, active: () => $("cells").offsetParent !== null });
  $("cells").addEventListener("keydown", onKey);
}
