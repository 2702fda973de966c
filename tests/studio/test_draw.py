"""The offline drawing page, and through it the editor that the studio shares."""

import shlex
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import CLASSIC

import cpmaze

from .hands import (
    KEYS,
    button,
    cell_pixels,
    choose_file,
    downloaded,
    drag,
    line,
    press,
    spread,
    tap,
    touch,
    walk,
)

pytestmark = pytest.mark.xdist_group("studio")

HOOK = walk((0, 0), "RRRRRDDDLL")


@pytest.fixture
def draw(page, run):
    def draw(*options):
        assert run("draw", *options).code == 0
        page.goto(Path("draw.html").resolve().as_uri())
        return page

    return draw


def route(page):
    return line(page, ".trail")


def test_the_command_makes_a_pdf_of_a_route_that_touches_itself(draw, run):
    page, cells = (
        draw("--size", "6x8", "--colors", "red,#0055aa,white,black"),
        walk((0, 0), "RRDLL"),
    )
    touch(page, cells[:-1])
    assert page.locator(".blamed").count() == 0
    press(page, cells[-2:])
    assert page.locator(".blamed").count() == 2
    assert "Downloads" in page.inner_text("main")
    downloaded(page, "Save route")
    built = run(*shlex.split(page.inner_text("#command"))[1:], "--budget=0.02", "--json")
    assert built.json["route"] == [list(cell) for cell in cells]
    assert built.json["colors"] == ["red", "#0055aa", "white", "black"]
    assert Path(f"maze-{built.json['build']['seed']}.pdf").read_bytes().startswith(b"%PDF")


def test_a_slip_between_two_stretches_says_what_it_cut(draw):
    page, there_and_back = draw(), walk((0, 0), "R" * 7 + "D" + "L" * 7)
    drag(page, there_and_back)
    touch(page, [(0, 1), (1, 1)])
    assert "That cut 12 cells" in page.inner_text("#tip")
    assert page.locator(".lost").count() == 12
    button(page, "Undo").click()
    assert (line(page, ".trail"), page.locator(".lost").count()) == (there_and_back, 0)


@pytest.mark.parametrize("hand", [drag, touch])
def test_a_size_that_is_typed_shows_before_a_stroke_begins(draw, hand):
    page, cells = draw(), walk((11, 0), "RRD")
    page.get_by_role("spinbutton", name="Rows").fill("13")
    page.locator("#board").scroll_into_view_if_needed()
    hand(page, cells)
    assert line(page, ".trail") == cells
    button(page, "Undo").click()
    assert (line(page, ".trail"), page.input_value("#rows")) == ([], "13")


def test_a_saved_route_comes_back_with_its_size_and_colours(draw):
    page = draw("--size", "7x9", "--colors", "pink,navy,lime")
    drag(page, HOOK)
    name = downloaded(page, "Save route")
    for options in (["--route", name], ["--size", 5]):
        draw(*options)
        if "--route" not in options:
            assert route(page) == []
            choose_file(page, "Open", name)
        expect(page.locator("#command")).to_contain_text('--size 7x9 --colors "pink,navy,lime"')
        assert route(page) == HOOK
    page.keyboard.press("Backspace")
    assert downloaded(page, "Save route") != name


def test_a_file_that_is_no_route_is_refused_with_its_line(draw, write):
    page = draw()
    drag(page, HOOK)
    for text, cause in {
        "0,0\r\n1,1\r\n": "line 2: (1,1) and (0,0) before it are not neighbours",
        "x,y\n0,0\n0,1\n": "line 1: it is not row,col",
        "0,0\n0,1\n#REF!,2\n": "line 3: it is not row,col",
        "# colors: red,<b>\n0,0\n0,1\n": "line 1: unknown colour '<b>'",
    }.items():
        choose_file(page, "Open", write(text))
        expect(page.get_by_role("status")).to_contain_text(f"input.txt: {cause}")
        assert route(page) == HOOK
    choose_file(page, "Open", write('row;col\r\n"1";"0"\r\n1;1\r\n'.encode("utf-16")))
    expect(page.get_by_role("status")).to_contain_text("2 cells")


