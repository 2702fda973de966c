"""Draw, build, win and print on hexagons and with diagonals, on a small phone."""

import shlex
from itertools import pairwise
from pathlib import Path

import pypdfium2
import pytest

import cpmaze
from cpmaze.puzzle.geometry import Geometry

from .hands import button, choose_file, downloaded, drag, fingers, spots, tap, touch
from .steps import built, give, pdf_text, resize, says

pytestmark = pytest.mark.xdist_group("studio")

SMALL_PHONE = {"width": 360, "height": 640}
KEYS = {"E": "ArrowRight", "S": "ArrowDown", "W": "ArrowLeft", "NE": "w", "SE": "s", "SW": "a"}
KEYS |= {"NW": "q"}
MOVES = {"hex": "SE SE E NE NE E SE SE SW SW W", "diagonal": "SE SE NE NE SE S S SW SW NW W"}
both = pytest.mark.parametrize("geometry", [Geometry.HEX, Geometry.DIAGONAL], ids=str)


def route_in(geometry):
    cells = [(0, 0)]
    for name in MOVES[geometry].split():
        cells.append(geometry.step(cells[-1], geometry.names.index(name)))
    return cells


def places(geometry, cells):
    """As the square cells that would have these centres."""
    return [(y - 0.5, x - 0.5) for x, y in map(geometry.centre, cells)]


def line(page, selector, geometry):
    points = page.eval_on_selector(selector, "line => line.getAttribute('points')").split()
    return [geometry.cell_at([float(n) / 20 for n in point.split(",")]) for point in points]


def use(hand, page, geometry):
    if hand == "keys":
        for name in MOVES[geometry].split():
            page.keyboard.press(KEYS[name])
    elif hand == "wobble":  # a slow finger, a quarter of a cell to one side and then to the other
        way = spots(page, places(geometry, route_in(geometry)))
        frames = [[way[0]]]
        for i, (a, b) in enumerate(pairwise(way)):
            x, y, side = b["x"] - a["x"], b["y"] - a["y"], 0.18 * (-1) ** i
            for share, off in (0.3, side), (0.5, side), (0.7, side), (1, 0):
                frames.append(
                    [{"x": a["x"] + share * x - off * y, "y": a["y"] + share * y + off * x}]
                )
        fingers(page, frames)
    else:
        {"tap": tap, "drag": drag, "touch": touch}[hand](page, places(geometry, route_in(geometry)))


@both
@pytest.mark.parametrize("hand", ["keys", "wobble", "tap", "drag"])
def test_draw_build_and_win(page, run, geometry, hand):
    page.set_viewport_size(SMALL_PHONE)
    assert run("draw", "--size=6", "--geometry", geometry).code == 0
    page.goto(Path("draw.html").resolve().as_uri())
    if hand == "keys":
        page.keyboard.press(" ")
    use(hand, page, geometry)
    assert line(page, ".trail", geometry) == route_in(geometry)
    downloaded(page, "Save route")
    words = shlex.split(page.inner_text("#command"))[1:-2]
    assert run(*words, "--budget=0.03", "-o", "m.html").code == 0
    page.goto(Path("m.html").resolve().as_uri())
    use(hand, page, geometry)
    assert "You did it! Moves: 11" in page.inner_text("#status")
    page.reload()
    assert line(page, "#trail", geometry) == route_in(geometry)


@both
def test_hints_and_buttons_win_and_the_page_prints(page, geometry, tmp_path):
    page.set_viewport_size(SMALL_PHONE)
    maze = cpmaze.build(route_in(geometry), size=6, geometry=geometry, seed=1, budget=0.03).maze
    cpmaze.save(maze, tmp_path / "m.html")
    page.goto((tmp_path / "m.html").as_uri())
    assert page.locator("[data-step]").count() == len(geometry.names)
    for _ in MOVES[geometry].split():
        button(page, "Hint").click()
        button(page, page.inner_text("#status")[9:-1].capitalize()).tap()
    assert "You did it!" in page.inner_text("#status")
    (sheet,) = pypdfium2.PdfDocument(page.pdf())
    text = sheet.get_textpage().get_text_range()
    assert {"hex": "hexagon", "diagonal": "diagonally"}[geometry] in text


def test_the_drawing_page_changes_its_cells_and_opens_its_files(page, run):
    run("draw", "--size=6")
    page.goto(Path("draw.html").resolve().as_uri())
    page.get_by_label("Cells").select_option("diagonal")
    page.locator("#board").scroll_into_view_if_needed()
    use("touch", page, Geometry.DIAGONAL)
    assert "--geometry diagonal --colors 6" in page.inner_text("#command")
    name = downloaded(page, "Save route")
    page.get_by_label("Cells").select_option("hex")
    assert line(page, ".trail", Geometry.HEX) == [(0, 0)]
    assert "Undo brings back your route" in page.inner_text("#tip")
    choose_file(page, "Open", name)
    says(page, "Opened")
    assert line(page, ".trail", Geometry.DIAGONAL) == route_in(Geometry.DIAGONAL)


@both
@pytest.mark.parametrize("hand", ["keys", "wobble"])
def test_the_studio(studio, geometry, hand):
    studio.set_viewport_size(SMALL_PHONE)
    studio.locator("#geometry").select_option(geometry)
    resize(studio, 6, 6)
    if hand == "keys":
        studio.locator("#frame").press(" ")
    use(hand, studio, geometry)
    says(studio, "12 cells is possible")
    maze = built(studio)
    assert (maze.geometry, list(maze.route)) == (geometry, route_in(geometry))
    assert f"--geometry {geometry}" in studio.locator("#command").text_content()
    studio.locator("#cells").scroll_into_view_if_needed()
    tap(studio, places(geometry, [(5, 5)]), "cell-marks")
    color = (maze.grid[5][5] + 1) % 4
    studio.locator("#recolors button").nth(color).click()
    says(studio, "exactly one solution")
    (text,) = pdf_text(downloaded(studio, "Download PDF"))
    assert {"hex": "hexagon", "diagonal": "diagonally"}[geometry] in text
    studio.get_by_label("Format").select_option("maze.json")
    assert cpmaze.load(downloaded(studio, "Save")).grid[5][5] == color


def test_the_studio_opens_routes_and_fences_hexagons(studio):
    give(studio, "r.txt", "0,0\n1,1\n")
    says(studio, "a route with Cells set to diagonal moves")
    give(studio, "r.txt", "# geometry: hex\n# size: 5\nstart 0,0\nSE SE E")
    says(studio, "4 cells is possible")
    studio.locator("#more summary").click()
    button(studio, "Fences").click()
    studio.locator("#board").scroll_into_view_if_needed()
    for pair in [(3, 3), (4, 3)], [(2, 3), (3, 2)]:
        tap(studio, places(Geometry.HEX, pair))
    assert built(studio).fences == {((3, 3), (4, 3)), ((2, 3), (3, 2))}
