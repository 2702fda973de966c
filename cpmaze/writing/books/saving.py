"""Write a book of finished mazes as a PDF, with its answer key."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from cpmaze.analysis.answer_key import solution_of
from cpmaze.errors import CpmazeError, reading
from cpmaze.files.disk import PathLike, check_output, real_path, write_files
from cpmaze.files.text import plain_lines
from cpmaze.files.tiles import read_tiles, with_tiles
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.maze import Maze, check_title, specimen
from cpmaze.puzzle.tiles import TilesLike
from cpmaze.writing.books.arrangement import Entry
from cpmaze.writing.books.pages import Chapter, FrontPages, PageSetup, book_pages
from cpmaze.writing.graphics.palette import warn_of_alike
from cpmaze.writing.graphics.scene import Scene
from cpmaze.writing.options import Style
from cpmaze.writing.worksheets.wording import is_colored, level_text
from cpmaze.writing.worksheets.worksheet import maze_scene

Solver = Callable[[Maze], Sequence[Cell]]


@dataclass(frozen=True)
class Section:
    mazes: Sequence[Maze]
    per_page: int = 1
    title: str | None = None


@dataclass(frozen=True)
class Book:
    """`answers` is True for a key at the back, or the key's own file. The pages at the front,
    if any are wanted, show the `example`."""

    sections: Sequence[Section]
    setup: PageSetup
    title: str | None = None
    answers: PathLike | bool = True
    font: PathLike | None = None
    numbered: bool = True
    example: Maze | None = None
    title_page: bool = False
    subtitle: str = ""
    author: str = ""
    how_to_play: bool = False

    @property
    def mazes(self) -> list[Maze]:
        return [maze for section in self.sections for maze in section.mazes]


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
    gutter: str | None = None,
    tiles: TilesLike | None = None,
    lang: str = "en-GB",
    rule: str | None = None,
    name_line: bool = False,
    numbered: bool = True,
) -> None:
    """Write a PDF booklet. The answer key is at the back, in the file `answers`, or left out.

    Unless they are `numbered`, mazes that have titles are headed by those alone.
    """
    setup, mazes = PageSetup(paper, gutter, Style(theme, lang, rule, name_line)), list(mazes)
    if tiles is not None:
        chosen = read_tiles(tiles)
        mazes = [with_tiles(maze, chosen) for maze in mazes]
    write_book(Book([Section(mazes, per_page)], setup, title, answers, font, numbered), path)


def write_book(book: Book, path: PathLike) -> None:
    from cpmaze.writing.graphics.pdf import scenes_pdf

    files = _files(book, path, solution_of)
    if book.setup.style.theme != "bw":
        for colors in dict.fromkeys(maze.colors for maze in book.mazes if not maze.tiles):
            warn_of_alike(colors)
    write_files({target: scenes_pdf(pages, _font(book)) for target, pages in files.items()})


def check_book(book: Book, path: PathLike) -> None:
    """Raise now, on stand-ins for the mazes, what `write_book` would raise after a long build."""
    from cpmaze.writing.graphics.fonts import font_for
    from cpmaze.writing.graphics.pdf import scenes_pdf

    _files(book, path, lambda maze: [maze.start])
    texts = [book.title, book.subtitle, book.author]
    texts += [section.title for section in book.sections] + [maze.title for maze in book.mazes]
    rules = dict.fromkeys(maze.rule for maze in book.mazes)
    with reading(str(path)):
        for line in dict.fromkeys(line for text in texts for line in plain_lines(text or "")):
            font_for(line, True, _font(book))
        scenes_pdf((maze_scene(specimen(r), style=book.setup.style) for r in rules), _font(book))


def _files(book: Book, path: PathLike, solve: Solver) -> dict[Path, Iterator[Scene]]:
    if not book.mazes:
        raise CpmazeError("a book needs one maze or more")
    check_title(book.title)
    _check_paths(path, book.answers)
    style, words = book.setup.style, book.setup.style.phrases
    colored = all(is_colored(maze.puzzle, style) for maze in book.mazes)
    title = "\n".join(plain_lines(book.title or "")) or (
        words.color_mazes if colored else words.mazes
    )
    head = " ".join(plain_lines(title)) if book.title_page else title
    if not (book.title or book.numbered):  # a pupil's name is heading enough
        head = ""
    entries = [Entry(m.puzzle, text) for m, text in zip(book.mazes, _captions(book), strict=True)]
    rest = iter(entries)
    chapters = [
        Chapter(section.title or head, [next(rest) for _ in section.mazes], section.per_page)
        for section in book.sections
    ]
    key = []
    if book.answers is not False:
        solved = [e._replace(path=solve(m)) for e, m in zip(entries, book.mazes, strict=True)]
        key_head = words.answers_to.format(title=head)
        key_head = words.answers if book.title_page or not head else key_head
        key = [Chapter(key_head, solved, 1)]
    front = None
    if book.example:
        cover = (title, book.subtitle, book.author) if book.title_page else None
        front = FrontPages(
            Entry(book.example.puzzle, "", solve(book.example)), cover, book.how_to_play
        )
    if isinstance(book.answers, bool):
        return {Path(path): book_pages(title, chapters + key, book.setup, front)}
    return {
        Path(path): book_pages(title, chapters, book.setup, front),
        Path(book.answers): book_pages(title, key, book.setup),
    }


def _captions(book: Book) -> Iterator[str]:
    """A level is shown only in a book that has several."""
    style, levels = book.setup.style, [maze.build.get("difficulty") for maze in book.mazes]
    varied = any(level != levels[0] for level in levels)
    in_numbers = any(isinstance(level, str) and level.isdecimal() for level in levels)
    for number, (maze, level) in enumerate(zip(book.mazes, levels, strict=True), 1):
        caption = f"{style.phrases.maze} {number}"
        if maze.title:
            caption = f"{number}. {maze.title}" if book.numbered else maze.title
        shown = level_text(level, style, in_numbers) if varied else None
        yield f"{caption} ({shown})" if shown else caption


def _check_paths(path: PathLike, answers: PathLike | bool) -> None:
    check_output(path, (".pdf",))
    if not isinstance(answers, bool):
        check_output(answers, (".pdf",))
        if real_path(answers) == real_path(path):
            raise CpmazeError(f"{answers}: the answer key needs a file of its own")


def _font(book: Book) -> Path | None:
    return None if book.font is None else Path(book.font)
