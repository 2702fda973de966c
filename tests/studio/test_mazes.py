"""The studio's finished mazes: their words, downloads, booklet and recolouring."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from .hands import button, downloaded, drag, tap
from .steps import HOOK, SMALL, built, go, has_cards, marked, pdf_text, resize, saved, says, shelve

pytestmark = pytest.mark.xdist_group("studio")


def pick(page, cell):
    page.locator("#cells").scroll_into_view_if_needed()
    tap(page, [cell], "cell-marks")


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
    expect(studio.locator("#status")).to_have_text("Checked: this maze has exactly one solution.")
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
