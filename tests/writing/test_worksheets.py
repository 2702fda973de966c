"""Tiles, languages, and the other things that a teacher asks of a picture."""

import json
import random
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
import pytmx
from PIL import Image
from support import ROOT

import cpmaze
from cpmaze import CpmazeError, CpmazeWarning
from cpmaze.datasets.prompt import prompt_text
from cpmaze.files.tiles import read_rule, read_tiles
from cpmaze.languages.color_names import translated
from cpmaze.puzzle.colors import as_colors
from cpmaze.puzzle.pattern import rule_keywords
from cpmaze.writing.graphics import fonts
from cpmaze.writing.options import LANGUAGES, OutputOptions
from cpmaze.writing.worksheets.looks import looks

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def drawn(tmp_path):
    def drawn(maze, suffix, **options):
        path = tmp_path / f"m{suffix}"
        cpmaze.save(maze, path, **options)
        if suffix == ".svg":
            return [text.text for text in ElementTree.parse(path).iter(f"{SVG}text")]
        if suffix == ".pdf":
            return pypdfium2.PdfDocument(path)[0].get_textpage().get_text_range()
        return np.asarray(Image.open(path)).astype(int)

    return drawn


@pytest.mark.parametrize(
    ("tiles", "colors", "pattern", "order", "fillers"),
    [
        ("A-Z", None, None, "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z", ""),
        ("a - d", None, None, "a b c d", ""),
        ("2,4,...,10", None, None, "2 4 6 8 10", ""),
        ("5, 10, … 20", None, None, "5 10 15 20", ""),
        ("5-20 by 5", None, None, "5 10 15 20", ""),
        ("6-2:2", None, None, "6 4 2", ""),
        ("fives", "3", None, "5 10 15", ""),
        ("shapes", None, "ABB", "circle triangle triangle", "square"),
        ("🍎🍌", None, "AAB", "🍎 🍎 🍌", "🍇"),
        ("👩‍🚀 🇫🇷 ❤️", None, None, "👩‍🚀 🇫🇷 ❤️", ""),
        ("x,y,z", None, "AB", "x y", "z"),
        ("A,N,N,A", None, None, "A N N A", "B"),
        ("0,5; 1; 1,5", None, None, "0,5 1 1,5", ""),
        ("5-3,4-1", None, None, "5-3 4-1", ""),
        ("一，二，三", None, None, "一 二 三", ""),
        ([1, 2, "go"], "red,blue,green", None, "1 2 go", ""),
    ],
)
def test_tiles_as_people_type_them(tiles, colors, pattern, order, fillers):
    rule = read_rule(colors, pattern, tiles)
    names = [tile.name for tile in rule.tiles]
    assert [names[i] for i in rule.sequence] == order.split()
    assert [names[i] for i in rule.fillers] == fillers.split()
    assert read_rule(**rule_keywords(rule)) == rule


@pytest.mark.parametrize(
    ("tiles", "colors", "cause"),
    [
        ("fruits", None, "did you mean 'fruit'"),
        ("1-101", None, "100 tiles at most"),
        ("1-999999999", None, "100 tiles at most"),
        ("A-z", None, "cannot go from"),
        ("2-9:2", None, "never land on 9"),
        ("2,4,6,...", None, "with its end"),
        ("2,4,7,...,20", None, "even steps"),
        ("A,B,C", "red,blue", "3 tiles, but --colors has 2"),
        ("A,B", "4", "4 different tiles are needed"),
        ("cat.png,dog.png", None, "cat.png: cannot read it"),
        ("A," + "b" * 30, None, "1 to 20 characters"),
    ],
)
def test_bad_tiles_name_their_cause(tiles, colors, cause):
    with pytest.raises(CpmazeError, match=cause):
        read_rule(colors, None, tiles)


def test_without_a_folder_text_opens_no_file():
    with pytest.raises(CpmazeError, match="none can be opened"):
        read_tiles("a.png,b.png", folder=None)


def test_labels_stay_text_in_every_format(tmp_path, maze, drawn):
    labels = ["<b>", "&é", '"x', "=1+1"]
    assert all(drawn(maze, ".svg", tiles=labels).count(label) > 20 for label in labels)
    assert all(drawn(maze, ".pdf", tiles=labels).count(label) > 20 for label in labels)
    for suffix in ("json", "tmx", "txt"):
        cpmaze.save(maze, tmp_path / f"m.{suffix}", tiles=labels)
    assert "<b> &é" in prompt_text(cpmaze.load(tmp_path / "m.json"))
    tiles = pytmx.TiledMap(str(tmp_path / "m.tmx")).tile_properties.values()
    assert {tile["tile"] for tile in tiles} == set(labels)
    assert cpmaze.solve(cpmaze.read_puzzle(tmp_path / "m.txt")).path == maze.route.cells
    assert np.ptp(drawn(maze, ".png", tiles=labels), axis=2).max() < 8  # and they need no colour


