// The status line of the Maze step: what the engine is doing to the maze, or what it has found.
import { $, onClicks, say } from "../../writing/web/assets/shared/dom.js";
import { wasRefused } from "./database.js";
import { current } from "./shelf.js";
import { onStep, STEPS, step } from "./steps.js";
import { isBusy, isRunning, onTask } from "./task.js";
import { lastRefusal, replaceEdits, undoNews } from "./undoing.js";
import { jobFor, onWork } from "./working.js";

let checked = {}; // the `key` of a maze, and the engine's `facts` or `error`

function verdict({ key, made }) {
  const { error, facts: { unique, moves } = {} } = checked;
  if (checked.key !== key) return ["Checking…"];
  if (error) return [error, "bad"];
  if (!unique)
    return [`This maze has ${moves === null ? "no solution" : "more than one solution"}.`, "bad"];
  if (wasRefused(key))
    return ["The browser refused to keep this maze, so download it before you leave.", "warn"];
  const told = (!undoNews() && made.fixed?.told) || "";
  return [`${told} Checked: this maze has exactly one solution.`.trim(), "good"];
}

function progress(item) {
  const [{ edit }, ...later] = item.waiting;
  const { error, notice = "" } = jobFor(item);
  const more = later.length ? `${later.length} more to go.` : "";
  if (error) return [error, "bad"];
  return [`${"again" in edit.wish ? "Building the maze" : "Recolouring"}… ${more} ${notice}`];
}

export function showStanding() {
  const item = step() === "maze" ? current() : null;
  const isWorking = Boolean(item?.waiting.length) && !isRunning();
  $("drop").hidden = $("work").hidden = !isWorking;
  if (step() !== "maze" || isBusy()) return;
  if (!item) return say("No maze yet.");
  const share = jobFor(item).progress;
  if (share === undefined) $("work").removeAttribute("value");
  else $("work").value = share;
  const [text, mood] = isWorking ? progress(item) : verdict(item);
  const refusal = lastRefusal()?.text;
  const sentences = [undoNews(), refusal, (isWorking || !refusal) && text];
  say(sentences.filter(Boolean).join(" ").trim(), refusal ? "bad" : mood);
}

export function noteCheck(next) {
  checked = next;
  showStanding();
}

export function offerStanding() {
  const waiting = () => current().waiting.map(({ edit }) => edit);
  onClicks({ drop: () => replaceEdits([], waiting()) });
  onWork(showStanding);
  onTask(showStanding);
  for (const name of STEPS) onStep(name, showStanding);
}
