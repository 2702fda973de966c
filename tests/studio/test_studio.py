"""The studio's page, against the real server."""

import json
import re
from functools import partial
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import ROOT, SAMPLE, wait_until

import cpmaze

from .hands import LAPTOP, button, choose_file, downloaded, drag, line, press, tap, touch, walk
from .serving import SKETCH, has_ended
from .steps import KNOT, built, give, go, marked, pdf_text, resize, says, shelve

pytestmark = pytest.mark.xdist_group("studio")


def test_a_freehand_route_becomes_a_pdf_by_fences_or_by_mending(studio):
    resize(studio, 6, 6)
    touch(studio, KNOT)
    says(studio, "Impossible as it is: the route touches itself at the outlined cells")
    says(studio, "A fence, a thick line that nobody may cross")
    assert studio.locator(".blamed").count() >= 2
    fenced = built(studio, "Build with fences")
    assert (list(fenced.route), bool(fenced.fences)) == (KNOT, True)
    studio.go_back()
    button(studio, "Mend the route").click()
    says(studio, "Mended")
    now = line(studio, ".trail")
    same_color = {cell for i, cell in enumerate(now) if cell in KNOT[i % 4 :: 4]}
    turned = {cell for step in set(pairwise(now)) - set(pairwise(KNOT)) for cell in step}
    assert marked(studio, ".changed, .shifted") == (set(now) - same_color) | turned
    assert marked(studio, ".dropped") == set(KNOT) - set(now)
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
    resize(studio, 6, 6)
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


def test_a_pin_whose_colour_has_gone_is_outlined(studio):
    button(studio, "Pins").click()
    button(studio, "green").click()
    tap(studio, [(2, 2)])
    studio.get_by_role("combobox", name="Colours").select_option("3")
    says(studio, "The outlined pins have a colour that the puzzle no longer has")
    assert marked(studio, ".blamed") == {(2, 2)}


def test_an_outline_follows_the_size_and_keeps_what_was_painted(studio, server):
    def holes():
        corners = re.findall(r"M(\d+),(\d+)", studio.get_attribute("#gaps", "d"))
        return {(int(y) // 20, int(x) // 20) for x, y in corners}

    def diamond(rows, cols):
        board = server.ask("board", sketch=SKETCH | {"rows": rows, "cols": cols}, shape="diamond")
        return set(map(tuple, board["result"]["holes"]))

    resize(studio, 8, 8)
    studio.get_by_label("Outline").select_option("diamond")
    wait_until(holes)
    button(studio, "Holes").click()
    tap(studio, [(4, 4), (0, 0)])
    resize(studio, 12, 8)
    wanted = diamond(12, 8) ^ {(4, 4), (0, 0)}
    wait_until(lambda: holes() == wanted)
    button(studio, "Undo").click()
    assert holes() == diamond(8, 8) ^ {(4, 4), (0, 0)}


def test_keys_pass_over_a_menus_items_without_applying_them(studio):
    jobs = []
    studio.on("request", listener := lambda request: jobs.append(request.url))
    for menu in "#shape", "#outline", "#colors":
        for key in "ArrowDown", "ArrowDown", "End", "Escape":
            studio.press(menu, key)
    assert studio.locator("#undo").is_disabled()
    for key in "ArrowDown", "ArrowDown", "Enter":
        studio.press("#shape", key)
    says(studio, "is possible")
    studio.remove_listener("request", listener)
    assert line(studio, ".trail") == list(cpmaze.make_route(shape="star"))
    assert sum("/jobs/route" in job or "/jobs/board" in job for job in jobs) == 1


def test_a_small_phone_shows_the_whole_board(studio):
    studio.set_viewport_size({"width": 360, "height": 640})
    drag(studio, KNOT)
    says(studio, "Impossible")
    board, footer = (studio.locator(part).bounding_box() for part in ("#board", "footer"))
    assert board["height"] >= 280
    assert board["y"] + board["height"] <= footer["y"] < 540
    shelve(studio, "A title that is long enough to take two lines")
    button(studio, "Play").click()
    board = studio.frame_locator("iframe").locator("#board").bounding_box()
    assert min(board["width"], board["height"]) >= 260
    assert board["y"] + board["height"] <= 640


def test_a_count_is_walked_once_and_a_sheet_has_one_theme(studio):
    says(studio, "Draw the route")
    give(studio, "m.json", (ROOT / "tests/samples/maze-v4.json").read_text())
    says(studio, "exactly one solution")
    for chosen, other in ("Black and white", "Pale"), ("Pale", "Black and white"):
        studio.get_by_label(chosen).check()
        expect(studio.get_by_label(other)).not_to_be_checked()
    expect(studio.locator("#command")).to_contain_text("--theme pale")
    go(studio, "Route")
    expect(studio.locator("#laps")).to_have_text("once")
