"""Nothing that a person made disappears unless they asked for that, and Undo brings it back."""

import json
import random
import time
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import ROOT, wait_until

import cpmaze
from cpmaze.files.maze_json import parse_maze

from .hands import LAPTOP, button, downloaded, drag, line, walk
from .steps import (
    HOOK,
    KNOT,
    give,
    go,
    has_cards,
    held_up,
    pdf_text,
    pick,
    resize,
    saved,
    says,
    shelve,
)

pytestmark = pytest.mark.xdist_group("studio")

STORED = json.loads((ROOT / "tests/samples/browser-v1.json").read_text())
STORED_2 = json.loads((ROOT / "tests/samples/browser-v2.json").read_text())
BACKUP = ROOT / "tests/samples/studio-v1.json"
FILL = """async ([entries, tables]) => {
    for (const [key, text] of Object.entries(entries))
        localStorage.setItem(key.replace("PATH", location.pathname), text);
    const answer = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
    for (const [name, records] of Object.entries(tables)) {
        const database = await answer(indexedDB.open("cpmaze"));
        const change = database.transaction(name, "readwrite");
        for (const record of records) change.objectStore(name).put(record);
        await new Promise((done) => (change.oncomplete = done));
        database.close();
    }
}"""
ALL_STORED = """async () => {
    const answer = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
    const database = await answer(indexedDB.open("cpmaze"));
    const mazes = await answer(database.transaction("mazes").objectStore("mazes").getAll());
    database.close();
    return JSON.stringify([mazes, { ...localStorage }, { ...sessionStorage }]);
}"""
SKETCH = """() => {
    const points = (kind) => document.querySelector(kind).getAttribute("points");
    const fields = document.querySelectorAll("#rows, #cols, #level, #colors");
    const values = [...fields].map((field) => field.value);
    const dashed = points(".detour").includes(" ") && points(".detour");
    return [points(".trail"), dashed, document.getElementById("gaps").getAttribute("d"), ...values];
}"""


@pytest.mark.slow
def test_each_tab_keeps_its_sketch_and_all_share_the_mazes(studio, another_tab):
    other = another_tab()
    drag(studio, HOOK)
    other.reload()
    assert line(other, ".trail") == []
    drag(other, KNOT)
    studio.reload()
    assert (line(studio, ".trail"), line(other, ".trail")) == (HOOK, KNOT)
    studio.get_by_text("Drawings from other tabs").click()
    other.close()
    studio.get_by_role("button", name="11 cells on 10 × 10").click()
    assert line(studio, ".trail") == KNOT
    button(studio, "Undo").click()
    other = another_tab()
    assert line(other, ".trail") == HOOK

    shelve(studio, "First")
    shelve(other, "Second")
    studio.get_by_role("textbox", name="Title").fill("Mine")
    go(other, "Booklet")
    has_cards(other, ["Mine", "Second"])
    other.get_by_role("link", name="Open Maze 1").click()
    other.fill("[name=title]", "Yours")
    go(studio, "Booklet")
    has_cards(studio, ["Yours", "Second"])
    studio.get_by_role("link", name="Open Maze 1").click()
    button(studio, "Undo").click()
    expect(other.locator("[name=title]")).to_have_value("Mine")


@dataclass
class Tab:
    """What one tab should be able to reach: its sketches."""

    page: object
    sketches: list
    place: int = 0

    def note_sketch(self):
        if (now := self.page.evaluate(SKETCH)) != self.sketches[self.place]:
            self.place += 1
            self.sketches[self.place :] = [now]

    def travel(self, by):
        self.page.evaluate("location.hash = '#/route'; document.activeElement.blur()")
        expect(self.page.locator("#frame")).to_be_visible()
        self.page.keyboard.press("Control+z" if by < 0 else "Control+y")
        self.place = max(0, min(self.place + by, len(self.sketches) - 1))
        assert self.page.evaluate(SKETCH) == self.sketches[self.place]


def edit_sketch(page, rng):
    cells = walk((rng.randrange(2, 5), rng.randrange(2, 5)), rng.choices("RDLU", k=2))
    kind = rng.choice(["drag", "drag", "keys", "keys", "holes", "size", "level", "clear"])
    page.evaluate("location.hash = '#/route'; document.activeElement.blur()")
    expect(page.locator("#frame")).to_be_visible()
    if kind in ("drag", "holes"):
        page.dispatch_event(f"[data-tool={'route' if kind == 'drag' else kind}]", "click")
        drag(page, cells)
    elif kind == "keys":
        keys = [",", ".", "Delete", "Escape", "Backspace", "ArrowUp", "ArrowLeft", "ArrowDown"]
        page.keyboard.press(rng.choice(keys))
    elif kind == "size":
        page.fill("#rows", str(rng.randrange(7, 12)))
        page.keyboard.press("Enter")
    elif kind == "level":
        page.select_option("#level", str(rng.randrange(1, 11)))
    else:
        page.dispatch_event("#clear", "click")


