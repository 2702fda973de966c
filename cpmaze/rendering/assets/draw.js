const { colors, cell: CELL } = data;
let path = [];
let cursor = [0, 0];

const name = ([row, col]) => `(${row},${col})`;
const indices = () => new Map(path.map((cell, i) => [name(cell), i]));

// Two route cells that touch, where the later one has the next colour.
function shortcuts() {
  const index = indices();
  return path.flatMap((cell, i) =>
    Object.keys(STEPS)
      .map((way) => index.get(name(stepFrom(cell, way))))
      .filter((j) => j > i + 1 && (j - i) % colors.length === 1)
      .map((j) => [cell, path[j]]));
}

// With three colours, a cell between route cells may open a shortcut whatever its colour.
function pockets() {
  const index = indices();
  const beside = (cell) => Object.keys(STEPS).map((way) => stepFrom(cell, way));
  const doomed = (cell) => {
    const around = beside(cell).map((near) => index.get(name(near))).filter((i) => i !== undefined);
    return colors.every((_, color) =>
      around.some((i) => (i + 1) % 3 === color && around.some((j) => j > i && j % 3 === (color + 1) % 3)));
  };
  const shore = new Map(colors.length === 3 ? path.flatMap(beside).map((cell) => [name(cell), cell]) : []);
  return [...shore.values()].filter((cell) => inside(cell) && !index.has(name(cell)) && doomed(cell));
}

const square = ([row, col], paint) =>
  `<rect x="${col * CELL + 0.8}" y="${row * CELL + 0.8}" width="${CELL - 1.6}" height="${CELL - 1.6}" rx="2.4" ${paint}/>`;
const line = (cells, paint) => `<polyline class="trail" points="${pointsOf(cells)}" ${paint}/>`;

function badge(cell, letter) {
  const [x, y] = centre(cell);
  return `<circle cx="${x}" cy="${y}" r="6.5" fill="#1b1b1f"/>` +
    `<text x="${x}" y="${y + 3}" font-size="8.5" font-weight="bold" text-anchor="middle" fill="#fff">${letter}</text>`;
}

function show() {
  const [cuts, holes] = [shortcuts(), pockets()];
  const alarm = 'stroke="#e0007a" stroke-width="2.4" fill="none"';
  $("board").innerHTML = [
    `<pattern id="tiles" width="${CELL}" height="${CELL}" patternUnits="userSpaceOnUse">${square([0, 0], 'fill="#e6e4de"')}</pattern>`,
    `<rect width="${data.cols * CELL}" height="${data.rows * CELL}" fill="url(#tiles)"/>`,
    ...path.map((cell, i) => square(cell, `fill="${colors[i % colors.length].fill}"`)),
    line(path, 'stroke="#fff" stroke-width="5"'),
    line(path, 'stroke="#1b1b1f" stroke-width="3"'),
    ...cuts.map((pair) => line(pair, 'stroke="#fff" stroke-width="7"') + line(pair, 'stroke="#e0007a" stroke-width="4.5"')),
    ...[...cuts.flat(), ...holes].map((cell) => square(cell, `data-shortcut="" ${alarm}`)),
    path.length ? badge(path[0], "S") : square(cursor, 'fill="none" stroke="#1b1b1f" stroke-dasharray="3 2"'),
    path.length > 1 ? badge(path.at(-1), "G") : "",
  ].join("");
  if (cuts.length) say(`Shortcut: ${name(cuts[0][0])} touches ${name(cuts[0][1])}, which has the next colour. Step back and leave a gap.`, true);
  else if (holes.length) say(`Shortcut: every colour at ${name(holes[0])} would open one. Step back and leave more room.`, true);
  else if (path.length) say(`${path.length} cell${path.length > 1 ? "s" : ""}, ending at ${name(path.at(-1))}. No shortcuts.`);
  else say(`Choose the start. The cursor is at ${name(cursor)}.`);
  $("save").disabled = path.length < 2 || cuts.length + holes.length > 0;
  $("undo").disabled = $("clear").disabled = !path.length;
  $("command").textContent =
    `cpmaze build --size ${data.rows}x${data.cols} --colors "${colors.map((color) => color.name)}" --route r.txt`;
}

function extend(cell) {
  if (same(cell, path.at(-2))) path.pop();
  else if (inside(cell) && !indices().has(name(cell))) path.push(cell);
  else return false;
  return true;
}

function visit(cell, dragged) {
  const earlier = indices().get(name(cell));
  if (!path.length) path.push(cell);
  else if (earlier !== undefined && !dragged) path.length = earlier + 1;
  else {
    const end = path.at(-1);
    const corner = [end[0], cell[1]];
    [...cellsTowards(end, corner), ...cellsTowards(corner, cell)].every(extend);
  }
  show();
}

function step(way) {
  if (path.length) extend(stepFrom(path.at(-1), way));
  else if (inside(stepFrom(cursor, way))) cursor = stepFrom(cursor, way);
  show();
}

function begin() {
  if (!path.length) visit(cursor, false);
}

function undo() {
  path.pop();
  show();
}

function clear() {
  path = [];
  show();
}

function save() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([path.join("\n") + "\n"], { type: "text/plain" }));
  link.download = "r.txt";
  link.click();
}

// The grid never shrinks past the route, so that no work is lost.
["rows", "cols"].forEach((side, axis) => {
  $(side).value = data[side];
  $(side).max = data.maxSide;
  $(side).onchange = () => {
    const least = Math.max(0, ...path.map((cell) => cell[axis])) + 1;
    $(side).value = data[side] = Math.min(data.maxSide, Math.max(least, Math.floor($(side).value)));
    cursor = [0, 0];
    fitBoard();
    show();
  };
});
fitBoard();
onPointer(visit);
onKeys(step, { " ": begin, enter: begin, backspace: undo });
for (const [id, action] of Object.entries({ undo, clear, save })) $(id).onclick = action;
show();
