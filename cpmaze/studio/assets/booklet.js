// The third step: choose and order the mazes made so far, and download them as one PDF.
import { $, counted, element, onClicks, say } from "../../writing/web/assets/shared/dom.js";
import { addIcons } from "../../writing/web/assets/shared/icons.js";
import { binned, erase } from "./bin.js";
import { ask } from "./engine.js";
import { settings, shared } from "./sheet.js";
import { choose, items, onShelf, wordsOf } from "./shelf.js";
import { onStep, step } from "./steps.js";
import { deliver, isBusy } from "./task.js";
import { edit, undoNews } from "./undoing.js";
import { finished } from "./working.js";

const pictures = new Map();
const wanted = () => items().filter((item) => item.wanted);

let listed = null;

/** A maze that cannot be drawn keeps its card. */
function pictureOf({ key: which, made: { maze } }) {
  const { lang, theme } = settings();
  const key = `${which} ${lang} ${theme}`;
  const request = { maze, words: { title: "", rule: "" }, sheet: { lang, theme }, suffix: ".svg" };
  const drawn = (file) => `data:image/svg+xml;base64,${file.data}`;
  const failed = () => pictures.delete(key) && "data:,";
  if (!pictures.has(key)) pictures.set(key, ask("export", request).then(drawn, failed));
  return pictures.get(key);
}

/** Past its neighbour, where `by` is -1 or 1. */
function move({ id }, by) {
  const places = items().map(({ place }) => place);
  const from = items().findIndex((item) => item.id === id);
  const [near, far = near + 2 * by] = [places[from + by], places[from + 2 * by]];
  if (near !== undefined) edit(id, { set: { place: (near + far) / 2 } });
}

/** A maze goes by the number that the booklet gives it, and so do its errors. */
function card(item, i, { length }) {
  const name = item.wanted ? `Maze ${wanted().indexOf(item) + 1}` : "Left out";
  const control = (tag, role, attributes, event, act) => {
    const node = element(tag, { id: `${role}-${item.id}`, ...attributes });
    node.addEventListener(event, act);
    return node;
  };
  const button = (icon, label, act, disabled = false) => {
    const looks = { class: "quiet", "data-icon": icon, "aria-label": label };
    return control("button", icon, { ...looks, disabled: disabled ? "" : null }, "click", act);
  };
  const link = control("a", "open", { href: "#/maze" }, "click", () => choose(item.id));
  link.append(element("img", { alt: `Open ${name}` }));
  const ticked = { type: "checkbox", checked: item.wanted ? "" : null };
  const tick = control("input", "tick", ticked, "change", () =>
    edit(item.id, { set: { wanted: tick.checked } }),
  );
  return element(
    "li",
    {},
    link,
    element("label", { class: "tick" }, tick, name, element("bdi", {}, item.title)),
    button("left", `Move ${name} earlier`, () => move(item, -1), i === 0),
    button("right", `Move ${name} later`, () => move(item, 1), i === length - 1),
    button("clear", `Remove ${name}`, () => edit(item.id, { set: { removed: true } })),
  );
}

async function showCards() {
  const [focused, shelf] = [document.activeElement.id, items()];
  const cards = shelf.map(card);
  $("shelf").replaceChildren(...cards);
  addIcons($("shelf"));
  if (focused) $(focused)?.focus({ preventScroll: true });
  for (const [i, node] of cards.entries()) {
    if (node.isConnected) node.querySelector("img").src = await pictureOf(shelf[i]);
  }
}

function showBooklet() {
  if (step() !== "booklet") return;
  const count = wanted().length;
  $("bare").hidden = items().length > 0;
  $("book").disabled = !count;
  $("restore").hidden = $("bin").hidden = !binned().length;
  $("binned").textContent = counted(binned().length, "removed maze");
  const tally = `The booklet has ${count ? counted(count, "maze") : "no mazes"}.`;
  if (!isBusy()) say(`${undoNews()} ${tally}`.trim());
  const faces = items().map(({ id, key, wanted, title }) => [id, key, wanted, title]);
  const key = JSON.stringify([faces, settings()]);
  if (key !== listed) showCards();
  listed = key;
}

function book() {
  const { book_title: title, per_page: perPage, answers } = shared();
  const asked = wanted();
  return deliver("Making the booklet", "book", async (signal) => {
    const mazes = await finished(asked, signal);
    return {
      mazes: mazes.map(({ made }) => made.maze),
      words: mazes.map(wordsOf),
      answers,
      per_page: Number(perPage),
      sheet: { ...settings(), title },
    };
  });
}

export function offerBooklet() {
  onStep("booklet", showBooklet);
  onShelf(showBooklet);
  const restore = () => edit(binned().at(-1).id, { set: { removed: false } });
  onClicks({ book, restore, erase: () => erase(binned()) });
}
