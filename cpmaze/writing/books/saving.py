"""Write a book of finished mazes as a PDF, with its answer key."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from cpmaze.analysis.answer_key import solution_of
from cpmaze.errors import CpmazeError, reading
from cpmaze.files.disk import PathLike, check_all_writable, check_output, suffix_of, write_files
from cpmaze.files.ledger import guarding_inputs
from cpmaze.files.text import plain_lines
from cpmaze.files.tiles import all_with_tiles
from cpmaze.options import takes
from cpmaze.puzzle.grid import Cell
from cpmaze.puzzle.maze import Maze, specimen
from cpmaze.puzzle.tiles import TilesLike
from cpmaze.writing.books.arrangement import Entry
from cpmaze.writing.books.pages import Chapter, FrontPages, PageSetup, book_pages
from cpmaze.writing.graphics.palette import warn_of_alike
from cpmaze.writing.graphics.scene import Label, Scene
from cpmaze.writing.options import OutputKeywords, OutputOptions
from cpmaze.writing.worksheets.wording import is_colored, level_text
from cpmaze.writing.worksheets.worksheet import maze_scene

Solver = Callable[[Maze], Sequence[Cell]]


@dataclass(frozen=True)
class Section:
    """Its `rule` comes before the book's, and the book's before a maze's own instruction."""

    mazes: Sequence[Maze]
    per_page: int = 1
    title: str | None = None
    rule: str | None = None


@dataclass(frozen=True)
class Book:
    """`answers` is True for a key at the back, or the key's own file. The pages at the front,
    if any are wanted, show the `example`."""

    sections: Sequence[Section]
    setup: PageSetup
    answers: PathLike | bool = True
    numbered: bool = True
    example: Maze | None = None
    title_page: bool = False
    subtitle: str = ""
    author: str = ""
    how_to_play: bool = False
    copyright: str = ""

    @property
    def style(self) -> OutputOptions:
        return self.setup.style

    @property
    def mazes(self) -> list[Maze]:
        return [maze for section in self.sections for maze in section.mazes]

    @property
    def instructions(self) -> list[str | None]:
        """For each maze; None for the usual one."""
        choices = ((s.rule, self.style.rule, m.instruction) for s in self.sections for m in s.mazes)
        return [next((text for text in texts if text is not None), None) for texts in choices]


@takes(OutputOptions)
@guarding_inputs()
def save_book(
    mazes: Sequence[Maze],
    path: PathLike,
    *,
    answers: PathLike | bool = True,
    per_page: int = 1,
    gutter: str | None = None,
    tiles: TilesLike | None = None,
    numbered: bool = True,
    **options: Unpack[OutputKeywords],
) -> None:
    """Write a PDF booklet. The answer key is at the back, in the file `answers`, or left out.

    Unless they are `numbered`, mazes that have titles are headed by those alone.
    """
    setup, mazes = PageSetup(OutputOptions.of(options), gutter), all_with_tiles(mazes, tiles)
    write_book(Book([Section(mazes, per_page)], setup, answers, numbered), path)


def write_book(book: Book, path: PathLike) -> None:
    from cpmaze.writing.graphics.pdf import scenes_pdf

    files = _files(book, path, solution_of)
    if not book.style.is_grey:
        for colors in dict.fromkeys(maze.colors for maze in book.mazes if not maze.tiles):
            warn_of_alike(colors)
    font, author = book.style.font, " ".join(plain_lines(book.author))
    write_files({to: scenes_pdf(pages, font, author=author) for to, pages in files.items()})


def check_book(book: Book, path: PathLike) -> None:
    """Raise now, on stand-ins for the mazes, what `write_book` would raise after a long build."""
    from cpmaze.writing.graphics.pdf import scenes_pdf
    from cpmaze.writing.graphics.pdf_text import printable_runs

    _files(book, path, lambda maze: [maze.start])
    texts = [book.style.title, book.subtitle, book.author, book.copyright]
    texts += book.instructions
    texts += [section.title for section in book.sections] + [maze.title for maze in book.mazes]
    rules = dict.fromkeys(maze.rule for maze in book.mazes)
    with reading(str(path)):
        for line in dict.fromkeys(line for text in texts for line in plain_lines(text or "")):
            printable_runs(Label(0, 0, line, 1, bold=True), book.style.font)
        scenes_pdf((maze_scene(specimen(r), style=book.style) for r in rules), book.style.font)


def _files(book: Book, path: PathLike, solve: Solver) -> dict[Path, Iterator[Scene]]:
    if not book.mazes:
        raise CpmazeError("a book needs one maze or more")
    _check_paths(path, book.answers)
    style, words = book.style, book.style.phrases
    colored = all(is_colored(maze.puzzle, style) for maze in book.mazes)
    title = "\n".join(plain_lines(book.style.title or "")) or (
        words.color_mazes if colored else words.mazes
    )
    head = " ".join(plain_lines(title)) if book.title_page else title
    if not (book.style.title or book.numbered):  # a pupil's name is heading enough
        head = ""
    entries = [
        Entry(maze.puzzle, caption, rule=rule)
        for maze, caption, rule in zip(book.mazes, _captions(book), book.instructions, strict=True)
    ]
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
    example = Entry(book.example.puzzle, "", solve(book.example)) if book.example else None
    cover = (title, book.subtitle, book.author) if book.title_page else None
    front = FrontPages(example, cover, book.how_to_play, book.copyright)
    if isinstance(book.answers, bool):
        return {Path(path): book_pages(title, chapters + key, book.setup, front)}
    return {
        Path(path): book_pages(title, chapters, book.setup, front),
        Path(book.answers): book_pages(title, key, book.setup),
    }


def _captions(book: Book) -> Iterator[str]:
    """A level is shown only in a book that has several."""
    style, levels = book.style, [maze.build.get("difficulty") for maze in book.mazes]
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
        suffix_of(answers, (".pdf",))
        check_all_writable([path, answers])