def test_pictures_live_inside_the_maze_file(tmp_path, maze, drawn):
    paints = [(200, 0, 0), (0, 150, 0), (0, 0, 200), (90, 90, 0)]
    (tmp_path / "art").mkdir()
    for number, paint in enumerate(paints):
        Image.new("RGB", (900, 600), paint).save(tmp_path / f"art/my {number}.bmp")
    cpmaze.save(maze, tmp_path / "m.json", tiles=tmp_path / "art")
    for path in (tmp_path / "art").iterdir():
        path.unlink()
    whole = cpmaze.load(tmp_path / "m.json")
    pixels = drawn(whole, ".png")
    assert all(
        tuple(pixels[140 + 112 * r, 140 + 112 * c]) == paints[maze.grid[r][c]]
        for r, c in maze.size.cells()
    )
    assert whole._repr_svg_().count("data:image/png") == 4
    record = json.loads((tmp_path / "m.json").read_text())
    assert record["version"] == 2
    record["tiles"][1]["png"] = record["tiles"][1]["png"][:80]
    (tmp_path / "m.json").write_text(json.dumps(record))
    with pytest.raises(CpmazeError, match="json: tile 1: it is damaged"):
        cpmaze.load(tmp_path / "m.json")


def test_a_stored_maze_with_tiles_opens_whole(tmp_path):
    sample = ROOT / "tests/samples/maze-v2-tiles.json"
    maze = cpmaze.load(sample)
    assert [tile.kind for tile in maze.tiles] == ["shape", "emoji", "picture"]
    cpmaze.save(maze, tmp_path / "m.json")
    as_printed = json.loads(sample.read_text()) | {"version": 4, "repeats": False}
    assert json.loads((tmp_path / "m.json").read_text()) == as_printed


def test_a_joined_emoji_that_cannot_be_drawn_gets_the_true_cause(maze, drawn, monkeypatch):
    monkeypatch.setattr("PIL.features.check", lambda _: False)
    with pytest.raises(CpmazeError, match="Pillow needs raqm"):
        drawn(maze, ".png", tiles="👩‍🚀,👍🏽,🇫🇷,🐕‍🦺")


def test_a_rule_that_was_not_utf_8_is_written(tmp_path, maze):
    cpmaze.save(maze, tmp_path / "m.html", rule="caf\udce9\x1b rule")
    assert (tmp_path / "m.html").read_text().count("caf rule") == 2


def test_emoji_are_drawn_or_refused_but_never_boxed(maze, drawn, only_fonts):
    with only_fonts():
        assert "🍌" in drawn(maze, ".svg", tiles="fruit")
        with pytest.raises(CpmazeError, match="no emoji font was found"):
            drawn(maze, ".png", tiles="fruit")
        with pytest.raises(CpmazeError, match="no font that was found has '起'"):
            drawn(maze, ".pdf", lang="zh")
        assert "Größe" in drawn(maze, ".pdf", title="Größe", lang="fr")
    if not fonts.emoji_fonts():
        pytest.skip("no emoji font")
    red, green, _ = drawn(maze, ".png", tiles="fruit")[140, 140 + 112]  # an apple
    assert red > 200 > 120 > green
    unknown = [cpmaze.Tile("emoji", name) for name in "🍎🍌🍇\U0001fbff"]
    with pytest.raises(CpmazeError, match="the emoji font lacks"):
        drawn(maze, ".png", tiles=unknown)


@pytest.mark.parametrize("lang", LANGUAGES[2:])
def test_a_translated_picture_has_no_english(maze, drawn, lang):
    general = replace(maze, colors=(*maze.colors, "black"), sequence=(0, 1, 2))
    general = replace(general, fences=[((0, 0), (0, 1))])
    for theme in ("color", "bw"):
        english, other = (
            set(" ".join(drawn(general, ".svg", lang=code, theme=theme, name_line=True)).split())
            for code in ("en-GB", lang)
        )
        assert english & other <= {"S", "a", "Name", "Date", "in", "triangle"}
    assert translated("yellow", lang) != "yellow"
    assert translated("yellow", lang) in drawn(maze, ".svg", lang=lang)


def test_colors_by_their_names_in_any_language(maze, drawn):
    assert as_colors("rojo, Azul") == as_colors("红，蓝色") == ("red", "blue")
    assert as_colors("grun,WEISS,marron,gray") == ("green", "white", "brown", "gray")
    assert "colors" in " ".join(drawn(maze, ".svg", lang="en_us"))
    hexes = replace(maze, colors=("#0055aa", "#ee0000", "#007700", "#ffee00"))
    assert {"azul", "rojo", "verde", "amarillo"} <= set(drawn(hexes, ".svg", lang="es"))
    with pytest.raises(CpmazeError, match="unknown language 'it'"):
        drawn(maze, ".svg", lang="it")


