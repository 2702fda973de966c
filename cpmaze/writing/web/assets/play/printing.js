// Lend the maze to the worksheet, but only for printing: a live copy is remade at every move.
import { $, setAttributes } from "../shared/dom.js";

const lend = (wanted) => setAttributes($("copy"), { href: wanted ? "#maze" : null });

export function watchPrinting() {
  if (!$("copy")) return; // a solution has a grid of its own
  const paper = window.matchMedia("print");
  paper.addEventListener("change", () => paper.matches && lend(true));
  window.addEventListener("beforeprint", () => lend(true));
  // Not on afterprint, which phones send while they are still making the pages.
  for (const type of ["pointerdown", "keydown"]) window.addEventListener(type, () => lend(false));
  lend(paper.matches);
}
