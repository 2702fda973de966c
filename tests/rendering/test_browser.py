import os
import shutil
from itertools import pairwise

import oracle
import pytest
from playwright.sync_api import expect, sync_playwright
from support import CLASSIC

import cpmaze

KEYS = {(0, 1): "ArrowRight", (1, 0): "ArrowDown", (0, -1): "ArrowLeft", (-1, 0): "ArrowUp"}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
TITLE = '</script><b>&"'


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        pytest.skip("Chromium is not on PATH; install it, or set CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=QUIET)


@pytest.fixture
def page(browser):
    """A small phone, offline. Any script error or request for another file fails the test."""
    context = browser.new_context(
        viewport={"width": 360, "height": 640}, has_touch=True, offline=True
    )
    page, problems = context.new_page(), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda request: request.is_navigation_request() or problems.append(request))
    yield page
    context.close()
    assert not problems


@pytest.fixture
def game(page, maze, tmp_path):
    cpmaze.save(maze, tmp_path / "m.html", title=TITLE)
    page.goto((tmp_path / "m.html").as_uri())
    return page


def press(page, cells):
    for a, b in pairwise(cells):
        page.keyboard.press(KEYS[b[0] - a[0], b[1] - a[1]])


def spot(page, cell):
    return page.evaluate(
        """([row, col]) => {
            const matrix = document.getElementById("board").getScreenCTM();
            const point = new DOMPoint(col * 20 + 10, row * 20 + 10).matrixTransform(matrix);
            return [point.x, point.y];
        }""",
        list(cell),
    )


def drag(page, cells):
    page.mouse.move(*spot(page, cells[0]))
    page.mouse.down()
    for cell in cells[1:]:
        page.mouse.move(*spot(page, cell))
    page.mouse.up()


def click(page, cells):
    for cell in cells[1:]:
        page.mouse.click(*spot(page, cell))


def touch(page, cells):
    device = page.context.new_cdp_session(page)
    for i, cell in enumerate(cells):
        points = [dict(zip("xy", spot(page, cell), strict=True))]
        kind = "touchMove" if i else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def trail(page):
    return len(page.get_attribute("#trail", "points").split())


@pytest.mark.parametrize("play", [press, click, drag, touch])
def test_play_to_the_win(game, maze, play):
    expect(game.get_by_role("dialog")).to_be_hidden()
    play(game, maze.route.cells)
    expect(game.get_by_role("dialog")).to_contain_text(f"{len(maze.route) - 1} moves")
    game.get_by_role("button", name="Play again").click()
    assert trail(game) == 1


def test_a_wrong_move_is_refused_visibly(game, maze):
    wrong = next((r, c) for r, c in oracle.beside(maze.start, 10, 10) if maze.grid[r][c] != 1)
    press(game, [maze.start, wrong])
    expect(game.get_by_role("status")).to_contain_text("yellow comes next")
    expect(game.locator("#refusal")).to_be_visible()
    assert trail(game) == 1


def test_undo_restart_and_hints(game, maze):
    press(game, maze.route.cells[:4])
    game.get_by_role("button", name="Undo").click()
    assert trail(game) == 3
    game.get_by_role("button", name="Restart").click()
    for _ in range(len(maze.route) - 1):
        game.keyboard.press("h")
        way = game.inner_text("#status").removeprefix("Hint: go ").rstrip(".")
        game.keyboard.press("Arrow" + way.title())
    expect(game.get_by_role("dialog")).to_be_visible()


def test_the_page_fits_a_phone_and_has_labels(game):
    assert game.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [360, 640]
    assert game.title() == game.inner_text("h1") == TITLE
    assert "Arrow keys" in game.get_by_role("application").get_attribute("aria-label")
    assert "The goal is at row" in game.text_content("#around")


@pytest.mark.parametrize("draw", [drag, touch, press])
def test_a_drawn_route_builds(page, run, tmp_path, draw):
    assert run("draw").code == 0
    page.goto((tmp_path / "draw.html").as_uri())
    if draw is press:
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Space")
    draw(page, CLASSIC)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save r.txt").click()
    download.value.save_as(download.value.suggested_filename)
    built = run("build", "--route", "r.txt", "--budget", 0.02, "--json")
    assert built.json["route"] == [list(cell) for cell in CLASSIC]


@pytest.mark.parametrize(
    ("colors", "cells", "marks"),
    [
        (4, [(0, 0), (0, 1), (0, 2), (1, 2), (1, 1), (1, 0)], 2),
        (3, [(1, 0), (0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1)], 1),
    ],
)
def test_a_shortcut_is_marked_as_it_is_drawn(page, run, tmp_path, colors, cells, marks):
    run("draw", "--colors", colors)
    page.goto((tmp_path / "draw.html").as_uri())
    drag(page, cells[:-1])
    expect(page.locator("[data-shortcut]")).to_have_count(0)
    press(page, cells[-2:])
    expect(page.locator("[data-shortcut]")).to_have_count(marks)
    expect(page.get_by_role("button", name="Save r.txt")).to_be_disabled()
