// An outline follows the grid's size. The sketch's `outline` has its `shape` or the id of its
// `picture`, the `size` that it was last fitted to, and the `holes` that it made there. The
// sketch's own holes differ from those by what was painted or wiped by hand.
import { lacking } from "../../writing/web/assets/shared/cells.js";
import { $, say } from "../../writing/web/assets/shared/dom.js";
import { ask } from "./engine.js";
import { forEngine, history, picturesOf, sizeOf } from "./sketch.js";
import { complain } from "./task.js";

let fitting = null;

const isBehind = (sketch) => sketch.outline && sketch.outline.size !== sizeOf(sketch);

/** No hole is made under the route or a pin. */
function refitted(sketch, shapeHoles) {
  const { outline, route, detour, pins } = sketch;
  const holes = lacking(shapeHoles, [...route, ...detour, ...pins]);
  const wiped = lacking(outline.holes, sketch.holes);
  const painted = lacking(lacking(sketch.holes, outline.holes), holes);
  return {
    ...sketch,
    holes: [...lacking(holes, wiped), ...painted],
    outline: { ...outline, size: sizeOf(sketch), holes },
  };
}

async function fit() {
  while (isBehind(history.present) && history.present === history.settled) {
    const sketch = history.present;
    const { shape, picture } = sketch.outline;
    const source = shape ? { shape } : { file: (await picturesOf(picture))[0], refit: true };
    const { holes } = await ask("board", { sketch: await forEngine(sketch), ...source });
    if (sketch !== history.present) continue;
    const { textContent: tip, dataset } = $("tip");
    const { mood } = dataset;
    history.amend(refitted(sketch, holes));
    say(tip, mood, $("tip")); // what the resizing had to tell
  }
}

/** Resolves when the outline has caught up. */
export function fitted() {
  if (!isBehind(history.present)) return null;
  fitting ??= fit()
    .catch(complain)
    .finally(() => {
      fitting = null;
    });
  return fitting;
}
