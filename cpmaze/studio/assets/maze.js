// The second step: look at a maze, play it, and download it.
import { $, element, onClicks, say } from "../../writing/web/assets/shared/dom.js";
import { offerCopy } from "../../writing/web/assets/shared/files.js";
import { wasRefused } from "./database.js";
import { ask, unpacked } from "./engine.js";
import { showFacts } from "./facts.js";
import { showMore } from "./more.js";
import { press } from "./palette.js";
import { layerOver, mark, pick, picked } from "./picker.js";
import { showColors } from "./recolor.js";
import { isTyping, settings, showSheet } from "./sheet.js";
import { current, onShelf, originOf, wordsOf } from "./shelf.js";
import { forEngine } from "./sketch.js";
import { onStep, step } from "./steps.js";
import { complain, deliver, isBusy } from "./task.js";

const TYPING_PAUSE = 350; // milliseconds

let view = "puzzle";
let latest = null;
let shown = {}; // the item on show, and what its picture was `drawn` from
let timer = 0;

function requestFor(item, name) {
  const [stem, suffix] = name.split(/(?=\.)/);
  const sheet = { ...settings(), rule: item.rule };
  return { maze: item.maze, words: wordsOf(item), sheet, suffix, solution: stem === "solution" };
}

async function rendered(item) {
  const name = { puzzle: "maze.svg", solution: "solution.svg", play: "maze.html" }[view];
  const file = await ask("export", requestFor(item, name));
  const text = await unpacked(file).text();
  if (name === "maze.html") {
    const frame = element("iframe", { title: "The maze, to play", srcdoc: text });
    const focus = () => document.activeElement.closest("#views") && frame.contentWindow.focus();
    frame.addEventListener("load", focus);
    return () => [frame];
  }
  const src = `data:image/svg+xml;base64,${file.data}`;
  return () => [element("img", { alt: `The ${view}`, src }), layerOver(text, item.maze)];
}

function tellProof({ unique, moves }, item) {
  if (!unique)
    say(`This maze has ${moves === null ? "no solution" : "more than one solution"}.`, "bad");
  else if (wasRefused(item.id))
    say("The browser refused to keep this maze, so download it before you leave.", "warn");
  else say(`${item.fixed?.told ?? ""} Checked: this maze has exactly one solution.`.trim(), "good");
}

/** Returns false if the one that was chosen had to give way. */
function offerFormats(suffixes) {
  for (const option of $("format").options)
    option.hidden = option.disabled = !suffixes.some((suffix) => option.value.endsWith(suffix));
  if (!$("format").selectedOptions[0].disabled) return true;
  $("format").selectedIndex = 0;
  return false;
}

async function showMaze() {
  const [item, mine] = [current(), {}];
  if (step() !== "maze") return;
  latest = mine;
  showControls(item);
  if (!item) return;
  const drawn = JSON.stringify([item.id, wordsOf(item), settings(), view]);
  try {
    const sketch = item.sketch && !item.fixed ? await forEngine(item.sketch) : null;
    const facts = await ask("describe", { ...requestFor(item, $("format").value), sketch });
    if (latest !== mine || step() !== "maze") return;
    if (!offerFormats(facts.suffixes)) return showMaze();
    showFacts(facts, item.advice);
    showMore(facts.sides);
    const parts = drawn === shown.drawn ? null : await rendered(item);
    if (latest !== mine || step() !== "maze") return;
    showColors(facts.looks);
    if (parts) showPicture(parts(), item, drawn);
    if (!isBusy()) tellProof(facts, item);
  } catch (error) {
    if (latest === mine) complain(error);
  }
}

function showPicture(parts, item, drawn) {
  const hadFocus = document.activeElement === $("cells");
  $("shown").replaceChildren(...parts);
  if (hadFocus) $("cells")?.focus();
  shown = { item, drawn };
  mark({ changed: item.fixed?.changed });
  pick(picked());
}

function showControls(item) {
  for (const id of ["views", "facts", "words", "more-card", "others", "terminal"])
    $(id).classList.toggle("mazeless", !item);
  $("recoloring").hidden = !item || view === "play";
  $("pdf").disabled = !item;
  $("another").hidden = !item?.sketch;
  document.body.dataset.view = item ? view : "";
  press($("views"), $("views").querySelector(`[data-view=${view}]`));
  showSheet();
  if (!item) say("No maze yet.");
  // A recoloured maze takes the place of the one before, whose picture stays until then.
  if (item && shown.item && originOf(item) === originOf(shown.item)) return;
  shown = { item };
  pick(null);
  const note = item ? "Drawing…" : "Draw a route and build it, and its maze appears here.";
  $("shown").replaceChildren(element("p", { class: "blank" }, note));
}

const save = (name) => deliver(`Making ${name}`, "export", requestFor(current(), name));

export function offerMaze() {
  onStep("maze", showMaze);
  onShelf(() => {
    clearTimeout(timer);
    if (isTyping()) timer = setTimeout(showMaze, TYPING_PAUSE);
    else showMaze();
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
