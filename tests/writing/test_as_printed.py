"""What is printed is the puzzle that was proved."""

from dataclasses import replace
from functools import cache

import pypdfium2
import pytest
from child import sheets_on

import cpmaze
from cpmaze.analysis.readings import walk_from_other_place
from cpmaze.writing.options import LANGUAGES, OutputOptions
from cpmaze.writing.worksheets.wording import instruction, instructions

QUICK = {"method": "greedy", "jobs": 1}
NAMES = ["Olivia", "Anna", "Barbara", "Maximiliana", "Noah", "Ben"]
KINDS = {
    "colours": [{"colors": count} for count in (3, 4, 4, 5, 7, 8)],
    "patterns": [{"pattern": p} for p in ("AAB", "AAB", "ABAC", "AABB", "ABB", "AABC")],
    "counts": [{"tiles": t} for t in ("twos", "fives", "A-N", "12-1", "tens", "1-12")],
    "names": [{"tiles": list(name.upper())} for name in NAMES],
}


@cache
def mazes_of(kind):
    return [
        cpmaze.build(**options, size=7, seed=seed, **QUICK).maze
        for seed, options in enumerate(KINDS[kind])
    ]


def paths_on(path):
    pages = pypdfium2.PdfDocument(path)
    return [list(sheet.paths()) for page in pages for sheet in sheets_on(page)]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
def test_a_child_finds_just_the_route_in_a_book(tmp_path, kind, per_page):
    cpmaze.save_book(mazes_of(kind), tmp_path / "b.pdf", per_page=per_page, answers=False)
    assert paths_on(tmp_path / "b.pdf") == [[maze.route.cells] for maze in mazes_of(kind)]


@pytest.mark.parametrize("kind", KINDS)
def test_and_on_a_single_sheet(tmp_path, kind):
    for maze, theme in zip(mazes_of(kind), ("color", "pale") * 3, strict=True):
        cpmaze.save(maze, tmp_path / "m.pdf", theme=theme)
        assert paths_on(tmp_path / "m.pdf") == [[maze.route.cells]]


@pytest.mark.parametrize(("size", "sign"), [(20, "Start"), (22, "S")])
def test_the_instruction_names_the_signs_that_fit(tmp_path, size, sign):
    maze = cpmaze.build(tiles="A-D", size=size, seed=1, method="repair").maze
    cpmaze.save(maze, tmp_path / "m.pdf")
    (sheet,) = sheets_on(pypdfium2.PdfDocument(tmp_path / "m.pdf")[0])
    assert (sheet.start, sheet.goal, f" {sign} to " in sheet.words) == (maze.start, maze.goal, True)


def test_a_built_pattern_is_unique_whichever_place_the_start_is_taken_for():
    for seed in range(30):
        options = {"pattern": ("AAB", "ABAC", "AABB")[seed % 3], "size": 8, "seed": seed}
        assert not walk_from_other_place(cpmaze.build(**options, **QUICK).maze.puzzle)


def test_where_it_is_not_the_sheet_says_which_place_is_meant(tmp_path):
    grid = [[0, 0, 1, 2], [1, 2, 0, 2], [0, 0, 1, 2], [2, 2, 2, 2]]
    maze = cpmaze.Maze(("red", "blue", "yellow"), grid, (0, 0), (1, 2), sequence=(0, 0, 1))
    cpmaze.save(maze, tmp_path / "m.pdf")
    (sheet,) = sheets_on(pypdfium2.PdfDocument(tmp_path / "m.pdf")[0])
    assert list(sheet.paths()) == [cpmaze.solve(maze).path]
    assert len(list(sheet._replace(words=sheet.words.replace("You start", "")).paths())) == 2


@pytest.mark.parametrize("lang", LANGUAGES)
def test_mazes_on_one_page_each_get_what_is_true_of_them(lang):
    style, count = OutputOptions(lang=lang), mazes_of("counts")[0].puzzle
    shared, own = instructions([count, replace(count, repeats=True)], style)
    assert own == [style.phrases.once, style.phrases.repeats]
    assert style.phrases.no_crossing in shared
    assert len(shared) + len(own[0]) + len(style.phrases.space) == len(instruction(count, style))
