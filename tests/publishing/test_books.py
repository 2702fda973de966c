import ctypes
import json
import math
import re
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from pypdfium2 import raw
from support import ROOT, SAMPLE, needs_noto

import cpmaze
from cpmaze import CpmazeError
from cpmaze.publishing.plan import read_book_plan

PLAN = ROOT / "examples/book.toml"
QUICK = {"budget": 0.02, "jobs": 1}
BARE = {"title_page": False, "how_to_play": False}


def texts(path):
    pages = pypdfium2.PdfDocument(path)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


def margins(page):
    """Left, right, top and bottom, in inches, from the page's pixels."""
    rows, cols = np.nonzero(np.asarray(page.render().to_pil().convert("L")) < 250)
    width, height = page.get_size()
    return np.array([cols.min(), width - 1 - cols.max(), rows.min(), height - 1 - rows.max()]) / 72


def smallest_text_and_line(document):
    sizes, widths = [], []
    value, fill, stroked = ctypes.c_float(), ctypes.c_int(), ctypes.c_int()
    for page in document:
        for thing in page.get_objects():
            scale = math.hypot(*thing.get_matrix().get()[:2])
            if thing.type == raw.FPDF_PAGEOBJ_TEXT:
                raw.FPDFTextObj_GetFontSize(thing.raw, value)
                sizes.append(value.value * scale)
            elif raw.FPDFPath_GetDrawMode(thing.raw, fill, stroked) and stroked.value:
                raw.FPDFPageObj_GetStrokeWidth(thing.raw, value)
                widths.append(value.value * scale)
    return min(sizes), min(widths)


def check_printable(path, size):
    document, data = pypdfium2.PdfDocument(path), Path(path).read_bytes()
    for number, page in enumerate(document, 1):
        assert page.get_size() == pytest.approx(size, abs=0.01)
        left, right, top, bottom = margins(page)
        assert min(left, right, top, bottom) >= 0.375, number
    assert data.count(b"/BaseFont") == data.count(b"/FontFile2") > 0
    text, line = smallest_text_and_line(document)
    assert text >= 7
    assert line >= 0.75


def test_the_example_plan_has_sixty_mazes_that_rise_smoothly():
    plan = read_book_plan(PLAN, {})
    mazes = [task.stand_in for part in plan.sections for task in part.series.tasks(1)]
    named = {"easy": 1, "medium": 3, "hard": 10}
    levels = [int(named.get(m.build["difficulty"], m.build["difficulty"])) for m in mazes]
    sides = [maze.size.rows for maze in mazes]
    assert (len(mazes), levels[0], levels[-1], sides[0], sides[-1]) == (60, 1, 10, 6, 20)
    assert set(np.diff(levels)) == set(np.diff(sides)) == {0, 1}


def test_a_short_version_of_it_meets_a_printers_rules(tmp_path):
    mazes = cpmaze.build_book(PLAN, tmp_path / "b.pdf", count=2, method="anneal", **QUICK)
    assert len(mazes) == 12
    assert all(cpmaze.verify(maze).ok for maze in mazes)
    check_printable(tmp_path / "b.pdf", (432, 648))
    pages = texts(tmp_path / "b.pdf")
    assert "Round and Round" in pages[0]
    assert "How to play" in pages[1]
    assert ("Maze 2 (level 2)" in pages[2], pages[2].count("The order repeats")) == (True, 1)
    assert len(re.findall(r"Maze \d+", "".join(p for p in pages if "Answers" in p))) == 12
    assert "olour" not in "".join(pages)
    assert [path.name for path in tmp_path.iterdir()] == ["b.pdf"]


@pytest.mark.parametrize(
    "options",
    [{"per_page": 6, "name_line": True, "lang": "de"}, {"per_page": 2, "tiles": "10-40:10"}],
)
def test_crowded_pages_meet_them_too(tmp_path, maze, options):
    cpmaze.save_book([maze] * 6, tmp_path / "b.pdf", paper="210x210mm", **options)
    check_printable(tmp_path / "b.pdf", (595.276, 595.276))


