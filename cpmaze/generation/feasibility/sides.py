"""Can the side constraints be met? If not, the solver's core says which are to blame."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NoReturn

from cpmaze.errors import Message, Term, setting
from cpmaze.generation.area import whole_area
from cpmaze.generation.clock import Clock
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.shrinking import make_window
from cpmaze.generation.cpsat.sides import switched_sides
from cpmaze.generation.cpsat.solvers import COUNTING, Answer, solve_alone
from cpmaze.generation.cpsat.window import Window
from cpmaze.generation.feasibility.proofs import listed, minimal
from cpmaze.generation.graph import Coloring, StateGraph, recolored
from cpmaze.generation.result import GaveUp, Impossible
from cpmaze.puzzle.side import count_text

MAX_WORK, BLAMING_WORK = 30.0, 2.0
PLAIN_SHARE = 0.03


def check_sides(graph: StateGraph, clock: Clock) -> None:
    """Raise the proofs that need only the route, the pins and the number of other cells."""
    coloring, pinned = graph.route_coloring(), sorted(graph.pins.keys() - graph.index.keys())
    is_route_sound = not graph.problem.side.surplus(graph.grid, coloring)
    for cell in pinned:
        coloring[cell] = graph.pins[cell][0]
    if is_route_sound:
        _check_pins(graph, coloring, pinned)
    _colors_meeting_sides(Window(graph, coloring, {}, {}, []), clock)


def _check_pins(graph: StateGraph, coloring: Coloring, pinned: list[int]) -> None:
    """Blame the pins that make too long a run, or too many cells of a colour."""
    side = graph.problem.side

    def blame(cells: Iterable[int], broken: Term) -> NoReturn:
        pins = [cell for cell in cells if cell in pinned]
        named = f"the pin{'s' * (len(pins) > 1)} at {listed(graph, pins)}"
        reason = Message(f"no maze with {named} meets ", broken, ".")
        raise Impossible(reason, tuple(map(graph.size.cell, pins)), "Loosen that, or drop a pin.")

    for cell in pinned:
        for line in side.lines(graph.grid, cell):
            if all(coloring[other] == coloring[cell] for other in line):
                blame(line, setting("max_run", side.max_run))
    for color, bounds in side.counts.items():
        if coloring.count(color) > bounds[1]:
            own = (cell for cell in pinned if coloring[cell] == color)
            blame(own, setting("counts", count_text(graph.rule, color, bounds)))


def meeting_sides(graph: StateGraph, coloring: Coloring, clock: Clock) -> Coloring:
    """This unique colouring if it meets the side constraints, or else another that does."""
    if not graph.violation(coloring):
        return coloring
    # Not the graph's domains: those heed the longest run already, and would hide it from blame.
    choices = {cell: graph.pins.get(cell) or range(len(graph.places)) for cell in graph.free}
    window = make_window(whole_area(graph), None, coloring, choices)
    return recolored(coloring, _colors_meeting_sides(window, clock))


def _colors_meeting_sides(window: Window, clock: Clock) -> dict[int, int]:
    """Any colours for the window that meet them and open no bypass."""
    model = MazeModel(window)
    model.hint_colors(window.coloring)
    model.blocking.post_all()
    switches = switched_sides(model)

    def solve(names: Iterable[Term], work: float) -> Answer:
        model.cp.clear_assumptions()
        model.cp.add_assumptions([switches[name] for name in names])
        # The plain search finds mazes sooner, but cannot prove that cells are too few.
        answer = solve_alone(model.cp, clock, work * PLAIN_SHARE)
        if answer.solved or answer.infeasible:
            return answer
        return solve_alone(model.cp, clock, work, style=COUNTING)

    answer = solve(switches, MAX_WORK)
    if answer.solved:
        return model.colors.read(answer.solver)
    if not answer.infeasible:
        asked = Message.listing(" and ", switches)
        raise GaveUp("CP-SAT could not decide whether ", asked, " can be met")
    core = set(answer.solver.sufficient_assumptions_for_infeasibility())
    blamed = [name for name, switch in switches.items() if switch.index in core]
    blamed = minimal(blamed, lambda rest: solve(rest, BLAMING_WORK).infeasible)
    raise Impossible(_reason(window.graph, blamed), cure="Loosen that, or change the route.")


def _reason(graph: StateGraph, blamed: list[Term]) -> str:
    counts = [term.value for term in blamed if term.name == "counts"]
    named = [setting("counts", ",".join(counts))] * bool(counts) + blamed[len(counts) :]
    grid = graph.problem.grid
    given = [
        f"{len(graph.route)} are the route's",
        *[f"{len(graph.pins)} pinned"] * bool(graph.pins),
    ]
    return Message(
        "no maze with ",
        Term("it", "route"),
        " meets ",
        Message.listing(" together with ", named),
        f". Of the {grid.area} cells, {' and '.join(given)}",
        f"{', and the fences stay where they are' * bool(grid.fences)}.",
    )
