// The playable page: connect its controls to the game.
import { $, onClicks } from "../shared/dom.js";
import { watchGestures } from "../shared/gestures.js";
import { addIcons } from "../shared/icons.js";
import { watchKeys } from "../shared/keys.js";
import { offerZoom } from "../shared/zoom.js";
import { begin, hand, hint, restart, step, stepBack, view } from "./game.js";
import { watchPrinting } from "./printing.js";
import { history, path } from "./stored.js";

const undo = () => history.undo();
const redo = () => history.redo();

addIcons();
begin();
watchPrinting();
watchGestures($("board"), view, hand);
const zoomKeys = offerZoom(view, () => path().at(-1));
const actions = { backspace: stepBack, u: undo, z: undo, y: redo, r: restart, h: hint };
watchKeys({ view, step, undo, redo, actions: { ...actions, ...zoomKeys } });
onClicks({ undo, redo, restart, hint, print: () => window.print() });
for (const button of document.querySelectorAll("[data-step]")) {
  button.addEventListener("click", () => step(button.dataset.step));
}