def test_a_class_set_in_many_scripts_meets_them_too(tmp_path):
    needs_noto()
    names = ["فاطمة", "שרה", "प्रियंका", "น้ำผึ้ง", "さくら", "민준"]
    plan = {"names": names, "title": "الصف 3", "per_page": 6, "size": 7, "method": "greedy"}
    mazes = cpmaze.build_book(plan | BARE, tmp_path / "b.pdf", seed=1, jobs=1)
    spelt = [[maze.tiles[k].name for k in maze.rule.sequence] for maze in mazes[2:4]]
    assert spelt == [["प्रि", "यं", "का"], ["น้ำ", "ผึ้", "ง"]]
    check_printable(tmp_path / "b.pdf", (595.28, 841.89))
    assert all(name in texts(tmp_path / "b.pdf")[0] for name in names)


def test_margins_are_mirrored_and_the_gutter_grows(tmp_path):
    wide = cpmaze.Maze(("red", "blue"), [[0, 1, 0, 1, 0]], (0, 0), (0, 4))

    def inner_and_outer(count, **options):
        cpmaze.save_book(
            [wide] * count, tmp_path / "b.pdf", paper="5x8in", answers=False, **options
        )
        odd, even = (margins(pypdfium2.PdfDocument(tmp_path / "b.pdf")[n]) for n in (0, 1))
        assert odd[:2] == pytest.approx(even[1::-1], abs=0.03)
        return odd[:2]

    thin, medium, thick = (inner_and_outer(count) for count in (2, 30, 160))
    assert thin[0] + 0.1 < medium[0] < thick[0] - 0.1
    assert inner_and_outer(2, gutter="30mm")[0] > 30 / 25.4


@pytest.mark.filterwarnings("error::cpmaze.CpmazeWarning")
def test_small_cells_get_a_warning_with_what_would_fit(run):
    def write(side, **options):
        grid = [[int((row, col) == (0, 1)) for col in range(side)] for row in range(side)]
        maze = cpmaze.Maze(("red", "blue"), grid, (0, 0), (0, 1))
        cpmaze.save_book([maze], "b.pdf", **{"per_page": 6, "paper": "6x9in"} | options)

    with pytest.warns(cpmaze.CpmazeWarning) as caught:
        write(28)
    advice = re.search(r"page (\d), or --paper (\w+), .* to (\d+)x", str(caught[0].message))
    write(28, per_page=int(advice[1]))
    write(28, paper=advice[2])
    write(int(advice[3]))
    for side, per_page in ((int(advice[3]) + 1, 6), (60, 1)):
        with pytest.warns(cpmaze.CpmazeWarning, match="too small to use"):
            write(side, per_page=per_page)
        assert len(texts("b.pdf")) == 2


def test_tiles_that_would_be_too_small_are_refused_before_building(run):
    ran = run("book", "--count=12", "--size=30", "--per-page=6", "--tiles=letters")
    assert (ran.code, "Building" in ran.err, list(Path().iterdir())) == (2, False, [])
    assert "what would fit" in ran.err


def test_a_book_of_too_many_mazes_is_refused():
    with pytest.raises(CpmazeError, match=r"section 11: .*limit of 10000 mazes"):
        read_book_plan({"section": [{"count": 1000}] * 300}, {})


def test_a_data_set_with_the_name_of_an_unfinished_book_is_left_alone(tmp_path, write):
    line = json.dumps(json.loads(SAMPLE.read_text()))
    others = {write(line, "z.unfinished.jsonl"), write(line + "\n", "z.unfinished-2.jsonl")}
    cpmaze.build_book(BARE, tmp_path / "z.pdf", count=1, size=5, **QUICK)
    assert set(tmp_path.iterdir()) == {*others, tmp_path / "z.pdf"}
    assert {path.read_text() for path in others} == {line, line + "\n"}


def test_mazes_with_other_orders_on_one_page_each_get_a_legend(tmp_path, maze):
    other = replace(maze, colors=("pink", "black", "white", "teal"))
    cpmaze.save_book([maze, other, maze, maze], tmp_path / "b.pdf", per_page=2, answers=False)
    counts = [
        [page.count(w) for w in ("yellow", "teal", "Go from")] for page in texts(tmp_path / "b.pdf")
    ]
    assert counts == [[1, 1, 1], [1, 0, 1]]


