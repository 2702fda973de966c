// The sketch: a drawing, and the choices that go with it. One history holds them all.
import { EMPTY, isDrawing } from "../../writing/web/assets/editor/drawing.js";
import { Editor } from "../../writing/web/assets/editor/editor.js";
import { History } from "../../writing/web/assets/shared/history.js";
import { fetchAll, newId, store } from "./database.js";
import { step } from "./steps.js";

// `offered` is the size that the studio last chose. Any other is the person's own, and is kept.
// `pictures` is the id of a stored set of tile pictures, since each state is stored many times.
const BLANK = {
  ...EMPTY,
  rows: 10,
  cols: 10,
  offered: "10x10",
  colors: "",
  pattern: "",
  tiles: "",
  pictures: 0,
  level: 10,
};
const isSketch = (state) =>
  isDrawing(state) && Object.keys(BLANK).every((key) => typeof state[key] === typeof BLANK[key]);

export const history = new History("studio", BLANK, isSketch);
export const editor = new Editor(history, () => step() === "route");

export const sizeOf = ({ rows, cols }) => `${rows}x${cols}`;

export function change(changes) {
  history.commit({ ...history.present, detour: [], ...changes });
}

const pictureSets = new Map([[0, []]]);

export async function keepPictures(files) {
  if (!files.length) return 0;
  const id = newId();
  pictureSets.set(id, files);
  await store("pictures", { id, files });
  return id;
}

/** The sketch as the server wants it. */
export async function forEngine(sketch = history.present) {
  if (!pictureSets.has(sketch.pictures)) {
    for (const { id, files } of await fetchAll("pictures")) pictureSets.set(id, files);
  }
  return { ...sketch, pictures: pictureSets.get(sketch.pictures) ?? [] };
}
