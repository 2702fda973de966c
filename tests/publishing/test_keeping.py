"""The folder of `book --keep`."""

import shutil
from pathlib import Path

import pytest
from support import ROOT

import cpmaze

PLAN = {"title_page": False, "how_to_play": False, "method": "greedy", "size": 5, "keep": "kept"}


def book(**options):
    return cpmaze.build_book(PLAN, "b.pdf", jobs=1, **options)


def test_a_changed_list_keeps_each_pupils_own_maze(run):
    nina, otto, paula = book(names=["Nina", "Otto", "Paula"])
    second = book(names=["Otto", "Paula", "Rosa"])
    assert (second[:2], second[2].title) == ([otto, paula], "Rosa")
    assert cpmaze.load("kept/01-001.json") == otto
    assert book(names=["Rosa", "Nina"]) == [second[2], nina]


@pytest.mark.parametrize("change", [{"size": 6}, {"seed": 2}, {"pattern": "AAB"}, {"length": 7}])
def test_a_changed_plan_gets_new_mazes_and_loses_none(run, maze, change):
    book(count=3, seed=1)
    cpmaze.save(maze, "kept/01-002.json")
    first = book(count=3)
    assert first[1] == maze
    changed = book(**{"count": 3, "seed": 1} | change)
    assert changed == book(**{"count": 3, "seed": 1, "keep": "fresh"} | change)
    assert (book(count=1, seed=1), book(count=3, seed=1)) == (first[:1], first)


def test_a_folder_that_cannot_be_written_is_found_first(run, write):
    write("", "file")
    with pytest.raises(cpmaze.CpmazeError, match="file/kept: cannot write it"):
        book(count=1, keep="file/kept", on_start=pytest.fail)


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_a_stored_folder_is_used_again(run, version):
    shutil.copytree(ROOT / f"tests/samples/kept-{version}", "book")
    stored = [cpmaze.load(path) for path in sorted(Path("book/mazes").glob("*.json"))]

    def again(**options):
        return cpmaze.build_book("book/plan.toml", "b.pdf", jobs=1, **options)

    if version == "v1":  # it has no list of what was asked for
        with pytest.raises(cpmaze.CpmazeError, match="nothing like this 5x5 maze for Nina"):
            again(size=6)
    assert again(names=["Otto", "Nina"]) == stored[::-1]
    assert again() == stored
    assert not list(Path("book/mazes/unused").iterdir())
