// Cells are [row, col].

export const same = (a, b) => Boolean(a && b) && a[0] === b[0] && a[1] === b[1];
export const indexOf = (cells, cell) => cells.findIndex((other) => same(other, cell));
export const keyOf = ([row, col]) => `${row},${col}`;

/** The cells that are not among the others. */
export function lacking(cells, others) {
  const there = new Set(others.map(keyOf));
  return cells.filter((cell) => !there.has(keyOf(cell)));
}

export function inside({ rows, cols }, [row, col]) {
  return row >= 0 && col >= 0 && row < rows && col < cols;
}
