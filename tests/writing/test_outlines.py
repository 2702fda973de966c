"""Words and outlines, as their solutions show them."""

from xml.etree import ElementTree

import pytest
from PIL import Image, ImageDraw

import cpmaze
from cpmaze import CpmazeWarning, make_route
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
    with pytest.warns(CpmazeWarning, match="writes 'LÓDŹ'"):
        assert make_route(text="Łódź") == make_route(text="LÓDŹ")
    with pytest.warns(CpmazeWarning, match="writes 'VIÊT'"):
        make_route(text="Việt")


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
    route = make_route(shape=shape)
    (ring,) = enclosed(route.cells)
    assert min(ring) == min(route) and max(ring)[0] < route.start[0] == route.goal[0] == 19


def traced(tmp_path, draw):
    picture = Image.new("L", (400, 400), 255)
    draw(ImageDraw.Draw(picture))
    picture.save(tmp_path / "drawing.png")
    return make_route(picture=tmp_path / "drawing.png")


def test_a_line_drawing_gives_its_outline_and_says_what_was_left_out(tmp_path):
    def face(pen):
        pen.arc((10, 10, 390, 390), 0.5, 359.5, 0, 3)  # not quite closed, as people draw it
        pen.ellipse((110, 110, 150, 150), 0)
        pen.ellipse((250, 110, 290, 150), 0)
        pen.arc((90, 130, 310, 320), 20, 160, 0, 3)

    with pytest.warns(CpmazeWarning, match=r"\d\d% of the picture was left out"):
        route = traced(tmp_path, face)
    (ring,) = enclosed(route.cells)
    assert all(11 < abs(complex(row - 13.5, col - 14.5)) < 14.5 for row, col in ring)


@pytest.mark.filterwarnings("error")
def test_thin_limbs_stay_on_a_filled_head(tmp_path):
    def figure(pen):
        pen.ellipse((160, 10, 240, 90), outline=0, width=3)
        pen.line([(200, 90), (200, 260), (120, 390), (200, 260), (280, 390)], 0, 3)

    rows = [row for row, _ in traced(tmp_path, figure)]
    assert max(rows) - min(rows) >= 24
