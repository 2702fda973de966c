const ZOOMED_CELL = 36; // pixels
const { grid, names, route } = data;
const goal = route.at(-1);
const colorOf = ([row, col]) => grid[row][col];
data.rows = grid.length;
data.cols = grid[0].length;
let path = data.solved ? [...route] : [route[0]];
let hints = 0;

const won = () => same(path.at(-1), goal);
const wanted = () => path.length % names.length;

function place(id, cell) {
  $(id).setAttribute("visibility", cell ? "visible" : "hidden");
  if (cell) $(id).setAttribute("transform", `translate(${centre(cell)})`);
}

function show() {
  const here = path.at(-1);
  for (const id of ["casing", "trail"]) $(id).setAttribute("points", pointsOf(path));
  place("walker", here);
  place("refusal", null);
  place("pointer", null);
  [...$("legend").children].forEach((item, i) =>
    i === wanted() && !won() ? item.setAttribute("aria-current", "step") : item.removeAttribute("aria-current"));
  $("undo").disabled = path.length === 1;
  const ways = Object.keys(STEPS).map((way) => [way, stepFrom(here, way)]).filter(([, cell]) => inside(cell));
  const stuck = ways.every(([, cell]) => fault(cell));
  say(won() ? "Solved!" : stuck ? "A dead end. Go back and try another way." : `Next: ${names[wanted()]}.`);
  $("around").textContent =
    `Row ${here[0] + 1}, column ${here[1] + 1}. ${ways.map(([way, cell]) => `${way}: ${names[colorOf(cell)]}`).join(", ")}. ` +
    `The goal is at row ${goal[0] + 1}, column ${goal[1] + 1}.`;
  if ($("zoom").getAttribute("aria-pressed") === "true") follow();
}

// Scroll only when the walker nears the frame's edge, so that the board holds still under a finger.
function follow() {
  const [walker, frame] = [$("walker"), $("frame")].map((element) => element.getBoundingClientRect());
  const room = Math.min(walker.left - frame.left, frame.right - walker.right, walker.top - frame.top, frame.bottom - walker.bottom);
  if (room < ZOOMED_CELL) $("walker").scrollIntoView({ block: "center", inline: "center" });
}

function fault(cell) {
  if (!inside(cell)) return "That is the edge of the maze.";
  if (apart(cell, path.at(-1)) !== 1) return "Go one step at a time: up, down, left or right.";
  if (path.some((visited) => same(visited, cell))) return "You have been there already.";
  return colorOf(cell) === wanted() ? null : `That is ${names[colorOf(cell)]}, but ${names[wanted()]} comes next.`;
}

function refuse(cell, reason) {
  place("refusal", inside(cell) ? cell : null);
  say(reason, true);
  $("status").classList.remove("shake");
  void $("status").offsetWidth; // restarts the animation
  $("status").classList.add("shake");
}

function moveTo(cell) {
  if (won()) return false;
  const back = same(cell, path.at(-2));
  const reason = back ? null : fault(cell);
  if (reason) {
    refuse(cell, reason);
    return false;
  }
  if (back) path.pop();
  else path.push(cell);
  show();
  if (won()) {
    $("score").textContent = `You reached the goal in ${path.length - 1} moves, with ${hints || "no"} hint${hints === 1 ? "" : "s"}.`;
    $("win").showModal();
  }
  return true;
}

function visit(cell, dragged) {
  const earlier = path.findIndex((visited) => same(visited, cell));
  if (earlier >= 0 && !dragged) return cutTo(earlier + 1);
  const line = dragged ? cellsTowards(path.at(-1), cell) : [cell];
  line.every(moveTo);
}

function cutTo(length) {
  path = path.slice(0, Math.max(1, length));
  show();
}

function restart() {
  hints = 0;
  cutTo(1);
}

function hint() {
  if (won()) return;
  hints += 1;
  const wrong = path.findIndex((cell, i) => !same(cell, route[i]));
  const target = wrong < 0 ? route[path.length] : route[wrong - 1];
  const way = Object.keys(STEPS).find((name) => same(stepFrom(path.at(-1), name), target));
  const steps = path.length - wrong;
  place("refusal", null);
  place("pointer", target);
  say(wrong < 0 ? `Hint: go ${way}.` : `Hint: go back ${steps} step${steps === 1 ? "" : "s"}, to the ringed cell.`);
}

function zoom() {
  const on = $("zoom").getAttribute("aria-pressed") !== "true";
  $("zoom").setAttribute("aria-pressed", on);
  $("board").style.width = on ? `${data.cols * ZOOMED_CELL}px` : "";
  $("board").style.height = on ? `${data.rows * ZOOMED_CELL}px` : "";
  if (on) follow();
}

const undo = () => cutTo(path.length - 1);
const step = (way) => moveTo(stepFrom(path.at(-1), way));
fitBoard();
onPointer(visit);
onKeys(step, { backspace: undo, u: undo, z: undo, r: restart, h: hint });
for (const [id, action] of Object.entries({ undo, restart, hint, zoom, again: restart })) $(id).onclick = action;
for (const button of document.querySelectorAll("[data-step]")) button.onclick = () => step(button.dataset.step);
$("zoom").hidden = Math.max(data.rows, data.cols) <= 14;
$("ends").before($("casing"), $("trail"));
show();