def test_rule_name_line_and_title_breaks(maze, drawn):
    texts = drawn(maze, ".svg", title="Class 3\nFriday\\nSheet 2", rule="Hop!", name_line=True)
    assert texts[:5] == ["Name", "Date", "Class 3", "Friday", "Sheet 2"]
    assert texts[-2:] == ["green", "Hop!"]


def test_colors_that_cannot_be_told_apart_get_a_warning(maze, drawn, recwarn):
    drawn(replace(maze, colors=as_colors(8), sequence=(0, 1, 2, 3)), ".svg")
    assert not recwarn
    with pytest.warns(CpmazeWarning, match="red and #d84030 are hard to tell apart"):
        drawn(replace(maze, colors=("red", "blue", "#d84030", "white")), ".svg")


@pytest.mark.parametrize("side", [7, 20, 70])
def test_in_black_and_white_the_ends_are_by_far_the_darkest_cells(drawn, side):
    rng = random.Random(side)
    grid = [[rng.randrange(4) for _ in range(side)] for _ in range(side)]
    pixels = drawn(cpmaze.Maze(as_colors(4), grid, (2, 2), (5, 4)), ".png", theme="bw")
    ink = 255 - pixels[84:1204, 84:1204, 0].reshape(side, -1, side, 1120 // side).mean((1, 3))
    ends = [ink[2, 2], ink[5, 4]]
    ink[2, 2] = ink[5, 4] = 0
    assert min(ends) > 1.8 * ink[12 * (side > 20) :].max()
    assert side <= 20 or ink[1:4, 1].min() > ink[12:].max()  # a halo finds them in a crowd


@pytest.mark.parametrize(
    ("tiles", "theme", "marked"),
    [
        ("I,l,1,B", "color", "I l 1"),
        ("O,0,7,x", "pale", "O 0"),
        ("A,\u0410,B,C", "color", "A \u0410"),
        ("10,IO,B,C", "color", "10 IO"),
        ("🔴🔵🍌🐸", "bw", "🔴 🔵"),
        ("🇮🇹,🇫🇷,🍌,🐸", "bw", "🇮🇹 🇫🇷"),
        ("🔴🔵🍌🐸", "color", ""),
        *((name, "bw", "") for name in ("fruit", "animals", "shapes", "letters", "a-z", "1-100")),
    ],
)
def test_tiles_that_look_alike_get_different_corners(tiles, theme, marked):
    if "🇫🇷" in tiles and not fonts.emoji_fonts():
        pytest.skip("no emoji font")
    rule = read_rule(None, None, read_tiles(tiles).tiles)
    shown = [look for look in looks(rule, OutputOptions(theme=theme)) if look.corner]
    assert [look.tile.name for look in shown] == marked.split()
    assert len({repr(look.mark(0, 0, 20)[-1]) for look in shown}) == len(shown)


def test_more_lookalikes_than_corners_are_refused_by_name(tmp_path):
    for shade in range(10):
        Image.new("RGB", (9, 9), (200, shade, 0)).save(tmp_path / f"red{shade}.png")
    with pytest.raises(CpmazeError, match=r"'red0', 'red1', .* look alike"):
        looks(read_rule(None, None, tmp_path), OutputOptions())


@pytest.mark.parametrize("tiles", [None, "A-D", "shapes"])
def test_the_pale_theme_spares_ink(maze, drawn, tiles):
    full, pale = (
        255 - drawn(maze, ".png", theme=theme, tiles=tiles)[84:1204, 84:1204]
        for theme in ("color", "pale")
    )
    assert pale.mean() < (0.9 if tiles else 0.5) * full.mean()
    assert np.median(pale.mean(axis=2)) < 50  # so that a pencil line shows


def test_white_tiles_show_in_a_solution(maze, drawn):
    pixels = drawn(replace(maze, colors=("red", "white", "blue", "green")), ".png", solution=True)
    row, col = maze.route.cells[1]
    assert pixels[84 + 112 * row :, 84 + 112 * col :][:12, 30:80].min() < 160


@pytest.mark.parametrize(
    "options",
    [
        {"tiles": "fruit"},
        {"tiles": "shapes", "pattern": "AAB"},
        {"tiles": "A-D"},
        {"tiles": ["0,5", "a; b", "100%", ">//#", "red"]},
        {"tiles": "1-3", "colors": "navy,pink,#00ff00"},
    ],
)
def test_a_txt_reopens_with_its_tiles(tmp_path, options):
    rule = read_rule(options.get("colors"), options.get("pattern"), options["tiles"])
    grid = [list(range(len(rule.colors)))] * 2
    maze = cpmaze.Maze(rule.colors, grid, (0, 0), (1, 1), sequence=rule.sequence, tiles=rule.tiles)
    cpmaze.save(maze, tmp_path / "m.txt")
    assert cpmaze.read_puzzle(tmp_path / "m.txt") == maze


def test_a_txt_that_names_emoji_as_colours_has_them_as_tiles(write):
    puzzle = cpmaze.read_puzzle(write("colors: A=🍎 B=🍌\nstart: 0,0\ngoal: 0,1\n\nA B\nB B\n"))
    assert puzzle.tiles == read_tiles("🍎🍌").tiles
    with pytest.raises(CpmazeError, match="line 2: it gives no tile for 'B'"):
        cpmaze.read_puzzle(write("colors: A=x B=y\ndrawn as: A=x\nstart: 0,0\n\nA B\nB B\n"))


def test_an_emoji_in_a_title_is_printed_between_its_words(maze, tmp_path):
    cpmaze.save(maze, tmp_path / "m.pdf", title="Left 🐸 © right")
    (sheet,) = pypdfium2.PdfDocument(tmp_path / "m.pdf")
    text = sheet.get_textpage()
    assert text.get_text_range().split()[:3] == ["Left", "©", "right"]
    _, bottom, left, top = text.get_charbox(3)
    right = text.get_charbox(text.get_text_range().index("©"))[0]
    gap = sheet.render(crop=(left, bottom, sheet.get_width() - right, sheet.get_height() - top))
    red, green, _ = np.moveaxis(np.asarray(gap.to_pil().convert("RGB"), int), 2, 0)
    assert (green > red + 20).mean() > 0.15


def sheet_of(maze, tmp_path, **options):
    cpmaze.save(maze, tmp_path / "m.pdf", **options)
    sheet = pypdfium2.PdfDocument((tmp_path / "m.pdf").read_bytes())[0]
    return sheet, " ".join(sheet.get_textpage().get_text_range().split())


def counting(cells):
    rule = read_rule(None, None, "1-5")
    grid = [[col % 5 for col in range(cells)]]
    return cpmaze.Maze(rule.colors, grid, (0, 0), (0, cells - 1), tiles=rule.tiles)


def test_more_than_36_tiles_take_version_3(tmp_path):
    maze = cpmaze.load(ROOT / "tests/samples/maze-v3.json")
    assert (len(maze.tiles), cpmaze.verify(maze).ok, maze.repeats) == (40, True, False)
    for name in "m.json", "m.txt":
        cpmaze.save(maze, tmp_path / name)
        assert cpmaze.solve(cpmaze.read_puzzle(tmp_path / name)).path == maze.route.cells
    assert cpmaze.load(tmp_path / "m.json") == maze
    cpmaze.save(replace(maze, tiles=(), repeats=True), tmp_path / "m.json")
    assert json.loads((tmp_path / "m.json").read_text())["version"] == 3


def test_the_legend_can_be_left_out_and_the_ends_named(maze, tmp_path):
    _, plain = sheet_of(maze, tmp_path)
    _, text = sheet_of(maze, tmp_path, no_legend=True, ends="frog, pond")
    assert ("yellow" in plain, plain.split().count("S")) == (True, 2)  # in its cell and the rule
    assert not {"yellow", "shown.", "S"} & set(text.split())
    assert (text.count("frog"), "from frog to pond" in text) == (2, True)
    assert sheet_of(counting(5), tmp_path)[1].count("Start") == 2
    with pytest.raises(CpmazeError, match="--ends: give a word, emoji or picture file for each"):
        sheet_of(maze, tmp_path, ends="frog")


def test_a_banana_survives_a_copier_at_300_dpi(tmp_path):
    rule = read_rule(None, None, "🍌,🍋")
    maze = cpmaze.Maze(rule.colors, [[0, 1, 0, 1, 0, 1]] * 6, (0, 0), (0, 1), tiles=rule.tiles)
    sheet, _ = sheet_of(maze, tmp_path, theme="bw")
    pictures = list(sheet.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    for picture in pictures[:2]:
        pixels = np.asarray(picture.get_bitmap().to_pil().convert("L"))
        assert len(pixels) >= 300  # an inch is more than a sixth of the page's width times 0.72
        assert 0.05 < (pixels < 100).mean() < 0.4
    assert len(pictures) > 2


def test_a_wide_maze_prints_in_landscape(tmp_path):
    def is_landscape(rows, **options):
        maze = cpmaze.Maze(("red", "blue"), [[0, 1] * 10] * rows, (0, 0), (0, 1))
        return float.__gt__(*sheet_of(maze, tmp_path, **options)[0].get_size())

    assert [is_landscape(8), is_landscape(20), is_landscape(8, paper="6x9in")] == [
        True,
        False,
        False,
    ]