def test_three_colours_are_never_called_possible(draw):
    page, cells = draw("--colors", 3), walk((1, 0), "URRDDL")
    drag(page, cells[:-1])
    assert "only the build can tell" in page.inner_text("#status")
    assert "--fences" in page.inner_text("#command")
    press(page, cells[-2:])
    assert "every colour at (1,1)" in page.inner_text("#status")
    page.get_by_label("Colours").select_option(index=2)
    assert "is possible" in page.inner_text("#status")
    assert cpmaze.build(cells, colors=4, budget=0.02).maze


def test_no_slip_loses_the_drawing(draw):
    page = draw()
    drag(page, HOOK)
    tap(page, [HOOK[2]])
    assert route(page) == HOOK
    button(page, "End here").click()
    assert route(page) == HOOK[:3]
    page.keyboard.press("Control+z")
    button(page, "Clear").click()
    page.reload()
    assert route(page) == []
    button(page, "Undo").click()
    assert route(page) == HOOK
    page.goto("about:blank")
    page.go_back()
    assert route(page) == HOOK
    draw("--size", 15)
    page.keyboard.press("Control+z")
    assert route(page) == HOOK
    page.get_by_label("Columns").fill("2")
    page.keyboard.press("Enter")
    assert (route(page), page.get_by_label("Columns").input_value()) == (HOOK, "6")


def test_a_tap_behind_the_end_and_a_pinch_erase_nothing(draw):
    page, cells = draw(), walk((2, 3), "RRR")
    drag(page, cells)
    tap(page, [(2, 1)])
    longer = route(page)
    assert (longer[:4], longer[-1]) == (cells, (2, 1))
    assert len(cpmaze.Route(longer)) == 11
    before = cell_pixels(page)
    spread(page, (2, 1), (3, 1), (6, 6))
    assert cell_pixels(page) > before
    assert route(page) == longer


def test_the_middle_and_the_start_can_be_redrawn(draw):
    page = draw()
    drag(page, HOOK)
    drag(page, walk((0, 3), "DLLUU")[:-1])
    assert route(page) == walk((0, 0), "RDRRURRDDDLL")
    drag(page, walk((0, 0), "DDD"))
    assert route(page) == walk((3, 0), "UUURDRRURRDDDLL")
    for _ in range(2):
        button(page, "Undo").click()
    assert route(page) == HOOK


def test_keys_alone_draw_and_redraw(draw):
    page = draw()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Space")
    press(page, CLASSIC)
    assert route(page) == list(CLASSIC)
    page.keyboard.type("," * 8)
    press(page, walk((1, 1), "URRD"))
    assert route(page) == walk((1, 0), "RURRDRDDLLL")


def test_going_along_the_route_is_nothing_to_undo(draw):
    page = draw()
    drag(page, HOOK)
    page.keyboard.type(",,,.")
    page.keyboard.press("Control+z")
    assert route(page) == []


def test_saving_and_opening_drop_nothing_without_a_word(draw, write):
    page = draw()
    drag(page, HOOK)
    drag(page, walk((0, 2), "DD"))
    button(page, "Save route").click()
    assert "The dashed line is not finished" in page.inner_text("#status")
    choose_file(page, "Open", write("5,5\n5,6\n"))
    expect(page.get_by_role("status")).to_contain_text("Undo brings back your route and the dashed")
    button(page, "Undo").click()
    assert (route(page), line(page, ".detour")) == (HOOK, walk((0, 2), "DD"))


def test_a_page_that_is_written_again_shows_its_file(draw, write):
    name, given = write("0,0\n0,1\n0,2\n"), walk((0, 0), "RR")
    page = draw("--route", name, "--size", 6)
    page.keyboard.press("ArrowDown")
    page.reload()
    assert route(page) == [*given, (1, 2)]
    assert "as you changed it here" in page.inner_text("#status")
    assert route(draw("--route", name, "--size", 6)) == given
    button(page, "Undo").click()
    assert route(page) == [*given, (1, 2)]


def test_a_long_history_outlasts_a_reload(draw):
    page, cells = draw("--size", "3x110"), walk((0, 0), "R" * 109 + "DD" + "L" * 109)
    strike = """(keys) => keys.forEach((key) => document.body.dispatchEvent(
        new KeyboardEvent("keydown", { key, ctrlKey: key === "z", bubbles: true })))"""
    page.evaluate(strike, [" ", *(KEYS[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(cells))])
    page.reload()
    assert route(page) == cells
    page.evaluate(strike, ["z"] * (len(cells) - 2))
    assert route(page) == cells[:2]
