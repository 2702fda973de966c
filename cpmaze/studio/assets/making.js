// The tasks of the first step: make or open a route or a board, mend, and build.
import { EMPTY } from "../../writing/web/assets/editor/drawing.js";
import { inside, keyOf } from "../../writing/web/assets/shared/cells.js";
import { $, data, onClicks } from "../../writing/web/assets/shared/dom.js";
import { offerFiles } from "../../writing/web/assets/shared/files.js";
import { capital } from "./choices.js";
import { packed } from "./engine.js";
import { chooseTool } from "./palette.js";
import { shelve } from "./shelf.js";
import { change, forEngine, history, keepPictures, sizeOf } from "./sketch.js";
import { goTo } from "./steps.js";
import { perform } from "./task.js";
import { announce, needsFences } from "./verdict.js";

const FROM_FILE = "*file";

const isBare = ({ holes, pins }) => !holes.length && !pins.length;
const hasOwnSize = (sketch) => sizeOf(sketch) !== sketch.offered;

function lacking(cells, others) {
  const there = new Set(others.map(keyOf));
  return cells.filter((cell) => !there.has(keyOf(cell)));
}

function liesOn(board, route) {
  return lacking(route, board.holes).filter((cell) => inside(board, cell)).length === route.length;
}

/** Change the sketch by a task. work(ask, sketch) returns [changes, text, marks]. */
async function revise(label, work) {
  let outcome = null;
  const warnings = await perform(label, async (ask) => {
    const sketch = await forEngine();
    outcome = await work((job, request) => ask(job, { sketch, ...request }), history.present);
  });
  if (!warnings || !outcome) return;
  const [changes, text = "", marks] = outcome;
  change(changes);
  announce([text, ...warnings].join(" "), marks);
  chooseTool("route");
  $("frame").scrollIntoView({ block: "nearest" });
}

function makeRoute(wish) {
  return revise("Making a route…", async (ask, sketch) => {
    const resize = isBare(sketch) && !hasOwnSize(sketch);
    const made = await ask("route", { ...(await wish), resize });
    return [resize ? { ...made, offered: sizeOf(made) } : made];
  });
}

function makeBoard(wish) {
  return revise("Making the board…", async (ask, sketch) => {
    const resize = !hasOwnSize(sketch) && !sketch.route.length;
    return underRoute(await ask("board", { ...(await wish), resize }), sketch);
  });
}

function underRoute(board, { route }, text = "") {
  if (liesOn(board, route)) return [board, text];
  return [
    { ...board, route: [] },
    `${text} The route did not fit this board; Undo brings it back.`,
  ];
}

function openFile([file]) {
  return revise(`Opening ${file.name}…`, async (ask, sketch) => {
    const {
      kind,
      maze,
      sketch: found,
      framed,
      told,
    } = await ask("open", { file: await packed(file) });
    if (kind === "route") return [onBoard(sketch, found, framed), told];
    if (kind === "board") return underRoute(found, sketch, `Read ${file.name} as a board.`);
    if (found) change({ ...found, pictures: await keepPictures(found.pictures) });
    await shelve({ maze, advice: [], sketch: null });
    goTo("maze");
    return null;
  });
}

/** An opened route keeps the board that is there, if it lies on it. */
function onBoard(sketch, found, framed) {
  const stays = framed ? sizeOf(found) === sizeOf(sketch) : hasOwnSize(sketch) || !isBare(sketch);
  if (!stays || !liesOn(sketch, found.route)) return { ...EMPTY, ...found };
  return { ...found, rows: sketch.rows, cols: sketch.cols };
}

function mend() {
  return revise("Mending the route…", async (ask, before) => {
    const mended = await ask("mend");
    const [added, dropped] = [
      lacking(mended.route, before.route),
      lacking(before.route, mended.route),
    ];
    const text = `Mended: ${added.length} added (outlined) and ${dropped.length} dropped (dashed).`;
    return [{ ...before, ...mended }, text, { added, dropped }];
  });
}

export async function build(sketch, fences) {
  const ended = await perform("Building the maze…", async (ask) => {
    await shelve({
      ...(await ask("build", { sketch: await forEngine(sketch), fences })),
      sketch,
      fences,
    });
  });
  if (ended) goTo("maze");
}

/** A menu that acts at once, and then shows its prompt again. */
function offerMenu(menu, options, act) {
  menu.append(...options.map(([value, label]) => new Option(label, value)));
  menu.addEventListener("change", () => {
    const { value } = menu;
    menu.value = "";
    if (value) act(value);
  });
}

export function offerMaking() {
  const named = (names) => names.map((name) => [name, capital(name)]);
  const upload = async ([file]) => ({ file: await packed(file) });
  onClicks({
    winding: () => makeRoute({}),
    mend,
    build: () => build(history.present, needsFences()),
  });
  offerMenu($("shape"), named(data.shapes), (shape) => makeRoute({ shape }));
  offerMenu($("outline"), [...named(data.outlines), [FROM_FILE, "From a file…"]], (shape) => {
    if (shape === "full") change({ holes: [] });
    else if (shape === FROM_FILE) $("board-file").click();
    else makeBoard({ shape });
  });
  $("wording").addEventListener("submit", (event) => {
    event.preventDefault();
    makeRoute({ text: $("word").value });
  });
  offerFiles($("picture"), $("picture-file"), (files) => makeRoute(upload(files)));
  offerFiles($("open"), $("open-file"), openFile);
  offerFiles(null, $("board-file"), (files) => makeBoard(upload(files)));
}
