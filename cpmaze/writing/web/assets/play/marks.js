// What is drawn over the maze: the trail, the walker, a hint, a refusal and the win.
import { $, setAttributes } from "../shared/dom.js";
import { geometry, nextPlace, size, wanted, won } from "./walk.js";

const { centre, pointsOf } = geometry;

export function place(id, cell) {
  setAttributes($(id), {
    display: cell ? null : "none",
    transform: cell ? `translate(${centre(cell)})` : null,
  });
}

/** The trail runs under the signs of the ends. As a highlighter, it runs under labels too. */
export function layLines() {
  $($("lines").matches(".highlighter") ? "symbols" : "ends").before($("lines"));
  $("tags")?.before($("walker")); // or it would hide the sign of the start
}

/** `astray` is the end of the path that a hint says to take back. */
export function drawPath(path, astray) {
  for (const id of ["casing", "trail", "spared"]) $(id).setAttribute("points", pointsOf(path));
  $("astray").setAttribute("points", pointsOf(astray));
  place("walker", won(path) ? null : path.at(-1));
  $("veil").setAttribute("d", won(path) ? veilAround(path) : "");
  document.body.classList.toggle("won", won(path));
  markNext(won(path) || wanted(path) === undefined ? -1 : nextPlace(path));
}

/** All but the path is veiled, so that the picture which it draws stands out. */
function veilAround(path) {
  const [width, height] = geometry.extent(size).map((length) => length + 8);
  return `M-4 -4h${width}v${height}h${-width}z${[...new Set(path.map(geometry.pathOf))].join("")}`;
}

function markNext(next) {
  const legend = $("legend");
  for (const [i, item] of [...legend.children].entries()) {
    setAttributes(item, { "aria-current": i === next ? "step" : null });
    if (i === next)
      legend.scrollTop = item.offsetTop - (legend.clientHeight - item.offsetHeight) / 2;
  }
}
