// Cells are [row, col]. A board is drawn in units, CELL of them to a cell's side.

export const CELL = 20;
export const STEPS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };

export const same = (a, b) => Boolean(a && b) && a[0] === b[0] && a[1] === b[1];
export const apart = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
export const stepFrom = ([row, col], way) => [row + STEPS[way][0], col + STEPS[way][1]];
export const around = (cell) => Object.keys(STEPS).map((way) => stepFrom(cell, way));
export const indexOf = (cells, cell) => cells.findIndex((other) => same(other, cell));
export const keyOf = ([row, col]) => `${row},${col}`;
export const centre = ([row, col]) => [(col + 0.5) * CELL, (row + 0.5) * CELL];
export const pointsOf = (cells) => cells.map(centre).join(" ");

/** The cells that are not among the others. */
export function lacking(cells, others) {
  const there = new Set(others.map(keyOf));
  return cells.filter((cell) => !there.has(keyOf(cell)));
}

/** The two ends of the side that neighbours share, in units. */
export function sideBetween(a, b) {
  const [[top, left], [row, col]] = [Math.max, Math.min].map((pick) =>
    [0, 1].map((axis) => pick(a[axis], b[axis])),
  );
  return [left, top, col + 1, row + 1].map((place) => place * CELL);
}

export function inside({ rows, cols }, [row, col]) {
  return row >= 0 && col >= 0 && row < rows && col < cols;
}

/** The two cells through which a diagonal move could go, or none if it is not diagonal. */
export function corners(a, b) {
  if (Math.abs(a[0] - b[0]) !== 1 || Math.abs(a[1] - b[1]) !== 1) return [];
  return [
    [a[0], b[1]],
    [b[0], a[1]],
  ];
}
