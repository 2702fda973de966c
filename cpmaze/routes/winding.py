"""Random routes that wander over the grid and often head away from the goal."""

from __future__ import annotations

from itertools import pairwise
from random import Random

from cpmaze.errors import CpmazeError, check_whole
from cpmaze.puzzle.grid import Cell, Size, around, check_inside, distance, show
from cpmaze.puzzle.route import Route
from cpmaze.routes.tracing import Possible, join, without_touches

TRIES = 30
SKETCHES = 12  # coarse routes drawn for one try; the one that spreads best is refined


def winding_route(
    size: Size,
    rng: Random,
    possible: Possible,
    length: int | None = None,
    start: Cell | None = None,
    goal: Cell | None = None,
) -> Route:
    """Sketch a route on a coarse grid, then bend it here and there until it has its length."""
    _check_request(size, length, start, goal)
    longest = 0
    for _ in range(max(2, min(TRIES, 30_000 // size.area))):
        ends = _pick_ends(size, rng, length, start, goal)
        target = length or _default_length(size, *ends)
        sketches = [_sketch(size, *ends, target, rng) for _ in range(SKETCHES)]
        cells = _bend(min(sketches, key=lambda s: _flaws(s, size, target)), size, target, rng)
        longest = max(longest, len(cells))
        if length in (None, len(cells)) and possible(route := Route(cells, size)):
            return route
    wanted = f"of {length} cells " if length else ""
    hint = f" (the longest had {longest})" if length and longest < length else ""
    raise CpmazeError(
        f"found no winding route {wanted}on the {size} grid{hint}; "
        "try a shorter --length, a larger --size or other ends"
    )


def _check_request(size: Size, length: int | None, start: Cell | None, goal: Cell | None) -> None:
    for what, cell in (("the start", start), ("the goal", goal)):
        if cell is not None:
            check_inside(size, cell, what)
    if length is not None:
        check_whole(f"the length of a route on a {size} grid", length, 2, size.area)
    if start is None or goal is None:
        return
    fewest = distance(start, goal) + 1
    if fewest == 1:
        raise CpmazeError("the start and the goal must be different cells")
    if fewest == 2 and (length or 2) > 2:
        raise CpmazeError("the start touches the goal, and a winding route never touches itself")
    if length is not None and (length < fewest or (length - fewest) % 2):
        parity = "odd" if fewest % 2 else "even"
        raise CpmazeError(
            f"no route from {show(start)} to {show(goal)} has {length} cells: "
            f"the length must be {parity} and at least {fewest}"
        )


def _default_length(size: Size, start: Cell, goal: Cell) -> int:
    """A third of a 10x10 grid and a fifth of a 100x100 one, which leaves room for decoys."""
    fewest = distance(start, goal) + 1
    return fewest + 2 * max(0, round((0.54 * size.area**0.9 - fewest) / 2))


def _pick_ends(
    size: Size, rng: Random, length: int | None, start: Cell | None, goal: Cell | None
) -> tuple[Cell, Cell]:
    """Ends on the border and far apart, unless the length leaves no room to wander then."""
    cells = list(size.cells())
    border = [cell for cell in cells if len(size.neighbors(cell)) < 4]
    given = start or goal or rng.choice(border)
    if start and goal:
        return start, goal
    gaps = {cell: distance(given, cell) for cell in cells if cell != given}
    ideal = 0.8 * max(gaps.values())
    if length is not None:
        gaps = {c: gap for c, gap in gaps.items() if gap < length and (length - gap) % 2}
        ideal = min(ideal, max(3, length / 2))
    other = min(
        gaps, key=lambda c: abs(gaps[c] - ideal) + rng.random() + 3 * (len(size.neighbors(c)) == 4)
    )
    return (other, given) if goal else (given, other)


def _sketch(size: Size, start: Cell, goal: Cell, target: int, rng: Random) -> list[Cell]:
    """The solution of a random depth-first maze on lines a few cells apart."""
    pitch = max(2.0, 0.7 * size.area / target) * rng.uniform(0.85, 1.3)
    rows, cols = (_lines(size[axis], {start[axis], goal[axis]}, pitch, rng) for axis in (0, 1))
    coarse = Size(len(rows), len(cols))
    first, last = ((rows.index(row), cols.index(col)) for row, col in (start, goal))
    path, seen = [first], {first}
    while path[-1] != last:
        options = [near for near in coarse.neighbors(path[-1]) if near not in seen]
        if options:
            # Leaning away from the goal makes the route put off its arrival.
            path.append(max(options, key=lambda c: rng.random() + 0.15 * distance(c, last)))
            seen.add(path[-1])
        else:
            path.pop()
    return without_touches(join([(rows[r], cols[c]) for r, c in path]))


def _lines(count: int, required: set[int], pitch: float, rng: Random) -> list[int]:
    lines, place = set(required), rng.uniform(0, pitch / 2)
    while place < count:
        if all(abs(int(place) - line) > 1 for line in lines):
            lines.add(int(place))
        place += pitch
    return sorted(lines)


def _flaws(sketch: list[Cell], size: Size, target: int) -> float:
    """Bending lengthens a sketch easily, but cannot spread it or turn it away from the goal."""
    blocks = {(4 * row // size.rows, 4 * col // size.cols) for row, col in sketch}
    away = sum(distance(b, sketch[-1]) > distance(a, sketch[-1]) for a, b in pairwise(sketch))
    share = len(sketch) / target
    return abs(share - 0.85) + 3 * max(0, share - 1) - len(blocks) / 16 - away / len(sketch)


def _bend(path: list[Cell], size: Size, target: int, rng: Random) -> list[Cell]:
    """Replace short pieces at random, by pieces two cells longer or shorter while that helps."""
    taken = set(path)
    stalled = moves = 0
    while len(path) > 2 and (len(path) != target or moves < 2 * target) and stalled < 3000:
        moves += 1
        stalled += len(path) != target
        steps = rng.randint(2, min(7, len(path) - 1))
        first = rng.randrange(len(path) - steps)
        change = rng.choice([0, 2 * ((len(path) < target) - (len(path) > target))])
        old = path[first + 1 : first + steps]
        taken.difference_update(old)
        new = _piece(path[first], path[first + steps], steps + change, size, taken, rng)
        if new is not None:
            path[first + 1 : first + steps] = new
            stalled *= not change
        taken.update(old if new is None else new)
    return path


def _piece(
    cell: Cell, end: Cell, steps: int, size: Size, taken: set[Cell], rng: Random
) -> list[Cell] | None:
    """The cells between `cell` and `end` on a path of so many steps that touches nothing."""
    gap = distance(cell, end)
    if gap == 1 or gap > steps:
        return [] if gap == steps else None
    options = [near for near in size.neighbors(cell) if near not in taken]
    rng.shuffle(options)
    for near in options:
        if all(other in (cell, end) or other not in taken for other in around(near)):
            taken.add(near)
            rest = _piece(near, end, steps - 1, size, taken, rng)
            taken.remove(near)
            if rest is not None:
                return [near, *rest]
    return None
