import re
from itertools import pairwise

import pytest
from PIL import Image, ImageDraw

from cpmaze import Board, CpmazeError, check_route, make_route
from cpmaze.puzzle.geometry import SQUARE
from cpmaze.routes.glyphs import GLYPHS
from cpmaze.routes.shapes import SHAPES


def check(route, colors):
    assert all(map(route.frame.holds, route))
    assert check_route(route, colors=colors) is None


def size_asked_for(**options):
    with pytest.raises(CpmazeError, match="too small") as caught:
        make_route(size=4, **options)
    return re.search(r"--size (\S+)", str(caught.value))[1]


@pytest.mark.parametrize("colors", [2, 3, 4, 5])
@pytest.mark.parametrize("shape", SHAPES)
def test_shapes_are_possible_from_the_size_they_ask_for(shape, colors):
    for size in (size_asked_for(shape=shape), 20, 23, "21x40"):
        route = make_route(shape=shape, size=size, colors=colors)
        check(route, colors)
        assert len(route) > 1.5 * min(route.frame)


@pytest.mark.parametrize("char", GLYPHS)
def test_a_letter_is_traced_along_all_its_edges(char):
    route = make_route(text=char.lower(), colors=3)
    check(route, 3)
    assert not route.shortcuts(2)
    top, left = (min(cell[0] for cell in route), route.start[1] + 3)
    for r, row in enumerate(GLYPHS[char]):
        for c, dot in enumerate(row):
            inked = c > 0 and row[c - 1] in "#o"
            assert ((top + 2 * r + 1, left + 2 * c) in route.cells) == (inked != (dot in "#o"))


def test_text_wraps_scales_and_says_what_it_needs():
    text = "happy birthday 2 u"
    check(make_route(text=text, size=size_asked_for(text=text)), 4)
    assert len(make_route(text="HI", size=60)) > 2 * len(make_route(text="HI"))
    with pytest.raises(CpmazeError, match="'!'"):
        make_route(text="HI!")
    with pytest.raises(CpmazeError, match="200x200"):
        make_route(text="W" * 30)


@pytest.mark.parametrize(
    ("mode", "paper", "ink"),
    [
        ("RGBA", (0, 0, 0, 0), "white"),
        ("RGB", "black", "yellow"),
        ("1", 1, 0),
        ("I;16", 60000, 9000),
    ],
)
def test_a_silhouette_gives_one_route_however_it_is_saved(tmp_path, mode, paper, ink):
    def trace(mode, paper, ink):
        picture = Image.new(mode, (200, 120), paper)
        pen = ImageDraw.Draw(picture)
        pen.ellipse((10, 10, 100, 110), fill=ink)
        pen.rectangle((140, 30, 190, 90), fill=ink)
        picture.save(tmp_path / "logo.png")
        return make_route(picture=tmp_path / "logo.png")

    route = trace(mode, paper, ink)
    assert route == trace("L", 255, 0)
    columns = [col for _, col in route]
    assert min(columns) <= 3 and max(columns) >= 26  # it goes round both parts


def test_a_blank_picture_is_refused(tmp_path):
    Image.new("RGB", (9, 9), "white").save(tmp_path / "blank.png")
    with pytest.raises(CpmazeError, match=r"blank\.png: .*no figure"):
        make_route(picture=tmp_path / "blank.png")


@pytest.mark.parametrize("size", ["1x2", "1x9", 2, 3, 4, "2x9", 6, 10, "5x30", 25])
def test_winding_routes_are_possible_on_any_grid(size):
    for seed in range(4):
        check(make_route(size=size, colors=2 + seed % 4, seed=seed, quick=seed > 0), 2 + seed % 4)


def test_winding_routes_wander_and_head_away():
    for seed in range(5):
        route = make_route(size=20, seed=seed, quick=seed > 1)
        away = sum(
            SQUARE.distance(b, route.goal) > SQUARE.distance(a, route.goal)
            for a, b in pairwise(route)
        )
        assert away > len(route) / 4
        assert len({(r // 5, c // 5) for r, c in route}) >= 11


@pytest.mark.parametrize("length", [19, 21, 33, 45])
def test_length_start_and_goal_are_exact(length):
    route = make_route(length=length, start=(0, 0), goal="9,9", seed=1, quick=True)
    assert (len(route), route.start, route.goal) == (length, (0, 0), (9, 9))
    assert make_route(length=length - 17, goal=(4, 4), seed=1, quick=True).goal == (4, 4)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"length": 20, "start": (0, 0), "goal": (9, 9)}, "odd and at least 19"),
        ({"start": (10, 0)}, "outside"),
        ({"start": (1, 1), "goal": (1, 1)}, "different"),
        ({"size": 4, "length": 16}, "longest"),
        ({"shape": "hart"}, "heart"),
        ({"shape": "heart", "text": "A"}, "choose one"),
    ],
)
def test_bad_requests(options, message):
    with pytest.raises(CpmazeError, match=message):
        make_route(**options)


def touches(route):
    index = {cell: i for i, cell in enumerate(route)}
    return any(index.get(n, 0) > i + 1 for c, i in index.items() for n in SQUARE.around(c))


def test_winding_routes_vary_and_most_touch_themselves():
    routes = [make_route(seed=seed, quick=True) for seed in range(12)]
    assert sum(map(touches, routes)) > 8
    assert len(set(map(len, routes))) > 4
    assert any(0 < min(route.goal) <= max(route.goal) < 9 for route in routes)


@pytest.mark.parametrize("shape", ["heart", "star", "circle", "house"])
def test_a_figure_has_a_lead_in_and_a_lead_out(shape):
    route = make_route(shape=shape, size=22)
    assert SQUARE.distance(route.start, route.goal) > 15


@pytest.mark.parametrize(
    "options",
    [
        {"board": "heart", "size": 14},
        {"board": "star", "pattern": "ABB"},
        {"pattern": "AAB", "colors": 2, "size": 7},
        {"pins": ["4,4=red", "5,5=b", "2,7=green"]},
        {"board": Board((9, 9), frozenset((r, 2) for r in range(9)))},
        {"board": Board((24, 40), frozenset((r, 20) for r in range(9))), "shape": "heart"},
    ],
    ids=range(6),
)
def test_made_routes_suit_the_board_the_pins_and_the_pattern(options):
    puzzle = {key: value for key, value in options.items() if key != "shape"}
    for seed in range(2):
        route = make_route(**options, seed=seed, quick=seed > 0)
        assert check_route(route, **puzzle) is None
        assert len(route) > 10
