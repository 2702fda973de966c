"""The studio's finished mazes: their words, downloads, booklet and recolouring."""

from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import SAMPLE

import cpmaze

from .hands import button, downloaded, drag, spots, tap
from .steps import (
    HOOK,
    SMALL,
    built,
    give,
    go,
    has_cards,
    held_up,
    marked,
    pdf_text,
    pick,
    resize,
    saved,
    says,
    shelve,
)

pytestmark = pytest.mark.xdist_group("studio")


def test_each_maze_has_its_own_words_and_a_place_in_the_booklet(studio):
    for title in "Frogs 🐸", "Toads", "Newts":
        shelve(studio, title)
        studio.get_by_label("Instruction").press_sequentially(title[:2])
    studio.get_by_role("textbox", name="Title").fill("")
    assert saved(studio).title is None
    button(studio, "Undo").click()
    go(studio, "Booklet")
    button(studio, "Move Maze 3 earlier").click()
    has_cards(studio, ["Frogs 🐸", "Newts", "Toads"])
    studio.get_by_label("Mazes on a page").select_option("2")
    first, second, *_ = (text.split() for text in pdf_text(downloaded(studio, "Download booklet")))
    words = {"Frogs", "Toads", "Newts", "Fr", "To", "Ne"}
    assert [word for word in first if word in words] == ["Frogs", "Fr", "Newts", "Ne"]
    assert [word for word in second if word in words] == ["Toads", "To"]


def test_a_booklets_error_names_the_maze_as_its_card_does(studio):
    shelve(studio, "Spare")
    shelve(studio, "Fine")
    shelve(studio, "Broken", replace(SMALL, grid=[[0, 3, 2, 3], *SMALL.grid[1:]]))
    go(studio, "Booklet")
    studio.get_by_role("checkbox", name="Spare").click()
    button(studio, "Download booklet").click()
    says(studio, "Maze 2: this maze has no solution")
    assert studio.get_by_role("checkbox", name="Maze 2 Broken").is_checked()


def test_the_formats_and_the_command_suit_the_maze(studio):
    shelve(studio, "Plain")
    studio.get_by_label("Format").select_option("maze.csv")
    expect(studio.locator("#command")).to_contain_text("-o maze.csv")
    shelve(studio, "Fenced", replace(SMALL, fences={((1, 0), (2, 0))}, build={"rounds": 7}))
    expect(studio.locator("#command")).to_contain_text("-o maze.pdf")
    assert studio.locator("[value='maze.csv']").is_disabled()
    assert "rounds" not in studio.inner_text("main")
    studio.get_by_text("Details").click()
    assert "rounds: 7" in studio.inner_text("main")


def test_a_cell_is_recoloured_with_the_fewest_others(studio):
    shelve(studio, "Mine")
    pick(studio, (0, 2))
    button(studio, "red").click()
    says(studio, "Nothing was changed: that cell is on the solution")
    maze, cell, color = SMALL, (1, 1), 2
    for _ in range(2):  # each time, the cell that gave way is put back
        pick(studio, cell)
        with studio.expect_response("**/jobs/export?*"):
            button(studio, SMALL.colors[color]).click()
        says(studio, "1 other cell changed (outlined), the fewest possible")
        before, maze = maze, saved(studio)
        changed = {c for c in maze.size.cells() if maze.puzzle.color(c) != before.puzzle.color(c)}
        assert changed == marked(studio, "#cells .changed")
        assert (maze.grid[1][1], maze.title, studio.inner_text("#count")) == (2, "Mine", "1")
        (cell,) = changed - {cell}
        color = SMALL.puzzle.color(cell)
    pick(studio, cell)
    button(studio, SMALL.colors[color]).click()
    says(studio, "the colours chosen for the outlined cells would give a second solution")
    assert marked(studio, "#cells .blamed") == {(1, 1), (2, 1), (2, 2)}
    studio.reload()
    for _ in range(2):
        button(studio, "Undo").click()
    expect(studio.locator("#status")).to_have_text(
        "Undone: a cell's colour. Checked: this maze has exactly one solution."
    )
    assert saved(studio).grid == SMALL.grid


def test_counts_runs_and_fences_apply_to_the_sketch_and_to_the_maze(studio):
    assert not button(studio, "Fences").is_visible()
    resize(studio, 4, 4)
    drag(studio, HOOK)
    studio.get_by_text("Counts, runs and fences").click()
    studio.get_by_label("Cells of each colour").fill("equal")
    button(studio, "Fences").click()
    tap(studio, [(0, 0), (0, 1)])
    says(studio, "a fence crosses the route")
    drag(studio, [(0, 1), (0, 0), (1, 0)])
    maze = built(studio)
    assert (maze.fences, maze.puzzle.paint.count(0)) == ({((0, 0), (1, 0))}, 4)
    assert "--counts equal --fence-at 0,0-1,0" in studio.inner_text("#command")
    pick(studio, (1, 0))
    button(studio, "Fence below").click()
    expect(studio.locator("#summary")).to_contain_text("2 fences")
    studio.get_by_label("Most equal cells").fill("1")
    with studio.expect_request("**/jobs/describe?*"):
        studio.keyboard.press("Enter")
    maze = saved(studio)
    assert (maze.build["max_run"], maze.build["counts"], len(maze.fences)) == (1, "equal", 2)


