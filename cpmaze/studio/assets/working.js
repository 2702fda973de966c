// The engine makes each maze's wishes one after another, in whichever tab gets to them first.
import { lacking } from "../../writing/web/assets/shared/cells.js";
import { counted, data } from "../../writing/web/assets/shared/dom.js";
import { alone, fetchOne, store } from "./database.js";
import { editsOf, nextTime, rewrite } from "./edits.js";
import { ask } from "./engine.js";
import { pressedAt } from "./presses.js";
import { current, everyMaze, items, onShelf, onShelfAs, refresh } from "./shelf.js";

const AT_ONCE = 2; // mazes; the server keeps room for pictures and downloads
const jobs = new Map(); // by the key of what they make: { control, progress, notice, error }
const listeners = new Set();

const nextKey = ({ waiting }) => waiting[0]?.key;

export const jobFor = (item) => jobs.get(nextKey(item)) ?? {};

/** Call `listener` when a job gets on, or fails. */
export function onWork(listener) {
  listeners.add(listener);
}

function tell() {
  for (const listener of listeners) listener();
}

function told({ changed, fewest }, { cell, release }) {
  const count = lacking(changed, cell ? [cell] : []).length;
  const cells = counted(count, cell ? "other cell" : "cell");
  if (!count && release) return "Released: that cell may change again.";
  if (!count) return `No ${cell ? "other " : ""}cell had to change.`;
  return `${cells} changed (outlined)${fewest ? ", the fewest possible" : ""}.`;
}

function madeOf(answer, wish) {
  const { maze, placed, advice = [], changed } = answer;
  const how = changed ? { fixed: { changed, told: told(answer, wish) } } : { run: data.run };
  return { maze, placed, advice, ...how };
}

async function make({ made: { maze, placed = [] }, waiting: [{ edit, key }] }, job) {
  if (await fetchOne("mazes", key)) return; // by another tab, while this one waited
  const onProgress = ({ progress, notice }) => {
    Object.assign(job, { notice, progress: progress ?? job.progress });
    tell();
  };
  const { signal } = job.control;
  const answer = await ask("change", { maze, placed, wish: edit.wish }, { signal, onProgress });
  if (!answer.refusal) return store("mazes", [{ id: key, made: madeOf(answer, edit.wish) }]);
  const refusal = { text: answer.refusal, cells: answer.cells };
  const copies = everyMaze().flatMap(({ waiting: [next] }) => (next?.key === key ? next.edit : []));
  rewrite(copies.map((one) => ({ ...one, refusal, time: nextTime() })));
}

/** If the engine cannot be reached, the wish waits, and is tried again after the next change. */
async function start(item) {
  const [key, job] = [nextKey(item), { control: new AbortController() }];
  jobs.set(key, job);
  try {
    await alone(key, () => make(item, job), job.control.signal);
    if (jobs.get(key) === job) jobs.delete(key);
    refresh();
  } catch (error) {
    job.error = error.message;
    tell();
  }
}

function keepUp() {
  const behind = [current(), ...items()].filter((item) => item?.waiting.length);
  for (const [key, job] of jobs) {
    if (!job.error && behind.some((item) => nextKey(item) === key)) continue;
    job.control.abort();
    jobs.delete(key);
  }
  for (const item of [...new Set(behind)].slice(0, AT_ONCE))
    if (!jobs.has(nextKey(item))) start(item);
  tell();
}

/**
 * These mazes, once the engine has made their wishes. It is an error if it cannot, even if it has
 * said so while the button was still down.
 */
export async function finished(mazes, signal) {
  const since = pressedAt();
  const now = () => mazes.map(({ id }) => onShelfAs(id));
  const faultOf = ({ id }) =>
    editsOf(id).find(({ refusal, time }) => refusal && time >= since)?.refusal.text ??
    (onShelfAs(id) && jobFor(onShelfAs(id)).error);
  await refresh();
  for (;;) {
    signal.throwIfAborted();
    const fault = mazes.map(faultOf).find(Boolean);
    if (fault) throw new Error(`${fault} So nothing was downloaded.`);
    if (now().includes(undefined)) throw new Error("The maze is no longer there.");
    if (now().every(({ waiting }) => !waiting.length)) return now();
    await new Promise((resolve) => {
      const once = () => resolve(listeners.delete(once));
      listeners.add(once);
    });
  }
}

export function startWorking() {
  onShelf(keepUp);
}
