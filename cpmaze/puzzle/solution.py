"""What a solver found, in a colour maze or a wall maze."""

from __future__ import annotations

from dataclasses import dataclass

from cpmaze.puzzle.grid import Cell


@dataclass(frozen=True)
class Solution:
    """A path from start to goal, empty if there is none, and whether it is the only one."""

    path: tuple[Cell, ...]
    unique: bool

    @property
    def solved(self) -> bool:
        return bool(self.path)

    @property
    def moves(self) -> int | None:
        return len(self.path) - 1 if self.path else None
