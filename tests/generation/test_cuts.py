"""The heart of the model, on a grid small enough to read.

R Y B G        0  1  2  3      The route runs along the top, and down the right side.
. . . R        4  5  6  7      Cells are numbered row by row.
. . . Y        8  9 10 11
"""

from functools import partial
from itertools import product

import oracle
import pytest
from support import job_of

from cpmaze.generation.clock import Clock
from cpmaze.generation.cpsat.cuts import cut_loop, find_rivals, lifted_cut, plain_cut
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.shrinking import whole_window
from cpmaze.generation.cpsat.solvers import solve_alone

R, Y, B, G = range(4)
ROUTE = [(0, 0), (0, 1), (0, 2), (0, 3), (1, 3), (2, 3)]
ROUND_THE_EDGE = ((4, Y), (8, B), (9, G), (10, R))  # from the start to the goal
DOWN_THE_STAIRS = ((4, Y), (5, B), (9, G), (10, R))  # likewise
THROUGH_THE_MIDDLE = ((5, B), (9, G), (10, R))  # from the second cell to the goal


def colors(rows):
    """The cells off the route, from their two rows."""
    return dict(zip((4, 5, 6, 8, 9, 10), map("RYBG".index, rows.replace(" ", "")), strict=True))


@pytest.fixture
def model():
    graph = job_of(ROUTE, size="3x4").graph
    return MazeModel(whole_window(graph, None, graph.route_coloring()))


def allows(model, chosen):
    cp = model.cp.clone()
    cp.add_bool_and([model.colors.has(*choice) for choice in chosen.items()])
    return solve_alone(cp, Clock(), 1).solved


def is_unique(chosen):
    grid = [[R, Y, B, G], [*map(chosen.get, (4, 5, 6)), R], [*map(chosen.get, (8, 9, 10)), Y]]
    return oracle.color_paths(grid, 4, ROUTE[0], ROUTE[-1]) == [tuple(ROUTE)]


def test_a_colour_that_is_a_bypass_by_itself_is_not_offered(model):
    assert model.window.options[6] == [R, Y, B]  # green would lead from the blue cell to the red


@pytest.mark.parametrize(
    ("rows", "bypasses"),
    [
        ("YYR BGB", []),  # a dead end
        ("GRY BBB", []),  # a way that leads back, from the second red cell to the blue
        ("YYR BGR", [ROUND_THE_EDGE]),
        ("RBR RGR", [THROUGH_THE_MIDDLE]),
        ("YBR BGR", [DOWN_THE_STAIRS, ROUND_THE_EDGE, THROUGH_THE_MIDDLE]),
    ],
)
def test_each_rival_is_found_with_its_bypass(model, rows, bypasses):
    assert sorted(find_rivals(model.window, colors(rows))) == [[each] for each in bypasses]
    assert is_unique(colors(rows)) == (not bypasses)


@pytest.mark.parametrize(("cut", "stops_both"), [(plain_cut, False), (lifted_cut, True)])
def test_a_plain_cut_stops_one_bypass_and_a_lifted_cut_its_kin_too(model, cut, stops_both):
    assert allows(model, colors("YYR BGR")) and allows(model, colors("RBR RGR"))
    assert cut(model, ROUND_THE_EDGE)
    assert not allows(model, colors("YYR BGR"))
    assert allows(model, colors("RBR RGR")) != stops_both


def test_a_lifted_cut_forbids_no_unique_maze_and_is_posted_once(model):
    assert lifted_cut(model, ROUND_THE_EDGE) and not lifted_cut(model, ROUND_THE_EDGE)
    for rows in product("YB", "BY", "RY", "BR", "GY", "RB"):
        chosen = colors("".join(rows))
        assert allows(model, chosen) == is_unique(chosen), rows


@pytest.mark.parametrize(("mode", "cuts"), [("paths", [3, 0]), ("eager", [0])])
def test_the_loop_cuts_until_no_rival_is_left(model, mode, cuts):
    wanted = colors("YBR BGR")  # it has three rivals, and one change stops them all
    model.cp.maximize(sum(model.colors.has(*choice) for choice in wanted.items()))
    rounds = list(cut_loop(model, mode, 1, partial(solve_alone, model.cp, Clock())))
    assert [found.cuts for found in rounds] == [found.rivals for found in rounds] == cuts
    assert [found.colors is None for found in rounds] == list(map(bool, cuts))
    assert is_unique(rounds[-1].colors)
    assert len(rounds[-1].colors.items() - wanted.items()) == 1


def test_a_loop_that_runs_out_of_work_gives_no_colours(model):
    model.cp.add_bool_and([model.colors.has(*choice) for choice in ROUND_THE_EDGE])
    rounds = cut_loop(model, "paths", 1e-9, lambda _: solve_alone(model.cp, Clock(), 1))
    assert [found.colors for found in rounds] == [None]
