// Change a finished maze: a cell's colour, a fence, its counts or its runs. The engine recolours
// the fewest other cells that keep the solution unique.
import { lacking, STEPS, stepFrom } from "../../writing/web/assets/shared/cells.js";
import { $, counted, element } from "../../writing/web/assets/shared/dom.js";
import { addIcons } from "../../writing/web/assets/shared/icons.js";
import { colorAt, mark, onPicked, pick, picked } from "./picker.js";
import { current, replace } from "./shelf.js";
import { perform, refuse } from "./task.js";

function told({ changed, fewest }, { cell }) {
  const count = lacking(changed, cell ? [cell] : []).length;
  const cells = counted(count, cell ? "other cell" : "cell");
  if (!count) return `No ${cell ? "other " : ""}cell had to change.`;
  return `${cells} changed (outlined)${fewest ? ", the fewest possible" : ""}.`;
}

export async function recolor(wish) {
  const item = current();
  const work = (ask) => ask("recolor", { maze: item.maze, ...wish });
  const answer = (await perform("Recolouring", work))?.result;
  if (answer?.refusal) {
    mark({ blamed: answer.cells });
    refuse(answer.refusal);
  } else if (answer) {
    const fixed = { changed: answer.changed, told: told(answer, wish) };
    await replace(item, { maze: answer.maze, advice: [], fixed });
  }
}

function choice(attributes, wish, ...children) {
  const button = element("button", { class: "quiet", ...attributes }, ...children);
  button.addEventListener("click", () => recolor(wish(picked())));
  return button;
}

/** The colours of the maze on show, as `defineTiles` takes them. */
export function showColors({ grounds, signs, names }) {
  if ($("recolors").dataset.of === `${grounds}${signs}${names}`) return;
  $("recolors").dataset.of = `${grounds}${signs}${names}`;
  const button = (name, color) => {
    const spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"';
    const svg = `<svg ${spaces} viewBox="0 0 20 20" font-family="Helvetica, Arial, sans-serif">${grounds[color]}${signs[color]}</svg>`;
    const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    const swatch = element("img", { class: "swatch", alt: name, src });
    return choice({ title: name }, (cell) => ({ cell, color }), swatch);
  };
  $("recolors").replaceChildren(...names.map(button));
}

function showChoices() {
  const cell = picked();
  const isCell = cell !== null && colorAt(cell) !== null;
  $("recolor-tip").hidden = isCell;
  $("recolors").hidden = !isCell;
  $("sides").hidden = !isCell || !$("more").open;
  if (!isCell) return;
  for (const [color, button] of [...$("recolors").children].entries())
    button.setAttribute("aria-pressed", color === colorAt(cell));
  for (const button of $("sides").children)
    button.disabled = colorAt(stepFrom(cell, button.dataset.side)) === null;
}

export function offerRecoloring() {
  const names = { up: "above", down: "below", left: "on the left", right: "on the right" };
  const fence = (way) =>
    choice(
      { "data-side": way, "data-icon": `fence-${way}`, "aria-label": `Fence ${names[way]}` },
      (cell) => ({ fence: [cell, stepFrom(cell, way)] }),
    );
  $("sides").append(...Object.keys(STEPS).map(fence));
  addIcons($("sides"));
  $("more").addEventListener("toggle", showChoices);
  onPicked(showChoices);
  pick(null);
}