def test_an_interrupted_book_goes_on_and_equals_an_unbroken_one(tmp_path):
    plan, starts, steps = BARE | {"count": 4, "size": "5-8"}, [], []

    def stop(done, _):
        if done == 2:
            raise KeyboardInterrupt

    def on_start(seed, _, kept):
        starts.append((seed, kept))

    with pytest.raises(KeyboardInterrupt):
        cpmaze.build_book(plan, tmp_path / "a.pdf", on_start=on_start, on_progress=stop, **QUICK)
    assert len(list(cpmaze.load_all(tmp_path / "a.unfinished.jsonl"))) == 2
    mazes = cpmaze.build_book(
        plan,
        tmp_path / "a.pdf",
        on_start=on_start,
        on_progress=lambda n, _: steps.append(n),
        **QUICK,
    )
    seed = starts[0][0]
    assert (starts, steps) == ([(seed, 0), (seed, 2)], [3, 4])
    assert [maze.size.rows for maze in mazes] == [5, 6, 7, 8]
    cpmaze.build_book(plan, tmp_path / "b.pdf", seed=seed, **QUICK)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    assert not (tmp_path / "a.unfinished.jsonl").exists()


def test_a_book_that_a_release_left_unfinished_goes_on(tmp_path):
    folder, starts = shutil.copytree(ROOT / "tests/samples/book-half", tmp_path / "book"), []
    stored = list(cpmaze.load_all(folder / "book.unfinished.jsonl"))
    mazes = cpmaze.build_book(
        folder / "plan.toml", folder / "book.pdf", jobs=1, on_start=lambda *a: starts.append(a[2])
    )
    assert (starts, mazes[:4], len(mazes)) == ([4], stored, 5)


def test_each_pupil_gets_a_maze_that_spells_the_name(tmp_path):
    names = ["José", "Anna-Lena", "Bo", "Lulu", "J"]
    mazes = cpmaze.build_book(BARE, tmp_path / "c.pdf", names=names, size=8, seed=1, **QUICK)
    for maze, word in zip(mazes, ["JOSÉ", "ANNALENA", "BO", "LULU", "Jstar"], strict=True):
        spelled = "".join(maze.colors[maze.grid[r][c]] for r, c in cpmaze.solve(maze).path)
        assert (word * 40).startswith(spelled)
        assert len(spelled) > 2 * len(word)
        assert cpmaze.verify(maze).ok
    pages = texts(tmp_path / "c.pdf")
    assert all(name in page for name, page in zip(names, pages, strict=False))
    assert all(name in "".join(pages[5:]) for name in names)
    assert len({maze.route for maze in mazes}) == 5


def test_a_series_takes_the_puzzle_options_and_rises_through_all_levels():
    rising = cpmaze.build_series(10, size=5, difficulty="rising", seed=1, **QUICK)
    assert [maze.build["difficulty"] for maze in rising] == [
        "easy",
        "2",
        "medium",
        *"456789",
        "hard",
    ]
    options = {"pattern": "AAB", "tiles": "shapes", "board": "heart", "pins": ["6,6=square"]}
    for maze in cpmaze.build_series(2, size=13, difficulty=4, seed=1, **options, **QUICK):
        assert (maze.sequence, maze.grid[12][0], maze.grid[6][6]) == ((0, 0, 1), None, 2)
        assert cpmaze.verify(maze).ok


