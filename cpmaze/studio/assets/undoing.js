// Undo and Redo for the mazes and the booklet. The editor has the sketch's.
import { $, onClicks } from "../../writing/web/assets/shared/dom.js";
import { watchKeys } from "../../writing/web/assets/shared/keys.js";
import { canRedo, canUndo, redo, undo } from "./notes.js";
import { onShelf } from "./shelf.js";
import { step } from "./steps.js";
import { refuse } from "./task.js";

const guarded = (can, travel) => () => {
  if (can() && !travel()) refuse("Another tab has changed that since, so its change stays.");
};

export function offerUndo() {
  const [back, on] = [guarded(canUndo, undo), guarded(canRedo, redo)];
  onClicks({ "shelf-undo": back, "shelf-redo": on });
  watchKeys({ undo: back, redo: on, active: () => step() !== "route" });
  onShelf(() => {
    $("shelf-undo").disabled = !canUndo();
    $("shelf-redo").disabled = !canRedo();
  });
}
