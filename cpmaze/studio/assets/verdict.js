// Have the engine check the sketch as it changes, and show what it says.
import { paintMarks } from "../../writing/web/assets/editor/paint.js";
import { $, say } from "../../writing/web/assets/shared/dom.js";
import { ask } from "./engine.js";
import { suggestCounts } from "./more.js";
import { showLaps, showRule } from "./palette.js";
import { forEngine, history } from "./sketch.js";
import { onStep, step } from "./steps.js";
import { isBusy, whatStopped } from "./task.js";

const PATIENCE = 700; // milliseconds for which an outdated question may keep the engine

let asking = null;
let shownRule = null;
let news = {}; // what a task has to tell of one state: { sketch, text, marks }
let verdict = { sketch: null };

const ruleOf = ({ colors, pattern, tiles, pictures, geometry }) =>
  JSON.stringify([colors, pattern, tiles, pictures, geometry]);

export const needsFences = () => verdict.possible === false;
export const sequence = () => shownRule.looks.sequence;

/** Tell this along with the verdict, for as long as the sketch stays as it is. */
export function announce(text, marks = {}) {
  news = { sketch: history.present, text, marks };
}

async function examine(sketch, signal) {
  const request = { sketch: await forEngine(sketch) };
  if (shownRule?.key !== ruleOf(sketch)) {
    const warnings = [];
    const onProgress = ({ warning }) => warning && warnings.push(warning);
    const looks = await ask("rule", request, { signal, onProgress });
    showRule(looks);
    shownRule = { key: ruleOf(sketch), looks, warnings };
  }
  return ask("judge", request, { signal });
}

/** One question is out at a time. When its answer is outdated, the next is asked at once. */
async function check() {
  if (asking) return;
  const sketch = history.present;
  asking = new AbortController();
  const timer = setInterval(() => onSlow(sketch), PATIENCE);
  try {
    verdict = { sketch, ...(await examine(sketch, asking.signal)) };
    show();
  } catch (error) {
    verdict = { sketch, error: error.message };
    if (sketch === history.present) show();
  }
  clearInterval(timer);
  asking = null;
  if (sketch !== history.present) check();
}

function onSlow(sketch) {
  if (sketch !== history.present) asking.abort();
  else if (!isBusy() && step() === "route")
    say(shownRule ? "Checking the route…" : "Loading the engine…");
}

function words({ sketch, error, possible, told }) {
  if (error) return [error, "bad"];
  if (possible === undefined)
    return [
      "Draw the route that will be the maze's only solution, or start from a word or a shape.",
    ];
  if (possible) return [`This route of ${sketch.route.length} cells is possible.`, "good"];
  return [told, "warn"];
}

function show() {
  const { sketch, possible, cells, fences, mendable, repeats, error } = verdict;
  showLaps(repeats !== false);
  const extra = news.sketch === sketch ? news : {};
  const colorless = sketch.pins.filter((pin) => pin[2] >= shownRule?.looks.names.length);
  paintMarks({ blamed: cells ?? colorless, ...extra.marks });
  if (shownRule && step() === "route")
    suggestCounts(shownRule.looks, sketch.rows * sketch.cols - sketch.holes.length);
  $("mend").hidden = !mendable;
  $("build").textContent = fences ? "Build with fences" : "Build the maze";
  $("build").disabled = possible === undefined ? !error : !possible && !fences;
  if (isBusy() || step() !== "route") return;
  const [text, mood] = words(verdict);
  const warnings = error ? [] : shownRule.warnings;
  const sentences = [whatStopped(), extra.text, text, ...warnings].filter(Boolean);
  say(sentences.join(" "), !error && (warnings.length || whatStopped()) ? "warn" : mood);
}

export function watchSketch() {
  $("mend").hidden = true;
  history.onChange(check);
  onStep("route", check);
  window.addEventListener("pagehide", () => asking?.abort());
}
