"""What a reader does not know is never silently data, and a doubt is no reason to refuse."""

import json
from dataclasses import replace

import numpy as np
import pytest
import spellings as s
from PIL import Image
from support import SAMPLE

import cpmaze
from cpmaze import CpmazeError

pytestmark = pytest.mark.filterwarnings("error")
ORDER = {"colors": "red,yellow,blue", "start": "0,0", "goal": "1,2"}
NAMES, LETTERS = "red,yellow,blue\nblue,{},red", "R,Y,B\nB,{},R"


@pytest.mark.parametrize(
    ("grid", "word"),
    [
        *((NAMES, word) for word in ("yelow", "Y", "rde", "gelb", "🟨", "#REF!")),
        *((LETTERS, word) for word in ("yellow", "YY")),
    ],
)
def test_a_slip_in_a_color_grid_is_refused_by_its_cell(write, grid, word):
    with pytest.raises(
        CpmazeError, match=f"line 2: '{word}' in column 1 is not one of the colours"
    ):
        cpmaze.read_puzzle(write(grid.format(word)), **ORDER)


@pytest.mark.parametrize(
    ("grid", "word"), [(NAMES, "black"), (NAMES, "Gold"), (NAMES, "#123456"), (LETTERS, "X")]
)
def test_a_real_filler_needs_no_word(write, grid, word):
    assert len(cpmaze.read_puzzle(write(grid.format(word)), **ORDER).fillers) == 1


@pytest.mark.parametrize(
    ("text", "colors"),
    [
        (NAMES.format("X"), 3),
        (NAMES.format("wall"), 3),
        ("cat,dog,fox\nfox,bat,cat", "cat,dog,fox"),
    ],
)
def test_an_odd_filler_is_refused_until_it_is_listed(write, text, colors):
    with pytest.raises(CpmazeError, match=r"input.txt: line 2: .* column 1 .* a line 'colors:'"):
        cpmaze.read_puzzle(write(text), **ORDER | {"colors": colors})
    order, filler = text.split("\n")[0], text.split(",")[3]
    listed = write(f"colors: {order},{filler}\nsequence: {order}\n{text}")
    assert cpmaze.solve(cpmaze.read_puzzle(listed, **ORDER | {"colors": None})).moves == 3


def test_a_color_that_no_cell_has(write):
    grid = "start: 0,0\ngoal: 0,2\nR Y B\nB B R"
    text = f"colors: red,yellow,blue,green\n{grid}"
    assert cpmaze.solve(cpmaze.read_puzzle(write(f"sequence: R Y B\n{text}"))).moves == 2
    reports = []
    assert cpmaze.solve(cpmaze.read_puzzle(write(text), on_read=reports.append)).moves == 2
    assert reports[0].notes == ["no cell is 'green'"]
    with pytest.raises(CpmazeError, match="spell --colors as the grid does"):
        cpmaze.read_puzzle(write(NAMES.format("red")), colors="red,yelow,blue")


def test_a_first_row_that_counts_is_a_row(write):
    puzzle = cpmaze.read_puzzle(write("0,1,2\n0,1,0\n1,0,1"), **ORDER)
    assert (puzzle.size, cpmaze.solve(puzzle).moves) == ((3, 3), 3)
    with pytest.raises(CpmazeError, match="line 1: is this a header"):
        cpmaze.read_puzzle(write("0,1,2\n0,1,0\n1,2,0"), **ORDER)


@pytest.mark.parametrize("labels", [["(a)", "[b]", "{c", "f(x)"], ["a//b", "/*", "'", "*"]])
def test_our_own_text_is_read_whatever_its_labels(tmp_path, maze, labels):
    cpmaze.save(replace(maze, title="a /* b"), tmp_path / "m.txt", tiles=labels)
    assert cpmaze.solve(cpmaze.read_puzzle(tmp_path / "m.txt")).path == maze.route.cells


def coloured_ends():
    pixels = np.full((3, 3, 3), 255, np.uint8)
    pixels[:2, 1], pixels[0, 0], pixels[0, 2] = 0, (0, 0, 255), (255, 200, 0)
    return s.saved(Image.fromarray(pixels))


@pytest.mark.parametrize(
    "content",
    [
        "OXCX\nOXOX\nOOOX",
        "@#?\n.#.\n...",
        "+-+-+-+\n|M| |C|\n+ + + +\n| | | |\n+ +-+ +\n|     |\n+-+-+-+",
        pytest.param(coloured_ends(), id="picture"),
    ],
)
def test_a_named_end_may_have_any_mark(write, content):
    path = write(content)
    assert cpmaze.solve_walls(cpmaze.read_walls(path, start="0,0", goal="0,2")).moves == 6
    with pytest.raises(CpmazeError, match=r"--start (or|and|nor) --goal name"):
        cpmaze.read_walls(path, start="0,0", goal="2,2")


