"""Routes, mazes, maps, sheets and batches on hexagons and with diagonals."""

import io
import json
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image
from support import ROOT

import cpmaze
from cpmaze.datasets.prompt import answer_text
from cpmaze.languages.phrases import LANGUAGES, phrases_in
from cpmaze.writing.terminal import maze_text
from cpmaze.writing.worksheets.solution_fill import enclosed

both = pytest.mark.parametrize("geometry", ["hex", "diagonal"])
HEX = ((2, 2), (1, 2), (0, 3), (0, 4), (1, 4))  # NE NE E SE
DIAGONAL = ((2, 2), (1, 3), (0, 4), (0, 5), (1, 6))
ROUTES = {"hex": HEX, "diagonal": DIAGONAL}
COMMENT = "it is one with --geometry diagonal or --geometry hex"


@cache
def built(geometry, **options):
    return cpmaze.build(
        ROUTES[geometry], size=(4, 7), geometry=geometry, seed=1, budget=0.05, **options
    ).maze


def read(text, tmp_path, **options):
    (tmp_path / "r.txt").write_text(text, encoding="utf-8")
    return cpmaze.read_route(tmp_path / "r.txt", **options)


@both
@pytest.mark.parametrize(
    "moves",
    ["NE NE E SE", "ne,ne,e,se", "NE2 E SE", "2NE E SE", "NE-NE-E-SE", "NE -> NE -> E -> SE",
     "↗↗→↘", "UR UR R DR", "north-east x2, east, south-east", "northeast northeast east southeast",
     "North East, North East, East, South East", "up-right 2\nright\ndown-right",
     "1. NE\n2. NE\n3. E\n4. SE", "north-east (NE), north-east (NE), east (E), south-east (SE)"],
)  # fmt: skip
def test_moves(geometry, moves, tmp_path):
    assert read(f"start 2,2\n{moves}", tmp_path, geometry=geometry).cells == ROUTES[geometry]
    route = read(f'"# Geometry: {geometry}";\r\nstart 2,2\r\n{moves}', tmp_path)
    assert (route.cells, route.geometry) == (ROUTES[geometry], geometry)
    assert cpmaze.check_answer(built(geometry), moves).correct


@pytest.mark.parametrize(
    ("text", "geometry", "told"),
    [
        ("start 2,2\nNE NE E SE", None, "one step with --geometry diagonal or --geometry hex"),
        ("start 2,2\nup-right, right", None, "two with --geometry square"),
        ("start 2,2\n→↗", None, f"line 2, move 2: NE is not among.*{COMMENT}"),
        ("start 2,2\nE N", "hex", "one with --geometry square or --geometry diagonal"),
        ("start 2,2\nNENEESE", "diagonal", "line 2: .*one move or two"),
        ("0,0\n1,1", None, "line 2: .*a route with --geometry diagonal$"),
        ("1,0\n2,1", None, "a route with --geometry diagonal or --geometry hex"),
        ("0,0\n1,1", "hex", "a route with --geometry diagonal$"),
        ("S..\n.#.\n..E", None, "breaks off .*--geometry diagonal"),
        ("# geometry: hexx\n0,0\n0,1", None, "line 1: unknown geometry 'hexx'"),
    ],
)
def test_a_route_that_needs_another_geometry(text, geometry, told, tmp_path):
    with pytest.raises(cpmaze.CpmazeError, match=told):
        read(text, tmp_path, geometry=geometry)


def test_what_only_one_geometry_can_mean(tmp_path):
    assert read("start 2,2\nNENEESE", tmp_path, geometry="hex").cells == HEX
    assert len(read("start 2,2\nNE NE", tmp_path, geometry="square")) == 5
    assert len(read("start 2,2\nNNEE SE", tmp_path)) == 7
    assert len(read("S#.\n.#.\n..E", tmp_path, geometry="diagonal")) == 4
    assert read("S # .\n . # .\n. . E", tmp_path, geometry="hex").goal == (2, 2)


@both
@pytest.mark.parametrize("suffix", [".txt", ".csv", ".json"])
def test_a_route_keeps_its_geometry(geometry, suffix, run):
    cpmaze.save(cpmaze.Route(ROUTES[geometry], geometry=geometry), "r" + suffix)
    assert (
        run("build", "--route", "r" + suffix, "--budget=0.02", "--size=7", "-o", "m.json").code == 0
    )
    maze = cpmaze.load("m.json")
    assert (maze.geometry, maze.route.cells) == (geometry, ROUTES[geometry])
    assert len(maze.colors) == {"hex": 4, "diagonal": 6}[geometry]


