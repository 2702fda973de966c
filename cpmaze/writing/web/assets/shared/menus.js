// Menus that act on the item that was chosen, and not on each that the keys pass on the way.

const OPENERS = ["Enter", " ", "F4", "Tab"];

/** Call act(value). An item that keys moved to waits for Enter, or for the focus to leave. */
export function onPick(menu, act) {
  let [byKey, before, waiting] = [false, null, false];
  const pick = () => {
    waiting = false;
    act(menu.value);
  };
  const onKey = (event) => {
    if (waiting && event.key === "Enter") {
      event.preventDefault();
      pick();
    } else if (waiting && event.key === "Escape") [menu.value, waiting] = [before, false];
    else if (!event.altKey && !OPENERS.includes(event.key)) {
      if (!waiting) before = menu.value;
      byKey = true;
      setTimeout(() => {
        byKey = false; // the key's change has come by now, if it made one
      });
    }
  };
  for (const type of ["keydown", "keypress"]) menu.addEventListener(type, onKey);
  menu.addEventListener("change", () => {
    waiting = byKey;
    if (!waiting) pick();
  });
  menu.addEventListener("blur", () => waiting && pick());
}
