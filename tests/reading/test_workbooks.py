"""A sheet is read as it looks."""

import io
import zipfile
from datetime import date

import openpyxl
import pytest
from openpyxl.styles import Color, PatternFill

import cpmaze
from cpmaze import CpmazeError, CpmazeWarning
from cpmaze.reading.class_lists.reader import read_pupils

BLACK = PatternFill("solid", fgColor="000000")
U_TURN = [[0, 1, 0], [0, 1, 0], [0, 0, 0]]
ENDS = {"start": (0, 0), "goal": (0, 2)}
SHEET = "xl/worksheets/sheet1.xml"


def sheet_of(*rows):
    sheet = openpyxl.Workbook().active
    for row in rows:
        sheet.append(row)
    return sheet


@pytest.fixture
def saved(write):
    def saved(sheet, part=None, old="", new=""):
        sheet.parent.save(plain := io.BytesIO())
        with zipfile.ZipFile(plain) as source, zipfile.ZipFile(data := io.BytesIO(), "w") as out:
            for name in source.namelist():
                text = source.read(name).decode()
                assert name != part or old in text
                out.writestr(name, text.replace(old, new, 1) if name == part else text)
        return write(data.getvalue(), "book.xlsx")

    return saved


def walls(path, **ends):
    maze = cpmaze.read_walls(path, **ends)
    return [
        list(maze.solid[i : i + maze.size.cols]) for i in range(0, len(maze.solid), maze.size.cols)
    ]


def test_fills_on_whole_rows_and_columns(saved):
    sheet = sheet_of([], [None, "S", None, "E"])
    for line in (
        *map(sheet.row_dimensions.__getitem__, (1, 3)),
        *map(sheet.column_dimensions.__getitem__, "ACE"),
    ):
        line.fill = BLACK
    assert walls(saved(sheet)) == [[1] * 5, [1, 0, 1, 0, 1], [1] * 5]


def test_a_painted_line_through_a_typed_grid_is_part_of_it(saved):
    sheet = sheet_of([], ["S", ".", "."], [], [".", ".", "E"], ["."] * 3)
    sheet.row_dimensions[1].fill = sheet.row_dimensions[3].fill = BLACK
    assert walls(saved(sheet)) == [[0] * 3, [1] * 3, [0] * 3, [0] * 3]


def test_a_painted_title_row_above_a_typed_grid_is_no_wall(saved):
    sheet = sheet_of(["My maze"], *U_TURN)
    sheet.row_dimensions[1].fill = BLACK
    sheet.merge_cells("A1:C1")
    assert walls(saved(sheet), **ENDS) == U_TURN


@pytest.mark.parametrize(("index", "own", "name"), [(10, "", "red"), (0, "FF00FF00", "green")])
def test_an_indexed_fill_follows_the_workbooks_palette(saved, index, own, name):
    sheet = sheet_of([None, "blue"], ["blue", "blue"])
    sheet["A1"].fill = PatternFill("solid", fgColor=Color(indexed=index))
    change = ("xl/styles.xml", '<rgbColor rgb="00000000"', f'<rgbColor rgb="{own}"') if own else ()
    puzzle = cpmaze.read_puzzle(saved(sheet, *change), colors=f"{name},blue", start="0,0")
    assert puzzle.colors[puzzle.paint[0]] == name


@pytest.mark.parametrize("painted", [False, True])
def test_merged_cells_are_all_alike(saved, painted):
    sheet = sheet_of(["S", None if painted else "#", "E"], [], [".", ".", "."])
    if painted:
        sheet["B1"].fill = BLACK
    sheet.merge_cells("B1:B2")
    assert walls(saved(sheet)) == U_TURN


def test_hidden_rows_and_columns_are_left_out_with_a_warning(saved):
    sheet = sheet_of([0, 1, 1, 0], [1] * 4, [0, 1, 1, 0], [0, 1, 0, 0])
    sheet.row_dimensions[2].hidden = sheet.column_dimensions["B"].hidden = True
    with pytest.warns(CpmazeWarning, match="book.xlsx: hidden (rows|columns) were left out: 2"):
        assert walls(saved(sheet), **ENDS) == U_TURN
    sheet = sheet_of(["Name", "Born"], ["Al", date(2019, 1, 2)], ["Bo", date(2019, 3, 4)])
    sheet.row_dimensions[2].hidden = True
    with pytest.warns(CpmazeWarning) as caught:
        assert [pupil.name for pupil in read_pupils(saved(sheet))] == ["Bo"]
    assert len(caught) == 1


@pytest.mark.parametrize("at", range(3))
@pytest.mark.parametrize(
    ("rows", "read"),
    [
        ([["1,1"], ["1,2"], ["2,2"]], cpmaze.read_route),
        ([[1, 1], [1, 2], [2, 2]], cpmaze.read_route),
        ([[1, None], [2, None], [3, 4]], cpmaze.read_route),
        ([[1, 0, 1]] * 3, cpmaze.read_walls),
        ([["red", "blue"]] * 3, lambda path: cpmaze.read_puzzle(path, colors="red,blue")),
    ],
)
def test_a_cell_that_became_a_date_is_no_data(saved, rows, read, at):
    sheet = sheet_of(*rows)
    sheet.cell(at + 1, 1).value = date(2026, 1, 2)
    with pytest.warns(CpmazeWarning, match=f"line {at + 1} has a date"), pytest.raises(CpmazeError):
        read(saved(sheet))


def test_a_formula_needs_its_result(saved):
    with pytest.raises(CpmazeError, match="line 2: the formula in A2 has no stored result"):
        cpmaze.read_route(saved(sheet_of([0, 0], ["=A1+1", 0])))


@pytest.mark.parametrize(
    ("part", "old", "new", "times"),
    [
        (SHEET, "</row>", "<c/>", 2**21 + 1),
        (SHEET, "</row>", "<c/>", 2**15),
        (SHEET, "</sheetData>", '<row r="999999999"/>', 1),
        (SHEET, "</worksheet>", '<mergeCells><mergeCell ref="A1:XFD99999"/></mergeCells>', 1),
        ("xl/styles.xml", "</cellXfs>", "<xf/>", 2**19),
    ],
)
def test_a_workbook_past_a_limit_is_refused(saved, part, old, new, times):
    with pytest.raises(CpmazeError, match="past the limit"):
        cpmaze.read_walls(saved(sheet_of(*U_TURN), part, old, new * times + old))
