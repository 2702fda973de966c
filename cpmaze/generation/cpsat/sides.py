"""Side constraints. A whole model requires them; a window pays for their violation."""

from __future__ import annotations

from collections.abc import Iterator

from ortools.sat.python.cp_model import IntVar, LinearExpr

from cpmaze.errors import Term, setting
from cpmaze.generation.cpsat.literals import Condition, negated
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.graph import recolored
from cpmaze.puzzle.rules import HOLE
from cpmaze.puzzle.side import count_text


def switched_sides(model: MazeModel) -> dict[Term, IntVar]:
    """Post each side constraint under a literal of its own, named as the user would write it."""
    cp, graph, switches = model.cp, model.window.graph, dict[Term, IntVar]()
    side = graph.problem.side
    if side.is_counting:
        counts = _count_variables(model)
        for color, bounds in side.counts.items():
            switch = cp.new_bool_var(f"obeys_count_{color}")
            cp.add_linear_constraint(counts[color], *bounds).only_enforce_if(switch)
            switches[setting("counts", count_text(graph.rule, color, bounds))] = switch
    if side.even:
        switch = switches[setting("counts", "equal")] = cp.new_bool_var("obeys_equal_counts")
        share = cp.new_int_var(0, graph.problem.grid.area, "equal_count")
        for color in side.even:
            cp.add_linear_constraint(counts[color] - share, 0, 1).only_enforce_if(switch)
    if side.max_run:
        switch = switches[setting("max_run", side.max_run)] = cp.new_bool_var("obeys_max_run")
        for run in _long_runs(model):
            cp.add_bool_or(map(negated, run)).only_enforce_if(switch)
        outside = recolored(model.window.coloring, dict.fromkeys(model.colors.of, HOLE))
        if side.long_runs(graph.grid, outside):
            cp.add_bool_or(~switch)
    return switches


def require_sides(model: MazeModel) -> None:
    for switch in switched_sides(model).values():
        model.cp.add_bool_or(switch)


def violation(model: MazeModel) -> LinearExpr:
    """As `SideConstraints.violation` counts it, but for a part that the window cannot change."""
    cp, side, terms = model.cp, model.window.graph.problem.side, list[IntVar]()
    cells, fixed = len(model.colors.of), _fixed_counts(model) if side.is_counting else []
    for color, (low, high) in side.counts.items():
        own = LinearExpr.sum(_having(model, color))
        # A bound that the window cannot get to acts like the nearest that it can.
        low, high = (min(cells, max(0, bound - fixed[color])) for bound in (low, high))
        if (low, high) != (0, cells):
            terms.append(off := cp.new_int_var(0, cells, f"off_count_{color}"))
            cp.add(own - off <= high)
            cp.add(own + off >= low)
    if side.even:
        least, most = (pick(fixed[color] for color in side.even) for pick in (min, max))
        share = cp.new_int_var(least, most + cells, "equal_count")
        for color in side.even:
            above = fixed[color] + LinearExpr.sum(_having(model, color)) - share
            terms.append(off := cp.new_int_var(0, most + cells - least, f"off_equal_{color}"))
            cp.add(above - off <= 1)
            cp.add(above + off >= 0)
    for run in _long_runs(model):
        terms.append(too_long := cp.new_bool_var(f"long_run_{len(terms)}"))
        cp.add_bool_or(too_long, *map(negated, run))
    return LinearExpr.sum(terms)


def _count_variables(model: MazeModel) -> list[IntVar]:
    """Cells outside the window that have no colour yet may count for any."""
    cp, area, fixed = model.cp, model.window.graph.problem.grid.area, _fixed_counts(model)
    unknown, counts = area - sum(fixed) - len(model.colors.of), []
    for color, base in enumerate(fixed):
        counts.append(count := cp.new_int_var(0, area, f"count_{color}"))
        cp.add_linear_constraint(
            count - LinearExpr.sum(_having(model, color)), base, base + unknown
        )
    cp.add(LinearExpr.sum(counts) == area)  # implied, but slow for the solver to find out
    return counts


def _fixed_counts(model: MazeModel) -> list[int]:
    paint, colors = bytes(model.window.coloring), range(len(model.window.graph.rule.colors))
    own = bytes(paint[cell] for cell in model.colors.of)
    return [paint.count(color) - own.count(color) for color in colors]


def _having(model: MazeModel, color: int) -> list[IntVar]:
    return [literals[color] for literals in model.colors.of.values() if color in literals]


def _long_runs(model: MazeModel) -> Iterator[list[Condition]]:
    """For each line that meets the window, and each colour, the literals that make it one run."""
    grid, side = model.window.graph.grid, model.window.graph.problem.side
    lines = dict.fromkeys(line for cell in model.colors.of for line in side.lines(grid, cell))
    for line in lines:
        for color in range(len(model.window.graph.rule.colors)):
            run = [model.colors.has(cell, color) for cell in line]
            if not any(literal is False for literal in run):
                yield [literal for literal in run if literal is not True]
