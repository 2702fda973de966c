// A press may put another button under the pointer or the focus. The rest of a double click, and
// the repeats of a held key, are not meant for that one.

const CONTROLS = "button, a";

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