def test_a_plan_finds_its_files_beside_it(run, tmp_path):
    (tmp_path / "my").mkdir()
    Path("my/room.txt").write_text("#.....\n" + "......\n" * 5)
    Path("my/class.csv").write_text("Bo\n")
    Path("my/plan.toml").write_text('names = "class.csv"\nboard = "room.txt"\nlang = "es"\n')
    ran = run("book", "my/plan.toml", "--budget", 0.02, "--jobs", 1, "--lang", "fr")
    assert (ran.code, "for Bo" in ran.err) == (0, True)
    assert "Comment jouer" in texts("book.pdf")[1]


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ("count = 2\nsize = 8-20", "p.toml: not valid TOML: .*line 2"),
        ("[section]\ncount = 2", "in double brackets"),
        ("[[section]]\ncount = 1\n[[section]]\ncuont = 2", "section 2: unknown key .*'count'"),
        ("[[section]]\npaper = 'a5'", "section 1: paper is for the whole book"),
        ("[[section]]\nsize = 8", "section 1: give a count"),
        ("count = 1\ntitle = 3", "title must be text"),
        ("count = 1\nper_page = 3", "1, 2, 4 or 6"),
        ("count = 1\npaper = '6x9'", "with its unit"),
        ("count = 1\nlevel = '2-11'", "from 1 to 10"),
        ("count = 1\nshape = 'heart'\nsize = 6", "too small"),
        ("names = ['Bo']\ntiles = 'fruit'", "drop --tiles"),
        ("count = 1\ntitle = '\u0378'", "no font that was found has"),
    ],
)
def test_a_bad_plan_names_the_place_and_the_cause_before_building(run, write, plan, cause):
    ran = run("book", write(plan, "p.toml"))
    assert (ran.code, "Building" in ran.err) == (2, False)
    assert re.search(cause, ran.err), ran.err


def test_options_for_new_mazes_are_not_ignored_with_maze_files(run):
    assert "--pattern is for new mazes" in run("book", SAMPLE, "--pattern", "AAB").err


def test_a_book_mixes_chosen_and_new_mazes_and_keeps_them(tmp_path, write, maze):
    for number in 10, 2:
        cpmaze.save(maze, tmp_path / f"m{number}.json", title=f"Pick {number}")
    write("0,0\n0,1\n0,2\n1,2\n2,2\n", "r.txt")
    plan = write(
        """author = "The Club"
        copyright = "© The Club"
        paper = "6x9in"
        keep = "kept"
        seed = 1
        [[section]]
        count = 2
        size = 6
        tiles = "apple,banana"
        rule = "Say each word."
        [[section]]
        files = "m*.json"
        [[section]]
        routes = ["r.txt"]""",
        "plan.toml",
    )
    first = cpmaze.build_book(plan, path := tmp_path / "b.pdf", **QUICK)
    pages = texts(path)
    assert [one.title for one in first] == [None, None, "Pick 2", "Pick 10", None]
    assert first[-1].route.cells[-1] == (2, 2)
    assert (pages[1], "How to play" in pages[2]) == ("© The Club", True)
    assert ["Say each word." in page for page in pages[3:6]] == [True, True, False]
    assert pypdfium2.PdfDocument(path).get_metadata_value("Author") == "The Club"
    assert sum(margins(pypdfium2.PdfDocument(path)[5])[:2]) < 1.2

    (tmp_path / "kept/01-002.json").unlink()
    second = cpmaze.build_book(plan, path, **QUICK)
    assert [a == b for a, b in zip(first, second, strict=True)] == [True, False, True, True, True]
    assert cpmaze.load(tmp_path / "kept/01-002.json") == second[1]


@pytest.mark.parametrize(
    ("section", "cause"),
    [
        ({"files": "none*.json"}, "no file matches"),
        ({"files": str(SAMPLE), "size": 8}, "size is for new mazes"),
        ({"routes": "knot.txt"}, "knot.txt: .*shortcut.*fences = true"),
        ({"routes": "knot.txt", "shape": "heart"}, "shape cannot go with it"),
    ],
)
def test_a_sections_files_are_checked_before_building(run, write, section, cause):
    write("0,0\n0,1\n0,2\n1,2\n1,1\n1,0\n", "knot.txt")
    with pytest.raises(CpmazeError, match=f"section 1: .*{cause}"):
        cpmaze.build_book(BARE | {"section": [section]}, "b.pdf")


def test_names_can_be_spelt_as_written(tmp_path):
    options = {"names": ["Noah", "Isla"], "size": 6, "as_written": True}
    mazes = cpmaze.build_book(BARE, tmp_path / "b.pdf", **options, **QUICK)
    assert ["".join(maze.colors[:4]) for maze in mazes] == ["Noah", "Isla"]
