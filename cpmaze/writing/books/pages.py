"""Lay out mazes, and their answer key, on the pages of a book."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from cpmaze.errors import CpmazeError, CpmazeWarning, Message, quote, setting
from cpmaze.files.text import plain_lines
from cpmaze.puzzle.grid import Size
from cpmaze.puzzle.maze import specimen
from cpmaze.writing.books.arrangement import LEAST, Arrangement, Entry, arrange
from cpmaze.writing.books.front_pages import copyright_page, how_to_play, title_page
from cpmaze.writing.graphics.paper import EDGE, MM, PAPERS, as_gutter, as_paper, gutter_for
from cpmaze.writing.graphics.scene import THINNEST_LINE, Group, Label, Scene, Shape
from cpmaze.writing.graphics.typesetting import Block, paragraph, stack
from cpmaze.writing.options import OutputOptions
from cpmaze.writing.worksheets.start_and_goal import SMALL
from cpmaze.writing.worksheets.worksheet import check_heading, name_line

PER_PAGE = (6, 4, 2, 1)
TINY = 0.05 * MM  # about one dot of a printer


@dataclass(frozen=True)
class PageSetup:
    """Without a `gutter`, the inner margin follows from the number of pages."""

    style: OutputOptions
    gutter: str | None = None

    def __post_init__(self) -> None:
        self.inner_margin(1)

    def inner_margin(self, pages: int) -> float:
        paper = as_paper(self.style.paper)
        return gutter_for(pages) if self.gutter is None else as_gutter(self.gutter, paper)

    @property
    def text_size(self) -> float:
        return min(13, max(LEAST + 1, min(as_paper(self.style.paper)) / 46))


@dataclass(frozen=True)
class Chapter:
    """Mazes under one running head. A chapter of answers puts as many on a page as stay legible."""

    head: str
    entries: Sequence[Entry]
    per_page: int

    def __post_init__(self) -> None:
        check_per_page(self.per_page)


@dataclass(frozen=True)
class FrontPages:
    """`words` are the title page's title, subtitle and author. That page, and the one on how to
    play, need the `example`."""

    example: Entry | None = None
    words: tuple[str, str, str] | None = None
    how_to_play: bool = False
    copyright: str = ""

    @property
    def unnumbered(self) -> int:
        return bool(self.example and self.words) + bool(self.copyright)


NO_FRONT = FrontPages()


class _Page(NamedTuple):
    head: Block
    mazes: Arrangement
    chapter: Chapter


def check_per_page(count: object) -> None:
    if type(count) is not int or count not in PER_PAGE:
        raise CpmazeError(f"a page holds 1, 2, 4 or 6 mazes, not {quote(count)}")


def book_pages(
    title: str, chapters: Sequence[Chapter], setup: PageSetup, front: FrontPages = NO_FRONT
) -> Iterator[Scene]:
    """A layout that cannot be used is refused at once; the pages are drawn as they are taken."""
    paper, size = as_paper(setup.style.paper), setup.text_size
    count, gutter = 0, -1.0
    while gutter < setup.inner_margin(count):  # a wider gutter can spread the key over more pages
        gutter = setup.inner_margin(count)
        room = _room(setup, gutter)
        opening = _front_pages(front, room, setup)
        pages = [page for chapter in chapters for page in _pages(chapter, gutter, setup)]
        count = len(opening) + len(pages)
    for page in pages:
        if cramped := page.mazes.cramped:
            message = _too_small(*cramped, page.chapter, gutter, setup)
            warnings.warn(message, CpmazeWarning, stacklevel=2)
            break

    def scene(number: int, shapes: list[Shape]) -> Scene:
        if number > front.unnumbered:
            folio = Label(room[0] / 2, room[1] + size * 1.5, str(number), max(LEAST, size * 0.9))
            shapes = [*shapes, folio]
        body = Group("page", shapes, gutter if number % 2 else EDGE, EDGE)
        return Scene(*paper, [body], " ".join(plain_lines(title)), thinnest=THINNEST_LINE)

    drawn = (stack([page.head, Block(page.mazes.shapes(), 0)]).shapes for page in pages)
    return (scene(number, shapes) for number, shapes in enumerate(chain(opening, drawn), 1))


def _room(setup: PageSetup, gutter: float) -> tuple[float, float]:
    """What is left between the margins, above the page's number."""
    paper = as_paper(setup.style.paper)
    return paper.width - gutter - EDGE, paper.height - 2 * EDGE - setup.text_size * 1.8


