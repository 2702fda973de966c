import io
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from rich.color import ColorSystem
from support import COMMAND, EXAMPLE, INPUTS, SAMPLE

import cpmaze
from cpmaze.routes.options import RouteOptions
from cpmaze.routes.shapes import SHAPES
from cpmaze.walls import crosscheck
from cpmaze.writing.terminal import maze_text

QUICK = ("--budget", 0.03)


def test_build_prints_a_seed_that_repeats_its_bytes(run):
    first = run("build", "--route", EXAMPLE, *QUICK, "-o", "a.json", "--verbose")
    assert first.code == 0
    assert re.search(r"round 1 \(window 1\): \d+ rivals, \d+ cuts.*effort", first.err)
    assert "\x1b" not in first.out
    seed = re.search(r"feasible, \d+ rounds, \d+ cuts, coverage .* seed (\d+)", first.out)[1]
    again = run("build", "--route", EXAMPLE, *QUICK, "-o", "b.json", "--seed", seed, "--json")
    assert Path("a.json").read_bytes() == Path("b.json").read_bytes()
    assert again.json == json.loads(Path("a.json").read_text())


def test_the_api_and_the_command_have_the_same_defaults(run):
    run("build", "--seed", 5, *QUICK, "-o", "m.json")
    assert cpmaze.load("m.json") == cpmaze.build(seed=5, budget=QUICK[1]).maze


def test_a_route_comes_from_standard_input(run, monkeypatch):
    made = run("route", "--size", "6x9", "--seed", 1)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(made.out.encode())))
    built = run(
        "build", "--size", "6x9", "--route", "-", "--colours", "pink,#05a,lime", *QUICK, "--json"
    )
    assert [f"{r},{c}" for r, c in built.json["route"]] == made.out.split()
    assert built.json["colors"] == ["pink", "#05a", "lime"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gap", r"line 3: \(0,3\) and \(0,1\).*not neighbours"),
        ("diagonal", r"line 2: \(1,1\) and \(0,0\).*not neighbours"),
        ("revisit", r"\(0,1\) comes twice, on line 2 and line 4"),
        ("outside", r"line 3: \(1,10\) is outside the 10x10.*--size 11.*--one-based"),
        ("one-cell", "two cells or more"),
        ("empty", "two cells or more"),
        ("typo", "line 3.*not a cell"),
        ("forked-drawing", r"line 1.*forks at \(0,2\).*numbering"),
    ],
)
def test_refused_routes(run, name, message):
    ran = run("build", "--size", 10, "--route", INPUTS / f"refused/{name}.txt", "-o", "m.json")
    assert (ran.code, ran.out, list(Path().iterdir())) == (2, "", [])
    assert re.search(rf"{name}\.txt: .*{message}", ran.err)


def test_impossible_routes(run):
    ran = run("build", "--size", 10, "--route", INPUTS / "impossible/shortcut-4-colors.txt")
    assert ran.code == 1
    assert "!S!" in ran.out and "!G!" in ran.out
    assert re.search(r"\(0,0\) is red and touches \(1,0\).*3, 5, 6, 7, 8", ran.err, re.S)
    pocket = ("build", "--route", INPUTS / "impossible/pocket-3-colors.txt", "--json", *QUICK)
    ran = run(*pocket, "--colors", 3)
    assert (ran.code, ran.json["status"], ran.json["cells"]) == (1, "impossible", [[1, 1]])
    assert run(*pocket).code == 0
    assert run(*pocket, "--colors", 3, "--method", "repair").code == 3


