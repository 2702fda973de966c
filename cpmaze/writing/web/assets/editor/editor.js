// The editor that the drawing page and the studio share. It knows no rule of the puzzle.
import { inside, keyOf, stepFrom } from "../shared/cells.js";
import { $, data, onClicks, say } from "../shared/dom.js";
import { watchGestures } from "../shared/gestures.js";
import { watchKeys } from "../shared/keys.js";
import { View } from "../shared/view.js";
import { offerZoom } from "../shared/zoom.js";
import { resized } from "./drawing.js";
import { defineTiles, paintBoard, paintCursor, paintRoute } from "./paint.js";
import * as pen from "./pen.js";
import { BLOCKED, holeTool, pinTool, routeTool } from "./tools.js";

const TIPS = {
  start:
    "Drag over the grid to draw a route, or tap its cells. With keys: arrows, and Space to start.",
  route: "Drag from S or G to go on. Drag from the middle to redraw a part.",
  detour: "Draw to another cell of the route to replace what lies between, or end the route here.",
  holes: "Tap or drag to take cells out of the board. Tap a hole to fill it again.",
  pins: "Tap a cell to fix its colour. Tap it again to free it.",
};
const CLEARS = { route: { route: [], detour: [] }, holes: { holes: [] }, pins: { pins: [] } };

export class Editor {
  pinColor = 0;
  #history;
  #view = new View($("board"));
  #tools;
  #tool = "route";
  #looks = { sequence: [0] };
  #cursor = [0, 0];

  /** `active()` says whether keys are meant for the editor. */
  constructor(history, active) {
    this.#history = history;
    const refuse = (text) => queueMicrotask(() => say(text, "warn", $("tip")));
    this.#tools = {
      route: routeTool(history, refuse),
      holes: holeTool(history, refuse),
      pins: pinTool(history, () => this.pinColor),
    };
    this.#watchPointer();
    this.#watchControls(active);
    history.onChange(() => this.#show());
    this.#show();
  }

  choose(tool) {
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
    paintCursor(this.#hasPen ? null : this.#cursor);
    const rerouting = this.#hasPen && drawing.detour.length > 0;
    const stage = rerouting ? "detour" : this.#hasPen ? "route" : "start";
    say(TIPS[this.#tool === "route" ? stage : this.#tool], "", $("tip"));
    $("where").textContent = `At ${keyOf(this.#focus)}.`;
    $("cut").hidden = !rerouting;
    $("undo").disabled = !this.#history.canUndo;
    $("redo").disabled = !this.#history.canRedo;
    $("clear").disabled = !drawing[this.#tool].length;
    for (const side of ["rows", "cols"]) {
      if (document.activeElement !== $(side)) $(side).value = drawing[side];
    }
  }

  #watchPointer() {
    const pass = (name) => (cell) => this.#tools[this.#tool][name](cell);
    watchGestures($("board"), this.#view, {
      ...Object.fromEntries(["grabs", "tap", "begin", "enter"].map((name) => [name, pass(name)])),
      end: () => {
        this.#history.commit();
        if (this.#hasPen) this.#view.reveal([this.#focus]);
      },
      cancel: () => this.#history.revert(),
    });
    $("board").addEventListener("pointerdown", () => $("frame").classList.remove("by-keys"));
  }

  #watchControls(active) {
    const history = this.#history;
    const [undo, redo] = [() => history.undo(), () => history.redo()];
    const edit = (change) => () => this.#hasPen && this.#byKey(change(history.present));
    const press = () => this.#hasPen || this.#tools[this.#tool].tap(this.#cursor);
    const clear = () => history.commit({ ...history.present, ...CLEARS[this.#tool] });
    const actions = {
      ...offerZoom(this.#view, () => this.#focus),
      " ": press,
      enter: press,
      backspace: edit(pen.stepBack),
      delete: edit(pen.cut),
      escape: edit((drawing) => ({ ...drawing, detour: [] })),
      ",": edit((drawing) => pen.penAlong(drawing, -1)),
      ".": edit((drawing) => pen.penAlong(drawing, 1)),
    };
    watchKeys({ step: (way) => this.#step(way), undo, redo, actions, active });
    onClicks({ undo, redo, clear, cut: edit(pen.cut) });
    for (const side of ["rows", "cols"]) {
      $(side).max = data.maxSide;
      $(side).addEventListener("change", () => this.#resize(side));
    }
  }

  #step(way) {
    const drawing = this.#history.present;
    const cell = stepFrom(this.#focus, way);
    if (!this.#hasPen && inside(drawing, cell)) this.#cursor = cell;
    const next = this.#hasPen ? pen.step(drawing, cell) : drawing;
    if (next) this.#byKey(next);
    else say(BLOCKED, "warn", $("tip"));
  }

  #byKey(drawing) {
    $("frame").classList.add("by-keys");
    this.#history.commit(drawing);
    this.#view.reveal([this.#focus]);
  }

  #resize(side) {
    const drawing = this.#history.present;
    const asked = Math.floor($(side).valueAsNumber) || drawing[side];
    const { rows, cols } = { ...drawing, [side]: Math.min(asked, data.maxSide) };
    this.#history.commit(resized(drawing, rows, cols));
    const given = this.#history.present[side];
    $(side).value = given;
    if (given < asked)
      say(`A grid has ${data.maxSide} rows and columns at most.`, "warn", $("tip"));
    if (given > asked && this.#history.present.route.length) {
      say("The grid cannot be smaller than the route. Clear the route first.", "warn", $("tip"));
    }
  }
}
