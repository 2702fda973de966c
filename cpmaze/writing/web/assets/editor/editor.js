// The editor that the drawing page and the studio share. It knows no rule of the puzzle.
import { inside, keyOf, lacking, same } from "../shared/cells.js";
import { $, counted, data, onClicks, say } from "../shared/dom.js";
import { GEOMETRIES, geometryOf } from "../shared/geometry.js";
import { watchGestures } from "../shared/gestures.js";
import { watchKeys } from "../shared/keys.js";
import { onPick } from "../shared/menus.js";
import { View } from "../shared/view.js";
import { offerZoom } from "../shared/zoom.js";
import { inGeometry, isUnfinished, losses, resized } from "./drawing.js";
import { defineTiles, paintBoard, paintCursor, paintLost, paintRoute } from "./paint.js";
import * as pen from "./pen.js";
import { BLOCKED, fenceTool, holeTool, pinTool, routeTool } from "./tools.js";

const TIPS = {
  start:
    "Drag over the grid to draw a route, or tap its cells. With keys: arrows, and Space to start.",
  slants: "Drag over the grid to draw a route, or tap cells. Keys: Space, arrows, and Q, W, A, S.",
  unfenced: "Diagonal moves leave no room for fences. Mend the route instead.",
  route: "Drag from S or G to go on. Drag from the middle to redraw a part.",
  detour: "Draw to another cell of the route to replace a part.",
  unfinished: "Draw on to the route, or:",
  holes: "Tap or drag to take cells out of the board. Tap a hole to fill it again.",
  pins: "Tap a cell to fix its colour. Tap it again to free it.",
  fences: "Tap two neighbouring cells to put a fence between them, or to take it away.",
};
const CELLS = { square: "Squares", diagonal: "Squares, with diagonal moves", hex: "Hexagons" };
const SIDES = ["rows", "cols"];
const CLEARS = {
  route: { route: [], detour: [] },
  holes: { holes: [], outline: null },
  pins: { pins: [] },
  fences: { fences: [] },
};

const warn = (text) => text && say(text, "warn", $("tip"));
const butForThePen = (drawing) =>
  JSON.stringify(isUnfinished(drawing) ? drawing : { ...drawing, detour: [] });

/** A slip from one stretch of the route to the next cuts out all that lies between them. */
function tellOfCut(before, after) {
  const lost = lacking(before, after);
  if (!lost.length || ![0, -1].every((end) => same(before.at(end), after.at(end)))) return;
  paintLost(lost);
  warn(`That cut ${counted(lost.length, "cell")} (dashed) out of the route. Undo takes it back.`);
}

export class Editor {
  pinColor = 0;
  #history;
  #view = new View($("board"));
  #tools;
  #tool = "route";
  #looks = { sequence: [0] };
  #cursor = [0, 0];
  #fenceFrom = null;
  #sides = {};

  /**
   * `active()` says whether keys are meant for the editor. adapt(next, before) may change more of a
   * drawing that gets another geometry.
   */
  constructor(history, active, adapt = (next) => next) {
    this.#history = history;
    const refuse = (text) => queueMicrotask(() => warn(text));
    this.#tools = {
      route: routeTool(history, (drawing) => this.#finish(drawing), refuse),
      holes: holeTool(history, refuse),
      pins: pinTool(history, () => this.pinColor),
      fences: fenceTool(history, (cell) => {
        this.#fenceFrom = cell;
        this.#show();
      }),
    };
    this.#offerGeometries(adapt);
    this.#watchPointer();
    this.#watchControls(active);
    history.onChange(() => this.#show());
    this.#show();
  }

  choose(tool) {
    this.#tools[this.#tool].end?.();
    this.#tool = tool;
    this.#show();
  }

  /** How each colour is drawn (see paint.js), and their `sequence` along the route. */
  setLooks(looks) {
    defineTiles(looks);
    this.#looks = looks;
    paintRoute(this.#history.present, looks);
  }

  get #hasPen() {
    return this.#tool === "route" && this.#history.present.route.length > 0;
  }

  get #focus() {
    return this.#hasPen ? pen.penOf(this.#history.present) : this.#cursor;
  }

