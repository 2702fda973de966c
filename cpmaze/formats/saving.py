"""Write mazes, routes and books. The suffix picks the format."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from cpmaze.errors import CpmazeError, check_choice, reading
from cpmaze.formats.files import PathLike, check_output, suffix_of, write_files
from cpmaze.formats.maze_json import maze_json
from cpmaze.formats.route_file import route_lines
from cpmaze.formats.tiled import tiled_map, tileset_path, tileset_scene
from cpmaze.puzzle.colors import ColorsLike, as_colors, letters
from cpmaze.puzzle.grid import Cell, SizeLike, as_size
from cpmaze.puzzle.maze import Maze, as_puzzle, check_title
from cpmaze.puzzle.route import Route
from cpmaze.puzzle.rules import Puzzle
from cpmaze.rendering.book import PAPERS, Layout, book_pages, sheet_page
from cpmaze.rendering.pages import draw_page, play_page
from cpmaze.rendering.palette import THEMES
from cpmaze.rendering.scene import Scene, plain_text
from cpmaze.rendering.sheet import heading, maze_scene, solution_of
from cpmaze.rendering.svg import scene_svg
from cpmaze.rendering.wall_sheet import wall_scene
from cpmaze.walls.doors import WallMaze
from cpmaze.walls.solving import solve_walls

PICTURES = (".svg", ".png", ".pdf")
MAZE_FORMATS = (".json", ".txt", ".csv", *PICTURES, ".html", ".tmx")
ROUTE_FORMATS = (".txt", ".csv", ".json")


def save(
    maze: Maze | Puzzle | WallMaze | Route,
    path: PathLike,
    *,
    solution: bool | Sequence[Cell] = False,
    title: str | None = None,
    theme: str = "color",
    paper: str = "a4",
    font: PathLike | None = None,
) -> None:
    """Write a maze, or a route, atomically. `solution` is a flag, or the path to show.

    Other people's colour mazes and wall mazes can be written as pictures only.
    """
    check_title(title)
    check_choice("theme", theme, THEMES)
    check_choice("paper", paper, PAPERS)
    target = Path(path)
    if isinstance(maze, Route):
        return write_files({target: _route_file(maze, suffix_of(path, ROUTE_FORMATS)).encode()})
    suffix = suffix_of(path, MAZE_FORMATS if isinstance(maze, Maze) else PICTURES)
    shown = () if isinstance(solution, bool) else tuple(solution)
    if isinstance(maze, WallMaze):
        scene = wall_scene(maze, solve_walls(maze).path if solution is True else shown)
        return write_files({target: _picture(scene, suffix, paper, font)})
    if isinstance(maze, Maze):
        title = maze.title if title is None else title
    shown = solution_of(maze) if solution is True and suffix != ".json" else shown
    if suffix in PICTURES or not isinstance(maze, Maze):
        scene = maze_scene(as_puzzle(maze), path=shown, title=title, theme=theme)
        return write_files({target: _picture(scene, suffix, paper, font)})
    return write_files(_data_files(replace(maze, title=title), target, shown, theme))


def save_book(
    mazes: Sequence[Maze],
    path: PathLike,
    *,
    answers: PathLike | bool = True,
    per_page: int = 1,
    paper: str = "a4",
    title: str | None = None,
    theme: str = "color",
    font: PathLike | None = None,
) -> None:
    """Write a PDF booklet. The answer key is at the back, in the file `answers`, or left out."""
    from cpmaze.rendering.pdf import scenes_pdf

    layout, mazes = Layout(paper, per_page, title, theme), list(mazes)
    if not mazes:
        raise CpmazeError("a book needs one maze or more")
    check_book_paths(path, answers)
    parts = {Path(path): (True, answers is True)}
    if not isinstance(answers, bool):
        parts[Path(answers)] = (False, True)
    write_files(
        {
            target: scenes_pdf(book_pages(mazes, layout, puzzles=puzzles, answers=key), _path(font))
            for target, (puzzles, key) in parts.items()
        }
    )


def save_drawing_page(path: PathLike, *, size: SizeLike = 10, colors: ColorsLike = 4) -> None:
    """Write the web page on which to draw a route."""
    suffix_of(path, (".html",))
    write_files({Path(path): draw_page(as_size(size), as_colors(colors)).encode()})


def check_book_paths(path: PathLike, answers: PathLike | bool) -> None:
    check_output(path, (".pdf",))
    if not isinstance(answers, bool):
        check_output(answers, (".pdf",))
        if Path(answers).resolve() == Path(path).resolve():
            raise CpmazeError(f"{answers}: the answer key needs a file of its own")


def check_maze_output(path: PathLike, title: str | None, font: PathLike | None) -> None:
    """Raise now whatever `save` would raise about the place, the title or the font."""
    check_output(path, MAZE_FORMATS)
    suffix = Path(path).suffix.lower()
    if suffix == ".tmx":
        check_output(tileset_path(Path(path)), (".png",))
    with reading(str(path)):
        if suffix in PICTURES:
            heading(title, 1000)
        if suffix in (".png", ".pdf") and (title or font):
            from cpmaze.rendering.fonts import font_for

            font_for(plain_text(title or ""), True, _path(font))


def _data_files(maze: Maze, target: Path, shown: tuple[Cell, ...], theme: str) -> dict[Path, bytes]:
    suffix = target.suffix.lower()
    if suffix == ".tmx":
        tiles = tileset_path(target)
        return {
            tiles: _picture(tileset_scene(maze, theme), ".png", "a4", None),
            target: tiled_map(maze, tiles.name, maze.title, shown),
        }
    if suffix == ".html":
        text = play_page(maze, maze.title, theme, bool(shown))
    elif suffix == ".csv":
        text = "".join(",".join(map(str, row)) + "\n" for row in maze.grid)
    else:
        text = maze_json(maze) if suffix == ".json" else _letter_grid(maze, shown)
    return {target: text.encode()}


def _letter_grid(maze: Maze, shown: tuple[Cell, ...]) -> str:
    """A plain grid that says its own colours and ends, so that `solve` reads it back."""
    keys = letters(maze.colors)
    names = ("".join(filter(lambda c: c not in " ,;", plain_text(name))) for name in maze.colors)
    settings = {
        "title": plain_text(maze.title or ""),
        "colors": " ".join(f"{key}={name}" for key, name in zip(keys, names, strict=True)),
        "start": "{},{}".format(*maze.start),
        "goal": "{},{}".format(*maze.goal),
        "solution": " ".join(f"{row},{col}" for row, col in shown),
    }
    lines = [f"{key}: {value}" for key, value in settings.items() if value]
    lines += ["", *(" ".join(keys[color] for color in row) for row in maze.grid)]
    return "\n".join(lines) + "\n"


def _route_file(route: Route, suffix: str) -> str:
    if suffix == ".json":
        return f"{[list(cell) for cell in route]}\n"
    return "row,col\n" * (suffix == ".csv") + route_lines(route)


def _picture(scene: Scene, suffix: str, paper: str, font: PathLike | None) -> bytes:
    if suffix == ".svg":
        return scene_svg(scene).encode()
    from cpmaze.rendering.pdf import scene_png, scenes_pdf

    if suffix == ".png":
        return scene_png(scene, _path(font))
    return scenes_pdf([sheet_page(scene, paper)], _path(font))


def _path(font: PathLike | None) -> Path | None:
    return None if font is None else Path(font)
