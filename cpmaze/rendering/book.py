"""Lay out mazes, and their answer key, on pages."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cpmaze.errors import CpmazeError, check_choice, quote
from cpmaze.puzzle.maze import Maze
from cpmaze.rendering.palette import THEMES
from cpmaze.rendering.scene import Group, Label, Scene, Shape, plain_text, text_width
from cpmaze.rendering.sheet import maze_scene, solution_of

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
LAYOUTS = {1: (1, 1), 2: (2, 1), 4: (2, 2), 6: (3, 2)}  # rows and columns of mazes
EDGE, HEADER, FOOTER, GAP = 30.0, 34.0, 16.0, 8.0
HEADER_SIZE = 18.0


@dataclass(frozen=True)
class Layout:
    paper: str = "a4"
    per_page: int = 1
    title: str | None = None
    theme: str = "color"

    def __post_init__(self) -> None:
        check_choice("paper", self.paper, PAPERS)
        check_choice("theme", self.theme, THEMES)
        if self.per_page not in LAYOUTS:
            raise CpmazeError(f"a page holds 1, 2, 4 or 6 mazes, not {quote(self.per_page)}")


def book_pages(
    mazes: Sequence[Maze], layout: Layout, *, puzzles: bool, answers: bool
) -> Iterator[Scene]:
    """The puzzles, then the key. Small mazes' answers go four or more to a page."""
    levels = {maze.build.get("difficulty") == mazes[0].build.get("difficulty") for maze in mazes}
    names = [_caption(n, maze, show_level=len(levels) > 1) for n, maze in enumerate(mazes, 1)]
    title = plain_text(layout.title or "Colour mazes")
    small = all(max(maze.size) <= 30 for maze in mazes)
    parts = [(False, title, layout.per_page)] * puzzles
    parts += [(True, f"{title}: answers", max(layout.per_page, 4 if small else 1))] * answers
    number = 0
    for solved, header, per_page in parts:
        for first in range(0, len(mazes), per_page):
            scenes = [
                maze_scene(m, path=solution_of(m) if solved else (), title=name, theme=layout.theme)
                for m, name in zip(mazes[first : first + per_page], names[first:], strict=False)
            ]
            number += 1
            shapes = _arrange(scenes, PAPERS[layout.paper], per_page)
            shapes += _furniture(PAPERS[layout.paper], header, number)
            yield Scene(*PAPERS[layout.paper], shapes, title)


def sheet_page(scene: Scene, paper: str) -> Scene:
    """One picture on a page that prints as it is."""
    return Scene(*PAPERS[paper], _arrange([scene], PAPERS[paper], 1), scene.title)


def _caption(number: int, maze: Maze, show_level: bool) -> str:
    level = maze.build.get("difficulty") if show_level else None
    caption = f"{number}. {maze.title}" if maze.title else f"Maze {number}"
    return f"{caption} ({level})" if isinstance(level, str) else caption


def _arrange(scenes: Sequence[Scene], paper: tuple[float, float], per_page: int) -> list[Shape]:
    rows, cols = LAYOUTS[per_page]
    width = (paper[0] - 2 * EDGE) / cols
    height = (paper[1] - 2 * EDGE - HEADER - FOOTER) / rows
    shapes: list[Shape] = []
    for place, scene in enumerate(scenes):
        row, col = divmod(place, cols)
        scale = min(width / scene.width, (height - GAP) / scene.height)
        x = EDGE + col * width + (width - scene.width * scale) / 2
        y = EDGE + HEADER + row * height + (height - scene.height * scale) / 3
        shapes.append(Group(f"maze{place}", scene.shapes, x, y, scale))
    return shapes


def _furniture(paper: tuple[float, float], header: str, number: int) -> list[Shape]:
    width, height = paper
    size = min(HEADER_SIZE, HEADER_SIZE * (width - 2 * EDGE) / text_width(header, HEADER_SIZE))
    return [
        Label(width / 2, EDGE + HEADER_SIZE, header, size, bold=True),
        Label(width / 2, height - EDGE, str(number), 10),
    ]
