"""Files that a careless reader would answer about wrongly: each is read rightly, or refused."""

import io
import zlib

import numpy as np
import openpyxl
import pytest
import spellings as s
from openpyxl.styles import PatternFill
from PIL import Image, ImageDraw
from support import INPUTS

import cpmaze
from cpmaze import CpmazeError, Maze
from cpmaze.reading.boards import parse_board

U_TURN = np.array([[0, 1, 0], [0, 1, 0], [0, 0, 0]], bool)
ENDS = {"start": (0, 0), "goal": (0, 2)}
CORNER = Maze(tuple("abcd"), [[0, 1], [3, 2]], (0, 0), (1, 1))
COLUMN = "B G G\nY G G\nR G G"


def painted(colors):
    book = openpyxl.Workbook()
    for (r, c), color in np.ndenumerate(np.array(colors)):
        book.active.cell(r + 1, c + 1).fill = PatternFill("solid", fgColor=str(color))
    book.save(data := io.BytesIO())
    return data.getvalue()


def deep(floor, kind, dtype, **options):
    return s.saved(Image.fromarray((~U_TURN * floor).astype(dtype)), kind, **options)


def with_clear_nine(png):
    """Older Pillow reads this chunk of a 16-bit file, but cannot write it."""
    chunk = b"tRNS\0\x09"
    return png[:33] + b"\0\0\0\2" + chunk + zlib.crc32(chunk).to_bytes(4) + png[33:]


@pytest.mark.parametrize(
    "content",
    [
        "import numpy as np\nmaze = np.array([[0,1,0],\n [0,1,0], # mid\n [0,0,0]], dtype=int)",
        "const maze = [\n [0,1,0],\n // [1,1,1],\n [0,1,0],\n [0,0,0],\n];",
        "maze = [[0,1,0],[0,1,0],[0,0,0]]\ndirs = [(0,1),(1,0),(0,-1),(-1,0)]",
        "int maze[3][3] = {0,1,0,0,1,0,0,0,0};",
        "var m = List.of(List.of(0,1,0), List.of(0,1,0), List.of(0,0,0));",
        '{"width": 3, "url": "a://b", "cells": [0,1,0,0,1,0,0,0,0]}',
        "[[False  True False]\n [False  True False]\n [False False False]]",
        "0,1,2\n0,1,0\n0,1,0\n0,0,0",
        "1 = open, 0 = wall\n101\n101\n111",
        "S,#,E\n,#,\n,,",
        "Maze 1\n|0|1|0|  <- look here\n|0|1|0|\n|0|0|0|\nPage 1",
        "🟩🧱🟥\n⬜️🧱⬜️\n⬜️⬜️⬜️",
        pytest.param(painted(np.where(U_TURN, "000000", "FFFFFF")), id="painted"),
        pytest.param(deep(255, "WEBP", np.uint8, lossless=True), id="webp"),
        pytest.param(deep(4095, "PNG", np.uint16), id="12 bits"),
        pytest.param(deep(1, "TIFF", np.float32), id="floats"),
        pytest.param(with_clear_nine(deep(9, "PNG", np.uint16)), id="16-bit transparency"),
    ],
)
def test_wall_mazes_that_are_read(write, content):
    maze = cpmaze.read_walls(write(content), **ENDS)
    assert (maze.size, maze.solid) == ((3, 3), U_TURN.tobytes())


def test_the_empty_sheet_around_a_walled_maze_is_not_floor(write):
    rows = [[""] * 4, ["", *"#S#"], ["", *"###"], ["", *"#E#"]]
    maze = cpmaze.read_walls(write(s.workbook(rows)))
    assert (maze.size, cpmaze.solve_walls(maze).solved) == ((3, 3), False)


def circles():
    picture = Image.new("1", (200, 200), 1)
    for inset in range(10, 90, 20):
        ImageDraw.Draw(picture).arc([inset, inset, 200 - inset, 200 - inset], 20, 350, 0, 3)
    return s.saved(picture.convert("L").resize((300, 300)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("0 1 0 top\n0 1 0\n0 0 0", "line 1.*may be part of the grid"),
        ("#####\n#S#E#\n#   #\n##### last", "line 4.*may be part of the grid"),
        ("010\n010\n000\nAnother\n111\n000", "line 4.*may be part of the grid"),
        ("m = [[0,1,0],[0,0,0]]\nm[1][1] = 1", "line 2.*may change the grid"),
        ("m = np.array([[0,0,0],[1,1,0]]).T", "line 1: '.T' after the list"),
        ("array([[0, ..., 0],\n [0, ..., 0]])", "line 1.*shortened"),
        ("a = [[0,1,0],[0,0,0]]\nb = [[0,0,0],[0,0,0]]", "line 2: a second grid"),
        ("#####\n    S # #\n    ### #\n    #####", "line 1.*indented less"),
        ("S..\n.X#\n#..", "line 2: 'X' in column 1"),
        ("101\n101\n111", "inside a wall; if the walls are 0, give --wall 0"),
        (" _ _\n|S  |\n|_|_|", "line 2: 'S' may hide a wall"),
        pytest.param(circles(), "no clear grid", id="circles"),
    ],
)
def test_wall_mazes_that_are_refused(write, content, message):
    with pytest.raises(CpmazeError, match=message):
        cpmaze.read_walls(write(content), **ENDS)


