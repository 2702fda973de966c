// Copy the maze to the worksheet, but only when it is printed, since a large one has many shapes.
// A <use> element would be less, but Firefox prints it blank.
import { $ } from "../shared/dom.js";

function copyMaze() {
  if (!$("copy") || $("copy").firstElementChild) return; // a solution has a grid of its own
  const layers = [...$("maze").children].filter((layer) => !layer.matches("#lines, #walker"));
  for (const layer of layers) $("copy").appendChild(layer.cloneNode(true)).removeAttribute("id");
}

export function watchPrinting() {
  const paper = window.matchMedia("print");
  paper.addEventListener("change", copyMaze);
  window.addEventListener("beforeprint", copyMaze);
  if (paper.matches) copyMaze();
}
