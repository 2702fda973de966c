"""A fix keeps the pins, counts and longest run of its maze. Options add to them or replace them."""

from __future__ import annotations

from dataclasses import replace

from cpmaze.errors import CpmazeError
from cpmaze.files.constraints import constraint_texts, stated_constraints, stated_counts
from cpmaze.frontend.counts import as_counts
from cpmaze.frontend.pins import as_pins
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.puzzle.grid import Cell, as_cell
from cpmaze.puzzle.maze import Maze

FORGET = "--forget drops the maze's own pins, counts and longest run"


def with_own_constraints(puzzle: PuzzleOptions, maze: Maze) -> PuzzleOptions:
    """A pin is replaced by cell, and a count by colour. A pin in a new hole goes."""
    try:
        pins = {cell: color for cell, color in own_pins(maze).items() if cell not in puzzle.holes}
        counts = puzzle.counts
        if not isinstance(counts, str) and (before := as_counts(stated_counts(maze), maze.rule)):
            if isinstance(before, tuple):
                counts = tuple(sorted(dict(before + (counts or ())).items()))
            counts = counts or before
        max_run = puzzle.max_run or stated_constraints(constraint_texts(maze)).get("max_run")
        return replace(puzzle, pins=pins | dict(puzzle.pins), counts=counts, max_run=max_run)
    except CpmazeError as error:
        raise CpmazeError(f"in its own constraints, {error}; {FORGET}") from None


def own_pins(maze: Maze) -> dict[Cell, int]:
    pins = {}
    for text in stated_constraints(constraint_texts(maze)).get("pins", ()):
        place, _, name = text.partition("=")
        cell = as_cell(place, "a pin's cell")
        # A stored maze may have got other tiles while its pins kept the names of the first.
        if maze.tiles and name not in maze.colors and maze.size.holds(cell):
            pins[cell] = maze.puzzle.color(cell)
        else:
            pins |= as_pins(text, maze.rule)
    return pins
