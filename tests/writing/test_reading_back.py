"""Each format that we write reads back whole, or is refused with the one to use."""

import io
from dataclasses import replace
from pathlib import Path
from random import Random

import pypdfium2
import pytest
from cases import tiny_case
from PIL import Image

import cpmaze
from cpmaze import CpmazeError, Tile
from cpmaze.files.text import plain_lines

TITLES = [
    None,
    "Ada’s maze — ½ term",
    "a /* b // c # d,",
    '"Hi"',
    "one\ntwo",
    "start: 0,0",
    "<&>%41",
]
LABELS = ["x²", "½", "0,5", "a b", "1+1=2", "'", "//", "100%", "star", "a", "A", "#", "É", "null"]
COLORS = ["red", "yellow", "blue", "green", "#0055aa", "purple"]


def picture(color):
    Image.new("RGB", (4, 4), color).save(data := io.BytesIO(), "PNG")
    return Tile("picture", color, data.getvalue())


def random_maze(rng):
    while True:
        case, fences = tiny_case(rng)
        kinds = [
            [Tile("label", label) for label in LABELS],
            [Tile("label", "A"), Tile("label", "N"), *(Tile("shape", s) for s in ("star", "ring"))],
            [Tile("emoji", emoji) for emoji in ("🍎", "❤️", "🟥", "👩‍🚀", "1️⃣")],
            [Tile("label", name) for name in COLORS],
            list(map(picture, COLORS)),
        ]
        options = case.options | {"colors": rng.choice([case.count, COLORS[: case.count]])}
        if len(tiles := rng.choice([*kinds, [], []])) >= case.count:
            options["tiles"] = rng.choice([tiles[: case.count], rng.sample(tiles, case.count)])
        options |= {"counts": rng.choice([None, {0: (1, 9), 1: (1, 8)}]), "fence_at": fences}
        options |= {"max_run": rng.choice([None, 5]), "title": rng.choice(TITLES)}
        if maze := cpmaze.build(case.route, **options, seed=1, jobs=1, budget=0.01).maze:
            return replace(maze, instruction=rng.choice([*TITLES, "", None, None]))


def whole(maze):
    """Only a maze file has the measures, and the rest of the record."""
    build = {key: maze.build.get(key) for key in ("pins", "counts", "max_run")}
    return replace(maze, measures=None, build=build, title="\n".join(plain_lines(maze.title or "")))


@pytest.mark.filterwarnings("ignore:.*hard to tell apart")
def test_a_maze_reads_back_whole(tmp_path, rounds=40):
    rng, seen = Random(1), set()
    for _ in range(rounds):
        maze = random_maze(rng)
        seen |= {key for key in ("pins", "counts", "max_run") if key in maze.build}
        seen |= {key for key in ("title", "fences", "tiles", "sequence") if getattr(maze, key)}
        for path in (tmp_path / f"m.{suffix}" for suffix in ("json", "txt", "tmx")):
            if path.suffix == ".txt" and any(tile.png for tile in maze.tiles):
                with pytest.raises(CpmazeError, match=r"cannot hold picture tiles; write \.json"):
                    cpmaze.save(maze, path)
                continue
            cpmaze.save(maze, path, solution=True)
            assert whole(cpmaze.read_puzzle(path)) == whole(maze), path.read_text()
        (path,) = cpmaze.save_pack([maze], tmp_path / "l.tmx")
        assert whole(cpmaze.read_puzzle(path)) == whole(maze)
    assert len(seen) == 7


def test_a_maze_keeps_its_instruction_until_another_is_given(run):
    def sheet(*words):
        run("render", *words, "-o", "m.svg")
        return Path("m.svg").read_text()

    run("build", "--size=4", "--budget=0.02", "--rule", "Hop home.", "-o", "m.json")
    run("fix", "m.json", "--max-run=3", "-o", "fixed.json")
    assert "Hop home." in sheet("fixed.json")
    assert "Hop home." not in sheet("fixed.json", "--rule", "Walk.")
    run("book", "fixed.json", "-o", "b.pdf")
    assert "Hop home." in pypdfium2.PdfDocument("b.pdf")[0].get_textpage().get_text_range()


@pytest.mark.parametrize("suffix", ["csv", "svg", "png", "pdf", "html"])
def test_other_formats_are_refused_with_the_one_to_use(run, maze, suffix):
    cpmaze.save(maze, name := f"m.{suffix}")
    for command in ("solve", "verify", "fix", "render", "book"):
        ran = run(command, name)
        assert (ran.code, ".json file" in ran.err) == (2, True), ran.err


def test_a_csv_reads_back_with_the_options_that_it_asks_for(tmp_path, maze):
    cpmaze.save(maze, tmp_path / "m.csv")
    ends = {"start": maze.start, "goal": maze.goal}
    assert cpmaze.read_puzzle(tmp_path / "m.csv", colors=maze.colors, **ends) == maze.puzzle


def test_a_book_takes_every_format_that_reads_back(run, maze):
    for name in ("m.txt", "m.tmx"):
        cpmaze.save(maze, name)
    assert run("book", "m.t??").code == 0
