"""The lines of our own .txt that hold a user's words, which must come back letter for letter."""

from __future__ import annotations

import re
from dataclasses import replace

from cpmaze.files.constraints import stated_constraints
from cpmaze.files.instruction import stated_instruction
from cpmaze.puzzle.maze import Maze, as_maze
from cpmaze.puzzle.rules import Puzzle
from cpmaze.reading.stated_route import with_route
from cpmaze.reading.tokens.lines import Line

OURS = re.compile(r"^[ \t]*+colors: \w++=[^>]", re.M)
TILES = r"drawn as(?=: *+\w++=)"
KEYS = rf"{TILES}|title|instruction|pins|counts|max_run|solution"


def is_ours(text: str) -> bool:
    return bool(OURS.search(text))


def take_own_lines(text: str) -> tuple[str, dict[str, Line]]:
    """The text with those lines empty, and their values. Any grid may say how it is drawn."""
    own: dict[str, Line] = {}

    def take(found: re.Match[str]) -> str:
        line = Line(text.count("\n", 0, found.start()) + 1, found[2].strip())
        if (first := own.setdefault(found[1].lower(), line)) is not line:
            raise line.error(f"'{found[1]}:' is given twice, here and on {first.place}")
        return "//"  # an empty comment

    keys = KEYS if is_ours(text) else TILES
    return re.sub(rf"(?im)^[ \t]*+({keys}):(.*)", take, text), own


def own_maze(puzzle: Puzzle, own: dict[str, Line]) -> Maze:
    texts = {key: line.text for key, line in own.items()}
    title = texts.get("title", "").replace("\\n", "\n") or None
    instruction = stated_instruction(texts.get("instruction"), "\\n")
    maze = replace(
        as_maze(puzzle), title=title, instruction=instruction, build=stated_constraints(texts)
    )
    if line := own.get("solution"):
        return with_route(maze, line.text, f"{line.place}: the solution")
    return maze