@pytest.mark.parametrize("suffix", [".json", ".txt", ".tmx"])
@pytest.mark.parametrize(
    ("geometry", "options"),
    [("diagonal", {}), ("hex", {"tiles": "1-5"}),
     ("hex", {"fence_at": "2,4-2,5 2,4-3,4 2,4-3,3 1,0-2,1 1,0-2,0 0,6-1,6"})],
)  # fmt: skip
def test_a_maze_is_read_back(geometry, options, suffix, tmp_path):
    maze, path = built(geometry, **options), tmp_path / f"m{suffix}"
    cpmaze.save(maze, path, solution=True)
    again = cpmaze.read_puzzle(path)
    assert (again.puzzle, again.route) == (maze.puzzle, maze.route)
    with pytest.raises(cpmaze.CpmazeError, match=f"cannot hold .*the geometry {geometry}"):
        cpmaze.save(maze, tmp_path / "m.csv")


@both
def test_the_stored_sample_opens(geometry, tmp_path):
    sample = ROOT / f"tests/samples/maze-v4-{geometry}.json"
    maze = cpmaze.load(sample)
    assert (maze.geometry, cpmaze.measure(maze)) == (geometry, maze.measures)
    cpmaze.save(maze, tmp_path / "m.json")
    assert (tmp_path / "m.json").read_text() == sample.read_text()


def test_a_plain_grid_takes_the_option(run):
    Path("g.txt").write_text("colors: A B C\nstart: 0,0\ngoal: 2,1\nA A A\n B A A\nA C A\n")
    assert "line 5: every other row is indented" in run("solve", "g.txt").err
    assert run("solve", "g.txt", "--geometry=square").code == 1
    solved = json.loads(run("solve", "g.txt", "--geometry=hex", "--json").out)
    assert solved["path"] == [[0, 0], [1, 0], [2, 1]]
    assert "geometry hex" in solved["rules"]
    assert run("fix", "g.txt", "--geometry=hex", "-o", "m.json").code == 0
    assert run("verify", "m.json", "--thorough").code == 0
    assert "a route with --geometry" in run("verify", "m.json", "--geometry=square").err


def test_a_map_is_hexagonal_as_tiled_has_it(run):
    maze = built("hex", fence_at="2,4-3,4")
    cpmaze.save(maze, "m.tmx")
    text = Path("m.tmx").read_text()
    for fact in 'orientation="hexagonal"', 'staggeraxis="y"', 'staggerindex="odd"':
        assert fact in text
    # Tiles of 32x36 with sides of 18 lie 27 apart. The fence is the lower right side of (2,4).
    assert 'x="144" y="90"' in text
    assert 'points="0,0 16,-9"' in text
    tiles = Image.open(io.BytesIO(Path("m.tiles.png").read_bytes()))
    assert [tiles.getpixel(at)[3] for at in ((0, 0), (16, 2), (0, 18), (31, 35))] == [
        0,
        255,
        255,
        0,
    ]
    assert run("fix", "m.tmx", "--pin=3,0=blue", "--fence-at=1,0-2,1", "-o", "f.tmx").code == 0
    fixed = cpmaze.read_puzzle("f.tmx")
    assert (fixed.grid[3][0], fixed.fences) == (2, maze.fences | {((1, 0), (2, 1))})
    for old, new, told in (
        ('"odd"', '"even"', "Stagger Index to Odd"),
        ("0,0 16,-9", "0,0 0,-36", "along the lines"),
        ('value="hex"', 'value="diagonal"', "but the map is hexagonal"),
    ):
        Path("m.tmx").write_text(text.replace(old, new))
        assert told in run("verify", "m.tmx").err
    with pytest.raises(cpmaze.CpmazeError, match="a pack for each"):
        cpmaze.save_pack([maze, built("diagonal")], "pack/level.tmx")


def test_the_terminal_shows_hexagons_and_their_fences():
    fences = [((0, 0), (1, 0)), ((0, 1), (1, 0)), ((1, 0), (1, 1))]
    maze = cpmaze.Maze(
        ("red", "blue"), [[0, 1], [0, 0]], (0, 0), (1, 1), None, fences=fences, geometry="hex"
    )
    shown = maze_text(maze.puzzle, [(0, 0), (0, 1), (1, 1)]).splitlines()
    assert shown[:3] == ["[R]  B↘", "  / \\", "   r |(R)"]


