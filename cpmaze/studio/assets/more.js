// Counts, runs and own fences: of the sketch in the first step, and of the maze in the second.
import { $ } from "../../writing/web/assets/shared/dom.js";
import { current } from "./shelf.js";
import { change, history } from "./sketch.js";
import { onStep, step } from "./steps.js";
import { edit } from "./undoing.js";

const READERS = { counts: (text) => text.trim(), max_run: (text) => Math.floor(text) || 0 };

let shown = {};
let typedFor = null; // the maze or the step that was on show when the typing began

export function showMore(values) {
  shown = values;
  for (const key of Object.keys(READERS)) {
    if (!typedFor || document.activeElement !== $(key)) $(key).value = values[key] || "";
  }
  const inUse = values.counts || values.max_run || values.fences?.length;
  $("more-in-use").hidden = !inUse;
  const inHand = $("fence-tool").getAttribute("aria-pressed") === "true";
  $("fence-tool").hidden = !($("more").open || inHand || history.present.fences.length);
}

/** An example in the puzzle's own names, with numbers that suit its grid. */
export function suggestCounts({ typed, names }, area) {
  const [first, second] = new Set(typed);
  const share = Math.round(area / names.length);
  $("counts").placeholder = `equal, or ${first}=${share}, ${second}=${share >> 1}-${share}`;
}

function take(key) {
  const [wish, target] = [{ [key]: READERS[key]($(key).value) }, typedFor];
  typedFor = null;
  if (target === "route") change(wish);
  else if (target) edit(target, { wish });
}

export function offerMore() {
  const ofSketch = () => step() === "route" && showMore(history.present);
  for (const key of Object.keys(READERS)) {
    $(key).addEventListener("input", () => {
      typedFor ??= step() === "route" ? "route" : current().id;
    });
    $(key).addEventListener("change", () => take(key));
    $(key).addEventListener("blur", () => {
      typedFor = null;
    });
  }
  $("more").addEventListener("toggle", () => showMore(shown));
  history.onChange(ofSketch);
  onStep("route", ofSketch);
}
