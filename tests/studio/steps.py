"""Use the studio's three steps, and read what they show."""

from contextlib import contextmanager
from dataclasses import replace

import pypdfium2
from playwright.sync_api import expect

import cpmaze
from cpmaze.files.maze_json import maze_json

from .hands import button, downloaded, tap, walk

KNOT = walk((1, 0), "RRRRDLLDDR")  # it touches itself
HOOK = walk((0, 0), "RRRDD")
# Blue at (1,1) would let a walker reach the goal along the bottom row.
SMALL = cpmaze.Maze(
    ("red", "yellow", "blue", "green"),
    [[0, 1, 2, 3], [0, 0, 0, 0], [0, 3, 0, 1]],
    (0, 0), (2, 3), HOOK,
)  # fmt: skip


def says(page, text):
    expect(page.get_by_role("status")).to_contain_text(text)


def go(page, step):
    page.get_by_role("link", name=step).first.click()
    expect(page.locator("body")).to_have_attribute("data-step", step.lower())


def resize(page, rows, cols):
    for side, count in ("Rows", rows), ("Columns", cols):
        page.get_by_role("spinbutton", name=side).fill(str(count))
    page.keyboard.press("Enter")
    page.locator("#board").scroll_into_view_if_needed()


def saved(page):
    page.get_by_label("Format").select_option("maze.json")
    return cpmaze.load(downloaded(page, "Save"))


def built(page, name="Build the maze"):
    button(page, name).click()
    says(page, "exactly one solution")
    return saved(page)


def give(page, name, text, to="#open-file"):
    page.set_input_files(to, {"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def shelve(page, title, maze=SMALL):
    """Open a maze, which is quicker than to build one."""
    give(page, "m.json", maze_json(replace(maze, title=title)))
    expect(page.locator("[name=title]")).to_have_value(title)


def has_cards(page, titles):
    expect(page.locator("#shelf bdi")).to_have_text(titles)


def pick(page, cell):
    page.locator("#cells").scroll_into_view_if_needed()
    tap(page, [cell], "cell-marks")


def marked(page, selector):
    places = page.eval_on_selector_all(
        selector,
        "all => all.map(({ transform }) => transform.baseVal[0].matrix).map(m => [m.f, m.e])",
    )
    return {(int(y) // 20, int(x) // 20) for y, x in places}


@contextmanager
def held_up(page, job):
    """The job's requests wait until the block ends, as if the engine were slow."""
    waiting, address = [], f"**/jobs/{job}?*"
    page.route(address, lambda request: waiting.append(request))
    try:
        yield waiting
    finally:
        page.unroute(address)


def pdf_text(name):
    return [sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(name)]
