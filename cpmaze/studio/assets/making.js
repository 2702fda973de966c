// The tasks that start a sketch: make or open a route or a board.
import { EMPTY, endsOf } from "../../writing/web/assets/editor/drawing.js";
import { inside, lacking } from "../../writing/web/assets/shared/cells.js";
import { $, data, onClicks } from "../../writing/web/assets/shared/dom.js";
import { offerFiles } from "../../writing/web/assets/shared/files.js";
import { geometryOf } from "../../writing/web/assets/shared/geometry.js";
import { onPick } from "../../writing/web/assets/shared/menus.js";
import { isBackup, reopen } from "./backup.js";
import { capital } from "./choices.js";
import { packed } from "./engine.js";
import { revise } from "./revise.js";
import { shelve } from "./shelf.js";
import { change, keepPictures, sizeOf } from "./sketch.js";
import { goTo } from "./steps.js";

const FROM_FILE = "*file";

const isBare = ({ holes, pins, fences }) => ![holes, pins, fences].some(({ length }) => length);
const hasOwnSize = (sketch) => sizeOf(sketch) !== sketch.offered;
const those = (board, cells) => lacking(cells, board.holes).filter((cell) => inside(board, cell));
const liesOn = (board, cells) => those(board, cells).length === cells.length;

function makeRoute(wish) {
  return revise("Making a route", async (ask, sketch) => {
    const resize = isBare(sketch) && !hasOwnSize(sketch);
    const made = await ask("route", { ...(await wish()), resize });
    return { changes: resize ? { ...made, offered: sizeOf(made), outline: null } : made };
  });
}

function makeBoard(wish) {
  return revise("Making the board", async (ask, sketch) => {
    const [source, resize] = [await wish(), !hasOwnSize(sketch) && !sketch.route.length];
    const { scales, ...board } = await ask("board", { ...source, resize });
    if (!scales) return { changes: onBoard(sketch, board, null) };
    const origin = source.file ? { picture: await keepPictures([source.file]) } : source;
    const outline = { ...origin, size: sizeOf(board), holes: board.holes };
    return { changes: onBoard(sketch, board, outline), replaces: sketch.outline ? ["holes"] : [] };
  });
}

/** A new board keeps all that lies on it. */
function onBoard({ route, detour, pins, fences }, board, outline) {
  const stays = liesOn(board, route);
  return {
    ...board,
    outline,
    route: stays ? route : [],
    detour: stays && liesOn(board, detour) ? detour : [],
    pins: [...lacking(those(board, pins), board.pins), ...board.pins],
    fences: fences.filter((fence) => liesOn(board, endsOf(fence))),
  };
}

/** An opened route keeps the board that is there, if it lies on it. */
function withRoute(sketch, found, framed) {
  const stays = framed ? sizeOf(found) === sizeOf(sketch) : hasOwnSize(sketch) || !isBare(sketch);
  if (!stays || geometryOf(found) !== geometryOf(sketch) || !liesOn(sketch, found.route))
    return { ...EMPTY, outline: null, ...found };
  return { ...found, rows: sketch.rows, cols: sketch.cols };
}

async function openFile([file]) {
  if (await isBackup(file)) return reopen([file]);
  const opened = await revise(`Opening ${file.name}`, async (ask, sketch) => {
    const answer = await ask("open", { file: await packed(file) });
    const { kind, maze, sketch: found } = answer;
    if (kind === "route")
      return { changes: withRoute(sketch, found, answer.framed), text: answer.told };
    if (kind === "board")
      return { changes: onBoard(sketch, found, null), text: `Read ${file.name} as a board.` };
    if (!found) return { maze };
    const changes = { ...found, outline: null, pictures: await keepPictures(found.pictures) };
    return { maze, changes, text: `This is the route of ${file.name}.` };
  });
  if (!opened?.maze) return;
  await shelve({ maze: opened.maze, advice: [] });
  goTo("maze");
}

/** A menu that acts, and then shows its prompt again. */
function offerMenu(menu, options, act) {
  menu.append(...options.map(([value, label]) => new Option(label, value)));
  onPick(menu, (value) => {
    menu.value = "";
    if (value) act(value);
  });
}

export function offerMaking() {
  const named = (names) => names.map((name) => [name, capital(name)]);
  const upload = (files) => async () => ({ file: await packed(files[0]) });
  onClicks({ winding: () => makeRoute(() => ({})) });
  offerMenu($("shape"), named(data.shapes), (shape) => makeRoute(() => ({ shape })));
  offerMenu($("outline"), [...named(data.outlines), [FROM_FILE, "From a file…"]], (shape) => {
    if (shape === "full") change({ holes: [], outline: null });
    else if (shape === FROM_FILE) $("board-file").click();
    else makeBoard(() => ({ shape }));
  });
  $("wording").addEventListener("submit", (event) => {
    event.preventDefault();
    makeRoute(() => ({ text: $("word").value }));
  });
  offerFiles($("picture"), $("picture-file"), (files) => makeRoute(upload(files)));
  offerFiles($("open"), $("open-file"), openFile);
  offerFiles(null, $("board-file"), (files) => makeBoard(upload(files)));
}
