import numpy as np
import pytest
from support import CLASSIC, make_maze

from cpmaze import CpmazeError, Route
from cpmaze.puzzle.colors import PALETTE, as_colors, letters
from cpmaze.puzzle.grid import as_size


@pytest.mark.parametrize(
    ("given", "size"),
    [
        (10, (10, 10)),
        ("8x12", (8, 12)),
        (" 8 × 12 ", (8, 12)),
        ((1, 2), (1, 2)),
        (np.int64(5), (5, 5)),
    ],
)
def test_sizes(given, size):
    assert as_size(given) == size


@pytest.mark.parametrize("given", [0, 1, -3, 201, "3x201", "ten", "3x", 2.5, True, "9" * 5000])
def test_bad_sizes(given):
    with pytest.raises(CpmazeError, match="size"):
        as_size(given)


def test_colors_by_count_name_or_hex():
    assert as_colors("4") == ("red", "yellow", "blue", "green")
    assert as_colors("Red, #05A") == ("red", "#05a")


@pytest.mark.parametrize(
    ("given", "message"),
    [(1, "2 to 8"), ("9", "2 to 8"), ("red,blu", "'blu'"), ("#05a,#0055aa", "one colour")],
)
def test_bad_colors(given, message):
    with pytest.raises(CpmazeError, match=message):
        as_colors(given)


def test_letters_are_initials_where_free_and_always_different():
    assert "".join(letters(as_colors(8))) == "RYBGPOWK"
    assert len(set(letters([*PALETTE, "#fff", "#000"]))) == len(PALETTE) + 2


def test_default_size_has_a_spare_row_and_column():
    assert Route(CLASSIC).default_size() == (10, 10)
    assert Route([(0, 11), (0, 12)]).default_size() == (14, 14)
    assert Route(CLASSIC, (5, 6)).default_size() == (5, 6)


def test_shortcuts_depend_on_the_colors():
    route = Route([(0, 0), (0, 1), (0, 2), (1, 2), (1, 1), (1, 0)])
    assert route.shortcuts(4) == [((0, 0), (1, 0))]
    assert route.shortcuts(3) == []


def test_a_maze_goes_to_numpy_and_back(maze):
    array = maze.to_numpy()
    assert array.shape == (10, 10)
    assert make_maze(array, 4, maze.start, maze.goal).grid == maze.grid
