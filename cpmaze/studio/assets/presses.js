// A press may put another button under the pointer or the focus. The rest of a double click, and
// the repeats of a held key, are not meant for that one.

const CONTROLS = "button, a";

let began = 0;

/** When the last press began. It may have ended the typing in a field, before its own action. */
export const pressedAt = () => began;

/** Safari leaves the focus in a field when a button is pressed, so what was typed would not count. */
export function endTypingAtPresses() {
  const begin = () => {
    began = Date.now();
  };
  for (const type of ["pointerdown", "keydown"])
    document.addEventListener(type, begin, { capture: true });
  const end = ({ target, detail }) => {
    const isPress = detail > 0 && target.closest(CONTROLS);
    if (isPress && document.activeElement.matches("input")) document.activeElement.blur();
  };
  document.addEventListener("click", end, { capture: true });
}

export function ignoreStrayPresses() {
  const repeats = { click: (event) => event.detail > 1, keydown: (event) => event.repeat };
  for (const [type, isRepeat] of Object.entries(repeats)) {
    let first = null;
    const judge = (event) => {
      if (type === "keydown" && event.key !== "Enter") return;
      const control = event.target.closest(CONTROLS);
      if (event.isTrusted && !isRepeat(event)) first = control;
      else if (isRepeat(event) && control && control !== first) {
        event.preventDefault();
        event.stopPropagation();
      }
    };
    document.addEventListener(type, judge, { capture: true });
  }
}
