// A task that changes the sketch. Its change is one step of Undo, and says what it replaced.
import { losses } from "../../writing/web/assets/editor/drawing.js";
import { $ } from "../../writing/web/assets/shared/dom.js";
import { fitted } from "./outline.js";
import { chooseTool } from "./palette.js";
import { change, forEngine, history } from "./sketch.js";
import { perform } from "./task.js";
import { announce } from "./verdict.js";

const KINDS = ["route", "detour", "holes", "pins", "fences"];

/** A task on the sketch as it is now: work(ask, sketch). An edit stops it. */
export async function onSketch(label, work) {
  await fitted();
  const sketch = history.present;
  const withSketch = async (ask) => {
    const sent = await forEngine(sketch);
    return work((job, request) => ask(job, { sketch: sent, ...request }), sketch);
  };
  return perform(label, withSketch, sketch);
}

/**
 * work(ask, sketch) returns { changes, text, marks }, and may add `replaces`: the kinds of thing
 * that the person expects to go. Returns that, if the task got to its end.
 */
export async function revise(label, work) {
  const done = await onSketch(label, work);
  if (!done) return null;
  const [before, { changes = {}, text, marks, replaces = [] }] = [history.present, done.result];
  change(changes);
  const unexpected = KINDS.filter((kind) => !replaces.includes(kind));
  const sentences = [text, losses(before, history.present, unexpected), ...done.notes];
  announce(sentences.filter(Boolean).join(" "), marks);
  chooseTool("route");
  $("frame").scrollIntoView({ block: "nearest" });
  return done.result;
}