def test_what_was_read_is_said_on_stderr_and_in_json(run, write):
    path = write("My maze\n0 0 0  // way in\n0 1 0\n0 0 0")
    ran = run("walls", path, "--start=0,0", "--goal=2,2", "--json")
    advice = "the border is all open; if the walls are 0, give --wall 0"
    assert ran.json["read"] == {
        "kind": "a grid of cells", "size": [3, 3], "wall": "'1'",
        "starts": [[0, 0]], "goals": [[2, 2]], "notes": [advice],
        "passed_over": [{"line": 1, "text": "My maze"}, {"line": 2, "text": "// way in"}],
    }  # fmt: skip
    assert ran.err.splitlines() == [
        f"Read {path} as a grid of cells, 3x3; walls are '1'; start (0,0); goal (2,2).",
        "Passed over line 1: 'My maze'",
        "Passed over line 2: '// way in'",
        f"Note: {advice}.",
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"The order is R Y B\n{COLUMN}", "line 1.*may give the colour sequence"),
        ("colors: 3\nNaN,1,2\n2,2,0\n0,2,0", "line 2.*may be part of the grid"),
        (f"R Y B\n{COLUMN}\n1 2 3", "line 5.*may be part of the grid"),
        (f"You start in cell 2,0\nR Y B\n{COLUMN}", "line 1.*may say where the start is"),
        (f"colors: RYB\nstart: 2,0\nstart: 2,1\n{COLUMN}", "line 3: the start is given twice"),
        (f"colors: RYB\nsequence: R P\n{COLUMN}", "line 2: the sequence has 'p'"),
        (f"colors: RYB\nfences: 0,0-1,1\n{COLUMN}", "line 2: a fence stands between neighbours"),
        ("colors: RY\ngoal: 0,0\n# Y\nR R", r"the goal \(0,0\) is a hole"),
    ],
)
def test_color_mazes_that_are_refused(write, content, message):
    with pytest.raises(CpmazeError, match=message):
        cpmaze.read_puzzle(write(content))


def test_a_painted_sheet_is_a_color_grid(write):
    path = write(painted([["FF0000", "FFFF00"], ["00B050", "0070C0"]]), "maze.xlsx")
    puzzle = cpmaze.read_puzzle(path, colors="red,yellow,blue", start="0,0", goal="1,1")
    assert cpmaze.solve(puzzle).path == ((0, 0), (0, 1), (1, 1))


def test_holes_fences_and_a_sequence_are_read_back_and_stated(run, tmp_path):
    grid, fences = [[0, 0, 1], [0, 1, 0], [None, 2, 0]], {((0, 0), (1, 0)), ((0, 1), (1, 1))}
    maze = Maze(("red", "yellow", "blue"), grid, (0, 0), (2, 2), sequence=(0, 0, 1), fences=fences)
    cpmaze.save(maze, tmp_path / "m.txt")
    assert cpmaze.read_puzzle(tmp_path / "m.txt") == maze
    cpmaze.save(maze, tmp_path / "m.json")
    for command in ("solve", "verify"):
        rules = "never enter blue; never enter a hole (1 in all); never cross a fence (2 in all)."
        assert rules in run(command, "m.json").out


@pytest.mark.parametrize(
    "answer",
    [
        "R -> D", "right → down", "1. R\n2. D", "(1) east\n(2) south", "ES", "E\nS", "Sure\nRD",
        "RD\nEnd", "Sure!\nES\nEnd", "Here is the right answer: **RD**", "RD (2 moves)",
        "right (→), down (↓)", "From (0,0), move right to (0,1), then down to (1,1).", "A1 B1 B2",
        '{"answer": "RD"}', "S#\n.E", ["R", "D"], "Right (R), Down (D)",
    ],
    ids=repr,
)  # fmt: skip
def test_right_answers_are_judged_right(answer):
    assert cpmaze.check_answer(CORNER, answer).correct


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (None, "text or a list of cells, not None"),
        ("First go right please\nD", "line 1.*not moves"),
        ("1. R\n3. D", "line 2.*is a move missing"),
        ("1 R\n2 D", "count the lines, or repeat the moves"),
        ("R\nS", "mix the letters"),
        ("right to (1,0), down", r"lead to \(0,1\)"),
    ],
)
def test_doubtful_answers_are_not_judged(answer, message):
    with pytest.raises(CpmazeError, match=message):
        cpmaze.check_answer(CORNER, answer)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("We set off from row 1, column 0 today\n1,1\n2,1", "line 1.*may be a cell"),
        ("# converted from x,y\n1,0\n1,1", "line 1.*give --xy"),
        ("1,0\n1,1\n↓ ↓", "line 3.*not a cell"),
        ("[(2,1), (1,1), (1,0)][::-1]", "after the list"),
        (". . .  first\nS # .\n. E .", "line 1.*may be part of the grid"),
    ],
)
def test_routes_that_are_refused(write, content, message):
    with pytest.raises(CpmazeError, match=message):
        cpmaze.read_route(write(content))


def test_a_size_comment_is_the_frame_of_a_route_that_fits_it(write):
    assert cpmaze.read_route(write("# size: 4x6\n0,0\n0,1")).frame == (4, 6)
    assert cpmaze.read_route(write("# size: 4x6\n9,0\n9,1")).frame is None


def test_boards():
    colors = ["red", "yellow", "blue", "green"]
    size, holes, pins = parse_board((INPUTS / "boards/room.txt").read_text(), colors)
    assert (size, len(holes), pins) == ((10, 12), 32, {(5, 5): 2, (9, 0): 1})
    assert parse_board("Hall,,\n,#,Blue\n,,y", colors) == ((2, 3), {(0, 1)}, {(0, 2): 2, (1, 2): 1})
    for text, message in (("...\n..\n...", "line 2: it has 2 cells"), ("..\n.P", "line 2: 'P'")):
        with pytest.raises(CpmazeError, match=message):
            parse_board(text, colors)
