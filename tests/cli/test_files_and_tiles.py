"""What a route file or a board says about colours, beside the options for colours and tiles."""

import pytest
from support import ROOT

import cpmaze

QUICK = ("--budget=0.02", "--seed=1", "--json")
CELLS = "0,0\n0,1\n0,2\n1,2\n"
FIVE = ["red", "yellow", "blue", "green", "purple"]
ROOM = ROOT / "tests/inputs/boards/room.txt"


@pytest.mark.parametrize(
    "comment",
    [
        "# colors: red,yellow,blue,green,purple",
        '"# colors: red,yellow,blue,green,purple",',
        '"# colors: red","yellow","blue","green","purple"',
        "# colors: red;yellow;blue;green;purple",
        "#Colours: 5",
    ],
)
def test_a_route_is_built_with_the_colours_that_it_was_drawn_for(run, write, comment):
    path = write(f"# size: 4x4\n{comment}\n{CELLS}")
    ran = run("build", "--route", path, "--pin=3,3=purple", *QUICK)
    assert (ran.json["colors"], "Passed over" in ran.err) == (FIVE, False)
    assert list(cpmaze.Model(cpmaze.read_route(path)).problem.rule.colors) == FIVE


@pytest.mark.parametrize(
    ("option", "count"),
    [("--colors=4", 4), ("--pattern=AB", 2), ("--tiles=fruit", 5), ("--tiles=a,b,c,d,e,f", 6)],
)
def test_options_come_before_the_files_colours(run, write, option, count):
    path = write(f"# size: 4x4\n# colors: 5\n{CELLS}")
    assert len(run("build", "--route", path, option, *QUICK).json["colors"]) == count


def test_a_comment_that_names_no_colours_is_passed_over(run, write):
    ran = run("build", "--size=4", "--route", write(f"# colors: to be chosen\n{CELLS}"), *QUICK)
    assert (ran.json["colors"], "Passed over line 1" in ran.err) == (FIVE[:4], True)


def test_a_board_with_pinned_colours_does_for_tiles(run):
    ran = run("build", "--board", ROOM, "--tiles=fruit", *QUICK)
    assert ran.json["build"]["pins"] == ["5,5=🍇", "9,0=🍌"]
    assert "Y is 🍌, B is 🍇" in ran.err
    ran = run("build", "--board", ROOM, "--tiles=letters", *QUICK)  # its B could be either
    assert (ran.code, "'Y' in column 0" in ran.err) == (2, True)
