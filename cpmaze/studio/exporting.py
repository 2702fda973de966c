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
from cpmaze.puzzle.maze import Maze
from cpmaze.studio.call import Call, Json, part
from cpmaze.studio.command import equivalent
from cpmaze.studio.sketch import side_record
from cpmaze.studio.sketching import looks_record
from cpmaze.writing.books.pages import PageSetup
from cpmaze.writing.books.saving import Book, Section, write_book
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.saving import MAZE_FORMATS, Contents, check_holds

NAME_FILES = ("font", "ends")
DETAILS = ("method", "status", "rounds", "cuts", "seed")


def describe(call: Call) -> Json:
    """It is checked again, since it may be a file that somebody edited."""
    maze, sheet = _maze(call), _sheet(call)
    solution = cpmaze.solve(maze)
    measures = maze.measures or (cpmaze.measure(maze) if solution.unique else None)
    suffixes = [suffix for suffix in MAZE_FORMATS if _holds(suffix, maze)]
    return {
        "size": str(maze.size),
        "moves": solution.moves,
        "unique": solution.unique,
        "fences": len(maze.fences),
        "measures": measures.known() if measures and solution.unique else {},
        "details": {key: str(maze.build[key]) for key in DETAILS if key in maze.build},
        "suffixes": suffixes,
        "looks": looks_record(maze.rule, OutputOptions.of(sheet)),
        "sides": side_record(maze),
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
    mazes, rules = [], {}
    for place, (text, own) in enumerate(zip(texts, words, strict=True)):
        with reading(f"Maze {place + 1}"):
            mazes.append(_titled(parse_maze(text), own))
            if own and (rule := part(own, "rule", str).strip()):
                rules[place] = rule
    section = Section(mazes, part(call.request, "per_page", int), rules=rules)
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
    (section,) = whole.sections
    for place, maze in enumerate(section.mazes):
        rule = section.rules.get(place, whole.style.rule)
        with reading(f"Maze {place + 1}"):
            if whole.answers:
                solution_of(maze)
            cpmaze.save(maze, path, theme=whole.style.theme, lang=whole.style.lang, rule=rule)


def _maze(call: Call) -> Maze:
    return _titled(parse_maze(part(call.request, "maze", str)), call.request.get("words"))


def _titled(maze: Maze, words: object) -> Maze:
    """The page's title replaces the file's, even if it is empty."""
    return maze if words is None else replace(maze, title=part(words, "title", str).strip() or None)


def _holds(suffix: str, maze: Maze) -> bool:
    try:
        check_holds(suffix, Contents.of(maze), OutputOptions())
    except CpmazeError:
        return False
    return True


def _sheet(call: Call) -> dict[str, Any]:
    """Not a font or the ends, since the page may not name a path."""
    sheet, declared = part(call.request, "sheet", dict), OutputOptions.declared()
    given = {
        k: part(sheet, k, o.kind) for k, o in declared.items() if k in sheet and k not in NAME_FILES
    }
    given = {
        key: value.strip() if isinstance(value, str) else value for key, value in given.items()
    }
    return {key: value for key, value in given.items() if value != ""}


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
