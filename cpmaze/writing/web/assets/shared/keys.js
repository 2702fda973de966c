// The keyboard: steps, Undo and Redo, and a page's own keys.

// The diagonals are a block of letters, and the corners of a number pad with and without Num Lock.
const KEYS = {
  up: ["arrowup", "8"],
  down: ["arrowdown", "2"],
  left: ["arrowleft", "4"],
  right: ["arrowright", "6"],
  up_left: ["q", "7", "home"],
  up_right: ["w", "9", "pageup"],
  down_left: ["a", "1", "end"],
  down_right: ["s", "3", "pagedown"],
};
const TYPING = "textarea, input[type=text], input[type=number]";

/** The way that a key stands for, if that leads anywhere in this geometry. */
export function wayOf(event, geometry) {
  const way = Object.keys(KEYS).find((one) => KEYS[one].includes(event.key.toLowerCase()));
  return way && geometry.byKey([0, 0], way) ? way : null;
}

/** The keys of the view's ways call step(way). `actions` maps other keys, in lower case. */
export function watchKeys({ view, step, undo, redo, actions = {}, active = () => true }) {
  function actionFor(event) {
    const key = event.key.toLowerCase();
    if (event.altKey || event.target.closest(TYPING)) return null;
    if (event.ctrlKey || event.metaKey) return { z: event.shiftKey ? redo : undo, y: redo }[key];
    if (event.target.closest("input, select")) return null;
    if (event.target.closest("button, a, summary") && [" ", "enter"].includes(key)) return null;
    const way = step && wayOf(event, view.geometry);
    return way ? () => step(way) : actions[key];
  }

  document.addEventListener("keydown", (event) => {
    const action = event.key && active() && actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
