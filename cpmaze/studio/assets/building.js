// From a finished route to a maze: mend it if need be, and build.
import { isUnfinished, UNFINISHED } from "../../writing/web/assets/editor/drawing.js";
import { keyOf, lacking } from "../../writing/web/assets/shared/cells.js";
import { $, counted, data, onClicks } from "../../writing/web/assets/shared/dom.js";
import { rewrite } from "./edits.js";
import { chooseTool } from "./palette.js";
import { onSketch, revise } from "./revise.js";
import { isTyping } from "./sheet.js";
import { choose, current, keepRecords, newRecord, shelve, wordsOf } from "./shelf.js";
import { history } from "./sketch.js";
import { goTo, step } from "./steps.js";
import { refuse, report } from "./task.js";
import { edit } from "./undoing.js";
import { needsFences, sequence } from "./verdict.js";

const SEEDS = 1_000_000;

/** The cells of a route that differ from the former one's by trait(route, index). */
function differing(route, former, trait) {
  const before = new Map(former.map((cell, i) => [keyOf(cell), trait(former, i)]));
  return route.filter((cell, i) => before.get(keyOf(cell)) !== trait(route, i));
}

function mend() {
  return revise("Mending the route", async (ask, { route: former }) => {
    const changes = await ask("mend");
    const turn = (route, i) => `${route[i - 1]} ${route[i + 1]}`;
    const color = (_, i) => sequence()[i % sequence().length];
    const changed = differing(changes.route, former, turn);
    const shifted = lacking(differing(changes.route, former, color), changed);
    const dropped = lacking(former, changes.route);
    const text =
      `Mended: ${counted(changed.length, "cell")} redrawn (outlined), ` +
      `${dropped.length} dropped (dashed) and ${shifted.length} recoloured (dotted).`;
    return { changes, text, marks: { changed, shifted, dropped, former }, replaces: ["route"] };
  });
}

/** The new maze is shown, unless the person has turned to something else meanwhile. */
async function build() {
  const fences = needsFences();
  const work = async (ask, sketch) => ({ ...(await ask("build", { fences })), sketch });
  const done = await onSketch("Building the maze", work);
  if (!done) return;
  const { sketch, advice, ...made } = done.result;
  const shows = step() !== "booklet" && !isTyping();
  await shelve({ ...made, advice: [...advice, ...done.notes], run: data.run }, sketch, shows);
  if (shows) goTo("maze");
  else report("The new maze is ready. It is the last one under Booklet.");
}

/** Another maze, with all that was asked of this one, though the engine may still be at that. */
function buildAgain() {
  const item = current();
  const { id: parent, root, sketch, record } = item;
  const next = newRecord(record.made, wordsOf(item), { root, parent, sketch });
  rewrite(item.steps.map((one) => ({ ...one.edit, of: next.number, given: true })));
  edit(next.number, { wish: { again: Math.floor(Math.random() * SEEDS) } });
  choose(next.number);
  keepRecords([next]);
}

export function offerBuilding() {
  const ifFinished = (task) => () => {
    if (!isUnfinished(history.present)) return task();
    chooseTool("route");
    $("frame").scrollIntoView({ block: "nearest" });
    refuse(UNFINISHED);
  };
  onClicks({ mend: ifFinished(mend), build: ifFinished(build), another: buildAgain });
}
