"""Fences, mending, boards and patterns, as the command gives them."""

import json
from random import Random

import oracle
import pytest
from PIL import Image, ImageDraw
from support import INPUTS, ROOT, stored_route

import cpmaze
from cpmaze.generation.cpsat.solvers import Solvers

QUICK = ("--method", "anneal", "--seed", 1)
FENCES = {
    "a": 2,
    "b": 4,
    "c": 12,
    "d": 2,
    "e": 6,
    "f": 6,
    "g": 12,
    "h": 10,
    "hairpin": 2,
    "block": 18,
}


@pytest.mark.parametrize(("name", "needed"), FENCES.items())
def test_a_freehand_route_gets_the_fewest_fences_and_as_many_elsewhere(run, name, needed):
    route = ("build", "--size", 12, "--route", INPUTS / f"freehand/{name}.txt", *QUICK)
    refused = run(*route)
    assert (refused.code, f"needs {needed} fences" in refused.err, "--mend" in refused.err) == (
        1,
        1,
        1,
    )
    maze = run(*route, "--fences", "--json").json
    assert maze["route"] == [list(cell) for cell in cpmaze.read_route(route[4])]
    between = [a in maze["route"] and b in maze["route"] for a, b in maze["fences"]]
    assert (maze["version"], between.count(True), between.count(False)) == (2, needed, needed)
    assert maze["measures"]["coverage"] > 0.75


def test_a_possible_route_gets_no_fence_and_no_change():
    route = stored_route("10-a")
    plain = cpmaze.build(route, method="anneal", seed=1).maze
    for cure in ("fences", "mend"):
        assert cpmaze.build(route, method="anneal", seed=1, **{cure: True}).maze == plain


def test_mending_shows_what_it_changed(run):
    drawn = INPUTS / "freehand/a.txt"
    ran = run("route", "--size", 12, "--route", drawn, "--mend", "--json", "-o", "r.txt")
    old, new = set(cpmaze.read_route(drawn)), set(cpmaze.read_route("r.txt"))
    assert set(map(tuple, ran.json["added"] + ran.json["dropped"])) == old ^ new
    assert len(old ^ new) == 4
    assert all(f"({r},{c})" in ran.err for r, c in old ^ new)
    assert run("build", "--size", 12, "--route", "r.txt", *QUICK).code == 0


@pytest.mark.parametrize("colors", [3, 4])
def test_a_long_route_is_mended_piece_by_piece(colors):
    drawn = oracle.freehand(Random(colors), 20, 80)
    route = cpmaze.mend_route(drawn, size=20, colors=colors)
    assert cpmaze.check_route(drawn, size=20, colors=colors).status == "impossible"
    assert cpmaze.check_route(route, colors=colors) is None
    assert len(set(route) & set(drawn)) > 50


def test_a_tangle_is_mended_for_a_pattern_in_few_solves(write, monkeypatch):
    solves, solve = [], Solvers.solve
    monkeypatch.setattr(
        Solvers, "solve", lambda *a, **k: solves.append(solve(*a, **k)) or solves[-1]
    )
    drawn = cpmaze.read_route(write("start 4,4\nLLUULDDDDRURDRURDRUULUUURURDDLDRDDD"))
    route = cpmaze.mend_route(drawn, size="7x8", pattern="ABA")
    assert sum(answer.work for answer in solves) < 3  # learning each touch takes over twice that
    assert cpmaze.build(route, size="7x8", pattern="ABA", method="greedy").maze


def test_mending_goes_round_a_hole_that_a_plain_build_refuses():
    board, route = cpmaze.Board((3, 5), frozenset([(1, 2)])), [(1, col) for col in range(5)]
    with pytest.raises(cpmaze.CpmazeError, match=r"\(1,2\) is a hole"):
        cpmaze.build(route, board=board)
    result = cpmaze.build(route, board=board, mend=True, method="greedy")
    assert (result.dropped, len(result.added)) == (((1, 2),), 3)


def test_the_room_builds_and_the_clash_blames_its_pin(run):
    def build(name, *more):
        files = (
            "--board",
            INPUTS / f"boards/{name}.txt",
            "--route",
            INPUTS / f"boards/{name}-route.txt",
        )
        return run("build", *files, *QUICK, "--json", *more)

    room = build("room").json
    assert (room["grid"][5][5], room["grid"][9][0], room["grid"][2][2]) == (2, 1, None)
    assert room["measures"]["coverage"] >= 0.8
    clash = build("clash")
    assert (clash.code, clash.json["cells"], clash.json["fences_needed"]) == (1, [[1, 1]], 1)
    assert build("clash", "--fences").json["grid"][1][:2] == [1, 2]


def test_a_picture_is_a_board(tmp_path):
    picture = Image.new("L", (300, 300), 255)
    ImageDraw.Draw(picture).polygon(
        [(50, 50), (150, 50), (150, 150), (250, 150), (250, 250), (50, 250)], 0
    )
    picture.save(tmp_path / "room.png")
    maze = cpmaze.build(board=tmp_path / "room.png", size=10, method="anneal", seed=1).maze
    holes = {(r, c) for r, c in maze.size.cells() if maze.grid[r][c] is None}
    assert holes == {(r, c) for r in range(5) for c in range(5, 10)}


@pytest.mark.parametrize(
    ("pattern", "colors"), [("AAB", 3), ("ABB", 3), ("AABB", 3), ("ABAC", 4), ("ABAB", 2)]
)
def test_a_pattern_with_a_repeat_gets_one_filler(pattern, colors):
    maze = cpmaze.build(size=8, pattern=pattern, method="anneal", seed=1).maze
    walked = "".join("ABC"[maze.grid[r][c]] for r, c in maze.route)
    assert (len(maze.colors), walked) == (colors, (pattern * 20)[: len(walked)])


def test_too_few_colors_for_a_pattern_asks_for_a_filler_or_fences(run):
    options = ("build", "--route", ROOT / "benchmarks/routes/10-a.txt", "--size", 10, *QUICK)
    ran = run(*options, "--pattern", "AAB", "--colors", 2)
    assert (ran.code, "filler" in ran.err, "--fences" in ran.err) == (1, True, True)
    assert run(*options, "--pattern", "AAB", "--colors", 2, "--fences").code == 0


def test_the_version_2_sample_opens_whole_and_saves_unchanged(tmp_path):
    sample = ROOT / "tests/samples/maze-v2.json"
    maze = cpmaze.load(sample)
    assert maze.fences and maze.sequence == (0, 0, 1) and any(None in row for row in maze.grid)
    assert cpmaze.verify(maze, thorough=True).measures == maze.measures
    cpmaze.save(maze, tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == json.loads(sample.read_text())
