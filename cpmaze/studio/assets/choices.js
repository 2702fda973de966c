// The menus for colours, pattern, tiles and level.
import { $, data } from "../../writing/web/assets/shared/dom.js";
import { onPick } from "../../writing/web/assets/shared/menus.js";
import { packed } from "./engine.js";
import { change, history, keepPictures } from "./sketch.js";
import { complain } from "./task.js";

const [OWN, PICTURES, CHOOSE] = ["*own", "*pictures", "*choose"];
const TILE_PIXELS = 384; // as in a maze file, so a photograph is not sent whole at every stroke
const LEVELS = { 1: "1, easy", 3: "3, medium", 10: "10, hard" };

export const capital = (word) => word[0].toUpperCase() + word.slice(1);

const MENUS = {
  colors: [["", "Automatic"], ...[..."2345678"].map((count) => [count, count])],
  pattern: [["", "In turn"], ...["AAB", "ABB", "AABB", "ABAC", "AABC"].map((name) => [name, name])],
  tiles: [["", "Colours"], ...data.tileSets.map((name) => [name, capital(name)])],
};

function show() {
  const sketch = history.present;
  for (const [key, options] of Object.entries(MENUS)) {
    const field = $(`own-${key}`);
    const own =
      document.activeElement === field || !options.some(([value]) => value === sketch[key]);
    $(key).value = own ? OWN : sketch[key];
    field.parentElement.hidden = !own;
    if (document.activeElement !== field) field.value = own ? sketch[key] : "";
  }
  if (sketch.pictures) $("tiles").value = PICTURES;
  $("level").value = sketch.level;
}

function choose(key, value) {
  change({ [key]: value, ...(key === "tiles" && { pictures: 0 }) });
}

function onMenu(key) {
  const field = $(`own-${key}`);
  if ($(key).value === OWN) {
    field.parentElement.hidden = false;
    field.focus();
  } else if ($(key).value === CHOOSE) {
    $("tile-files").click();
    show();
  } else choose(key, $(key).value);
}

async function shrunk(file) {
  const image = await createImageBitmap(file).catch(() => null);
  const scale = image ? TILE_PIXELS / Math.max(image.width, image.height) : 1;
  if (scale >= 1) return packed(file); // the engine says what is wrong with one that we cannot read
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  return packed(await context.canvas.convertToBlob(), file.name);
}

async function takePictures() {
  const files = [...$("tile-files").files];
  $("tile-files").value = "";
  if (files.length)
    change({ tiles: "", pictures: await keepPictures(await Promise.all(files.map(shrunk))) });
}

export function offerChoices() {
  for (const [key, options] of Object.entries(MENUS)) {
    $(key).append(
      ...[...options, [OWN, "My own…"]].map(([value, label]) => new Option(label, value)),
    );
    onPick($(key), () => onMenu(key));
    $(`own-${key}`).addEventListener("change", (event) => choose(key, event.target.value.trim()));
  }
  const chosen = Object.assign(new Option("My pictures", PICTURES), {
    hidden: true,
    disabled: true,
  });
  $("tiles").append(chosen, new Option("Pictures…", CHOOSE));
  $("tile-files").addEventListener("change", () => takePictures().catch(complain));
  $("level").append(
    ...Array.from({ length: 10 }, (_, i) => new Option(LEVELS[i + 1] ?? i + 1, i + 1)),
  );
  onPick($("level"), (level) => change({ level: Number(level) }));
  history.onChange(show);
  show();
}
