"""Time and memory of `cpmaze verify`, on the largest mazes."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from tables import SCRATCH, command, header, row

LETTERS, COLORS = "RYBG", "--colors=red,yellow,blue,green"


def checking() -> None:
    header("Maze", "Side", "Time", "Memory")
    path = Path(SCRATCH.name, "large.txt")
    for kind in (lattice, snake):
        for side in (1000, 2000, 4096):
            with path.open("w") as file:
                file.writelines("".join(line) + "\n" for line in kind(side))
            goal = (
                f"--goal={0 if kind is lattice else side - 2},{side - 1 if kind is lattice else 0}"
            )
            seconds, megabytes = command("verify", path, "--start=0,0", goal, COLORS)
            row(kind.__name__, side, f"{seconds:.0f} s", f"{megabytes:.0f} MB")


def lattice(side: int) -> Iterator[list[str]]:
    """The route is the top row. A late wrong turn leads to every cell below it, and back."""
    yield [LETTERS[c % 4] for c in range(side)]
    yield [{2: "Y", side - 2: "G"}.get(c, ".") for c in range(side)]
    for r in range(2, side):
        yield list(("RY", "GB")[r % 2] * (side // 2))


def snake(side: int) -> Iterator[list[str]]:
    """The route runs to and fro through every other row."""
    for r in range(side):
        first, way = r // 2 * (side + 1), -1 if r % 4 > 1 else 1
        if r % 2:
            yield [*"." * (side - 1), LETTERS[(first + side) % 4]][::way]
        else:
            yield [LETTERS[(first + c) % 4] for c in range(side)][::way]
