// The buttons that change the picked cell: its colour, whether that is to stay, and its fences.
import { lacking } from "../../writing/web/assets/shared/cells.js";
import { $, element, onClicks } from "../../writing/web/assets/shared/dom.js";
import { addIcons } from "../../writing/web/assets/shared/icons.js";
import { colorAt, geometry, isPinned, onPicked, pick, picked } from "./picker.js";
import { current } from "./shelf.js";
import { edit } from "./undoing.js";

/** The cells with a chosen colour, once the wishes that are waiting have been made. */
export function pinsAfter(pins, wishes) {
  const after = (cells, { cell, release }) => {
    const others = lacking(cells, [cell ?? release ?? []]);
    return cell ? [...others, cell] : others;
  };
  const cells = pins.map((pin) => pin.slice(0, 2));
  return wishes.reduce(after, cells);
}

const wishFor = (wish) => () => edit(current().id, { wish: wish(picked()) });

function choice(attributes, wish, ...children) {
  const button = element("button", { class: "quiet", ...attributes }, ...children);
  button.addEventListener("click", wishFor(wish));
  return button;
}

/** The colours of the maze on show, as `defineTiles` takes them. */
export function showColors({ grounds, signs, names }) {
  if ($("recolors").dataset.of === `${grounds}${signs}${names}`) return;
  $("recolors").dataset.of = `${grounds}${signs}${names}`;
  const button = (name, color) => {
    const spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"';
    const svg = `<svg ${spaces} viewBox="-1 -1 22 22" font-family="Helvetica, Arial, sans-serif">${grounds[color]}${signs[color]}</svg>`;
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
  $("release").hidden = !isCell || !isPinned(cell);
  $("sides").hidden = !isCell || !$("more").open || !geometry().takesFences;
  if (!isCell) return;
  for (const [color, button] of [...$("recolors").children].entries())
    button.setAttribute("aria-pressed", color === colorAt(cell));
  if ($("sides").dataset.of !== geometry().name) offerSides(geometry());
  for (const button of $("sides").children)
    button.disabled = colorAt(geometry().stepFrom(cell, button.dataset.side)) === null;
}

function offerSides(geometry) {
  const names = { up: "above", down: "below", left: "on the left", right: "on the right" };
  const fence = (way) => {
    const where = way.split("_").map((part) => names[part]);
    const look = { "data-icon": "fence", style: `--turn: ${geometry.bearings[way]}deg` };
    return choice(
      { ...look, "data-side": way, "aria-label": `Fence ${where.join(", ")}` },
      (cell) => ({
        fence: [cell, geometry.stepFrom(cell, way)],
      }),
    );
  };
  $("sides").dataset.of = geometry.name;
  $("sides").replaceChildren(...geometry.ways.map(fence));
  addIcons($("sides"));
}

export function offerRecoloring() {
  onClicks({ release: wishFor((cell) => ({ release: cell })) });
  $("more").addEventListener("toggle", showChoices);
  onPicked(showChoices);
  pick(null);
}
