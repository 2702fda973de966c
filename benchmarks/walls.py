"""Time and memory of `cpmaze walls`."""

from __future__ import annotations

from pathlib import Path
from random import Random

from tables import SCRATCH, command, header, row


def walls() -> None:
    header("Wall maze", "Time", "Memory", "Per cell, less start-up")
    path, base = Path(SCRATCH.name, "walls.txt"), (0.0, 0.0)
    for side in (5, 501, 1001, 2001):
        write_wall_maze(path, side)
        seconds, megabytes = min(command("walls", path, "--json") for _ in range(7))
        base = (seconds, megabytes) if side == 5 else base
        micros, size = (seconds - base[0]) * 1e6 / side**2, (megabytes - base[1]) * 2**20 / side**2
        per_cell = f"{micros:.2f} µs, {size:.0f} bytes" if side > 5 else "-"
        row(f"{side}x{side}", f"{seconds:.2f} s", f"{megabytes:.0f} MB", per_cell)


def write_wall_maze(path: Path, side: int) -> None:
    """A perfect maze by the sidewinder method, row by row, so that this process stays small."""
    rng = Random(1)
    with path.open("w") as file:
        for r in range(1, side - 1, 2):
            above, rooms, run = ["#"] * side, ["#"] * side, []
            for c in range(1, side - 1, 2):
                rooms[c] = " "
                run.append(c)
                if c < side - 2 and (r == 1 or rng.random() < 0.5):
                    rooms[c + 1] = " "
                else:
                    above[rng.choice(run)], run = " ", []
            file.write("".join(above) + "\n" + "".join(rooms) + "\n")
        file.write("#" * (side - 2) + " #\n")
