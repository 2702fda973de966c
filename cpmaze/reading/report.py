"""What a reader understood of a file, so that a person can see whether it was read as meant."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from cpmaze.errors import quote
from cpmaze.puzzle.grid import Cell, Size, show

MAX_SHOWN = 10  # lines passed over, in the text for people


@dataclass
class ReadReport:
    """`passed_over` maps a line's number to what stood there and was not taken as data."""

    kind: str = ""
    size: Size | None = None
    wall: str | None = None
    starts: Sequence[Cell] = ()
    goals: Sequence[Cell] = ()
    passed_over: dict[int, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def record(self) -> dict[str, Any]:
        lines = [{"line": number, "text": text} for number, text in self._passed()]
        return {**vars(self), "passed_over": lines}

    def text(self, source: str) -> str:
        facts = [
            f"{self.kind}, {self.size}" if self.size else self.kind,
            f"walls are {self.wall}" if self.wall else "",
            _ends("start", self.starts),
            _ends("goal", self.goals),
        ]
        lines = [f"Read {source} as {'; '.join(filter(None, facts))}."]
        lines += [f"Passed over line {n}: {quote(t, 60)}" for n, t in self._passed()[:MAX_SHOWN]]
        if len(self.passed_over) > MAX_SHOWN:
            lines.append(f"Passed over {len(self.passed_over) - MAX_SHOWN} more lines.")
        return "\n".join([*lines, *(f"Note: {note}." for note in self.notes)])

    def _passed(self) -> list[tuple[int, str]]:
        return sorted(self.passed_over.items())


OnRead = Callable[[ReadReport], None]


def _ends(noun: str, cells: Sequence[Cell]) -> str:
    if len(cells) > 4:
        return f"{len(cells)} {noun}s, from {show(min(cells))} to {show(max(cells))}"
    return f"{noun} {' or '.join(map(show, cells))}" if cells else ""
