"""Random edits in two tabs, while the engine lags behind, against a plain list of those edits."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random

import pytest
from playwright.sync_api import Error, expect
from support import wait_until

import cpmaze

from .hands import LAPTOP, button
from .steps import HOOK, go, has_cards, held_up, pick, saved, says, shelve

pytestmark = pytest.mark.xdist_group("studio")

SEEDS = range(1, 1 + int(os.environ.get("STUDIO_SEEDS", "3")))
EDITS = """() => Object.keys(localStorage).filter((key) => key.includes(":edit:")).sort()
    .map((key) => localStorage[key])"""
CELLS = [(row, col) for row in range(4) for col in range(5)]


@cache
def made(wishes):
    """The maze after these wishes, with its pins and counts; None if the last one is refused."""
    if not wishes:
        return cpmaze.build(HOOK, size=(4, 5), difficulty=1, seed=1).maze, {}, None
    (maze, pins, counts), (kind, value) = made(wishes[:-1]), wishes[-1]
    pins = pins | dict([value]) if kind == "color" else pins
    counts = value or None if kind == "counts" else counts
    fences = maze.fences ^ {value} if kind == "fence" else maze.fences
    options = {"pins": pins, "counts": counts, "fence_at": fences}
    if kind == "again":
        result = cpmaze.build(HOOK, size=(4, 5), difficulty=1, seed=value, **options)
    else:
        result = cpmaze.fix(replace(maze, fences=frozenset()), seed=0, forget=True, **options)
    return result.maze and (result.maze, pins, counts)


@dataclass(eq=False)
class Maze:
    title: str
    wishes: tuple = ()
    parent: object = None


@dataclass
class PlainList:
    """Each edit is a maze, a kind and a value."""

    mazes: list
    done: list = field(default_factory=list)
    undone: list = field(default_factory=list)

    def values(self, maze, kind):
        return [value for own, its, value in self.done if (own, its) == (maze, kind)]

    def title(self, maze):
        return [maze.title, *self.values(maze, "title")][-1]

    def wishes(self, maze):
        return (*maze.wishes, *self.values(maze, "wish"))

    def exists(self, maze):
        return not maze.parent or len(self.wishes(maze)) > len(maze.wishes)

    def shelf(self):
        return [m for m in self.mazes if self.exists(m) and not any(self.values(m, "removed"))]

    def in_sight(self, edits, shown):
        """From the Maze step of the maze that is `shown`, or with None from Booklet."""

        def is_seen(maze, kind, value):
            if kind == "removed":
                return shown is None and self.exists(maze)
            if kind == "wish" and value[0] == "again":
                if edits is self.undone:
                    return maze.parent is shown
                return maze is shown and maze.parent in self.shelf()
            return maze is shown

        return [edit for edit in edits if is_seen(*edit)]

    def end_redo(self, shown):
        for edit in self.in_sight(self.undone, shown):
            self.undone.remove(edit)

    def travel(self, back, shown):
        source, target = (self.done, self.undone) if back else (self.undone, self.done)
        if seen := self.in_sight(source, shown):
            source.pop(next(i for i in reversed(range(len(source))) if source[i] is seen[-1]))
            target.append(seen[-1])
        return seen and seen[-1]


def let_through(requests):
    while requests:
        with suppress(Error):  # its page has given it up
            requests.pop().continue_()


def wish_by_hand(page, rng, kind):
    if kind == "again":
        button(page, "Build again").click()
        edits = [json.loads(text) for text in page.evaluate(EDITS)]
        return max(edits, key=lambda edit: edit["id"])["wish"]["again"]
    if kind == "counts":
        others = {"equal", "red=6", "blue=3-4", "red=19", ""} - {page.input_value("#counts")}
        page.fill("#counts", text := rng.choice(sorted(others)))
        page.keyboard.press(rng.choice(["Enter", "Tab"]))
        return text
    pick(page, cell := rng.choice(CELLS[5:]))
    if kind == "fence":
        button(page, "Fence above").click()
        return (cell[0] - 1, cell[1]), cell
    page.locator("#recolors button").nth(color := rng.randrange(4)).click()
    return cell, color


@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=[pytest.mark.slow] * (n > 1)) for n in SEEDS]
)
def test_every_edit_is_kept_once_and_in_turn(studio, another_tab, seed):
    rng, plain = Random(seed), PlainList([Maze("First"), Maze("Second")])
    for maze in plain.mazes:
        shelve(studio, maze.title, made(())[0])
    tabs, shown = [studio, another_tab()], {}
    for page in tabs:
        page.set_viewport_size(LAPTOP)

    def show(page, maze):
        """Its Maze step, or with None the booklet. Another tab's edit takes a moment to arrive."""
        wait_until(lambda: tabs[0].evaluate(EDITS) == tabs[1].evaluate(EDITS))
        if maze is None or shown.get(page) is not maze:
            go(page, "Booklet")
            has_cards(page, list(map(plain.title, plain.shelf())))
        if maze and shown.get(page) is not maze:
            page.locator("#shelf a").nth(plain.shelf().index(maze)).click()
        if maze:
            expect(page.locator("[name=title]")).to_have_value(plain.title(maze))
            page.evaluate("document.getElementById('more').open = true")
        shown[page] = maze

    with held_up(studio.context, "change") as requests:
        page = studio
        for turn in range(30):
            page = page if rng.random() < 0.6 else rng.choice(tabs)
            kinds = ["color", "color", "fence", "counts", "again", "title", "remove", "reload"]
            kind = rng.choice([*kinds, "Undo", "Undo", "Undo", "Redo", "Redo"])
            shelf = plain.shelf()
            maze = shown.get(page) if rng.random() < 0.7 else None
            maze = maze or rng.choice(shelf or [None])
            if kind == "reload":
                page.reload()
            elif kind in ("Undo", "Redo") or not shelf:
                maze, back = maze if rng.random() < 0.75 else None, kind != "Redo"
                show(page, maze)
                edit, control = plain.travel(back, maze), button(page, "Undo" if back else "Redo")
                if edit:
                    control.click()
                    shown[page] = maze and (edit[0] if plain.exists(edit[0]) else edit[0].parent)
                else:
                    expect(control).to_be_disabled()
            elif kind == "remove":
                show(page, None)
                page.locator("#shelf li").nth(shelf.index(maze)).get_by_label("Remove").click()
                plain.end_redo(None)
                plain.done.append((maze, "removed", turn + 1))
            elif kind == "title":
                show(page, maze)
                page.fill("[name=title]", f"Title {turn}")
                page.keyboard.press("Tab")
                plain.end_redo(maze)
                plain.done.append((maze, "title", f"Title {turn}"))
            else:
                show(page, maze)
                wish = kind, wish_by_hand(page, rng, kind)
                plain.end_redo(maze)
                if kind == "again":
                    shown[page] = maze = Maze(plain.title(maze), plain.wishes(maze), maze)
                    plain.mazes.append(maze)
                if made((*plain.wishes(maze), wish)):
                    plain.done.append((maze, "wish", wish))
                else:  # it is no step of Undo, once the engine has said so
                    status = page.get_by_role("status")
                    wait_until(
                        lambda s=status: let_through(requests) or "Nothing" in s.inner_text()
                    )
                    says(page, "Nothing was changed")
            shown = {tab: own for tab, own in shown.items() if own in plain.shelf()}
            if rng.random() < 0.25:
                let_through(requests)
        let_through(requests)

    for number, maze in enumerate(plain.shelf()):
        show(page := tabs[number % 2], maze)
        found, (wanted, _, _) = saved(page), made(plain.wishes(maze))
        assert found == replace(wanted, title=plain.title(maze), build=found.build)
        assert [found.build.get(key) for key in ("pins", "counts")] == [
            wanted.build.get(key) for key in ("pins", "counts")
        ]
    for page in tabs:
        page.reload()
        show(page, None)
