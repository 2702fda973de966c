// The one thing that the person is waiting for: its progress, its Cancel button, and its error.
import { $, say } from "../../writing/web/assets/shared/dom.js";
import { download } from "../../writing/web/assets/shared/files.js";
import { ask, unpacked } from "./engine.js";

const listeners = [];

let running = null;
let reported = false;
let stopped = "";

/** Whether the status line is a task's: one is under way, or its report is still news. */
export const isBusy = () => running !== null || reported;
export const isRunning = () => running !== null;
/** A sentence on the task that something else put an end to, until the next task or step. */
export const whatStopped = () => stopped;

/** Call `listener` when a task begins or ends. */
export function onTask(listener) {
  listeners.push(listener);
}

export function moveOn() {
  reported = false;
}

export function forgetTask() {
  [reported, stopped] = [false, ""];
}

export function complain(error) {
  if (error.name !== "AbortError") say(error.message, "bad");
}

/** It stays on show until the person does something else. */
export function report(text, mood = "good") {
  reported = true;
  say(text, mood);
}

export const refuse = (text) => report(text, "bad");

function stop(why) {
  stopped = `${running.label} was stopped${why}.`;
  running.control.abort();
  show(null);
}

/** An answer to an older sketch would undo the changes since, or lack them. */
export function stopIfOutdated(sketch) {
  if (running?.sketch && running.sketch !== sketch) stop(", because you changed the sketch");
}

/**
 * Call work(ask, signal), in place of any task under way; `sketch` is the one that it depends on. Returns
 * { result, notes }, or null if the task did not get to its end.
 */
export async function perform(label, work, sketch = null) {
  forgetTask();
  if (running) stop(" for this");
  const mine = { label, sketch, control: new AbortController() };
  const { signal } = mine.control;
  const notes = new Set([stopped].filter(Boolean));
  const tell = (notice = "") => say(`${label}… ${notice} ${stopped}`.trim());
  const onProgress = ({ progress, notice, warning }) => {
    if (signal.aborted) return;
    tell(notice);
    if (warning) notes.add(warning);
    if (progress !== null) $("progress").value = progress;
  };
  show(mine);
  tell();
  try {
    const result = await work((job, request) => ask(job, request, { signal, onProgress }), signal);
    signal.throwIfAborted();
    stopped = "";
    return { result, notes: [...notes] };
  } catch (error) {
    if (running === mine) refuse([error.message, stopped].join(" ").trim());
    return null;
  } finally {
    if (running === mine) show(null);
  }
}

/** Download a job's file. request(signal) may have to wait for the mazes. */
export async function deliver(label, job, request) {
  const done = await perform(label, async (askFor, signal) => askFor(job, await request(signal)));
  if (!done) return;
  const { result: file, notes } = done;
  download(file.name, unpacked(file));
  report(
    [`${file.name} is in your downloads.`, ...notes].join(" "),
    notes.length ? "warn" : "good",
  );
}

function cancel() {
  if (!running) return;
  running.control.abort();
  show(null);
  report("Cancelled. Nothing was changed.", "");
}

function show(task) {
  const hadFocus = document.activeElement.closest("footer");
  running = task;
  $("progress").removeAttribute("value");
  $("progress").hidden = $("cancel").hidden = !task;
  $("offers").hidden = Boolean(task);
  for (const listener of listeners) listener();
  const main = [...$("offers").querySelectorAll(".main")].find((button) => button.offsetParent);
  if (hadFocus) (main ?? $("cancel")).focus({ preventScroll: true });
}

$("cancel").addEventListener("click", cancel);
window.addEventListener("pagehide", cancel);
