"""Judge somebody's answer to a maze."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from cpmaze.puzzle.grid import Cell, fence_between, show
from cpmaze.puzzle.rules import HOLE, Puzzle


@dataclass(frozen=True)
class Judgement:
    """Whether an answer is a solution. If not, its first wrong step and what is wrong with it.

    Step n leads to the answer's cell n, so step 0 is the choice of start.
    """

    correct: bool
    wrong_step: int | None = None
    reason: str | None = None


def judge_answer(puzzle: Puzzle, answer: Sequence[Cell]) -> Judgement:
    if not answer:
        return Judgement(False, 0, "the answer has no cells")
    states: set[tuple[Cell, int]] = set()
    for step, cell in enumerate(answer):
        place = step % len(puzzle.sequence)
        fault = _fault(puzzle, answer[step - 1] if step else None, cell, place)
        if fault is None and (cell, place) in states:
            fault = f"it enters {show(cell)} a second time"
            fault += " at the same place in the sequence" if puzzle.revisits else ""
        if fault is not None:
            return Judgement(False, step, fault)
        states.add((cell, place))
    if answer[-1] not in puzzle.goals:
        return Judgement(False, len(answer), f"it stops at {show(answer[-1])}, short of the goal")
    return Judgement(True)


def _fault(puzzle: Puzzle, before: Cell | None, cell: Cell, place: int) -> str | None:
    if not puzzle.size.holds(cell):
        return f"{show(cell)} is outside the {puzzle.size} grid"
    if before is None and cell not in puzzle.starts:
        return f"it begins at {show(cell)}, which is not a start"
    if before in puzzle.goals:
        return f"it goes on to {show(cell)} after reaching the goal"
    if before is not None and place == 0 and not puzzle.repeats:
        return f"it goes on to {show(cell)}, but the sequence has ended at {show(before)}"
    if before is not None and not puzzle.geometry.touch(before, cell):
        return f"{show(before)} and {show(cell)} are not neighbours"
    if before is not None and fence_between(before, cell) in puzzle.fences:
        return f"a fence stands between {show(before)} and {show(cell)}"
    found, wanted = puzzle.color(cell), puzzle.sequence[place]
    if found == HOLE:
        return f"{show(cell)} is a hole"
    if found != wanted:
        return f"{show(cell)} is {puzzle.colors[found]}, but {puzzle.colors[wanted]} comes next"
    return None
