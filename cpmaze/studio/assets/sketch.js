// The sketch: a drawing, and the choices that go with it. One history holds them all.
import { EMPTY, endsOf, isCells, isDrawing } from "../../writing/web/assets/editor/drawing.js";
import { Editor } from "../../writing/web/assets/editor/editor.js";
import { History } from "../../writing/web/assets/shared/history.js";
import { fetchOne, newId, store } from "./database.js";
import { step } from "./steps.js";

// `offered` is the size that the studio last chose. Any other is the person's own, and is kept.
// `pictures` is the id of a stored set of tile pictures. outline.js explains `outline`.
const BLANK = {
  ...EMPTY,
  rows: 10,
  cols: 10,
  offered: "10x10",
  outline: null,
  colors: "",
  pattern: "",
  tiles: "",
  pictures: 0,
  level: 10,
  counts: "",
  max_run: 0,
};

/** Null if it is no sketch. One that was stored before a choice existed gets its default. */
export function asSketch(stored) {
  const sketch = { ...BLANK, ...stored };
  const typed = Object.keys(BLANK).every((key) => typeof sketch[key] === typeof BLANK[key]);
  const outlined = sketch.outline === null || isCells(sketch.outline.holes);
  return stored?.route && typed && outlined && isDrawing(sketch) ? sketch : null;
}

export const history = new History("studio", BLANK, asSketch);
export const editor = new Editor(history, () => step() === "route");

export const sizeOf = ({ rows, cols }) => `${rows}x${cols}`;

/** A new route ends any redrawing of the old one. */
export function change(changes) {
  history.commit({ ...history.present, ...(changes.route && { detour: [] }), ...changes });
}

export async function keepPictures(files) {
  if (!files.length) return 0;
  const id = newId();
  await store("pictures", [{ id, files }]);
  return id;
}

export async function picturesOf(id) {
  const set = id ? await fetchOne("pictures", id) : { files: [] };
  if (!set) throw new Error("The browser no longer has the pictures. Please choose them again.");
  return set.files;
}

/** The sketch as the server wants it. */
export async function forEngine(sketch) {
  const { outline: _, fences = [], ...rest } = sketch;
  return { ...rest, fences: fences.map(endsOf), pictures: await picturesOf(sketch.pictures) };
}