@both
@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_sheet_shows_and_says_the_moves(geometry, lang, tmp_path):
    cpmaze.save(built(geometry), tmp_path / "m.svg", lang=lang)
    svg, phrases = (tmp_path / "m.svg").read_text(encoding="utf-8"), phrases_in(lang)
    words = "".join(re.findall(r">([^<]+)</text>", svg)).replace(" ", "")
    assert phrases.moves[geometry].replace(" ", "") in words
    picture = svg.partition('id="moves"')[2].partition("</g>")[0]
    assert (
        len(re.findall(r'<polygon [^>]*fill="#1b1b1f"', picture))
        == {"hex": 6, "diagonal": 8}[geometry]
    )


@both
def test_words_and_shapes_are_tinted(geometry):
    word, square = (cpmaze.make_route(text="HO", geometry=each) for each in (geometry, "square"))
    assert enclosed(word.cells, word.geometry) == enclosed(square.cells) != []
    heart = cpmaze.make_route(shape="heart", geometry=geometry, seed=1)
    assert len(enclosed(heart.cells, heart.geometry)) == 1
    assert cpmaze.check_route(word) is cpmaze.check_route(heart) is None


@both
@pytest.mark.parametrize(
    ("reply", "verdict"),
    [
        ("<answer>NE NE E SE</answer>", "correct"),
        ("I start at S, then go north-east twice, east and south-east.", "correct"),
        ("The moves are E, SE, SW, W, NW and NE.\nSo: NE (north-east), NE, E, SE.", "correct"),
        ("1. NE to yellow\n2. NE to blue\n3. E, which is green\n4. SE onto the goal", "correct"),
        ("NE E E is a dead end. The way is NE, NE, E, SE.", "correct"),
        (r"\boxed{\nearrow \nearrow \rightarrow \searrow}", "correct"),
        ("<answer>NE NE E SW</answer>", "wrong"),
        ("<answer>(2,2) (2,3)</answer>", "wrong"),
        ("I see no way.", "unreadable"),
    ],
)
def test_replies(geometry, reply, verdict):
    assert answer_text(built(geometry)) == "NE NE E SE"
    assert cpmaze.score_reply(built(geometry), reply).verdict == verdict


@both
def test_a_data_set_is_answered_from_its_prompt_alone(geometry, tmp_path):
    path, options = tmp_path / "d.jsonl", {"size": 5, "budget": 0.02, "seed": 1, "jobs": 1}
    cpmaze.write_dataset(path, 2, geometry=geometry, **options)
    lines = list(map(json.loads, path.read_text().splitlines()))
    for line in lines:
        tables = line["prompt"].split("add these")[1].split("\n")[0].split("odd row")
        steps = [
            {n: (int(r), int(c)) for n, r, c in re.findall(r"(\w+) \((-?\d),(-?\d)\)", t)}
            for t in tables
        ]
        row, col = line["start"]
        for move in line["answer"].split():
            down, right = steps[row % len(steps)][move]
            row, col = row + down, col + right
        assert [row, col] == line["goal"]
    assert cpmaze.score(path, {line["id"]: line["answer"] for line in lines}).accuracy == 1
    with pytest.raises(cpmaze.CpmazeError, match="it was made with"):
        cpmaze.write_dataset(path, 3, colors=len(lines[0]["colors"]), **options)


def test_plans_and_comparisons(run):
    cpmaze.save(cpmaze.Route(HEX, geometry="hex"), "r.txt")
    common = 'sizes = 6\nmethods = "greedy"\n'
    Path("p.toml").write_text(common + 'geometry = ["square", "hex", "diagonal"]')
    rows = cpmaze.run_experiment("p.toml", "out", jobs=1).rows
    assert [(row["geometry"], row["colors"], row["success"]) for row in rows] == [
        ("square", 4, 1), ("hex", 4, 1), ("diagonal", 6, 1),
    ]  # fmt: skip
    Path("p.toml").write_text(common + 'routes = "r.txt"')
    assert 'geometry = "hex"' in run("experiment", "p.toml", "-o", "other").err
    results = cpmaze.compare([cpmaze.read_route("r.txt")], methods="greedy", trials=1, jobs=1)
    assert results.records[0]["maze"]["geometry"] == "hex"


def test_each_maze_of_a_page_has_its_own_moves(tmp_path):
    hexagons = built("hex")
    cpmaze.save_book(
        [hexagons, replace(built("diagonal", colors=4))], tmp_path / "b.pdf", per_page=2
    )
    texts = [
        page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(tmp_path / "b.pdf")
    ]
    text = " ".join(" ".join(texts).split())
    assert (text.count("hexagon"), text.count("diagonally"), text.count("yellow")) == (1, 1, 2)
