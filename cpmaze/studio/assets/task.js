// The one thing that the person is waiting for: its progress, its Cancel button, and its error.
import { $, say } from "../../writing/web/assets/shared/dom.js";
import { ask } from "./engine.js";

let running = null;
let failed = false;

/** Whether the status line is a task's: one is under way, or its failure is still news. */
export const isBusy = () => running !== null || failed;
export const cancel = () => running?.abort();

export function moveOn() {
  failed = false;
}

export function complain(error) {
  if (error.name !== "AbortError") say(error.message, "bad");
}

/**
 * Call work(ask), in place of any task under way. Its result is told, if it has one. Returns the
 * engine's warnings, or null if the task did not get to its end.
 */
export async function perform(label, work) {
  cancel();
  moveOn();
  const mine = new AbortController();
  const warnings = new Set();
  const onProgress = ({ progress, notice, warning }) => {
    say(notice ? `${label} ${notice}` : label);
    if (warning) warnings.add(warning);
    if (progress !== null) $("progress").value = progress;
  };
  show(mine);
  say(label);
  try {
    const told = await work((job, request) =>
      ask(job, request, { signal: mine.signal, onProgress }),
    );
    if (told) say([told, ...warnings].join(" "), warnings.size ? "warn" : "good");
    return [...warnings];
  } catch (error) {
    failed = running === mine;
    if (running === mine && mine.signal.aborted) say("Cancelled. Nothing was changed.");
    else complain(error);
    return null;
  } finally {
    if (running === mine) show(null);
  }
}

function show(task) {
  const hadFocus = document.activeElement.closest("footer");
  running = task;
  $("progress").removeAttribute("value");
  $("progress").hidden = $("cancel").hidden = !task;
  $("offers").hidden = Boolean(task);
  const main = [...$("offers").querySelectorAll(".main")].find((button) => button.offsetParent);
  if (hadFocus) (main ?? $("cancel")).focus({ preventScroll: true });
}

// The second click of a double click lands on Cancel, and is not meant for it.
$("cancel").addEventListener("click", (event) => event.detail < 2 && cancel());
window.addEventListener("pagehide", cancel);
