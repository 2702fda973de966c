"""A line of a data set: a maze file with its questions and their answer.

Arrow, and so Hugging Face's `datasets`, takes the types of all splits from the first file. So every
line has the same keys, and none is null or an empty list, which have no type.
"""

from __future__ import annotations

import json
from dataclasses import asdict

from cpmaze.analysis.answer_key import solution_of
from cpmaze.batch.journal import Record
from cpmaze.datasets.prompt import answer_text, picture_prompt_text, prompt_text
from cpmaze.datasets.recipe import digest
from cpmaze.files.maze_json import maze_record
from cpmaze.generation.options.search import METHOD_OPTIONS, SearchOptions
from cpmaze.puzzle.levels import level_of
from cpmaze.puzzle.maze import Maze
from cpmaze.verification import measure

# The facts of a build, each with what stands for it where it does not apply.
BUILD: Record = {
    **dict.fromkeys(("method", "status", "cpmaze", "ortools"), ""),
    **dict.fromkeys(("seed", "rounds", "cuts", "repairs", "fences_needed"), 0),
    **dict.fromkeys(("budget", "work"), 0.0),
    **dict.fromkeys(("objective", "bound", "gap"), -1.0),
    **{name: SearchOptions.declared()[name].typed(None) for name in METHOD_OPTIONS},
}


def line_of(maze: Maze) -> Record:
    record = maze_record(maze)
    facts = {key: type(blank)(maze.build.get(key, blank)) for key, blank in BUILD.items()}
    return {
        **{key: record[key] for key in ("format", "version")},
        "id": id_of(maze),
        "size": str(maze.size),
        "level": level_of(maze),
        "length": len(record["route"]),
        "decisions": decisions(maze),
        **{key: record[key] for key in ("colors", "grid", "start", "goal", "route")},
        "sequence": list(maze.rule.sequence),
        "repeats": maze.repeats,
        "geometry": maze.geometry.value,
        **{key: json.dumps(record[key]) if record.get(key) else "" for key in ("fences", "tiles")},
        "measures": {k: float(v) for k, v in asdict(maze.measures or measure(maze)).items()},
        "build": facts,
        "prompt": prompt_text(maze),
        "picture_prompt": picture_prompt_text(maze),
        "answer": answer_text(maze),
    }


def id_of(maze: Maze) -> str:
    """It comes from the maze alone, so no two sets give one id to different mazes."""
    facts = [maze.grid, maze.start, maze.goal, maze.rule.sequence, sorted(maze.fences)]
    facts += [maze.geometry] * (not maze.geometry.is_usual)
    return f"{maze.size}-{digest(facts)}"


def decisions(maze: Maze) -> int:
    """The steps of the route at which the rule allows more than one move to a new cell."""
    puzzle, entered, count = maze.puzzle, set(), 0
    for step, cell in enumerate(solution_of(maze)[:-1]):
        entered.add(cell)
        count += len(set(map(puzzle.cell, puzzle.moves(puzzle.state(cell, step)))) - entered) > 1
    return count
