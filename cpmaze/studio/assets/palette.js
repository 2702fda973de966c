// The tools, and the tiles as the engine draws them: on the route, in order, and as pins.
import { $, element } from "../../writing/web/assets/shared/dom.js";
import { editor } from "./sketch.js";

function swatch(color, name) {
  const holder = element("span");
  holder.innerHTML = `<svg class="swatch" viewBox="0 0 20 20" role="img"><use href="#tile-${color}"/></svg>`;
  holder.firstChild.setAttribute("aria-label", name);
  return holder.firstChild;
}

export function press(group, chosen) {
  for (const button of group.children) button.setAttribute("aria-pressed", button === chosen);
}

function choosePaint(color) {
  editor.pinColor = color;
  press($("paints"), $("paints").children[color]);
}

/** The route decides whether its sequence begins again. */
export function showLaps(repeats) {
  if ($("laps")) $("laps").textContent = repeats ? "repeats" : "once";
}

export function showRule(looks) {
  const { names, sequence } = looks;
  editor.setLooks(looks);
  const swatches = (colors) => colors.map((color) => swatch(color, names[color]));
  const fillers = [...names.keys()].filter((color) => !sequence.includes(color));
  const note = element(
    "span",
    {},
    element("span", { id: "laps" }),
    fillers.length ? "; never" : "",
  );
  $("order").replaceChildren(...swatches(sequence), note, ...swatches(fillers));
  showLaps(true);
  const paints = names.map((name, color) => {
    const button = element("button", { class: "quiet", title: name }, swatch(color, name));
    button.addEventListener("click", () => choosePaint(color));
    return button;
  });
  $("paints").replaceChildren(...paints);
  choosePaint(editor.pinColor < names.length ? editor.pinColor : 0);
}

export function chooseTool(tool) {
  editor.choose(tool);
  press($("tools"), $("tools").querySelector(`[data-tool=${tool}]`));
  $("paints").hidden = tool !== "pins";
}

export function offerTools() {
  for (const button of $("tools").children) {
    button.addEventListener("click", () => chooseTool(button.dataset.tool));
  }
  chooseTool("route");
}
