// A press may put another button under the pointer or the focus. The rest of a double click, and
// the repeats of a held key, are not meant for that one.

const CONTROLS = "button, a";

/** Safari leaves the focus in a field when a button is pressed, so what was typed would not count. */
export function endTypingAtPresses() {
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
