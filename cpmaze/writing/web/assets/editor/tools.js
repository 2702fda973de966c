// What taps and strokes do with each tool. `refuse(text)` tells why nothing happened.
import { indexOf, inside, same } from "../shared/cells.js";
import { geometryOf } from "../shared/geometry.js";
import { isHole, pinAt, withFence, withHole, withPin } from "./drawing.js";
import { penAt, penOf, reach, reversed, slide } from "./pen.js";

export const BLOCKED = "The route cannot cross itself or a hole, or leave the grid.";

/** `finish(drawing)` ends an action. */
export function routeTool(history, finish, refuse) {
  let backwards = false; // a stroke from the start draws on the reversed route
  let over = false;
  const turned = (drawing) => (backwards ? reversed(drawing) : drawing);

  function pressed(drawing, cell) {
    if (same(cell, penOf(drawing))) return drawing;
    const joins = drawing.detour.length > 1 && !same(cell, drawing.detour[0]);
    if (indexOf(drawing.route, cell) >= 0 && !joins) return penAt(drawing, cell);
    const earlier = indexOf(drawing.detour, cell);
    if (earlier >= 0) return { ...drawing, detour: drawing.detour.slice(0, earlier + 1) };
    return reach(drawing, cell);
  }

  return {
    grabs(cell) {
      const { route, detour } = history.present;
      return !route.length || indexOf([...route, ...detour], cell) >= 0;
    },
    tap(cell) {
      if (!inside(history.present, cell)) return;
      const next = pressed(history.present, cell);
      if (next) finish(next);
      else refuse(BLOCKED);
    },
    begin(cell) {
      const drawing = history.present;
      backwards =
        drawing.route.length > 1 && !drawing.detour.length && same(cell, drawing.route[0]);
      const grabbed =
        indexOf(drawing.route, cell) >= 0 ? penAt(drawing, cell) : pressed(drawing, cell);
      over = !grabbed && drawing.route.length > 0;
      if (over) refuse(BLOCKED);
      else if (grabbed && !backwards) history.preview(grabbed);
    },
    enter(cell) {
      const drawing = turned(history.present);
      if (over || same(cell, penOf(drawing)) || !inside(drawing, cell)) return;
      const free = indexOf([...drawing.route, ...drawing.detour], cell) < 0;
      // A finger that slid along outside the grid takes the line with it.
      const next =
        slide(drawing, cell) ??
        (free && onRim(drawing, [cell, penOf(drawing)]) && reach(drawing, cell));
      if (!next) return refuse(BLOCKED);
      over = drawing.detour.length > 0 && next.route !== drawing.route;
      history.preview(turned(next));
    },
  };
}

function onRim({ rows, cols }, cells) {
  const sides = [
    [0, 0],
    [0, rows - 1],
    [1, 0],
    [1, cols - 1],
  ];
  return sides.some(([axis, place]) => cells.every((cell) => cell?.[axis] === place));
}

export function holeTool(history, refuse) {
  return brush(history, (drawing, first) => {
    const wanted = !isHole(drawing, first);
    return (now, cell) => {
      if (wanted && indexOf(now.route, cell) >= 0)
        refuse("The route runs there, so it cannot be a hole.");
      return withHole(now, cell, wanted);
    };
  });
}

export function pinTool(history, chosen) {
  return brush(history, (drawing, first) => {
    const color = pinAt(drawing, first) === chosen() ? null : chosen();
    return (now, cell) => withPin(now, cell, color);
  });
}

/** A stroke puts a fence on each side that it crosses, and so do taps on two neighbours. */
export function fenceTool(history, point) {
  let last = null;
  const parts = (cell) =>
    last &&
    geometryOf(history.present).touch(last, cell) &&
    geometryOf(history.present).takesFences &&
    [last, cell].every((one) => inside(history.present, one));
  return {
    grabs: () => true,
    tap(cell) {
      const first = parts(cell) && last;
      last = first ? null : cell;
      point(last);
      if (first) history.commit(withFence(history.present, first, cell));
    },
    begin(cell) {
      last = cell;
    },
    enter(cell) {
      if (parts(cell)) history.preview(withFence(history.present, last, cell));
      last = cell;
    },
    end() {
      last = null;
      point(null);
    },
  };
}

/** A stroke's first cell decides whether it paints or wipes: dip() returns the edit. */
function brush(history, dip) {
  let edit = null;
  const tool = {
    grabs: () => true,
    tap(cell) {
      tool.begin(cell);
      history.commit();
    },
    begin(cell) {
      edit = dip(history.present, cell);
      tool.enter(cell);
    },
    enter: (cell) => history.preview(edit(history.present, cell)),
  };
  return tool;
}
