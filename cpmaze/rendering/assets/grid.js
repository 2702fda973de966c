// What both pages share: cells as [row, col], and input by keys and pointer.
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const STEPS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };
const KEYS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };

const same = (a, b) => Boolean(a && b) && a[0] === b[0] && a[1] === b[1];
const apart = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
const stepFrom = ([row, col], way) => [row + STEPS[way][0], col + STEPS[way][1]];
const centre = ([row, col]) => [(col + 0.5) * data.cell, (row + 0.5) * data.cell];
const inside = ([row, col]) => row >= 0 && col >= 0 && row < data.rows && col < data.cols;
const pointsOf = (path) => path.map(centre).join(" ");

function fitBoard() {
  $("board").setAttribute("viewBox", `-2 -2 ${data.cols * data.cell + 4} ${data.rows * data.cell + 4}`);
}

function say(text, bad = false) {
  $("status").textContent = text;
  $("status").classList.toggle("bad", bad);
}

// The cells after `from` on a straight line to `to`, so that a fast drag skips none.
function cellsTowards(from, to) {
  if (from[0] !== to[0] && from[1] !== to[1]) return [];
  const [down, right] = [Math.sign(to[0] - from[0]), Math.sign(to[1] - from[1])];
  return Array.from({ length: apart(from, to) }, (_, i) => [from[0] + down * (i + 1), from[1] + right * (i + 1)]);
}

// Calls visit(cell, dragged) for a press, and for each new cell that a drag enters.
function onPointer(visit) {
  const board = $("board");
  let last = null;
  const cellAt = (event) => {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM().inverse());
    return [Math.floor(point.y / data.cell), Math.floor(point.x / data.cell)];
  };
  board.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    board.setPointerCapture(event.pointerId);
    last = cellAt(event);
    if (inside(last)) visit(last, false);
  });
  board.addEventListener("pointermove", (event) => {
    const cell = last && cellAt(event);
    if (!cell || same(cell, last)) return;
    last = cell;
    if (inside(cell)) visit(cell, true);
  });
  for (const end of ["pointerup", "pointercancel"]) board.addEventListener(end, () => (last = null));
}

// Arrow keys call step(way); `actions` maps other keys, in lower case, to functions.
function onKeys(step, actions) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, dialog[open]")) return;
    if (event.target.closest("button") && [" ", "Enter"].includes(event.key)) return;
    const action = KEYS[event.key] ? () => step(KEYS[event.key]) : actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