ROOMY = cpmaze.Maze(SMALL.colors, [*SMALL.grid, [2, 2, 2, 2]], (0, 0), (2, 3), HOOK)


def test_chosen_colours_are_marked_blamed_and_released(studio):
    shelve(studio, "Mine", ROOMY)
    for cell in (3, 0), (3, 1):
        pick(studio, cell)
        button(studio, "red").click()
    expect(studio.locator("#cells .pin")).to_have_count(2)
    assert marked(studio, "#cells .pin") == {(3, 0), (3, 1)}
    studio.get_by_text("Counts, runs and fences").click()
    studio.get_by_label("Most equal cells").fill("1")
    button(studio, "Save").click()
    says(studio, "the outlined cells go against a longest run of 1. So nothing was downloaded.")
    expect(studio.locator("#cells .blamed")).to_have_count(2)
    assert marked(studio, "#cells .blamed") == {(3, 0), (3, 1)}
    expect(studio.get_by_label("Most equal cells")).to_have_value("")
    button(studio, "Release this colour").click()
    studio.get_by_label("Most equal cells").fill("1")
    maze = saved(studio)
    assert (maze.build["pins"], maze.build["max_run"]) == (["3,0=red"], 1)
    assert marked(studio, "#cells .pin") == {(3, 0)}


def test_a_download_has_the_counts_that_were_typed_and_not_entered(studio):
    shelve(studio, "Mine", ROOMY)
    studio.get_by_text("Counts, runs and fences").click()
    studio.get_by_label("Cells of each colour").fill("red=7")
    assert "Mine" in pdf_text(downloaded(studio, "Download PDF"))[0]
    studio.get_by_label("Cells of each colour").fill("red=5")
    assert saved(studio).puzzle.paint.count(0) == 5
    studio.get_by_label("Cells of each colour").fill("pink=5")
    button(studio, "Save").hover()
    studio.mouse.down()
    says(studio, "'pink' is not among the colours")
    studio.mouse.up()
    says(studio, "So nothing was downloaded")


def test_an_error_in_the_sheet_goes_with_its_cause(studio):
    shelve(studio, "Mine")
    says(studio, "exactly one solution")
    studio.fill("[name=start]", "frog.png")
    says(studio, "The signs for start and goal: 'frog.png' names a file")
    button(studio, "Undo").click()
    says(studio, "exactly one solution")


def test_undo_takes_back_only_what_the_step_shows(studio):
    shelve(studio, "Mine")
    studio.get_by_label("Instruction").fill("Hop.")
    button(studio, "Play").click()
    expect(button(studio, "Undo")).to_be_hidden()
    studio.keyboard.press("Control+z")
    go(studio, "Booklet")
    expect(button(studio, "Undo")).to_be_disabled()
    studio.fill("[name=book_title]", "Ponds")
    studio.get_by_label("Language").select_option("de")
    go(studio, "Maze")
    button(studio, "Puzzle").click()
    for undone in "the language", "the instruction":
        button(studio, "Undo").click()
        says(studio, f"Undone: {undone}.")
    expect(button(studio, "Undo")).to_be_disabled()
    assert [studio.input_value(f"[name={name}]") for name in ("book_title", "rule")] == [
        "Ponds",
        "",
    ]


def test_a_change_waits_while_the_studio_is_stopped_and_can_be_cancelled(studio):
    shelve(studio, "Mine", ROOMY)
    pick(studio, (3, 0))
    with held_up(studio, "change"):
        button(studio, "yellow").click()
        button(studio, "Cancel").click()
    expect(button(studio, "Undo")).to_be_disabled()
    studio.context.set_offline(True)
    button(studio, "red").click()
    says(studio, "The studio has stopped")
    backup = Path(downloaded(studio, "Back up")).read_text()
    studio.context.set_offline(False)
    studio.reload()
    assert saved(studio).build["pins"] == ["3,0=red"]
    give(studio, "work.json", backup.replace('"title":"Mine"', '"title":"Copy"'), "#backup-file")
    go(studio, "Booklet")
    studio.get_by_role("link", name="Open Maze 2").click()
    copy = saved(studio)
    assert (copy.title, copy.build["pins"]) == ("Copy", ["3,0=red"])


def test_the_sheet_zooms_and_keeps_its_cells_under_the_finger(studio):
    def cell_width():
        left, right = spots(studio, [(0, 0), (0, 1)], "cell-marks")
        return right["x"] - left["x"]

    shelve(studio, "Mine", cpmaze.load(SAMPLE))
    pick(studio, (2, 2))
    before = cell_width()
    button(studio, "Zoom in").click()
    assert cell_width() == pytest.approx(1.5 * before)
    pick(studio, (3, 1))
    assert marked(studio, "#cells .picked") == {(3, 1)}
