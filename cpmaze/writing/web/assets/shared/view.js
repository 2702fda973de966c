// The part of a board that is on screen: zooming, panning, and bringing cells into sight.
import { CELL, geometryOf } from "./geometry.js";

const RIM = 8; // units around the board
const LARGEST_CELL = 96; // pixels
const GLIDE = 180; // milliseconds

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const matches = (query) => window.matchMedia(query).matches;

function rimmed(board) {
  const [width, height] = geometryOf(board).extent(board);
  return { x: -RIM, y: -RIM, width: width + 2 * RIM, height: height + 2 * RIM };
}

export class View {
  #svg;
  #size = null;
  #box = { x: 0, y: 0, width: CELL, height: CELL }; // all that can be shown, in units
  #camera = { x: 0, y: 0, scale: 0 }; // the middle in units, and pixels to a unit
  #frame = [1, 1];
  #glide = 0;
  geometry = geometryOf({});
  onChange = () => {};

  constructor(svg) {
    this.#svg = svg;
    this.#measure();
    new ResizeObserver(() => this.#measure()).observe(svg.parentElement);
  }

  get cellPixels() {
    return this.#camera.scale * CELL;
  }

  get zoomed() {
    return this.#camera.scale > this.#fitScale() * 1.001;
  }

  get largest() {
    return this.cellPixels >= LARGEST_CELL - 0.01;
  }

  /** Whether the cells are too small to hit with this device's pointer. */
  get cramped() {
    return this.cellPixels < (matches("(any-pointer: coarse)") || this.#frame[0] < 500 ? 26 : 20);
  }

  /** `box` is the board with all that lies around it. Another size begins zoomed out. */
  setSize(board, box = rimmed(board)) {
    const { rows, cols } = board;
    this.geometry = geometryOf(board);
    const scale = this.zoomed && this.#size === `${rows}x${cols}` ? this.#camera.scale : 0;
    [this.#size, this.#box] = [`${rows}x${cols}`, box];
    this.#show({ ...this.#camera, scale });
  }

  /** The place on the board under a point of the window, in units. */
  placeAt({ x, y }) {
    const point = new DOMPoint(x, y).matrixTransform(this.#svg.getScreenCTM().inverse());
    return [point.x, point.y];
  }

  fit() {
    this.#glideTo({ ...this.#camera, scale: 0 });
  }

  /** Put a cell in the middle, at this many pixels. */
  closeUp(cell, pixels) {
    const [x, y] = this.geometry.centre(cell);
    this.hold();
    this.#show({ x, y, scale: pixels / CELL });
  }

  pan(right, down) {
    const { x, y, scale } = this.#camera;
    this.hold();
    this.#show({ x: x - right / scale, y: y - down / scale, scale });
  }

  /** Zoom so that what is under `point` stays there. */
  zoomAt(point, factor) {
    const place = this.placeAt(point);
    const { x, y, scale } = this.#camera;
    const next = this.#bounded({ x, y, scale: scale * factor }).scale;
    const towards = (middle, fixed) => fixed + ((middle - fixed) * scale) / next;
    this.hold();
    this.#show({ x: towards(x, place[0]), y: towards(y, place[1]), scale: next });
  }

  /** If a cell is out of sight or at the edge, bring them all in, zooming out if need be. */
  reveal(cells) {
    const points = cells.map(this.geometry.centre);
    const spans = [0, 1].map((axis) => {
      const places = points.map((point) => point[axis]);
      return [Math.min(...places) - 1.5 * CELL, Math.max(...places) + 1.5 * CELL];
    });
    const fits = spans.map(([low, high], axis) => this.#frame[axis] / (high - low));
    const scale = Math.min(this.#camera.scale, ...fits);
    const [x, y] = spans.map(([low, high], axis) => {
      const [now, half] = [this.#camera["xy"[axis]], this.#frame[axis] / scale / 2];
      return low >= now - half && high <= now + half ? now : (low + high) / 2;
    });
    this.#glideTo({ x, y, scale });
  }

  /** Stop gliding, so that the board keeps still under a finger. */
  hold() {
    cancelAnimationFrame(this.#glide);
  }

  #glideTo(target) {
    const [from, to, began] = [this.#camera, this.#bounded(target), performance.now()];
    this.hold();
    if (from.x === to.x && from.y === to.y && from.scale === to.scale) return;
    if (matches("(prefers-reduced-motion: reduce)")) return this.#show(to);
    const advance = () => {
      const share = 1 - (1 - Math.min(1, (performance.now() - began) / GLIDE)) ** 2;
      const mix = (name) => from[name] + (to[name] - from[name]) * share;
      this.#show(share < 1 ? { x: mix("x"), y: mix("y"), scale: mix("scale") } : to);
      if (share < 1) this.#glide = requestAnimationFrame(advance);
    };
    advance();
  }

  #measure() {
    const { width, height } = this.#svg.getBoundingClientRect();
    if (!width || !height) return;
    const scale = this.zoomed ? this.#camera.scale : 0;
    this.#frame = [width, height];
    this.#show({ ...this.#camera, scale });
  }

  #extent() {
    return [this.#box.width, this.#box.height];
  }

  #fitScale() {
    const scales = this.#extent().map((units, axis) => this.#frame[axis] / units);
    return Math.min(...scales, LARGEST_CELL / CELL);
  }

  #bounded(camera) {
    const scale = clamp(camera.scale, this.#fitScale(), LARGEST_CELL / CELL);
    const [x, y] = this.#extent().map((units, axis) => {
      const middle = this.#box["xy"[axis]] + units / 2;
      const slack = Math.max(0, units / 2 - this.#frame[axis] / scale / 2);
      return clamp(camera["xy"[axis]], middle - slack, middle + slack);
    });
    return { x, y, scale };
  }

  #show(camera) {
    this.#camera = this.#bounded(camera);
    const { x, y, scale } = this.#camera;
    const [width, height] = this.#frame.map((pixels) => pixels / scale);
    this.#svg.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    this.onChange();
  }
}