@pytest.mark.parametrize(
    "text",
    [
        "S #####\n  #   #\n    # #\n  ### E",
        "S# #\n #\n\n#  #\n## E",
        "S #\n# #\n  #\n#    E",
        " #  #\n #  ## #\n  #\n #    #",
    ],
)
def test_a_maze_with_no_border_is_read_as_it_stands(write, text):
    lines = text.split("\n")
    maze = cpmaze.read_walls(write(text), start="0,0", goal=None if "E" in text else "3,0")
    width = max(map(len, lines))
    assert maze.solid == bytes(sign == "#" for line in lines for sign in line.ljust(width))


@pytest.mark.parametrize("form", ["lines", "list", "quoted lines"])
@pytest.mark.parametrize("wall", "#81X0")
def test_open_rows_and_columns_at_the_edges_are_floor(write, form, wall):
    rng = np.random.default_rng(1)
    for _ in range(25):
        solid = np.pad(rng.random(rng.integers([1, 3], [3, 5])) < 0.6, rng.integers(0, 2, (2, 2)))
        solid[solid.shape[0] // 2, 1], solid[0, 0], solid[-1, -1] = True, False, False
        cells = np.where(solid, wall, " ")
        ends = np.argwhere(~solid)
        cells[tuple(ends[0])], cells[tuple(ends[-1])] = "S", "E"
        rows = list(map("".join, cells))
        forms = {"lines": rows, "list": [json.dumps(rows)], "quoted lines": map(json.dumps, rows)}
        maze = cpmaze.read_walls(write("\n".join(forms[form]) + "\n"), wall=wall)
        assert (maze.size, maze.solid) == (solid.shape, solid.tobytes()), rows


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        (" S#\n ##\n E#", 4),
        ("   \nS#E", 4),
        ("88 88\n8   8\n8 888", 3),
        ("#####  \n#S E#  \n#####  \n       ", 2),
    ],
)
def test_spaces_at_the_edge(write, text, moves):
    maze = cpmaze.read_walls(write(text), wall=8 if "8" in text else None)
    assert cpmaze.solve_walls(maze, shortest=True).moves == moves


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("S #\n\n# E", "line 2: is this a row of floor, or double spacing"),
        ("S#E\n ", "line 2: are the spaces under the maze floor"),
        ("S  \n##\nE ", "line 1: are the spaces right of the maze floor"),
        ("#### \nS    \n#### \nE    \n#### ", "are the spaces right of"),
        ("  S#\n  ##\n  E#", "are the spaces left of"),
    ],
)
def test_spaces_that_may_be_floor_or_strays_are_refused(write, text, cause):
    with pytest.raises(CpmazeError, match=f"{cause}.* write floor as"):
        cpmaze.read_walls(write(text))


def test_an_open_map_has_a_pixel_for_each_cell(write):
    solid = np.zeros((70, 90), bool)
    solid[11, 7:60] = solid[40, 33] = True
    path, ends = write(s.saved(Image.fromarray(~solid))), {"start": "0,0", "goal": "69,89"}
    with pytest.raises(CpmazeError, match="if each pixel is a cell, give --pixels"):
        cpmaze.read_walls(path, **ends)
    assert cpmaze.read_walls(path, pixels=True, **ends).solid == solid.tobytes()


@pytest.mark.parametrize(
    "read", [cpmaze.load, cpmaze.read_puzzle, cpmaze.read_route, cpmaze.read_walls]
)
def test_a_data_set_is_not_one_maze(write, read):
    with pytest.raises(CpmazeError, match="this is a data set"):
        read(write((json.dumps(json.loads(SAMPLE.read_text())) + "\n") * 2))


@pytest.mark.parametrize(
    ("text", "xy", "advice"),
    [
        ("5,0\n6,0", False, "column first, it fits with --xy$"),
        ("8,1\n8,2", False, "it fits with --xy and with --one-based$"),
        ("0,5\n0,6", True, "row first, it fits without --xy$"),
        ("row,col\n5,0\n6,0", False, "--size 7x8 would fit$"),
    ],
)
def test_a_route_that_would_fit_the_other_way_round(write, text, xy, advice):
    with pytest.raises(CpmazeError, match=advice):
        cpmaze.read_route(write(text), size="3x8", xy=xy)


def test_advice_names_only_the_commands_own_flags(run, write):
    route = write("10,1\n10,2")
    said = [
        run(*words, "--route", route).err for words in (["route", "--size=10"], ["fix", SAMPLE])
    ]
    assert [("--size" in text, "--one-based" in text) for text in said] == [
        (True, True),
        (False, True),
    ]