@pytest.mark.parametrize("seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in (2, 3))])
def test_undo_reaches_every_state_of_a_sketch(studio, another_tab, seed):
    rng = random.Random(seed)
    studio.set_viewport_size(LAPTOP)
    tabs = [Tab(studio, [studio.evaluate(SKETCH)]), Tab(another_tab(), [studio.evaluate(SKETCH)])]
    tabs[1].page.set_viewport_size(LAPTOP)
    for turn in range(30):
        tab, kind = rng.choice(tabs), rng.choice("eeeeeeuurllo")
        if kind == "e":
            edit_sketch(tab.page, rng)
            tab.note_sketch()
        elif kind in "ur":
            tab.travel(-1 if kind == "u" else 1)
        elif kind == "l":
            tab.page.reload()
            assert tab.page.evaluate(SKETCH) == tab.sketches[tab.place]
        else:
            shelve(tab.page, f"Opened {turn}")
            tab.note_sketch()

    for tab in tabs:
        tab.page.reload()
        while tab.place:
            tab.travel(-1)
        assert tab.page.locator("#undo").is_disabled()
    assert sum(len(tab.sketches) for tab in tabs) > 4


def test_a_dashed_line_stays_until_it_is_finished_or_given_up(studio):
    dashed = walk((0, 1), "DDDDDDD")
    drag(studio, HOOK)
    drag(studio, dashed)
    button(studio, "Build the maze").click()
    says(studio, "The dashed line is not finished")
    resize(studio, 5, 7)
    studio.get_by_label("Level").select_option("3")
    assert (line(studio, ".detour"), studio.input_value("#rows")) == (dashed, "8")
    button(studio, "Give up").click()
    expect(studio.locator("#tip")).to_have_text("Undo brings back the dashed line.")
    button(studio, "Undo").click()
    assert line(studio, ".detour") == dashed


def test_an_edit_or_another_task_stops_a_task_and_says_so(studio):
    drag(studio, KNOT)
    for job, name in ("mend", "Mend the route"), ("build", "Build with fences"):
        with held_up(studio, job):
            button(studio, name).click()
            expect(button(studio, "Cancel")).to_be_visible()
            studio.locator("#frame").press("ArrowDown")
            says(studio, "was stopped, because you changed the sketch")
    assert line(studio, ".trail") == [*KNOT, (5, 3), (6, 3)]
    with held_up(studio, "build"):
        button(studio, "Build with fences").click()
        studio.get_by_role("textbox", name="A word").fill("I")
        studio.keyboard.press("Enter")
        says(studio, "Undo brings back your route. Building the maze was stopped for this.")
    assert studio.inner_text("#count") == ""


def test_a_double_click_does_one_thing(studio):
    drag(studio, HOOK)
    with held_up(studio, "build") as requests:
        button(studio, "Build the maze").dblclick()
        button(studio, "Cancel").dblclick()
        says(studio, "Cancelled")
        assert len(requests) == 1
    for title in "ABC":
        shelve(studio, title)
    go(studio, "Booklet")
    button(studio, "Remove Maze 1").dblclick(delay=30)
    has_cards(studio, ["B", "C"])


def has_the_samples_work(page):
    go(page, "Route")
    says(page, "8 cells is possible")
    assert page.get_by_role("img", name="sea").count() == 1
    go(page, "Booklet")
    has_cards(page, ["Class 3", "Class 3"])
    assert [tick.is_checked() for tick in page.locator("#shelf input").all()] == [False, True]
    text = pdf_text(downloaded(page, "Download booklet"))[0]
    assert all(words in text for words in ("Autumn", "Class 3", "Hop home."))
    assert page.input_value("[name=lang]") == "de"


def test_the_work_that_the_first_studio_stored_opens(studio):
    says(studio, "Draw the route")
    studio.evaluate(FILL, [STORED["studio"], STORED["database"]])
    studio.reload()
    button(studio, "Redo").click()
    assert line(studio, ".trail") == walk((0, 0), "RRRDDDDLL")
    for _ in range(2):
        button(studio, "Undo").click()
    assert line(studio, ".trail") == HOOK
    button(studio, "Redo").click()
    has_the_samples_work(studio)
    backup = json.loads(Path(downloaded(studio, "Back up")).read_text())
    sample = json.loads(BACKUP.read_text())
    sample["sheet"] |= {"pale": False, "no_legend": False, "start": "", "goal": ""}  # as usual
    for maze in sample["mazes"]:
        assert maze.pop("fences") is False  # so there are none that a build placed
    assert backup["sketches"][0]["state"] == sample["sketches"][0]["state"]
    assert [backup[key] for key in ("mazes", "pictures", "sheet")] == [
        sample[key] for key in ("mazes", "pictures", "sheet")
    ]


def test_the_work_that_the_second_studio_stored_opens_with_its_undo(studio):
    def toads(record):
        return replace(parse_maze(record["maze"]), title="Toads")

    says(studio, "Draw the route")
    studio.evaluate(FILL, [STORED_2["studio"], STORED_2["database"]])
    studio.reload()
    go(studio, "Booklet")
    has_cards(studio, ["Newts", "Toads"])
    backup, sample = json.loads(Path(downloaded(studio, "Back up")).read_text()), STORED_2["backup"]
    assert sample["sheet"].items() <= backup["sheet"].items()
    for new, old in zip(backup["mazes"], sample["mazes"], strict=True):
        keys = ("maze", "title", "rule", "wanted", "place", "advice", "sketch", "fixed")
        assert list(map(new.get, keys)) == list(map(old.get, keys))
    button(studio, "Put back").click()
    has_cards(studio, ["Newts", "Toads", "Removed"])
    studio.get_by_role("link", name="Open Maze 1").click()
    first, once, twice, *_ = STORED_2["database"]["mazes"]
    assert saved(studio) == replace(toads(twice), instruction="Hop home.")
    for undos, record in (3, once), (1, first):  # past the language and the instruction
        for _ in range(undos):
            button(studio, "Undo").click()
        assert saved(studio) == toads(record)
    assert not [key for key in studio.evaluate("Object.keys(localStorage)") if "-log@" in key]


def test_a_removed_maze_is_erased_after_a_week_or_on_request(studio, another_tab):
    def remove_first(title):
        go(studio, "Booklet")
        studio.get_by_role("link", name="Open Maze 1").click()
        studio.fill("[name=title]", f"{title} Lee")
        pick(studio, (1, 1))
        button(studio, "blue").click()
        says(studio, "1 other cell changed")
        button(studio, "Build again").click()
        button(studio, "Undo").click()
        go(studio, "Booklet")
        button(studio, "Remove Maze 1").click()

    for title in "Ann", "Bo", "Cy":
        shelve(studio, title)
    remove_first("Ann")
    button(studio, "Erase for good now").click()
    wait_until(lambda: "Ann" not in studio.evaluate(ALL_STORED))
    remove_first("Bo")
    for days, is_kept in (6, True), (8, False):
        studio.clock.set_fixed_time(time.time() + days * 24 * 3600)
        studio.reload()
        has_cards(studio, ["Cy"])
        expect(button(studio, "Put back")).to_be_visible(visible=is_kept)
    wait_until(lambda: studio.evaluate(ALL_STORED).count("grid") == 1)
    assert "Bo" not in studio.evaluate(ALL_STORED)
    expect(button(studio, "Undo")).to_be_disabled()


def test_a_backup_tells_what_it_changed_and_what_it_left_out(studio):
    work = json.loads(json.dumps(STORED_2["backup"]))
    work["mazes"][0]["maze"] = work["mazes"][0]["maze"][:200]
    go(studio, "Booklet")
    studio.fill("[name=book_title]", "Mine")
    studio.get_by_label("Paper").select_option("letter")
    give(
        studio,
        "w.json",
        json.dumps(work | {"sheet": work["sheet"] | {"lang": "xx"}}),
        "#backup-file",
    )
    says(studio, "1 maze added. Its maze 1 (Newts) is damaged, and was left out")
    says(studio, "does not know its choice for the language")
    says(studio, "It changed the booklet's title and the paper; Undo in Booklet")
    assert all(
        words in pdf_text(downloaded(studio, "Download booklet"))[0] for words in ("Ponds", "Toads")
    )
    button(studio, "Undo").click()
    expect(studio.locator("[name=book_title]")).to_have_value("Mine")
    give(studio, "w.json", json.dumps(STORED_2["backup"]), "#backup-file")
    has_cards(studio, ["Toads", "Newts"])
    expect(studio.locator("[name=lang]")).to_have_value("de")


def test_a_backup_adds_to_the_work_that_is_there(studio):
    text = BACKUP.read_text()
    drag(studio, KNOT)
    for broken, cause in {
        text[:-99]: "it is damaged or cut short",
        text.replace('"version": 1', '"version": 2'): "a later cpmaze saved it",
        text.replace('"rows": 5', '"rows": "<b>"'): "number 1 of its sketches is damaged",
        "0,0\n0,1\n": "it is not saved work",
    }.items():
        give(studio, "work.json", broken, "#backup-file")
        says(studio, f"work.json: {cause}")
    assert (line(studio, ".trail"), studio.inner_text("#count")) == (KNOT, "")
    give(studio, "work.json", text)
    says(studio, "2 mazes added. Undo brings back your sketch.")
    give(studio, "work.json", text, "#backup-file")
    says(studio, "0 mazes added")
    studio.reload()
    has_the_samples_work(studio)
    go(studio, "Route")
    button(studio, "Undo").click()
    assert line(studio, ".trail") == KNOT


def test_the_drawings_and_games_that_the_first_pages_stored_open(page, maze, tmp_path):
    cpmaze.save_drawing_page(tmp_path / "draw.html", size=7)
    cpmaze.save(maze, tmp_path / "m.html")
    drawn = walk((0, 0), "RRDDD")
    for name, selector, cells, undone in (
        ("draw.html", ".trail", drawn, 2),
        ("m.html", "#trail", list(maze.route.cells[:5]), 1),
    ):
        page.goto((tmp_path / name).as_uri())
        page.evaluate(FILL, [STORED["files"], {}])
        page.reload()
        assert line(page, selector) == cells
        button(page, "Undo").click()
        page.reload()
        assert line(page, selector) == cells[:-undone]
