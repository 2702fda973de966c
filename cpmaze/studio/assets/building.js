// From a finished route to a maze: mend it if need be, and build.
import { isUnfinished, UNFINISHED } from "../../writing/web/assets/editor/drawing.js";
import { keyOf, lacking } from "../../writing/web/assets/shared/cells.js";
import { $, counted, onClicks } from "../../writing/web/assets/shared/dom.js";
import { chooseTool } from "./palette.js";
import { onSketch, revise } from "./revise.js";
import { isTyping } from "./sheet.js";
import { current, shelve } from "./shelf.js";
import { forEngine, history } from "./sketch.js";
import { goTo, step } from "./steps.js";
import { perform, refuse, report } from "./task.js";
import { needsFences, sequence } from "./verdict.js";

const BUILDING = "Building the maze";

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
async function keep(task) {
  const [from, done] = [step(), await task];
  if (!done) return;
  const shows = [from, "maze"].includes(step()) && !isTyping();
  await shelve({ ...done.result, advice: [...done.result.advice, ...done.notes] }, shows);
  if (shows) goTo("maze");
  else report("The new maze is ready. It is the last one under Booklet.");
}

function build() {
  const fences = needsFences();
  const work = async (ask, sketch) => ({ ...(await ask("build", { fences })), sketch, fences });
  return keep(onSketch(BUILDING, work));
}

function buildAgain() {
  const { sketch, fences } = current();
  const work = async (ask) => {
    const made = await ask("build", { sketch: await forEngine(sketch), fences });
    return { ...made, sketch, fences };
  };
  return keep(perform(BUILDING, work));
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
