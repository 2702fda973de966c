"""Text in any script, in PDF and PNG."""

from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from support import needs_noto

import cpmaze
from cpmaze.writing.graphics.pdf import scenes_pdf
from cpmaze.writing.graphics.runs import runs_of
from cpmaze.writing.graphics.scene import Label, Scene
from cpmaze.writing.graphics.typesetting import wrap


def inked(text, bold=False, font=None):
    page = Scene(300, 100, [Label(150, 70, text, 50, bold=bold)], "")
    picture = pypdfium2.PdfDocument(scenes_pdf([page], font))[0].render().to_pil()
    return np.asarray(picture.convert("L")) < 128


@pytest.mark.parametrize(
    "title", ["Zażółć gęślą", "Лабиринт", "彩色迷宫", "متاهة", "מבוך", "भूलभुलैया", "เขาวงกต", "미로"]
)
def test_a_title_can_be_searched_for(tmp_path, maze, title):
    needs_noto()
    cpmaze.save_book([maze], tmp_path / "b.pdf", title=title)
    assert title in pypdfium2.PdfDocument(tmp_path / "b.pdf")[0].get_textpage().get_text_range()


@pytest.mark.parametrize(
    ("text", "leftward", "order"),
    [
        ("אב Ali (3b)", True, ["Ali (3b)", "אב"]),
        ("Class: אב 12 גד.", False, ["Class:", "גד", "12", "אב", "."]),
        ("אב 1,5!", True, ["!", "1,5", "אב"]),
    ],
)
def test_runs_come_in_the_order_in_which_they_are_seen(text, leftward, order):
    needs_noto()
    seen = "".join(run.text for run in runs_of(text, False, leftward))
    assert seen.replace(" ", "") == "".join(order).replace(" ", "")


def test_letters_join_and_change_places():
    needs_noto()

    def glyphs(text):
        (run,) = runs_of(text, False)
        return [glyph.id for glyph in run.glyphs]

    assert len(glyphs("क्ष")) == 1
    assert glyphs("कि")[1] == glyphs("क")[0]  # the vowel is written first
    assert glyphs("אב") == glyphs("ב") + glyphs("א")
    assert glyphs("مم") != 2 * glyphs("م")
    pieces = [np.diff(inked(text).any(axis=0)).sum() // 2 for text in ("محمد", "م\u200c ح")]
    assert pieces == [1, 2]


def test_postscript_outlines_print_in_the_face_of_their_region():
    paths = needs_noto()
    families = [runs_of(text, True)[0].font.family for text in ("直す", "直한", "直")]
    assert families == [f"Noto Sans CJK {region}" for region in ("JP", "KR", "SC")]
    assert inked("迷路", True).sum() > 1.3 * inked("迷路").sum() > 500
    assert inked("Maze", font=paths["NotoSansCJK-Bold.ttc"]).sum() > inked("Maze").sum()


def variable_font(path):
    """Its one letter is a bar as wide as its weight, which by default is 100."""
    pen, names = TTGlyphPen(None), [".notdef", "bar"]
    pen.moveTo((0, 0))
    for corner in (0, 700), (100, 700), (100, 0):
        pen.lineTo(corner)
    pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder(names)
    font.setupCharacterMap({ord("迷"): "bar"})
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "bar": pen.glyph()})
    font.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
    font.setupHorizontalHeader()
    font.setupNameTable({"familyName": "Bar Thin", "styleName": "Regular"})
    font.setupFvar([("wght", 100, 100, 900, "Weight")], [])
    moves = [(0, 0), (0, 0), (800, 0), (800, 0), *[(0, 0)] * 4]
    font.setupGvar({"bar": [TupleVariation({"wght": (0, 1, 1)}, moves)]})
    font.setupPost()
    font.save(path)
    return Path(path)


def test_a_variable_font_is_not_set_in_its_thinnest_weight(tmp_path, only_fonts):
    with only_fonts(variable_font(tmp_path / "bar.ttf")):
        assert [inked("迷", bold).any(axis=0).sum() for bold in (False, True)] == [20, 35]


def test_a_letter_with_no_font_is_refused_by_name(tmp_path, maze, only_fonts, write):
    with only_fonts(write("no font", "damaged.ttf")):
        for title in "迷宫", "متاهة":
            with pytest.raises(cpmaze.CpmazeError, match=f"has '{title[0]}'.*fonts-noto.*--font"):
                cpmaze.save(maze, tmp_path / "m.png", title=title)
        cpmaze.save(maze, tmp_path / "m.svg", title="متاهة")
    with pytest.raises(cpmaze.CpmazeError, match=r"--font .* not a readable font"):
        cpmaze.save(maze, tmp_path / "m.png", font=write("no font"))
    assert not (tmp_path / "m.png").exists()


def test_a_long_word_never_breaks_between_a_letter_and_its_marks():
    lines = wrap("เขาน้ำผึ้งที่นี่" * 9, 20, 130)
    assert len(lines) > 4
    assert {line[0] for line in lines} <= set("เานผงท")
    assert not any(line.endswith("เ") for line in lines)
