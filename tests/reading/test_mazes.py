import io
import json
from dataclasses import replace

import pytest
from PIL import Image
from support import SAMPLE

import cpmaze
from cpmaze import CpmazeError

RECORD = json.loads(SAMPLE.read_text())


def test_the_version_1_sample_opens_whole_and_saves_unchanged(tmp_path, maze):
    assert replace(cpmaze.verify(maze, thorough=True).measures, pincer=None) == maze.measures
    cpmaze.save(maze, tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == RECORD


def test_unknown_keys_and_other_encodings_are_fine(write, maze):
    assert cpmaze.load(write(json.dumps({**RECORD, "extra": [1]}).encode("utf-16"))) == maze


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 5}, "version 5.*upgrade"),
        ({"version": 4, "repeats": "never"}, '"repeats" must be true or false'),
        ({"version": 4, "geometry": "cube"}, "unknown geometry 'cube'"),
        ({"format": "other"}, "not a maze file"),
        ({"grid": [[0, 1], [2]]}, "row 1 has 1 cells"),
        ({"grid": [[0, 4]]}, r"cell \(0,1\) is 4"),
        ({"grid": [[0, True]]}, r"cell \(0,1\) is True"),
        ({"grid": [[0] * 5000]}, "4096x4096"),
        ({"start": [10, 0]}, "outside"),
        ({"goal": None}, '"goal" is missing'),
        ({"colors": ["red"] * 4}, "different names"),
        ({"route": RECORD["route"][1:]}, "from the start"),
    ],
)
def test_bad_maze_files(write, change, message):
    with pytest.raises(CpmazeError, match=message):
        cpmaze.load(write(json.dumps(RECORD | change)))


def test_text_and_csv_output_read_back(tmp_path, maze):
    cpmaze.save(replace(maze, title="a\nstart: 5,5"), tmp_path / "m.txt", solution=True)
    cpmaze.save(maze, tmp_path / "m.csv")
    text = cpmaze.read_puzzle(tmp_path / "m.txt")
    sheet = cpmaze.read_puzzle(tmp_path / "m.csv", colors=4, start=maze.start, goal=maze.goal)
    assert cpmaze.solve(text).path == cpmaze.solve(sheet).path == maze.route.cells
    assert cpmaze.measure(text) == cpmaze.measure(maze)


def test_color_text_with_a_repeated_color_allows_revisits(write):
    found = cpmaze.solve(cpmaze.read_puzzle(write("R B B Y B G\nW W G\nW Y B\nW B W\n")))
    assert not found.solved
    puzzle = cpmaze.read_puzzle(write("R B Y B G\nW G W\nW B Y\nW R W \n"))
    assert cpmaze.solve(puzzle).path == ((2, 1), (1, 1), (1, 2), (1, 1), (0, 1))
    assert cpmaze.check_answer(puzzle, "URLU").correct


@pytest.mark.parametrize(
    ("content", "colors"),
    [
        ("RYG\nGBR", "R,Y,B"),
        ("r y g\ng b r", "red,yellow,blue"),
        ("Red;Yellow;green;\r\nGreen;blue;RED;\r\n;;;", "RYB"),
        ('My little maze,,\n"red","yellow","green"\n"green","blue","red"', "3"),
        ("0,1,3\n3,2.0,0", "3"),
        ("1\t2\t4\n4\t3\t1", "1,2,3"),
    ],
)
def test_plain_grids(write, content, colors):
    puzzle = cpmaze.read_puzzle(write(content), colors=colors, start="0,0", goal="1,2")
    assert cpmaze.solve(puzzle).path == ((0, 0), (0, 1), (1, 1), (1, 2))


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("R,Y\nG,B", {}, "--colors"),
        ("R Y\nG B", {"start": "0,0", "goal": "1,1"}, "--colors"),
        ("1,2\n4,3", {"colors": 4}, "spell --colors as the grid does"),
        ("R,Y,B\nG,B", {"colors": "RYB"}, "line 2: it has 2 cells"),
        ("R,,B\nG,B,Y", {"colors": "RYB"}, "line 1: column 1 is empty"),
        ("R Y\nG B", {"colors": "RYB", "start": "1,1"}, "begins with 'R'"),
    ],
)
def test_doubtful_grids_are_refused(write, content, options, message):
    with pytest.raises(CpmazeError, match=message):
        cpmaze.read_puzzle(write(content), **options)


def png(rows, mode="1"):
    picture = Image.frombytes("L", (len(rows[0]), len(rows)), bytes(v for row in rows for v in row))
    picture.convert(mode).save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


PIXELS = [[0, 255, 0, 0], [0, 255, 255, 0], [0, 0, 255, 0]]


@pytest.mark.parametrize(
    "content",
    [
        "1011\n1001\n1101",
        "3 4\n1 0 1 1\n1 0 0 1\n1 1 0 1",
        "[[1,0,1,1],[1,0,0,1],[1,1,0,1]]",
        "int maze[3][4] = {\n {1,0,1,1},\n {1,0,0,1},\n {1,1,0,1}};",
        "My maze\r\n1.0;0.0;1;1\r\n1;0;0;1\r\n1;1;0;1\r\n;;;",
        "# ##\n#  #\n## #",
        "#S##\n#..#\n##G#",
        "# S # #\n# . . #\n# # E #",
        "#,S,#,#\n#,,,#\n#,#,E,#",
        "type octile\nheight 3\nwidth 4\nmap\n@.@@\nT.G@\n@@.@",
        "o---o---o---o\n|   | S |   |\no   o   o---o\n|   |       |\no   o---o   o\n"
        "|       | G |\no---o---o---o",
        "+--+  +--+\n|  |  |  |\n+  +  +--+\n|  |     |\n+  +--+  +\n|     |\n+--+--+--+",
        png(PIXELS),
        png(PIXELS, "RGBA"),
    ],
)
def test_wall_formats(write, content):
    found = cpmaze.solve_walls(cpmaze.read_walls(write(content)))
    assert (found.path, found.unique) == (((0, 1), (1, 1), (1, 2), (2, 2)), True)


def test_flags_come_before_markers(write):
    maze = cpmaze.read_walls(write("S..\n.#G"), goal=(1, 0))
    assert (maze.start, maze.goals) == ((0, 0), ((1, 0),))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("101\n10\n101", "line 2: it has 2 cells"),
        ("101\n121\n101", "line 2: '2' in column 1"),
        ("S.S\n..E", "choose one with --start"),
        ("111\n101\n111", "0 openings; give --start"),
        ("type octile\nheight 2\nwidth 2\nmap\n..", "says 2x2"),
        ("type octile\nheight 99999\nwidth 2\nmap\n..", "4096x4096"),
        ("o---o\n| S |\no--o", "line 3.*line up"),
        (png([[0, 128]], "L"), r"pixel \(0,1\)"),
        (png([[0] * 4097]), "4096x4096"),
        (png(PIXELS)[:45], "damaged"),
    ],
)
def test_bad_wall_files(write, content, message):
    with pytest.raises(CpmazeError, match=message):
        cpmaze.read_walls(write(content))
