import json

import pytest
from support import CLASSIC, INPUTS, SAMPLE

from cpmaze import CpmazeError, Route, read_route, save

HOOK = ((1, 0), (1, 1), (2, 1))


@pytest.mark.parametrize("path", sorted((INPUTS / "same-route").iterdir()), ids=lambda p: p.name)
def test_every_kind_gives_the_classic_route(path):
    assert read_route(path).cells == CLASSIC


@pytest.mark.parametrize(
    "content",
    [
        "1,0\r1,1\r2,1\r",
        "1,0; 1,1; 2,1",
        "1-0 1-1 2-1",
        "```json\n[[1, 0], [1, 1], [2, 1]]\n```",
        "## Notes, 2 of them\n#0,0\n1,0\n1,1\n2,1",
        "(1,0)-(1,1)-(2,1).",
        "（1，0）\n（1，1）\n（2，1）".encode("shift_jis"),
        "列,行\n0,1\n1,1\n1,2".encode("gbk"),
        "столбец;строка\n0;1\n1;1\n1;2".encode("cp1251"),
        "Weg für Jörg\nSpalte;Zeile\n0;1\n1;1\n1;2".encode("cp1252"),
        "1,0\n1,1\n2,1\n".encode("utf-16-be"),
        "1,0\n1,1\n2,1\n".encode("utf-32"),
        "My route for class 3b\n1,0\n1,1\n2,1",
        'sep=;\n"Row";"Col";"Note"\n"1";"0";"a; b"\n1,0;1,0;\n2;1;end',
        "step\tx\ty\n3\t1\t2\n2\t1\t1\n1\t0\t1",
        "| col | row |\n|---|---|\n| 0 | 1 |\n| 1 | 1 |\n| 1 | 2 |",
        "   row  col\n0    1    0\n1    1    1\n2    2    1",
        ",0,1\n0,1,0\n1,1,1\n2,2,1",
        "# x y\n0.0e+00 1.0e+00\n1.0e+00 1.0e+00\n1.0e+00 2.0e+00",
        "row,col\n1,0\n1,1 # the corner\nrow,col\n2,1",
        "1. (1,0)\n2. (1,1)\n3. (2,1)",
        "x=0, y=1\nx=1, y=1\nx=1, y=2",
        "r1c0 r1c1 r2c1",
        "route = [(1, 0), (1, 1),\n  (2, 1)]",
        'string path[3] = {"mesh_1_0", "mesh_1_1", "mesh_2_1"};',
        '{"route": [{"x": 0, "y": 1}, {"x": 1, "y": 1}, {"y": 2, "x": 1}]}',
        '["1,0", "1,1", "2,1"]',
        "[[0, 0, 0], [1, 2, 0], [0, 3, 0]]",
        "start: (1, 0)\nmoves: e, s\ngoal: 2,1",
        "1,0 → ↓",
        "Start 1,0\nright 1\ndown 1",
        "1,0\n1R 1D",
        "# a hook\n...\nS#.\n.G.",
        "\nS#\n E",
        ". . .\nS * .\n. E .",
        ",,\nS,x,\n,E,",
        ".  .\n1  2\n.  3",
        ",0,1\n0,,\n1,1.0,2.0\n2,,3.0",
        "\t\n1\t2\n\t3",
    ],
)
def test_other_ways_to_write_a_route(write, content):
    assert read_route(write(content)).cells == HOOK


def test_counts_repeat_moves(write):
    for moves in ("R4 D2 L3", "4R2D3L", "right x4, down x2, left x3", "EEEE SS WWW"):
        assert read_route(write(f"start 1,0\n{moves}")).cells == CLASSIC


def test_conventions_and_a_header_that_overrules_them(write):
    assert read_route(write("1,2\n2,2\n2,3"), one_based=True, xy=True).cells == HOOK
    assert read_route(write("row,col\n1,0\n1,1\n2,1"), xy=True).cells == HOOK
    with pytest.raises(CpmazeError, match=r"line 1: \(1,0\).*count from 1"):
        read_route(write("1,0\n1,1"), one_based=True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("l,0\n1,1\n2,1", "line 1.*not a cell"),
        ("1,O\n1,1\n2,1", "line 1.*not a cell"),
        ("one,0\n1,1\n2,1", "line 1.*not a cell"),
        ("msh_1_0\nmesh_1_1\nmesh_2_1", "line 1.*not a cell"),
        ("#DIV/0!,0\n1,1\n2,1", "line 1.*not a cell"),
        ("row,col\n1,0\n1,1\n#N/A,#N/A", "line 4.*not a cell"),
        ("#REF!,#REF!\n1,1\n2,1", "line 1.*not a cell"),
        ("1,0\n1,1\n###,1", "line 3.*not a cell"),
        ("start 1,0\nRRRR DD oops", "line 2.*not moves"),
        ("strat 1,0\n1,1\n2,1", "line 1.*not a cell"),
        ("1,0\n1,1\n2,", "line 3.*not a cell"),
        ("1,0\n1,1\nand so on", "line 3.*not a cell"),
        ("1,0\n1.5,1", "line 2.*not a cell"),
        ("0,0\n-1,0", r"line 2: \(-1,0\) is outside"),
        ("across,down\n0,1\n1,1", "line 1.*which column is the row"),
        ("0,0\nrow,col\n1,0\n1,1", "line 2"),
        ("row,col\n1,0\n1,1\n2,", "line 4.*not a cell"),
        ("row,col\n1,0,1,1\n2,1", "line 2.*not a cell"),
        ("[[1, 0], [1, 1],", "not valid JSON"),
        ("[[1, 0], [1, true]]", "item 2"),
        ("RRDD", "need a start"),
        ("start 1,0\nRR\nDQ", "line 3.*not moves"),
        ("start 1,0\nRR\ngoal 3,3", r"end at \(1,2\)"),
        ("start 0,0\nR999999", "limit"),
        ("S#.#E", "breaks off"),
        ("S#E\n...\n..#", r"line 3: \(2,2\) is marked"),
        ("S##\n..?\n..E", "line 2.*'\\?'"),
        ("1,2,3,4,5,6\n,,,,,8", "7 is missing"),
        ("My sheet,,\n,,\n1,2,3", "gap under the title"),
        ("0,200\n0,201", "limit for builds"),
        (b"PK\x03\x04....", "save it as CSV"),
    ],
)
def test_doubtful_files_are_refused_with_the_cause(write, content, message):
    with pytest.raises(CpmazeError, match=rf"input\.txt: .*{message}"):
        read_route(write(content))


def test_a_maze_file_gives_its_route():
    assert [list(cell) for cell in read_route(SAMPLE)] == json.loads(SAMPLE.read_text())["route"]


@pytest.mark.parametrize("name", ["r.txt", "r.csv", "r.json"])
def test_saved_routes_read_back(tmp_path, name):
    for cells in (CLASSIC, ((0, 1), (0, 2)), ((1, 2), (1, 3), (0, 3))):
        save(Route(cells), tmp_path / name)
        assert read_route(tmp_path / name).cells == cells
