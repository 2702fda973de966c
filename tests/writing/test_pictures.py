from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
import pytmx
from hypothesis import given, strategies
from PIL import Image

import cpmaze
from cpmaze.files.text import plain_lines
from cpmaze.puzzle.colors import PALETTE
from cpmaze.writing.graphics.palette import channels

NASTY = '</script><b>&"'
SVG = "{http://www.w3.org/2000/svg}"


def pdf_texts(path):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


def as_grid(fills, maze):
    indices = [[PALETTE[name] for name in maze.colors].index(fill) for fill in fills]
    return tuple(tuple(indices[r * 10 : r * 10 + 10]) for r in range(10))


def test_svg_holds_the_grid_and_a_symbol_for_each_cell(tmp_path, maze):
    cpmaze.save(maze, tmp_path / "m.svg")
    layers = {g.get("id"): g for g in ElementTree.parse(tmp_path / "m.svg").iter(f"{SVG}g")}
    cells = sorted(layers["cells"], key=lambda rect: (float(rect.get("y")), float(rect.get("x"))))
    assert as_grid([rect.get("fill") for rect in cells], maze) == maze.grid
    assert (len(layers["symbols"]), len(layers["solution"])) == (100, 0)
    assert maze._repr_svg_() == (tmp_path / "m.svg").read_text()


def test_png_holds_the_grid(tmp_path, maze):
    cpmaze.save(maze, tmp_path / "m.png")
    picture = Image.open(tmp_path / "m.png")
    spots = [(84 + 112 * c + 16, 84 + 112 * r + 92) for r in range(10) for c in range(10)]
    assert as_grid(["#" + bytes(picture.getpixel(s)).hex() for s in spots], maze) == maze.grid


def test_tiled_map_holds_the_grid_for_another_reader(tmp_path, maze):
    cpmaze.save(maze, tmp_path / "m.tmx", title=NASTY)
    tiled = pytmx.TiledMap(str(tmp_path / "m.tmx"))
    fills = []
    for _, _, (source, (x, y, _, _), _) in tiled.get_layer_by_name("cells").tiles():
        fills.append("#" + bytes(Image.open(source).getpixel((x + 2, y + 2))).hex())
    assert as_grid(fills, maze) == maze.grid
    goal = tiled.get_object_by_name("goal")
    assert (goal.y / 32, goal.x / 32) == maze.goal
    assert tiled.properties["title"] == NASTY


def test_a_title_stays_text(tmp_path, maze):
    for suffix in ("svg", "pdf", "json", "txt", "html"):
        cpmaze.save(maze, tmp_path / f"m.{suffix}", title=NASTY + "\x1b")
    assert NASTY in [text.text for text in ElementTree.parse(tmp_path / "m.svg").iter(f"{SVG}text")]
    assert NASTY in pdf_texts(tmp_path / "m.pdf")[0]
    assert cpmaze.load(tmp_path / "m.json").title == NASTY + "\x1b"
    assert f"title: {NASTY}\n" in (tmp_path / "m.txt").read_text()
    assert "<b>" not in (tmp_path / "m.html").read_text()


@given(strategies.text(strategies.characters(), max_size=40))
def test_any_title_gives_well_formed_svg(maze, title):
    root = ElementTree.fromstring(replace(maze, title=title)._repr_svg_())
    assert root.find(f"{SVG}title").text == (" ".join(plain_lines(title)) or "Colour maze")


@pytest.mark.parametrize(("per_page", "pages"), [(1, 7 + 2), (2, 4 + 2), (4, 2 + 2), (6, 2 + 2)])
def test_book_layouts(tmp_path, maze, per_page, pages):
    cpmaze.save_book([maze] * 7, tmp_path / "b.pdf", per_page=per_page, paper="letter")
    texts = pdf_texts(tmp_path / "b.pdf")
    assert len(texts) == pages
    assert ["answers" in text for text in texts] == [False] * (pages - 2) + [True] * 2
    assert all("".join(texts).count(f"Maze {n}") == 2 for n in range(1, 8))
    assert pypdfium2.PdfDocument(tmp_path / "b.pdf")[0].get_size() == (612, 792)


def test_the_key_can_be_its_own_file_and_books_repeat(tmp_path, maze):
    for name in ("a", "b"):
        cpmaze.save_book([maze], tmp_path / f"{name}.pdf", answers=tmp_path / "key.pdf")
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    assert ["answers" in t for n in ("a", "key") for t in pdf_texts(tmp_path / f"{n}.pdf")] == [
        0,
        1,
    ]


def test_the_black_and_white_theme_has_no_color_and_a_look_for_each(tmp_path, maze):
    cpmaze.save(maze, tmp_path / "m.png", theme="bw")
    pixels = np.asarray(Image.open(tmp_path / "m.png")).astype(int)
    assert np.ptp(pixels, axis=2).max() < 8
    inks = {}
    for r, c in set(maze.size.cells()) - {maze.start, maze.goal}:
        tile = pixels[94 + 112 * r :, 94 + 112 * c :][:92, :92, 0] < 128
        inks[maze.grid[r][c]] = tile
    assert all((a != b).mean() > 0.08 for a, b in combinations(inks.values(), 2))


# How the three kinds of dichromat see linear RGB.
EYES = {
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


@pytest.mark.parametrize("eye", EYES)
def test_the_default_colors_stay_apart_for_color_blind_eyes(eye):
    linear = (np.array([channels(code) for code in list(PALETTE.values())[:4]]) / 255) ** 2.2
    seen = np.clip(linear @ np.array(EYES[eye]).T, 0, 1) ** (1 / 2.2)
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 0.3
