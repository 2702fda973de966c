// The keyboard: arrows, Undo and Redo, and a page's own keys.

export const WAYS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
const TYPING = "textarea, input[type=text], input[type=number]";

/** Arrows call step(way). `actions` maps other keys, in lower case, to functions. */
export function watchKeys({ step, undo, redo, actions = {}, active = () => true }) {
  function actionFor(event) {
    const key = event.key.toLowerCase();
    if (event.altKey || event.target.closest(TYPING)) return null;
    if (event.ctrlKey || event.metaKey) return { z: event.shiftKey ? redo : undo, y: redo }[key];
    if (event.target.closest("input, select")) return null;
    if (event.target.closest("button, a, summary") && [" ", "enter"].includes(key)) return null;
    return step && WAYS[event.key] ? () => step(WAYS[event.key]) : actions[key];
  }

  document.addEventListener("keydown", (event) => {
    const action = event.key && active() && actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