BAD_USAGE = {
    "--size 201": "limit for builds",
    "--colors 9": "2 to 8 colours",
    "--budget 0": "budget must be a number above 0",
    "--budget nan": "budget must be a number above 0",
    "--time-limit -1": "time limit must be",
    "--jobs 0": "number of jobs",
    "--seed -1": "seed must be",
    "--seed x": "Invalid value for '--seed'",
    "--difficulty harder": "did you mean 'hard'",
    "--difficulty 11": "from 1 to 10",
    "--method sat": "unknown method 'sat'",
    "--method nowhere:solve": "cannot load the method",
    "--blocking none": "unknown blocking mode",
    "--hint random": "unknown hint",
    "--method repair --difficulty easy": "difficulty is an option of cpsat and anneal",
    "--method anneal --exact": "exact is an option of cpsat",
    "--weights coverage=1": "add --exact",
    "--exact --weights effort=1": "unknown weight 'effort'",
    "--exact --weights traps=-1": "weight of traps",
    "--exact --difficulty 5": "levels 4 to 9",
    "--route missing.txt": "missing.txt: cannot read it",
    "--route .": "is a directory",
    "--xy": "none is given",
    "--route r.txt --shape heart": "--shape cannot go with it",
    "--route old.json": "is an input too",
    "-o no/m.json": "does not exist",
    "-o m.doc": "must end in",
    "--theme sepia": "unknown theme",
    "--picture old.json": "is an input too",
    "-o m.pdf --font missing.ttf": "missing.ttf",
    "--fences --mend": "choose one",
    "--fences -o m.csv": "fence",
    "--pattern A1": "a pattern is letters",
    "--pattern AAA": "two different",
    "--pattern ABC --colors 2": "C stands for",
    "--pin 3,4": "ROW,COL=COLOUR",
    "--pin 3,4=pink": "'pink' is not among the colours",
    "--pin 3,4=red --pin 3,4=b": "pinned twice",
    "--pin 30,4=red": "(30,4) is outside",
    "--board hart": "nor one of heart",
    "--board heart --pin 0,0=red": "in a hole",
}


@pytest.mark.parametrize(("arguments", "cause"), BAD_USAGE.items(), ids=BAD_USAGE)
def test_bad_usage_is_caught_before_solving(run, arguments, cause):
    Path("old.json").write_text(precious := "[[0, 0], [0, 1]]")
    ran = run("build", "--verbose", "-o", "old.json", *arguments.split())
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err
    assert "round 1" not in ran.err
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"old.json": precious}


def test_a_failed_write_leaves_the_old_file(run, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    Path("m.svg").write_text("precious")
    monkeypatch.setattr(os, "fsync", full)
    ran = run("render", SAMPLE, "-o", "m.svg")
    assert (ran.code, "no space left" in ran.err) == (2, True)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"m.svg": "precious"}


def test_a_limit_with_no_maze_is_not_a_no(run):
    ran = run("build", "--time-limit", 1e-9, "--json")
    assert (ran.code, ran.json["status"]) == (3, "stopped")


def test_a_limit_with_no_route_is_not_a_no(run):
    ran = run("build", "--shape=heart", "--time-limit", 1e-9, "--json", "--seed=5")
    assert (ran.code, ran.json["status"], ran.json["seed"]) == (3, "stopped", 5)
    assert ran.json.keys() == run("build", "--time-limit", 1e-9, "--json").json.keys()


def test_ctrl_c_saves_the_best_maze(tmp_path):
    arguments = ["build", "--size=30", "--budget=1000", "--verbose", "-o", tmp_path / "m.json"]
    pipes = {"stderr": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *arguments], **pipes) as process:
        assert process.stderr.readline().startswith("round 1")
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=120)
    assert (process.returncode, "cut short" in out, "Traceback" in err) == (130, True, False)
    assert cpmaze.verify(cpmaze.load(tmp_path / "m.json")).ok


def test_checkers_that_disagree_save_nothing(run, monkeypatch):
    monkeypatch.setattr(crosscheck, "find_path", lambda *_: None)
    ran = run("build", *QUICK, "-o", "m.json")
    assert (ran.code, "INTERNAL ERROR" in ran.err, Path("m.json").exists()) == (70, True, False)
    assert run("verify", SAMPLE).code == 0
    assert run("verify", SAMPLE, "--thorough").code == 70


@pytest.mark.parametrize(
    "arguments", [["--help"], ["verify", SAMPLE, "--thorough"], ["solve", SAMPLE]]
)
def test_checking_does_not_import_the_solver_or_the_compiler(arguments):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "cpmaze.cli.main" in imports
    assert "ortools" not in imports
    assert "numba" not in imports


