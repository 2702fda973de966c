"""Can the side constraints be met? If not, the solver's core says which are to blame."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from cpmaze.generation.clock import Clock
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.sides import switched_sides
from cpmaze.generation.cpsat.solvers import COUNTING, Answer, Solvers
from cpmaze.generation.cpsat.window import Window
from cpmaze.generation.feasibility.proofs import minimal
from cpmaze.generation.graph import StateGraph
from cpmaze.generation.result import GaveUp, Impossible

MAX_WORK, BLAMING_WORK = 30.0, 2.0
PLAIN_SHARE = 0.03


def check_sides(graph: StateGraph, clock: Clock) -> None:
    """Raise the proofs that need only the route, the pins and the number of other cells."""
    coloring = graph.route_coloring()
    for cell in graph.pins.keys() - graph.index.keys():
        coloring[cell] = graph.pins[cell][0]
    colors_meeting_sides(Window(graph, coloring, {}, {}, []), clock)


def colors_meeting_sides(window: Window, clock: Clock) -> dict[int, int]:
    """Any colours for the window that meet them and open no bypass."""
    model = MazeModel(window)
    model.hint_colors(window.coloring)
    model.blocking.post_all()
    switches = switched_sides(model)

    def solve(names: Iterable[str], work: float) -> Answer:
        model.cp.clear_assumptions()
        model.cp.add_assumptions([switches[name] for name in names])
        # The plain search finds mazes sooner, but cannot prove that cells are too few.
        answer = solvers.run(partial(solvers.solve, model.cp, work * PLAIN_SHARE))
        if answer.solved or answer.infeasible:
            return answer
        return solvers.run(partial(solvers.solve, model.cp, work, style=COUNTING))

    with Solvers(1, clock) as solvers:
        answer = solve(switches, MAX_WORK)
        if answer.solved:
            return model.colors.read(answer.solver)
        if not answer.infeasible:
            raise GaveUp(f"CP-SAT could not decide whether {' and '.join(switches)} can be met")
        core = set(answer.solver.sufficient_assumptions_for_infeasibility())
        blamed = [name for name, switch in switches.items() if switch.index in core]
        blamed = minimal(blamed, lambda rest: solve(rest, BLAMING_WORK).infeasible)
    raise Impossible(_reason(window.graph, blamed), cure="Loosen that, or change the route.")


def _reason(graph: StateGraph, blamed: list[str]) -> str:
    counts = [name.removeprefix("--counts ") for name in blamed if name.startswith("--counts")]
    named = [f"--counts {','.join(counts)}"] * bool(counts) + blamed[len(counts) :]
    grid = graph.problem.grid
    given = [
        f"{len(graph.route)} are the route's",
        *[f"{len(graph.pins)} pinned"] * bool(graph.pins),
    ]
    return (
        f"no maze with it meets {' together with '.join(named)}. Of the {grid.area} cells, "
        f"{' and '.join(given)}{', and the fences stay where they are' * bool(grid.fences)}."
    )
