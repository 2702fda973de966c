"""The jobs on finished mazes. The page keeps each as a maze file's text, and sends it back."""

from __future__ import annotations

import base64
import io
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import cpmaze
from cpmaze.analysis.answer_key import solution_of
from cpmaze.errors import CpmazeError, check_choice, reading
from cpmaze.files.maze_json import parse_maze
from cpmaze.files.tiles import read_ends
from cpmaze.puzzle.maze import Maze
from cpmaze.puzzle.rules import HOLE
from cpmaze.studio.call import Call, Json, part
from cpmaze.studio.command import equivalent
from cpmaze.studio.sketch import board_of, can_be_built, pins_record, side_record
from cpmaze.studio.sketching import looks_record
from cpmaze.writing.books.pages import PageSetup
from cpmaze.writing.books.saving import Book, Section, write_book
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.saving import MAZE_FORMATS, Contents, check_holds

SETTINGS = ("title", "theme", "paper", "lang", "name_line", "no_legend")
DETAILS = ("method", "status", "rounds", "cuts", "seed")


def check(call: Call) -> Json:
    """The `fault` of a text that is no maze."""
    try:
        _maze(call)
    except CpmazeError as error:
        return {"fault": str(error)}
    return {}


def describe(call: Call) -> Json:
    """It is checked again, since it may be a file that somebody edited."""
    maze, sheet = _maze(call), _sheet(call)
    solution = cpmaze.solve(maze)
    measures = maze.measures or (cpmaze.measure(maze) if solution.unique else None)
    suffixes = [suffix for suffix in MAZE_FORMATS if _holds(suffix, maze)]
    return {
        "size": str(maze.size),
        "area": maze.size.area - maze.puzzle.paint.count(HOLE),
        "moves": solution.moves,
        "unique": solution.unique,
        "fences": len(maze.fences),
        "measures": measures.known() if measures and solution.unique else {},
        "details": {key: str(maze.build[key]) for key in DETAILS if key in maze.build},
        "suffixes": suffixes,
        "looks": looks_record(maze.rule, OutputOptions.of(sheet), maze.geometry),
        "sides": side_record(maze),
        "pins": pins_record(board_of(maze).pins) if can_be_built(maze) else [],
        "buildable": can_be_built(maze),
        **equivalent(call, maze, sheet),
    }


def export(call: Call) -> Json:
    suffix, solution = call.request.get("suffix"), call.request.get("solution") is True
    check_choice("format", suffix, MAZE_FORMATS)
    stem = "solution" if solution else "maze"
    cpmaze.save(_maze(call), call.folder / f"{stem}{suffix}", solution=solution, **_sheet(call))
    return _written(call, stem)


def book(call: Call) -> Json:
    """`words`, if it is given, has the title and the rule of each maze."""
    texts = part(call.request, "mazes", list)
    words = part(call.request, "words", list) if "words" in call.request else [None] * len(texts)
    if not all(isinstance(text, str) for text in texts) or len(words) != len(texts):
        raise CpmazeError("the request's mazes must be the texts of maze files")
    mazes = []
    for place, (text, own) in enumerate(zip(texts, words, strict=True)):
        with reading(f"Maze {place + 1}"):
            mazes.append(_worded(parse_maze(text), own))
    section = Section(mazes, part(call.request, "per_page", int))
    setup = PageSetup(OutputOptions.of(_sheet(call)))
    whole = Book([section], setup, part(call.request, "answers", bool))
    try:
        write_book(whole, call.folder / "booklet.pdf")
    except CpmazeError:
        _blame_one(whole, call.folder / "alone.pdf")
        raise
    return _written(call, "booklet")


def _blame_one(whole: Book, path: Path) -> None:
    """Raise the error of the first maze that could not be printed by itself."""
    for place, maze in enumerate(whole.mazes):
        with reading(f"Maze {place + 1}"):
            if whole.answers:
                solution_of(maze)
            cpmaze.save(maze, path, theme=whole.style.theme, lang=whole.style.lang)


def _maze(call: Call) -> Maze:
    return _worded(parse_maze(part(call.request, "maze", str)), call.request.get("words"))


def _worded(maze: Maze, words: object) -> Maze:
    """The page's words replace the file's. An empty instruction is the usual one, unless the
    file asks for none."""
    if words is None:
        return maze
    title, rule = (part(words, key, str).strip() for key in ("title", "rule"))
    is_own = rule or maze.instruction == ""
    return replace(maze, title=title or None, instruction=rule if is_own else None)


def _holds(suffix: str, maze: Maze) -> bool:
    try:
        check_holds(suffix, Contents.of(maze), OutputOptions())
    except CpmazeError:
        return False
    return True


def _sheet(call: Call) -> dict[str, Any]:
    """As they would be typed. The page may not name a path, as a font or as one of the ends."""
    sheet, declared = part(call.request, "sheet", dict), OutputOptions.declared()
    given = {key: part(sheet, key, declared[key].kind) for key in SETTINGS if key in sheet}
    given = {k: value.strip() if isinstance(value, str) else value for k, value in given.items()}
    given = {key: value for key, value in given.items() if value != ""}
    start, goal = (
        part(sheet, end, str).strip() if end in sheet else "" for end in ("start", "goal")
    )
    if start or goal:
        usual = OutputOptions.of(given).phrases
        given["ends"] = f"{start or usual.start},{goal or usual.goal}"
        read_ends(given["ends"], folder=None)
    return given


def _written(call: Call, stem: str) -> Json:
    """A Tiled map and its tileset go in one archive, so that neither is renamed or lost."""
    paths = sorted(call.folder.iterdir())
    name, content = paths[0].name, paths[0].read_bytes()
    if len(paths) > 1:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in paths:
                archive.write(path, path.name)
        name, content = f"{stem}.zip", buffer.getvalue()
    return {"name": name, "data": base64.b64encode(content).decode()}
