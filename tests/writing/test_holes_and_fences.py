"""Holes, fences, patterns and fillers in every output."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest
import pytmx
from PIL import Image

import cpmaze
from cpmaze.puzzle.grid import Size
from cpmaze.writing.terminal import maze_text, route_text

SVG = "{http://www.w3.org/2000/svg}"
FENCED = cpmaze.Maze(
    ("red", "yellow", "blue"), [[0, 0, None], [0, 1, 2]], (0, 0), (1, 1), [(0, 0), (0, 1), (1, 1)],
    sequence=(0, 0, 1), fences=[((0, 0), (1, 0)), ((1, 1), (1, 2))],
)  # fmt: skip


def test_the_terminal_shows_fences_holes_and_fillers():
    assert maze_text(FENCED.puzzle).splitlines() == [
        "[R]  R",
        "---",
        " R  (Y)| B",
        "",
        "Order: R red > R red > Y yellow, and again.",
        "Keep off: B blue.",
        "[ ] start (0,0)   ( ) goal (1,1)   | and --- fences",
    ]
    assert route_text(FENCED.route, Size(2, 3), holes={(0, 2)}).split("\n")[1] == "  0  S  v  #"


def test_a_picture_has_blanks_for_holes_and_lines_for_fences(tmp_path):
    root = ElementTree.fromstring(FENCED._repr_svg_())
    layers = {group.get("id"): group for group in root.iter(f"{SVG}g")}
    assert len(layers["cells"]) == 5
    rails = {line.get("points") for line in layers["fences"].iter(f"{SVG}polyline")}
    assert rails == {"0,20 20,20", "40,20 40,40"}
    captions = [text.text for text in layers["legend"].iter(f"{SVG}text")]
    assert captions == ["red (S)", "red", "yellow"]
    assert [text.text for text in layers["fillers"].iter(f"{SVG}text")] == ["Keep off", "blue"]
    rule = " ".join(text.text for text in layers["rule"])
    assert all(words in rule for words in ("order repeats", "fence", "Keep off"))
    cpmaze.save(FENCED, tmp_path / "m.png")
    picture, cell = Image.open(tmp_path / "m.png"), 1120 / 3
    assert picture.getpixel((84 + 2.5 * cell, 84 + 0.5 * cell)) == (255, 255, 255)
    assert max(picture.getpixel((84 + 2 * cell, 84 + 1.5 * cell))) < 40


def test_a_plain_rule_speaks_of_neither_fences_nor_fillers(maze):
    assert "fence" not in maze._repr_svg_()
    assert "Keep off" not in maze._repr_svg_()


def test_text_says_all_that_the_maze_has(tmp_path):
    cpmaze.save(FENCED, tmp_path / "m.txt")
    assert (tmp_path / "m.txt").read_text() == (
        "colors: R=red Y=yellow B=blue\nsequence: R R Y\nstart: 0,0\ngoal: 1,1\n"
        "fences: 0,0-1,0 1,1-1,2\n\nR R #\nR Y B\n"
    )


def test_tiled_holds_them_for_another_reader(tmp_path):
    cpmaze.save(FENCED, tmp_path / "m.tmx")
    tiled = pytmx.TiledMap(str(tmp_path / "m.tmx"))
    assert [(x, y) for x, y, gid in tiled.get_layer_by_name("cells") if not gid] == [(2, 0)]
    assert tiled.properties["sequence"] == "0,0,1"
    rails = [list(map(tuple, fence.points)) for fence in tiled.get_layer_by_name("fences")]
    assert rails == [[(0, 32), (32, 32)], [(64, 32), (64, 64)]]


@pytest.mark.parametrize(
    ("change", "lost"),
    [
        ({"fences": [((0, 0), (1, 0))]}, "fences"),
        ({"grid": [[0, 1, None], [0, 2, 2]]}, "holes"),
        ({"sequence": (0, 0, 1, 2)}, "a pattern"),
        ({"sequence": (0, 1)}, "fillers"),
    ],
)
def test_csv_refuses_what_it_cannot_hold_and_nothing_is_written(run, tmp_path, change, lost):
    plain = cpmaze.Maze(FENCED.colors, [[0, 1, 1], [0, 2, 2]], (0, 0), (1, 1))
    cpmaze.save(replace(plain, **change), "m.json")
    ran = run("render", "m.json", "-o", "m.svg", "-o", "m.csv")
    assert (ran.code, f"cannot hold {lost};" in ran.err) == (2, True)
    with pytest.raises(cpmaze.CpmazeError, match=f"m.csv: .* cannot hold {lost}"):
        cpmaze.save(replace(plain, **change), "m.csv")
    assert [path.name for path in tmp_path.iterdir()] == ["m.json"]


def test_render_takes_what_solve_reads(run, maze, write, tmp_path):
    cpmaze.save(maze, "m.txt")
    assert run("render", "m.txt", "-o", "a.svg", "-o", "a.json").code == 0
    assert (cpmaze.load("a.json").grid, cpmaze.load("a.json").sequence) == (maze.grid, None)
    cpmaze.save(FENCED, "g.txt")
    assert run("render", "g.txt", "-o", "g.svg").code == 0
    assert (tmp_path / "g.svg").read_text() == FENCED._repr_svg_()
    assert run("render", write("R B\nB # R\nR # B\n", "blocked.txt"), "-o", "c.svg").code == 0
    assert len(ElementTree.parse("c.svg").find(".//*[@id='cells']")) == 4
    assert "input too" in run("render", "m.txt", "-o", "m.txt").err
    many_ends = write("R B\nB R B\nR B R\n")
    assert run("render", many_ends, "-o", "b.png").code == 0
    assert "more than one solution" in run("render", many_ends, "--solution", "-o", "b.png").err
    assert "--start and --goal" in run("render", many_ends, "-o", "b.tmx").err
    assert not (tmp_path / "b.tmx").exists()


def test_the_svg_root_turns_outlines_off(maze):
    assert ElementTree.fromstring(maze._repr_svg_()).get("stroke") == "none"


def test_a_control_character_in_a_maps_name_gives_good_xml(tmp_path, maze):
    cpmaze.save(maze, tmp_path / "a\x01b.tmx")
    source = ElementTree.parse(tmp_path / "a\x01b.tmx").find("tileset/image").get("source")
    assert Image.open(tmp_path / source).size == (128, 32)
