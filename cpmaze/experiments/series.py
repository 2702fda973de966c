"""build_series(): the new mazes of a booklet."""

from __future__ import annotations

from contextlib import closing
from typing import Any

from cpmaze.analysis.verdict import measure
from cpmaze.errors import InternalError, check_choice, check_whole
from cpmaze.experiments.runner import OnProgress, run_in_order
from cpmaze.generation.builder import build
from cpmaze.generation.difficulty import DIFFICULTIES
from cpmaze.generation.settings import Settings, derived_seed, pick_jobs, pick_seed
from cpmaze.puzzle.colors import ColorsLike, as_colors
from cpmaze.puzzle.grid import SizeLike, as_size
from cpmaze.puzzle.maze import Maze

MAX_COUNT = 1000


def build_series(
    count: int,
    *,
    size: SizeLike = 10,
    colors: ColorsLike = 4,
    difficulty: str = "hard",
    budget: float = 1.0,
    seed: int | None = None,
    jobs: int | None = None,
    on_progress: OnProgress | None = None,
) -> list[Maze]:
    """Mazes on random winding routes. The difficulty "rising" gives a third of each level."""
    check_whole("the count", count, 1, MAX_COUNT)
    check_choice("difficulty", difficulty, (*DIFFICULTIES, "rising"))
    seed, workers = pick_seed(seed), pick_jobs(jobs)
    levels = list(DIFFICULTIES) if difficulty == "rising" else [difficulty]
    shared = {
        "size": as_size(size),
        "colors": as_colors(colors),
        "budget": Settings(budget=budget).budget,
        "jobs": max(1, workers // count),
    }
    orders = [
        {**shared, "difficulty": levels[i * len(levels) // count], "seed": derived_seed(seed, i)}
        for i in range(count)
    ]
    mazes: list[Maze] = []
    with closing(run_in_order(_make, orders, min(workers, count), None)) as made:
        for maze in made:
            mazes.append(maze)
            if on_progress:
                on_progress(len(mazes), count)
    return by_effort(mazes) if difficulty == "rising" else mazes


def by_effort(mazes: list[Maze]) -> list[Maze]:
    """Easiest first: by level, and then by the number of cells that a walker enters in vain."""
    levels = list(DIFFICULTIES)

    def rank(maze: Maze) -> tuple[int, float]:
        level = maze.build.get("difficulty")
        wasted = measure(maze).effort * (maze.size.area - len(maze.route or ()))
        return levels.index(level if level in levels else "hard"), wasted

    return sorted(mazes, key=rank)


def _make(options: dict[str, Any]) -> Maze:
    result = build(**options)
    if result.maze is None:
        raise InternalError(f"a winding route gave no maze: {result.reason}")
    return result.maze
