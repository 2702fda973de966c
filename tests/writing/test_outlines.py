"""Words and outlines, as their solutions show them."""

from xml.etree import ElementTree

import pytest
from PIL import Image, ImageDraw

import cpmaze
from cpmaze import CpmazeWarning, make_route
from cpmaze.puzzle.geometry import SQUARE
from cpmaze.routes.glyphs import GLYPHS, HEIGHT, glyph
from cpmaze.routes.shapes import FIGURES
from cpmaze.writing.worksheets.solution_fill import enclosed


def tinted(route):
    """The tinted pixels, counted from the top left one."""
    squares = enclosed(route.cells)
    side = squares[0][2][0] - squares[0][0][0]
    return from_corner({(square[0][0] / side, square[0][1] / side) for square in squares})


def from_corner(pixels):
    top, left = (min(axis) for axis in zip(*pixels, strict=True))
    return {(round(row - top), round(col - left)) for row, col in pixels}


@pytest.mark.parametrize("char", [*GLYPHS, *"ÉÈÊËÁÃÄÅÑÖÜÛÍÎÏŠŻĞĀ"])
def test_the_tint_is_the_whole_letter_without_its_stem_or_neck(char):
    rows = enumerate(glyph(char), HEIGHT - len(glyph(char)))
    letter = {(r, c) for r, row in rows for c, dot in enumerate(row) if dot != "." and r != -1}
    assert tinted(make_route(text=char)) == from_corner(letter)


def test_large_letters_and_lines_walked_backward_are_tinted_alike():
    assert tinted(make_route(text="B8Q", size=90)) == tinted(make_route(text="B8Q"))
    once = len(tinted(make_route(text="ÖBQ")))
    assert len(tinted(make_route(text="ÖBQ ÖBQ", size="54x50"))) == 2 * once


def test_no_two_characters_look_the_same():
    looks = {"".join(rows).replace("+", "#").replace("o", "#") for rows in GLYPHS.values()}
    assert len(looks) == len(GLYPHS)


def test_accents_however_typed_and_letters_that_have_no_glyph():
    assert make_route(text="jose\u0301") == make_route(text="JOSÉ") != make_route(text="JOSE")
    for text, nearest in (("Łódź", "LÓDŹ"), ("Việt", "VIÊT")):
        with pytest.raises(
            cpmaze.CpmazeError, match=f"nearest text that it can draw is '{nearest}'"
        ):
            make_route(text=text)
        assert make_route(text=nearest) != make_route(text=nearest[:2])


def test_an_outline_is_tinted_in_a_solution_only_and_a_winding_route_never(tmp_path, maze):
    route = make_route(shape="heart")
    heart = cpmaze.Maze(("red", "blue"), [[0] * 20] * 20, route.start, route.goal)

    def tints(maze, solution):
        cpmaze.save(maze, tmp_path / "m.svg", solution=solution)
        layer = ElementTree.parse(tmp_path / "m.svg").find(".//*[@id='solution']")
        return sum(shape.tag.endswith("polygon") for shape in layer)

    assert (tints(heart, route.cells), tints(heart, False), tints(maze, True)) == (1, 0, 0)


@pytest.mark.parametrize("shape", FIGURES)
def test_every_figure_is_found_between_its_leads(shape):
    routes = [make_route(shape=shape, seed=seed) for seed in range(2)]
    assert routes[0].start != routes[1].start
    for route in routes:
        (ring,) = enclosed(route.cells)
        assert 0.6 * len(route) < len(ring) < len(route) - 4
        assert (
            SQUARE.distance(ring[0], ring[-1]) == 2 < 8 <= SQUARE.distance(route.start, route.goal)
        )


def traced(tmp_path, draw, **options):
    picture = Image.new("L", (400, 400), 255)
    draw(ImageDraw.Draw(picture))
    picture.save(tmp_path / "drawing.png")
    return make_route(picture=tmp_path / "drawing.png", **options)


def test_a_line_drawing_gives_its_outline_and_says_what_was_left_out(tmp_path):
    def face(pen):
        pen.arc((10, 10, 390, 390), 0.5, 359.5, 0, 3)  # not quite closed, as people draw it
        pen.ellipse((110, 110, 150, 150), 0)
        pen.ellipse((250, 110, 290, 150), 0)
        pen.arc((90, 130, 310, 320), 20, 160, 0, 3)

    with pytest.warns(CpmazeWarning, match=r"\d\d% of the picture was left out"):
        route = traced(tmp_path, face)
    (ring,) = enclosed(route.cells)
    middle = complex(*((min(axis) + max(axis)) / 2 for axis in zip(*ring, strict=True)))
    assert all(10.5 < abs(complex(*cell) - middle) < 14 for cell in ring)


def test_a_cat_keeps_its_ears_and_its_tail(tmp_path):
    def cat(pen):
        pen.ellipse((90, 170, 270, 390), 0)
        pen.ellipse((110, 60, 250, 190), 0)
        pen.polygon([(112, 110), (116, 10), (168, 68)], 0)
        pen.polygon([(248, 110), (244, 10), (192, 68)], 0)
        pen.line([(250, 370), (330, 365), (370, 310), (365, 230), (340, 190)], 0, 12, "curve")

    (ring,) = enclosed(traced(tmp_path, cat, size=20).cells)
    top = [col for row, col in sorted(ring) if row == min(ring)[0]]
    assert top[-1] - top[0] >= len(top)  # it has a gap
    tail = [row for row, col in ring if col >= max(col for _, col in ring) - 2]
    assert max(tail) - min(tail) >= 6


@pytest.mark.filterwarnings("error")
def test_thin_limbs_stay_on_a_filled_head(tmp_path):
    def figure(pen):
        pen.ellipse((160, 10, 240, 90), outline=0, width=3)
        pen.line([(200, 90), (200, 260), (120, 390), (200, 260), (280, 390)], 0, 3)

    rows = [row for row, _ in traced(tmp_path, figure)]
    assert max(rows) - min(rows) >= 24
