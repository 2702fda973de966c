"""The studio's page, against the real server."""

import json
from functools import partial
from pathlib import Path

import pypdfium2
import pytest
from playwright.sync_api import expect
from support import SAMPLE, wait_until

import cpmaze

from .hands import LAPTOP, button, choose_file, downloaded, drag, line, press, tap, touch, walk
from .serving import has_ended

pytestmark = pytest.mark.xdist_group("studio")

KNOT = walk((1, 0), "RRRRDLLDDR")  # it touches itself


@pytest.fixture
def studio(page, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page.goto(str(server.address))
    return page


def says(page, text):
    expect(page.get_by_role("status")).to_contain_text(text)


def shrink(page):
    for side in ("Rows", "Columns"):
        page.get_by_role("spinbutton", name=side).fill("6")
    page.keyboard.press("Enter")
    page.locator("#board").scroll_into_view_if_needed()


def built(page, name="Build the maze"):
    button(page, name).click()
    says(page, "exactly one solution")
    page.get_by_label("Format").select_option("maze.json")
    return cpmaze.load(downloaded(page, "Save"))


def pdf_text(name):
    return [sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(name)]


def test_a_freehand_route_becomes_a_pdf_by_fences_or_by_mending(studio):
    shrink(studio)
    touch(studio, KNOT)
    says(studio, "Impossible")
    assert studio.locator(".blamed").count() >= 2
    fenced = built(studio, "Build with fences")
    assert (list(fenced.route), bool(fenced.fences)) == (KNOT, True)
    studio.go_back()
    button(studio, "Mend the route").click()
    says(studio, "Mended")
    mended = built(studio)
    assert (mended.start, mended.goal, mended.fences) == (KNOT[0], KNOT[-1], frozenset())
    studio.get_by_label("Language").select_option("de")
    studio.get_by_role("textbox", name="Title").fill("Für <Jo>")
    (text,) = pdf_text(downloaded(studio, "Download PDF"))
    assert "Für <Jo>" in text
    assert "Rot" in text

    studio.get_by_role("link", name="Booklet").click()
    button(studio, "Remove Maze 1").click()
    button(studio, "Put back").click()
    says(studio, "2 mazes")
    studio.reload()
    assert len(pdf_text(downloaded(studio, "Download booklet"))) >= 3  # two mazes, and their key
    studio.get_by_role("link", name="Route").click()
    studio.keyboard.press("Control+z")
    assert line(studio, ".trail") == KNOT


def test_a_room_with_a_pin_is_built_and_played(studio):
    studio.set_viewport_size(LAPTOP)
    shrink(studio)
    button(studio, "Holes").click()
    corner = walk((0, 4), "RDL")
    drag(studio, corner)
    button(studio, "Pins").click()
    button(studio, "blue").click()
    tap(studio, [(5, 5)])
    button(studio, "Winding").click()
    says(studio, "is possible")
    maze = built(studio)
    assert {cell for cell in maze.size.cells() if maze.grid[cell[0]][cell[1]] is None} == {*corner}
    assert maze.colors[maze.grid[5][5]] == "blue"
    shown = studio.inner_text("#measures").partition("% of spare cells can be reached")[0]
    assert int(shown) == pytest.approx(100 * maze.measures.coverage, abs=0.51)
    button(studio, "Play").click()
    game = studio.frame_locator("iframe")
    game.get_by_role("application").focus()
    press(studio, maze.route.cells)
    expect(game.get_by_role("status")).to_contain_text("You did it")


def test_a_word_by_keys_alone(studio):
    def tab_to(name):
        for _ in range(40):
            if studio.evaluate("document.activeElement.id") == name:
                return
            studio.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    tab_to("word")
    studio.keyboard.type("I\n")
    says(studio, "is possible")
    assert line(studio, ".trail") == list(cpmaze.make_route(text="I"))
    tab_to("level")
    studio.keyboard.press("Home")
    tab_to("build")
    studio.keyboard.press("Enter")
    says(studio, "exactly one solution")
    tab_to("pdf")
    with studio.expect_download() as download:
        studio.keyboard.press("Enter")
    assert Path(download.value.path()).read_bytes().startswith(b"%PDF")


def test_errors_are_shown_and_change_nothing(studio, write):
    drag(studio, KNOT[:5])
    choose_file(studio, "Open file", write("0,0\n5,5\n", "<b>.txt"))
    says(studio, "<b>.txt: line 2")
    studio.get_by_role("combobox", name="Colours").select_option(label="My own…")
    studio.keyboard.type("red,blurple\n")
    says(studio, "unknown colour 'blurple'")
    studio.context.set_offline(True)
    button(studio, "Winding").click()
    says(studio, "The studio has stopped")
    studio.context.set_offline(False)
    assert line(studio, ".trail") == KNOT[:5]

    edited = json.loads(SAMPLE.read_text())
    row, col = edited["route"][1]
    edited["grid"][row][col] = 3
    studio.get_by_role("combobox", name="Colours").select_option("")
    choose_file(studio, "Open file", write(json.dumps(edited), "edited.json"))
    says(studio, "has no solution")


def test_cancelling_or_leaving_frees_the_processors(studio, server, write):
    cells = "".join(f"0,{col}\n" for col in range(120))
    choose_file(studio, "Open file", write(f"# size: 120x120\n{cells}"))
    for leave in button(studio, "Cancel").click, studio.reload:
        button(studio, "Build the maze").click()
        worker = server.hard_worker()
        leave()
        wait_until(partial(has_ended, worker))
