// The offline drawing page: the editor, a file to save, and the command that makes a maze of it.
import { EMPTY, isDrawing, isUnfinished, losses, resized, UNFINISHED } from "../editor/drawing.js";
import { Editor } from "../editor/editor.js";
import { offerOtherTabs } from "../editor/other-tabs.js";
import { paintMarks } from "../editor/paint.js";
import { $, data, onClicks, say } from "../shared/dom.js";
import { decode, download, offerCopy, offerFiles } from "../shared/files.js";
import { geometryOf, USUAL } from "../shared/geometry.js";
import { History } from "../shared/history.js";
import { addIcons } from "../shared/icons.js";
import { onPick } from "../shared/menus.js";
import { keep, recall } from "../shared/storage.js";
import { numberOf, parseRoute, routeName, routeText } from "./route-file.js";
import { isDoomed, pockets, shortcuts } from "./shortcuts.js";

const KEY = `draw:${location.pathname}`;
const CHANGED = "This is the route as you changed it here; Undo leads back to the file's.";
const LARGEST_FILE = 2 ** 20;
const given = { ...EMPTY, ...data.drawing };
const history = new History(KEY, given, (stored) => {
  const drawing = { ...EMPTY, ...stored };
  return isDrawing(drawing) && drawing.colors.length > 1 ? drawing : null;
});
const usual = (count) => Object.keys(data.palette).slice(0, count).join();
const usualFor = (drawing) => usual(geometryOf(drawing).colors);
const editor = new Editor(history, undefined, (next, before) =>
  `${before.colors}` === usualFor(before) ? { ...next, colors: usualFor(next).split(",") } : next,
);

let shownTiles = null;

function verdict(drawing, cuts, open, doomed) {
  const count = `${drawing.route.length} cells.`;
  const cure = geometryOf(drawing).takesFences ? "add fences" : "mend it";
  const remedy = `Leave a gap there, or let the command ${cure}.`;
  if (drawing.route.length < 2) return ["Draw a route from its start to its goal."];
  if (cuts.length)
    return [
      `Shortcut: (${cuts[0][0]}) touches (${cuts[0][1]}), which has the next colour. ${remedy}`,
      "warn",
    ];
  if (doomed.length)
    return [`Shortcut: every colour at (${doomed[0]}) would open one. ${remedy}`, "warn"];
  if (!open.length) return [`${count} No shortcuts: this route is possible.`, "good"];
  return [
    `${count} With these colours, only the build can tell if this route works. The command will ${cure} if need be.`,
  ];
}

function command(drawing, sure) {
  const { rows, cols, colors } = drawing;
  const order = usual(colors.length) === `${colors}` ? colors.length : `"${colors}"`;
  const { name, takesFences } = geometryOf(drawing);
  const cure = sure ? "" : takesFences ? " --fences" : " --mend";
  const cells = name === USUAL ? "" : ` --geometry ${name}`;
  const options = `--size ${rows}x${cols}${cells} --colors ${order}${cure}`;
  const seed = numberOf(drawing);
  return `cpmaze build --route ${routeName(drawing)} ${options} --seed ${seed} -o maze-${seed}.pdf`;
}

function showColors(drawing) {
  const { colors } = drawing;
  const orders = new Set([2, 3, 4, 5, 6, 7, 8].map(usual)).add(`${given.colors}`).add(`${colors}`);
  const label = (names) => `${names.length}: ${names.join(", ")}`;
  $("colors").replaceChildren(
    ...[...orders].map((order) => new Option(label(order.split(",")), order)),
  );
  $("colors").value = `${colors}`;
  const tile = (name) =>
    `<g transform="translate(10 10)" fill="${data.palette[name] ?? name}">${geometryOf(drawing).face}</g>`;
  editor.setLooks({ grounds: colors.map(tile), sequence: [...colors.keys()] });
}

/** `news` stands before the verdict, until the next change. */
function show(news = "") {
  const drawing = history.present;
  const [cuts, open] = [shortcuts(drawing), pockets(drawing)];
  const doomed = open.filter((pocket) => isDoomed(drawing, pocket)).map(({ cell }) => cell);
  const [text, mood] = verdict(drawing, cuts, open, doomed);
  const tiles = `${drawing.colors} ${drawing.geometry}`;
  if (tiles !== shownTiles) showColors(drawing);
  shownTiles = tiles;
  paintMarks({ blamed: [...cuts.flat(), ...doomed] });
  say(`${news} ${text}`.trim(), mood);
  $("save").disabled = drawing.route.length < 2;
  $("command").textContent = command(drawing, mood === "good" || $("save").disabled);
}

function replace(drawing, news) {
  const before = history.present;
  history.commit(drawing);
  show(`${news} ${losses(before, drawing, ["route", "detour"])}`.trim());
}

async function openFile([file]) {
  try {
    if (file.size > LARGEST_FILE) throw new Error("it is too large to be a route");
    const found = parseRoute(decode(await file.arrayBuffer()), history.present.geometry);
    const drawing = { ...history.present, ...EMPTY, ...found };
    replace(resized(drawing, drawing.rows, drawing.cols), `Opened ${file.name}.`);
  } catch (error) {
    say(`${file.name}: ${error.message}.`, "bad");
  }
}

function save() {
  if (isUnfinished(history.present)) return say(UNFINISHED, "bad");
  download(
    routeName(history.present),
    new Blob([routeText(history.present)], { type: "text/plain" }),
  );
}

/** A page that was written anew starts from its own route and options, and not from stored work. */
function begin() {
  const written = { geometry: undefined, ...data.drawing, stamp: data.stamp };
  const last = recall(`${KEY}:given`);
  const isNew = Object.entries(written).some(([key, value]) => `${last?.[key]}` !== `${value}`);
  keep(`${KEY}:given`, written);
  if (isNew) replace(given, "");
  else show(data.stamp && `${history.present.route}` !== `${given.route}` ? CHANGED : "");
}

addIcons();
onClicks({ save });
offerFiles($("open"), $("file"), openFile);
offerCopy($("copy"), $("command"));
offerOtherTabs(history);
onPick($("colors"), (order) => history.commit({ ...history.present, colors: order.split(",") }));
history.onChange(show);
begin();