@pytest.mark.parametrize(
    ("grid", "verdict", "rival", "solved"),
    [
        ([[0, 1], [3, 2]], "unique", None, True),
        ([[0, 1], [1, 2]], "several", [[0, 0], [1, 0], [1, 1]], True),
        ([[0, 3], [1, 2]], "unique", [[0, 0], [1, 0], [1, 1]], True),
        ([[0, 3], [3, 2]], "none", None, False),
    ],
)
def test_verify_and_solve(run, write, grid, verdict, rival, solved):
    ends = {"start": [0, 0], "goal": [1, 1], "route": [[0, 0], [0, 1], [1, 1]]}
    path = write(json.dumps(json.loads(SAMPLE.read_text()) | ends | {"grid": grid}))
    ran = run("verify", path, "--json")
    assert (ran.json["verdict"], ran.json["rival"]) == (verdict, rival)
    assert ran.code == (0 if solved and not rival else 1)
    assert ("A rival" in run("verify", path).out) == bool(rival)
    ran = run("solve", path, "--json", "-o", "s.svg")
    assert (ran.code, ran.json["solved"]) == (1 - solved, solved)
    assert (ran.json["moves"], ran.json["unique"]) == (2 if solved else None, verdict == "unique")
    assert ("<polyline" in Path("s.svg").read_text()) == solved


def test_verify_judges_an_answer(run, write, maze):
    assert run("verify", SAMPLE, "--path", write(run("solve", SAMPLE, "--json").out)).code == 0
    ran = run("verify", SAMPLE, "--path", write(str(maze.route.cells[:2] + maze.route.cells[3:])))
    assert (ran.code, "wrong at step 2" in ran.out) == (1, True)


def test_walls(run):
    classic = INPUTS / "walls/classic.txt"
    assert "3 openings" in run("walls", classic).err
    ran = run("walls", classic, "--start", "1,0", "--goal", "6,5", "--trace", "-o", "w.png")
    assert all(text in ran.out for text in ("S>>>>v#", "\n(1, 5, south)", "push (1, 0, east)"))
    assert ran.out.endswith("10 moves. It is the only path.\n")
    assert Path("w.png").read_bytes().startswith(b"\x89PNG")
    for name in ("goes-left", "second-way-from-start", "no-border"):
        assert run("walls", INPUTS / f"walls/{name}.txt", "--json", "--trace").json["moves"] == 1
    assert run("walls", INPUTS / "walls/sealed.txt").code == 1


def test_the_terminal_view_has_color_only_on_request(maze):
    plain, colored = (
        maze_text(maze.puzzle, (), system) for system in (None, ColorSystem.TRUECOLOR)
    )
    assert "48;2;209;54;42m[R]" in colored
    assert re.sub("\x1b.*?m", "", colored).split() == plain.split()


def test_text_from_files_cannot_drive_the_terminal(run, write):
    record = json.loads(SAMPLE.read_text()) | {"title": "\x1b[2J[red]x", "colors": list("abc\x1b")}
    path = write(json.dumps(record))
    for ran in (run("render", path), run("solve", path), run("solve", "\x1b[2Jmissing")):
        assert "\x1b" not in ran.out + ran.err
    assert "[red]x" in run("render", path).out


def test_a_rising_book_goes_from_easy_to_hard():
    mazes = cpmaze.build_series(3, size=10, difficulty="rising", budget=0.1, seed=1, jobs=1)
    assert mazes[0].build["difficulty"] == "easy"
    assert mazes[0].measures.effort < mazes[1].measures.effort < mazes[2].measures.effort


def test_the_help_names_every_shape():
    assert all(shape in RouteOptions.declared()["shape"].help for shape in SHAPES)


@pytest.mark.parametrize("command", [[], ["build"], ["verify"], ["walls"], ["book"], ["dataset"]])
def test_the_help_shows_no_type_after_a_flag(run, command):
    ran = run(*command, "--help")
    assert "--help" in ran.out
    assert "bool" not in ran.out.lower()
