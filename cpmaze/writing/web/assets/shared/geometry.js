// Which cells are neighbours, and where they lie. A board is drawn in units, CELL to a cell's width.
import { inside, same } from "./cells.js";
import { data } from "./dom.js";

export const CELL = 20;

const rounded = (point) => point.map((place) => Math.round(place * 100) / 100 + 0);

/** All its facts come from cpmaze: `steps` has each way's step from an even row and an odd one. */
class Geometry {
  constructor(name, facts) {
    Object.assign(this, facts, { name, ways: Object.keys(facts.steps) });
  }

  stepFrom([row, col], way) {
    const [down, right] = this.steps[way][row & 1];
    return [row + down, col + right];
  }

  /** Where a key leads, or null. Up and down keep to the column, even where no way is so named. */
  byKey(cell, way) {
    if (this.steps[way]) return this.stepFrom(cell, way);
    const next = [cell[0] + { up: -1, down: 1 }[way], cell[1]];
    return this.touch(cell, next) ? next : null;
  }

  around = (cell) => this.ways.map((way) => this.stepFrom(cell, way));
  wayBetween = (a, b) => this.ways.find((way) => same(this.stepFrom(a, way), b));
  touch = (a, b) => this.wayBetween(a, b) !== undefined;
  pointsOf = (cells) => cells.map(this.centre).join(" ");
  pathOf = (cell) => `M${this.#corners(cell).join(" ")}z`;

  centre = ([row, col]) =>
    rounded(
      [col + 0.5 + this.shift * (row & 1), row * this.pitch + this.height / 2].map((n) => n * CELL),
    );

  extent({ rows, cols }) {
    return [cols + this.shift * (rows > 1), (rows - 1) * this.pitch + this.height].map(
      (length) => length * CELL,
    );
  }

  cellAt([x, y]) {
    const lower = Math.floor(y / CELL / this.pitch);
    const [a, b] = [lower, lower - 1].map((row) => [
      row,
      Math.floor(x / CELL - this.shift * (row & 1)),
    ]);
    const gap = (cell) => Math.hypot(x - this.centre(cell)[0], y - this.centre(cell)[1]);
    return gap(a) <= gap(b) ? a : b;
  }

  /**
   * The cells under a straight drag, so that a fast one skips none. Where a step may pass a corner,
   * only the diamond in the middle of a cell counts, and so the cells beside that step do not.
   */
  cellsAlong(from, to) {
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]) / CELL;
    const count = Math.ceil(length * (this.takesFences ? 4 : 16));
    return Array.from({ length: count }, (_, i) => {
      const point = from.map((start, axis) => start + ((to[axis] - start) * (i + 1)) / count);
      const cell = this.cellAt(point);
      const [x, y] = this.centre(cell);
      const isWellIn = Math.abs(point[0] - x) + Math.abs(point[1] - y) <= CELL / 2;
      return this.takesFences || isWellIn ? [cell] : [];
    }).flat();
  }

  /** The two cells by which a finger could have come round a corner, or none. */
  corners(a, b) {
    if (Math.abs(a[0] - b[0]) !== 1 || Math.abs(a[1] - b[1]) !== 1 || this.touch(a, b)) return [];
    return [
      [a[0], b[1]],
      [b[0], a[1]],
    ];
  }

  /** The two ends of the side that neighbours share. */
  sideBetween(a, b) {
    const others = this.#corners(b);
    const isShared = (p) => others.some((q) => Math.hypot(p[0] - q[0], p[1] - q[1]) < 1);
    return this.#corners(a).filter(isShared).sort().flat();
  }

  /** The markup of a cell around the origin, a little smaller, with no paint. */
  get face() {
    if (this.outline.length === 4)
      return '<rect x="-9.2" y="-9.2" width="18.4" height="18.4" rx="2.4"/>';
    const points = this.outline.map((corner) => rounded(corner.map((place) => place * 18.4)));
    return `<polygon points="${points.join(" ")}" stroke-linejoin="round"/>`;
  }

  /** The path around a whole grid: the outer sides of its outermost cells, in their order. */
  rimOf(size) {
    const { rows, cols } = size;
    const line = (length, cell) => Array.from({ length }, (_, i) => cell(i));
    const cells = [
      ...line(cols, (i) => [0, i]),
      ...line(rows, (i) => [i, cols - 1]),
      ...line(cols, (i) => [rows - 1, i]),
      ...line(rows, (i) => [i, 0]),
    ];
    const keyOf = (point) => `${point.map((place) => Math.round(place / 2.5))}`;
    const onward = new Map();
    for (const cell of cells) {
      const [corners, middle] = [this.#corners(cell), this.centre(cell)];
      for (const [i, to] of corners.entries()) {
        const from = corners.at(i - 1);
        const beyond = middle.map((place, axis) => from[axis] + to[axis] - place);
        if (!inside(size, this.cellAt(beyond))) onward.set(keyOf(from), to);
      }
    }
    const points = [this.#corners([0, 0])[0]];
    while (points.length < onward.size) points.push(onward.get(keyOf(points.at(-1))));
    return `M${points.join(" ")}z`;
  }

  #corners([row, col]) {
    const [x, y] = [col + 0.5 + this.shift * (row & 1), row * this.pitch + this.height / 2];
    return this.outline.map(([right, down]) => rounded([(x + right) * CELL, (y + down) * CELL]));
  }
}

export const GEOMETRIES = new Map(
  Object.entries(data.geometries).map(([name, facts]) => [name, new Geometry(name, facts)]),
);
export const USUAL = Object.keys(data.geometries)[0];

/** That of a drawing, a game or a maze file. */
export const geometryOf = ({ geometry }) => GEOMETRIES.get(geometry ?? USUAL);
