// Zoom by buttons, keys and wheel.
import { $ } from "./dom.js";

const STEP = 1.5;

/**
 * `focus()` gives the cell that the buttons zoom in on. The ids of a page's second board and its
 * buttons have a `prefix`. Returns the actions for keys.
 */
export function offerZoom(view, focus, prefix = "") {
  const own = (id) => $(prefix + id);
  const by = (factor) => () => view.closeUp(focus(), view.cellPixels * factor);
  const [closer, further, whole] = [by(STEP), by(1 / STEP), () => view.fit()];
  for (const [id, action] of Object.entries({ closer, further, whole }))
    own(id).addEventListener("click", action);
  view.onChange = () => {
    own("further").disabled = own("whole").disabled = !view.zoomed;
    own("closer").disabled = view.largest;
  };
  view.onChange();
  own("board").addEventListener("wheel", (event) => onWheel(view, event), { passive: false });
  return { "+": closer, "=": closer, "-": further, 0: whole };
}

function onWheel(view, event) {
  const pinched = event.ctrlKey || event.metaKey; // how a touchpad reports a pinch
  if (!pinched && !view.zoomed) return;
  event.preventDefault();
  const pixels = event.deltaMode ? 30 : 1;
  const [right, down] = [event.deltaX * pixels, event.deltaY * pixels];
  if (pinched) view.zoomAt(event, Math.exp(-Math.max(-30, Math.min(30, down)) / 100));
  else view.pan(-right, -down);
}
