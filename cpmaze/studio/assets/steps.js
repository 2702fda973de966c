// The three steps are parts of the address, so that Back and reload keep their meaning.

export const STEPS = ["route", "maze", "booklet"];
const listeners = [];

export const step = () => STEPS.find((name) => location.hash === `#/${name}`) ?? STEPS[0];

export function onStep(name, listener) {
  listeners.push(() => step() === name && listener());
}

export function goTo(name) {
  if (step() !== name) history.pushState(null, "", `#/${name}`);
  showStep();
}

export function markStep() {
  document.body.dataset.step = step();
  for (const link of document.querySelectorAll("nav a")) {
    if (link.hash === `#/${step()}`) link.setAttribute("aria-current", "step");
    else link.removeAttribute("aria-current");
  }
}

export function showStep() {
  markStep();
  window.scrollTo(0, 0);
  document.querySelector(".panel").scrollTo(0, 0);
  for (const listener of listeners) listener();
}

window.addEventListener("hashchange", showStep);
