// Turn pointers on a board into taps, strokes, pans and pinches.
import { same } from "./cells.js";

const SLOP = 8; // pixels that a tap may slip
const PINCH_DELAY = 300; // milliseconds by which a pinch's second finger may be late

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const middle = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
const pointOf = (event) => ({ x: event.clientX, y: event.clientY });

/**
 * `hand` gets tap(cell), or else begin(cell), enter(cell) for each new cell, and end() or cancel().
 * On a zoomed board, a drag pans unless hand.grabs(cell) holds for its first cell.
 */
export function watchGestures(svg, view, hand) {
  const fingers = new Map();
  let gesture = null;

  svg.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    svg.setPointerCapture(event.pointerId);
    view.hold();
    fingers.set(event.pointerId, pointOf(event));
    gesture?.interrupt();
    if (fingers.size > 1 || event.button) gesture = null;
    else gesture = oneFinger(view, hand, pointOf(event));
  });

  svg.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = [...fingers.values()];
    fingers.set(event.pointerId, pointOf(event));
    if (gesture) gesture.move(pointOf(event));
    else moveView(view, before, [...fingers.values()]);
  });

  for (const [type, ending] of Object.entries({ pointerup: "lift", pointercancel: "interrupt" })) {
    svg.addEventListener(type, (event) => {
      if (!fingers.delete(event.pointerId)) return;
      gesture?.[ending]();
      gesture = null;
    });
  }
}

function moveView(view, [a, b = a], [c, d = c]) {
  const [from, to] = [middle(a, b), middle(c, d)];
  view.pan(to.x - from.x, to.y - from.y);
  if (distance(a, b) && distance(c, d)) view.zoomAt(to, distance(c, d) / distance(a, b));
}

function oneFinger(view, hand, origin) {
  const first = view.geometry.cellAt(view.placeAt(origin));
  const pans = view.zoomed && !hand.grabs(first);
  const began = performance.now();
  let [last, cell, entered, panned] = [origin, first, 0, false];

  function trace(point) {
    for (const next of view.geometry.cellsAlong(view.placeAt(last), view.placeAt(point))) {
      if (same(next, cell)) continue;
      if (!entered) hand.begin(first);
      entered += 1;
      cell = next;
      hand.enter(cell);
    }
  }

  return {
    move(point) {
      if (last === origin && distance(origin, point) < Math.min(SLOP, view.cellPixels / 2)) return;
      if (pans) view.pan(point.x - last.x, point.y - last.y);
      else trace(point);
      [last, panned] = [point, pans];
    },
    lift() {
      if (entered) hand.end();
      else if (!panned) hand.tap(first);
    },
    // What a pinch's first finger drew is taken back. A real stroke survives a stray palm.
    interrupt() {
      if (entered > 2 && performance.now() - began > PINCH_DELAY) hand.end();
      else if (entered) hand.cancel();
    },
  };
}
