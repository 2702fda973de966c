// Counts, runs and own fences: of the sketch in the first step, and of the maze in the second.
import { $ } from "../../writing/web/assets/shared/dom.js";
import { recolor } from "./recolor.js";
import { change, history } from "./sketch.js";
import { onStep, step } from "./steps.js";

const READERS = { counts: (text) => text.trim(), max_run: (text) => Math.floor(text) || 0 };

let shown = {};

export function showMore(values) {
  shown = values;
  for (const key of Object.keys(READERS)) {
    if (document.activeElement !== $(key)) $(key).value = values[key] || "";
  }
  const inUse = values.counts || values.max_run || values.fences?.length;
  $("more-in-use").hidden = !inUse;
  const inHand = $("fence-tool").getAttribute("aria-pressed") === "true";
  $("fence-tool").hidden = !($("more").open || inHand || history.present.fences.length);
}

function take(key) {
  const wish = { [key]: READERS[key]($(key).value) };
  if (step() === "route") change(wish);
  else recolor(wish);
}

export function offerMore() {
  const ofSketch = () => step() === "route" && showMore(history.present);
  for (const key of Object.keys(READERS)) $(key).addEventListener("change", () => take(key));
  $("more").addEventListener("toggle", () => showMore(shown));
  history.onChange(ofSketch);
  onStep("route", ofSketch);
}
