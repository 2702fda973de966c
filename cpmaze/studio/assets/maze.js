// The second step: look at a maze, play it, and download it.
import { $, data, element, onClicks } from "../../writing/web/assets/shared/dom.js";
import { offerCopy } from "../../writing/web/assets/shared/files.js";
import { binned } from "./bin.js";
import { ask, unpacked } from "./engine.js";
import { showFacts } from "./facts.js";
import { showMore, suggestCounts } from "./more.js";
import { press } from "./palette.js";
import { mark, pick, showSheetOf } from "./picker.js";
import { pinsAfter, showColors } from "./recolor.js";
import { isTyping, settings, showSheet } from "./sheet.js";
import { current, onShelf, wordsOf } from "./shelf.js";
import { forEngine } from "./sketch.js";
import { noteCheck, showStanding } from "./standing.js";
import { onStep, STEPS, step } from "./steps.js";
import { deliver, report } from "./task.js";
import { lastRefusal } from "./undoing.js";
import { finished } from "./working.js";

const TYPING_PAUSE = 350; // milliseconds

let view = "puzzle";
let shown = {}; // the item on show, its `facts`, and the requests that were `described` and `drawn`
let isAsking = false;
let timer = 0;

function requestFor(item, name) {
  const [stem, suffix] = name.split(/(?=\.)/);
  const { maze, placed = [] } = item.made;
  const solution = stem === "solution";
  return { maze, placed, words: wordsOf(item), sheet: settings(), suffix, solution };
}

const aimOf = (item, what) => JSON.stringify([item.id, item.key, wordsOf(item), settings(), what]);

async function draw(item) {
  const name = { puzzle: "maze.svg", solution: "solution.svg", play: "maze.html" }[view];
  const file = await ask("export", requestFor(item, name));
  const text = await unpacked(file).text();
  if (name !== "maze.html")
    return () => showSheetOf(`data:image/svg+xml;base64,${file.data}`, text, item.made.maze);
  const frame = element("iframe", { title: "The maze, to play", srcdoc: text });
  const focus = () => document.activeElement.closest("#views") && frame.contentWindow.focus();
  frame.addEventListener("load", focus);
  return () => $("game").replaceChildren(frame);
}

/** A seed gives the same maze only with the same engine, so only then can `build` be offered. */
async function describe(item) {
  const isAsBuilt = item.sketch && item.made.run === data.run;
  const sketch = isAsBuilt ? await forEngine(item.sketch) : null;
  return ask("describe", { ...requestFor(item, $("format").value), sketch });
}

function offerFormats(suffixes) {
  for (const option of $("format").options)
    option.hidden = option.disabled = !suffixes.some((suffix) => option.value.endsWith(suffix));
  if ($("format").selectedOptions[0].disabled) $("format").selectedIndex = 0;
}

const aimsOf = (item) => ({ described: aimOf(item, $("format").value), drawn: aimOf(item, view) });

function isUpToDate(item) {
  const { described, drawn } = aimsOf(item);
  return described === shown.described && drawn === shown.drawn;
}

/** Fetch the facts and the picture together, and show them if they are still of use. */
async function fetchMaze(item) {
  const [aims, asked] = [aimsOf(item), view];
  const [facts, paint] = await Promise.allSettled([
    aims.described === shown.described ? shown.facts : describe(item),
    aims.drawn === shown.drawn ? null : draw(item),
  ]);
  if (item.id !== current()?.id || step() !== "maze" || view !== asked) return;
  const error = (facts.reason ?? paint.reason)?.message;
  shown = { item, facts: facts.value, ...(!error && aims) };
  if (paint.value) {
    paint.value();
    $("shown").dataset.holds = view === "play" ? "game" : "sheet";
  }
  if (facts.value) {
    offerFormats(facts.value.suffixes);
    showFacts(facts.value, item.made.advice);
    showColors(facts.value.looks);
    suggestCounts(facts.value.looks, facts.value.area);
  }
  showEdits(current());
  noteCheck({ key: item.key, facts: facts.value, error });
  return error;
}

/** One question is out at a time, so that quick edits cannot crowd the engine. */
async function catchUp() {
  if (isAsking) return;
  isAsking = true;
  try {
    while (step() === "maze" && current() && !isUpToDate(current())) {
      const aims = JSON.stringify(aimsOf(current()));
      const error = await fetchMaze(current());
      if (error && aims === JSON.stringify(aimsOf(current()))) break;
    }
  } finally {
    isAsking = false;
  }
}

/** The maze as it was last drawn, with what has been asked for since. */
function showEdits(item) {
  const { facts, item: drawn } = shown;
  const done = item.steps.findIndex(({ key }) => key === drawn.key) + 1;
  const ahead = done || drawn.key === item.record.id ? item.steps.slice(done) : item.waiting;
  const wishes = ahead.map(({ edit }) => edit.wish);
  mark({
    changed: wishes.length ? [] : drawn.made.fixed?.changed,
    blamed: lastRefusal()?.cells,
    pins: pinsAfter(facts?.pins ?? [], wishes),
    awaited: wishes.flatMap(({ cell, fence }) => fence ?? (cell ? [cell] : [])),
  });
  showMore(Object.assign({}, facts?.sides, ...wishes));
  $("another").hidden = !(facts?.buildable ?? item.sketch);
  $("terminal").inert = item.waiting.length > 0;
  const isRebuilding = wishes.some((wish) => "again" in wish);
  $("shown").classList.toggle("outdated", isRebuilding);
}

function showControls(item) {
  for (const id of ["views", "facts", "words", "more-card", "others", "terminal"])
    $(id).classList.toggle("mazeless", !item);
  $("recoloring").hidden = !item || view === "play";
  $("pdf").disabled = !item;
  $("another").hidden = true;
  document.body.dataset.view = item ? view : "";
  press($("views"), $("views").querySelector(`[data-view=${view}]`));
  showSheet();
  showStanding();
  // After Build again, the picture of the maze before stays until there is a new one.
  if (!item || ![item.id, item.parent].includes(shown.item?.id ?? null)) {
    shown = { item };
    pick(null);
    $("shown").dataset.holds = "note";
    $("blank").textContent = item
      ? "Drawing…"
      : "Draw a route and build it, and its maze appears here.";
  }
  if (item) showEdits(item);
}

function showMaze() {
  clearTimeout(timer);
  if ($("game").firstChild && (view !== "play" || step() !== "maze" || !current())) {
    $("game").replaceChildren(); // or its clock would run on
    shown.drawn = null;
  }
  if (step() !== "maze") return;
  showControls(current());
  if (isTyping()) timer = setTimeout(catchUp, TYPING_PAUSE);
  else catchUp();
}

function save(name) {
  const asked = current();
  return deliver(`Making ${name}`, "export", async (signal) => {
    const [item] = await finished([asked], signal);
    return requestFor(item, name);
  });
}

export function offerMaze() {
  for (const name of STEPS) onStep(name, showMaze);
  onShelf(() => {
    const isGone = step() === "maze" && binned().some(({ id }) => id === shown.item?.id);
    showMaze();
    if (isGone)
      report("Another tab has removed the maze that was here. Booklet can put it back.", "warn");
  });
  offerCopy($("copy"), $("command"));
  onClicks({ pdf: () => save("maze.pdf"), export: () => save($("format").value) });
  $("format").addEventListener("change", showMaze);
  for (const button of $("views").children) {
    button.addEventListener("click", () => {
      view = button.dataset.view;
      showMaze();
    });
  }
}
