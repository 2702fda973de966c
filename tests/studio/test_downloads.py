"""The command that is shown makes the download, and a download opens as the maze that it was."""

import shlex
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import ROOT

import cpmaze

from .hands import LAPTOP, button, choose_file, downloaded, drag, tap, walk
from .steps import KNOT, go, pick, resize, saved, says

pytestmark = pytest.mark.xdist_group("studio")


def check_formats(page, run, verb, names=None):
    options = page.locator("#format option:not([hidden])").all()
    for name in names or [option.get_attribute("value") for option in options]:
        page.get_by_label("Format").select_option(name)
        expect(page.locator("#command")).to_contain_text(f"-o {name}")
        inputs = [
            downloaded(page, text) for text in page.locator("#inputs button").all_inner_texts()
        ]
        file = Path(downloaded(page, "Save"))
        files = {file.name: file.read_bytes()}
        if file.suffix == ".zip":
            with zipfile.ZipFile(file) as archive:
                files = {member: archive.read(member) for member in archive.namelist()}
        file.unlink()
        _, *words = shlex.split(page.locator("#command").text_content())
        assert (words[0], run(*words).code) == (verb, 0)
        assert {own: Path(own).read_bytes() for own in files} == files, words
        for own in inputs:
            Path(own).unlink()


def draw_a_full_maze(page):
    """With fences that the route needs, and all else that a sketch and a sheet can have."""
    page.set_viewport_size(LAPTOP)
    resize(page, 6, 6)
    drag(page, KNOT)
    page.get_by_text("Counts, runs and fences").click()
    for tool, cells in ("Holes", [(5, 0)]), ("Pins", [(5, 5)]), ("Fences", [(0, 0), (0, 1)]):
        button(page, tool).click()
        tap(page, cells)
    page.select_option("#tiles", "animals")
    page.get_by_label("Level").select_option("1")
    page.get_by_label("Cells of each colour").fill("frog=6-12")
    button(page, "Build with fences").click()
    says(page, "exactly one solution")
    words = {"title": "-Jo's $HOME\\n“50%”", "rule": "Hop; & go", "start": "🐸", "goal": "pond"}
    for name, text in words.items():
        page.fill(f"[name={name}]", text)
    page.get_by_label("Language").select_option("fr")
    page.get_by_label("Paper").select_option("letter")
    for name in "Name and date", "Pale", "Hide the order":
        page.get_by_label(name).check()


@pytest.mark.slow
def test_the_command_makes_the_same_bytes(studio, run):
    draw_a_full_maze(studio)
    check_formats(studio, run, "build")
    pick(studio, (5, 3))
    studio.locator("#recolors button").nth(2).click()
    says(studio, "other cell")
    check_formats(studio, run, "render")
    button(studio, "Build again").click()
    expect(studio.locator("#command")).to_contain_text("build")
    check_formats(studio, run, "build")

    maze = saved(studio)
    assert maze.build["pins"] == ["5,3=🐟", "5,5=🐶"]
    assert (maze.build["counts"], maze.instruction) == ("🐸=6-12", "Hop; & go")
    assert ((0, 0), (0, 1)) in maze.fences
    for name in "maze.json", "maze.txt":
        studio.get_by_label("Format").select_option(name)
        file = downloaded(studio, "Save")
        go(studio, "Route")
        choose_file(studio, "Open file", file)
        expect(studio.locator("#count")).to_have_text("3" if name == "maze.json" else "4")
        back = saved(studio)
        if name == "maze.txt":  # it has the puzzle, and nothing on how that was made
            kept = {key: maze.build[key] for key in ("pins", "counts")}
            maze = replace(maze, build=kept, measures=None, title=maze.title.replace("\\n", "\n"))
        assert back == maze


@pytest.mark.slow
@pytest.mark.parametrize("tiles", ["colours", "pictures"])
def test_the_command_suits_plain_mazes_and_pictures(studio, run, tiles):
    resize(studio, 5, 5)
    drag(studio, walk((0, 0), "RRRDDD"))
    if tiles == "pictures":
        studio.set_input_files("#tile-files", sorted((ROOT / "docs/images").glob("*.png"))[:4])
        expect(studio.locator("#tiles")).to_have_value("*pictures")
    button(studio, "Build the maze").click()
    says(studio, "exactly one solution")
    studio.fill("[name=title]", "Plain")
    check_formats(studio, run, "build")
    first = saved(studio)
    button(studio, "Build again").click()
    again = saved(studio)
    assert again.tiles == first.tiles
    assert again.build["seed"] != first.build["seed"]
    expect(studio.locator("#command")).to_contain_text(f"--seed {again.build['seed']} ")
    check_formats(studio, run, "build", ["maze.json"])


def test_an_opened_maze_brings_its_pins_and_fences_to_the_route(studio):
    options = {"pins": ["3,0=blue"], "fence_at": ["3,0-3,1"], "max_run": 2, "difficulty": 2}
    maze = cpmaze.build(walk((0, 0), "RRRDD"), size=4, seed=1, **options).maze
    cpmaze.save(maze, "m.json")
    choose_file(studio, "Open file", "m.json")
    says(studio, "exactly one solution")
    go(studio, "Route")
    button(studio, "Build the maze").click()
    expect(studio.locator("#count")).to_have_text("2")
    again = saved(studio)
    assert again.fences == maze.fences
    assert all(again.build[key] == maze.build[key] for key in ("pins", "max_run", "difficulty"))