  #show() {
    const drawing = this.#history.present;
    if (!inside(drawing, this.#cursor)) this.#cursor = [0, 0];
    this.#view.setSize(drawing);
    paintBoard(drawing);
    paintRoute(drawing, this.#looks);
    paintCursor(this.#hasPen ? null : this.#cursor, this.#fenceFrom);
    const rerouting = this.#hasPen && drawing.detour.length > 0;
    const away = isUnfinished(drawing) ? "unfinished" : "detour";
    const { name, steps, takesFences } = geometryOf(drawing);
    const stage = rerouting ? away : this.#hasPen ? "route" : steps.up_left ? "slants" : "start";
    const tool = this.#tool === "fences" && !takesFences ? "unfenced" : this.#tool;
    say(TIPS[tool === "route" ? stage : tool], "", $("tip"));
    $("geometry").value = name;
    $("where").textContent = `At ${keyOf(this.#focus)}.`;
    $("cut").hidden = !rerouting;
    $("give-up").hidden = stage !== "unfinished";
    $("undo").disabled = !this.#history.canUndo;
    $("redo").disabled = !this.#history.canRedo;
    $("clear").disabled = !drawing[this.#tool].length;
    for (const side of SIDES) {
      const count = this.#history.settled[side];
      const isBeingTyped = document.activeElement === $(side) && this.#sides[side] === count;
      if (!isBeingTyped) $(side).value = drawing[side];
      this.#sides[side] = count;
    }
  }

  #offerGeometries(adapt) {
    const names = [...GEOMETRIES.keys()];
    $("geometry").append(...names.map((name) => new Option(CELLS[name] ?? name, name)));
    onPick($("geometry"), (name) => {
      const before = this.#history.present;
      this.#history.commit(adapt(inGeometry(before, name), before));
      warn(losses(before, this.#history.present, ["route", "detour", "fences"]));
    });
  }

  #watchPointer() {
    const pass = (name) => (cell) => this.#tools[this.#tool][name](cell);
    watchGestures($("board"), this.#view, {
      ...Object.fromEntries(["grabs", "tap", "begin", "enter"].map((name) => [name, pass(name)])),
      end: () => {
        const drawing = this.#history.present;
        this.#tools[this.#tool].end?.();
        this.#finish(drawing);
        if (this.#hasPen) this.#view.reveal([this.#focus]);
      },
      cancel: () => {
        this.#tools[this.#tool].end?.();
        this.#history.revert();
      },
    });
    const begin = () => {
      document.activeElement.blur(); // what was typed is an action of its own, before the stroke
      $("frame").classList.remove("by-keys");
    };
    $("frame").addEventListener("pointerdown", begin, { capture: true });
  }

  #watchControls(active) {
    const history = this.#history;
    const [undo, redo] = [() => history.undo(), () => history.redo()];
    const edit = (change) => () => this.#hasPen && this.#byKey(change(history.present));
    const press = () => this.#hasPen || this.#tools[this.#tool].tap(this.#cursor);
    const clear = () => history.commit({ ...history.present, ...CLEARS[this.#tool] });
    const giveUp = edit((drawing) => ({ ...drawing, detour: [] }));
    const actions = {
      ...offerZoom(this.#view, () => this.#focus),
      " ": press,
      enter: press,
      backspace: edit(pen.stepBack),
      delete: edit(pen.cut),
      escape: giveUp,
      ",": edit((drawing) => pen.penAlong(drawing, -1)),
      ".": edit((drawing) => pen.penAlong(drawing, 1)),
    };
    watchKeys({ view: this.#view, step: (way) => this.#step(way), undo, redo, actions, active });
    onClicks({ undo, redo, clear, cut: edit(pen.cut), "give-up": giveUp });
    for (const side of SIDES) {
      $(side).max = data.maxSide;
      // The grid follows the typing, or it would change under a stroke that ends the typing.
      $(side).addEventListener("input", () => {
        const { drawing, next } = this.#asTyped();
        history.preview(SIDES.every((one) => next[one] === drawing[one]) ? drawing : next);
      });
      $(side).addEventListener("change", () => this.#resize());
    }
  }

  #step(way) {
    const drawing = this.#history.present;
    const cell = geometryOf(drawing).byKey(this.#focus, way);
    if (!this.#hasPen && inside(drawing, cell)) this.#cursor = cell;
    const next = this.#hasPen ? pen.step(drawing, cell) : drawing;
    if (next) this.#byKey(next);
    else warn(BLOCKED);
  }

  #byKey(drawing) {
    $("frame").classList.add("by-keys");
    this.#finish(drawing);
    this.#view.reveal([this.#focus]);
  }

  /** Moving the pen along the route is nothing to undo. */
  #finish(drawing) {
    const before = this.#history.settled;
    if (butForThePen(drawing) === butForThePen(before)) return this.#history.amend(drawing);
    this.#history.commit(drawing);
    const leftOff = drawing.route === before.route && !same(drawing.detour[0], before.detour[0]);
    if (leftOff) warn(losses(before, drawing, ["detour"]));
    tellOfCut(before.route, drawing.route);
  }

  #asTyped() {
    const drawing = this.#history.settled;
    const asked = SIDES.map((side) => Math.floor($(side).valueAsNumber) || drawing[side]);
    const next = resized(drawing, ...asked.map((count) => Math.min(count, data.maxSide)));
    return { drawing, asked, next };
  }

  #resize() {
    const { drawing, asked, next } = this.#asTyped();
    this.#history.commit(next);
    warn(losses(drawing, next, [...(drawing.outline ? [] : ["holes"]), "pins", "fences"]));
    for (const [i, side] of SIDES.entries()) {
      $(side).value = next[side];
      if (next[side] < asked[i]) warn(`A grid has ${data.maxSide} rows and columns at most.`);
      if (next[side] > asked[i] && drawing.route.length)
        warn("The grid cannot be smaller than the route. Clear the route first.");
    }
  }
}
