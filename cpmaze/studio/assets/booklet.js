// The third step: choose among the mazes made so far, and download them as one PDF.
import { $, element, onClicks, say } from "../../writing/web/assets/shared/dom.js";
import { addIcons } from "../../writing/web/assets/shared/icons.js";
import { ask } from "./engine.js";
import { deliver } from "./maze.js";
import { settings } from "./sheet.js";
import { choose, items, remove, removed, restore, update } from "./shelf.js";
import { onStep, step } from "./steps.js";
import { complain, isBusy, moveOn } from "./task.js";

const pictures = new Map();
const wanted = () => items.filter((item) => item.wanted);

async function pictureOf(item) {
  const { lang, theme } = settings();
  const key = `${item.id} ${lang} ${theme}`;
  if (!pictures.has(key)) {
    const sheet = { lang, theme, title: "", rule: "", paper: "", name_line: false };
    const file = await ask("export", { maze: item.maze, sheet, suffix: ".svg" });
    pictures.set(key, `data:image/svg+xml;base64,${file.data}`);
  }
  return pictures.get(key);
}

function card(item, i) {
  const name = `Maze ${i + 1}`;
  const link = element("a", { href: "#/maze" }, element("img", { alt: `Open ${name}` }));
  link.addEventListener("click", () => choose(item));
  const tick = element("input", { type: "checkbox", checked: item.wanted ? "" : null });
  tick.addEventListener("change", () => {
    item.wanted = tick.checked;
    update(item);
    tell();
  });
  const bin = element("button", {
    class: "quiet",
    "data-icon": "clear",
    "aria-label": `Remove ${name}`,
  });
  bin.addEventListener("click", () => remove(item).then(showBooklet));
  return element("li", {}, link, element("label", { class: "tick" }, tick, name), bin);
}

function tell() {
  const count = wanted().length;
  $("book").disabled = !count;
  $("restore").hidden = !removed.length;
  moveOn();
  if (!isBusy()) say(`The booklet has ${count || "no"} maze${count === 1 ? "" : "s"}.`);
}

export async function showBooklet() {
  if (step() !== "booklet") return;
  const shown = items.map((item, i) => [item, card(item, i)]);
  $("shelf").replaceChildren(...shown.map(([, node]) => node));
  $("bare").hidden = items.length > 0;
  addIcons($("shelf"));
  tell();
  try {
    for (const [item, node] of shown) {
      if (node.isConnected) node.querySelector("img").src = await pictureOf(item);
    }
  } catch (error) {
    complain(error);
  }
}

function book() {
  const { book_title: title, per_page: perPage, answers, ...sheet } = settings();
  const mazes = wanted().map((item) => item.maze);
  const request = { mazes, answers, per_page: Number(perPage), sheet: { ...sheet, title } };
  return deliver("Making the booklet…", "book", request);
}

export function offerBooklet() {
  onStep("booklet", showBooklet);
  onClicks({ book, restore: () => restore().then(showBooklet) });
}
