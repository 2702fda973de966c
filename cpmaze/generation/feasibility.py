"""Is a route possible? If so, give a first unique colouring, and if not, the proof."""

from __future__ import annotations

from random import Random

from cpmaze.generation.clock import Clock
from cpmaze.generation.graph import Coloring, StateGraph
from cpmaze.generation.result import GaveUp, Impossible
from cpmaze.puzzle.colors import COLOR_COUNTS
from cpmaze.puzzle.grid import Grid, Size, show
from cpmaze.puzzle.pattern import as_rule
from cpmaze.puzzle.problem import Problem
from cpmaze.puzzle.route import Route


def check_shortcuts(route: Route, colors: tuple[str, ...]) -> None:
    shortcuts = route.shortcuts(len(colors))
    if not shortcuts:
        return
    earlier, later = shortcuts[0]
    here, there = (colors[route.cells.index(cell) % len(colors)] for cell in (earlier, later))
    others = f" (the first of {len(shortcuts)} such places)" if len(shortcuts) > 1 else ""
    raise Impossible(
        f"{show(earlier)} is {here} and touches {show(later)}, which comes later on the route and "
        f"has the next colour, {there}: a shortcut whatever the other cells are{others}.",
        tuple(dict.fromkeys(cell for pair in shortcuts for cell in pair)),
    )


def pocket_colors(graph: StateGraph, clock: Clock) -> dict[int, int]:
    """Colours for the cells that the route enters whatever their colour, and those behind them.

    Only three colours can have such cells, since a cell has four neighbours, and with an even
    count those that are on the route all have colours of one parity.
    """
    if graph.colors != 3:
        return {}
    forced = [cell for cell in graph.free if not _closed_colors(graph, cell)]
    if not forced:
        return {}
    from cpmaze.generation.cpsat.pockets import seal_pockets

    return seal_pockets(graph, forced, clock)


def blank_coloring(graph: StateGraph, pockets: dict[int, int], rng: Random) -> Coloring:
    """A unique and dull maze, in which a walker cannot leave the route but for the pockets."""
    coloring = [0] * graph.size.area
    for cell, i in graph.index.items():
        coloring[cell] = i % graph.colors
    for cell in graph.free:
        color = pockets.get(cell, graph.wall_color(cell))
        coloring[cell] = rng.choice(_closed_colors(graph, cell)) if color is None else color
    return coloring


def is_possible(route: Route, size: Size, colors: int) -> bool:
    """Whether some colouring is known to make the route the only solution."""
    if route.shortcuts(colors):
        return False
    try:
        if colors == 3:
            pocket_colors(StateGraph(Problem(Grid(size), as_rule(colors), route)), Clock())
    except (Impossible, GaveUp):
        return False
    return True


def possible_colors(route: Route, size: Size) -> tuple[int, ...]:
    return tuple(count for count in COLOR_COUNTS if is_possible(route, size, count))


def _closed_colors(graph: StateGraph, cell: int) -> list[int]:
    """The colours with which no route cell leads into this one."""
    entered = {(i + 1) % graph.colors for i in graph.touched_steps(cell) if i < graph.last}
    return [color for color in range(graph.colors) if color not in entered]