def _front_pages(
    front: FrontPages, room: tuple[float, float], setup: PageSetup
) -> list[list[Shape]]:
    example, setting, pages = front.example, (room, setup.style, setup.text_size), []
    if example and front.words:
        pages.append(title_page(front.words, example, *setting))
    if front.copyright:
        pages.append(copyright_page(front.copyright, room, setup.text_size))
    if example and front.how_to_play:
        pages.append(how_to_play(example, *setting))
    return pages


def _pages(chapter: Chapter, gutter: float, setup: PageSetup) -> Iterator[_Page]:
    entries = list(chapter.entries)
    while entries:
        for count in PER_PAGE if entries[0].path else [chapter.per_page]:
            page = _page(chapter, entries[:count], count, gutter, setup)
            if not page.mazes.cramped:
                break
        # Small squares of colour are still a maze, but smaller tiles could not be made out.
        if (cramped := page.mazes.cramped) and (cramped[0].puzzle.tiles or cramped[1] < TINY):
            raise CpmazeError(_too_small(*cramped, chapter, gutter, setup))
        yield page
        entries = entries[count:]


def _page(
    chapter: Chapter, entries: list[Entry], places: int, gutter: float, setup: PageSetup
) -> _Page:
    (width, height), style, size = _room(setup, gutter), setup.style, setup.text_size
    for text in (chapter.head, *(entry.caption for entry in entries)):
        check_heading(text)
    blocks = [name_line(style, width, size)] if style.name_line and not entries[0].path else []
    top = stack([*blocks, paragraph(chapter.head, size * 1.2, width)], size * 0.8)
    return _Page(top, arrange(entries, places, width, height - top.height, style, size), chapter)


def _too_small(
    entry: Entry, cell: float, needed: float, chapter: Chapter, gutter: float, setup: PageSetup
) -> str:
    """Say what would fit the chapter."""

    def fits(count: int, other: PageSetup) -> bool:
        starts = range(0, len(chapter.entries), count)
        groups = (list(chapter.entries[first : first + count]) for first in starts)
        return not any(_page(chapter, g, count, gutter, other).mazes.cramped for g in groups)

    def holds(longer: int) -> bool:
        puzzle = specimen(entry.puzzle.rule, scaled(longer), geometry=entry.puzzle.geometry)
        small = entry._replace(puzzle=puzzle)
        return not _page(chapter, [small], chapter.per_page, gutter, setup).mazes.cramped

    def scaled(longer: int) -> Size:
        return Size(*(max(1, side * longer // max(size)) for side in size))

    size = entry.puzzle.size
    longer = int(max(size) * cell / needed)
    while 1 < longer < min(SMALL, max(size) - 1) and holds(longer + 1):  # these have no pointers
        longer += 1
    largest = scaled(longer)
    fewer = (setting("per_page", n) for n in PER_PAGE if n < chapter.per_page and fits(n, setup))
    paper = setup.style.paper
    papers = (name for name in sorted(PAPERS, key=PAPERS.__getitem__) if name != paper)
    larger = (
        setting("paper", p)
        for p in papers
        if fits(chapter.per_page, PageSetup(replace(setup.style, paper=p)))
    )
    ways = [next(fewer, ""), next(larger, ""), f"mazes up to {largest}" * (min(largest) > 1)]
    return Message(
        f"{quote(entry.caption)} is {size}, and at {chapter.per_page} to a page on {paper} its "
        f"cells would be {int(10 * cell / MM) / 10} mm, too small to use (they need "
        f"{needed / MM:.1f} mm); what would fit: ",
        Message.listing(", or ", filter(None, ways)) or "fewer mazes to a page, on larger paper",
    )
