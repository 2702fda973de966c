"""No command writes over what it reads, or passes over an option."""

import os
from pathlib import Path
from random import Random

import pytest
from PIL import Image
from support import EXAMPLE, SAMPLE

import cpmaze
from cpmaze.shell import command_line
from cpmaze.writing.saving import MAZE_FORMATS, SHOWN_IN

ROUTE, BOARD = "0,0\n0,1\n0,2\n1,2\n", ".,.,.\n.,.,.\n.,.,.\n"
# A command, and the file that it would both read and write. @ stands for that file as an output.
CLASHES = [
    ("build --route r.txt -o @", "r.txt"),
    ("build --board b.csv -o @", "b.csv"),
    ("build --picture a.png -o @", "a.png"),
    ("build --board a.png -o @", "a.png"),
    ("build --tiles a.png,b.png -o @", "b.png"),
    ("build --tiles pictures -o @", "pictures/1.png"),
    ("build --tiles a.png,m.tiles.png -o m.tmx", "m.tiles.png"),
    ("build --ends a.png,b.png -o @", "a.png"),
    ("route --route r.txt -o @", "r.txt"),
    ("fix m.json -o @", "m.json"),
    ("fix m.tmx -o @", "m.tmx"),
    ("fix m.tmx -o @", "m.tiles.png"),
    ("fix m.json --route r.txt -o @", "r.txt"),
    ("render m.json -o @", "m.json"),
    ("render m.json --ends a.png,b.png -o @", "b.png"),
    ("render s.jsonl --tiles a.png,b.png,l-02.png,m.tiles.png -o l.png", "l-02.png"),
    ("walls a.png --start 0,0 --goal 0,1 -o @", "a.png"),
    ("model --route r.txt --values v.txt -o @", "v.txt"),
    ("model --route r.lp -o m.mps -o @", "r.lp"),
    ("compare --route r.csv --csv @", "r.csv"),
    ("compare --board b.csv --csv @", "b.csv"),
    ("compare r-rounds.csv --csv r.csv", "r-rounds.csv"),
    ("experiment plan.toml -o .", "rounds.csv"),
    ("dataset --count 1 --exclude s.jsonl -o @", "s.jsonl"),
    ("draw --route r.html -o @", "r.html"),
    ("book --names class.pdf -o @", "class.pdf"),
    ("book --names class.pdf --answers @", "class.pdf"),
]


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_no_command_writes_over_what_it_reads(run, write, maze):
    Path("pictures").mkdir()
    for i, name in enumerate(["a", "b", "l-02", "pictures/1", "pictures/2"]):
        picture = Image.new("RGB", (12, 12), "white")
        picture.paste((40 * i, 0, 0), (2, 2, 10, 6 + i))
        picture.save(f"{name}.png")
    for name in ("r.txt", "r.csv", "r-rounds.csv", "rounds.csv", "r.html", "r.lp", "v.txt"):
        write(ROUTE, name)
    for name, text in (("b.csv", BOARD), ("class.pdf", "Bo"), ("plan.toml", 'routes="rounds.csv"')):
        write(text, name)
    cpmaze.save(maze, "m.json")
    cpmaze.save(maze, "m.tmx")
    cpmaze.write_dataset("s.jsonl", 2, size=4, method="greedy", jobs=1)
    rng = Random(1)
    for number, (command, name) in enumerate(CLASHES * 2):
        link = Path(f"link{number}{Path(name).suffix}")
        rng.choice([os.symlink, os.link])(name, link)
        output = rng.choice([name, f"pictures/../{name}", Path(name).absolute(), link])
        before = contents()
        ran = run(*(output if word == "@" else word for word in command.split()))
        assert (ran.code, "is an input too" in ran.err) == (2, True), (command, ran.err)
        assert contents() == before, command


def test_python_guards_its_inputs_too(run, write, maze):
    with pytest.raises(cpmaze.CpmazeError, match="is an input too"):
        cpmaze.compare(board=write(BOARD, "b.csv"), csv="b.csv")
    cpmaze.save(maze, "m.json")
    cpmaze.save(cpmaze.load("m.json"), "m.json", title="Two calls are two jobs")


def test_a_data_set_never_writes_over_another_ones_pictures(run):
    words = ["dataset", "--size=4", "--method=greedy", "--jobs=1", "--pictures=png"]
    Path("other").mkdir()
    assert run(*words, "--count=2", "-o", "other/a.jsonl").code == 0
    assert run(*words[:-1], "--count=1", "-o", "c.jsonl").code == 0
    before = contents()
    for name in ("b.jsonl", "c.jsonl"):
        assert "holds the pictures of another set" in run(*words, "--count=3", "-o", name).err
    assert contents() == before
    assert run(*words, "--count=3", "-o", "other/a.jsonl").code == 0


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("book --count 2 --rising --difficulty 3", "drop it or --difficulty"),
        ("book --count 2 --as-written", "--as-written is for a class list"),
        (f"book {SAMPLE} --size 8", "--size is for new mazes"),
        (f"book {SAMPLE} --difficulty 3", "--difficulty is for new mazes"),
        ("book --count 2 -o a.pdf -o b.pdf", "-o is given 2 times"),
        ("build --counts red=9 --counts blue=9", "--counts is given 2 times"),
        ("build --method repair --difficulty hard", "difficulty is an option of"),
        ("build --method greedy --budget 2", "whatever the budget"),
        ("build --ends a,b -o m.json", "--ends has an effect only on"),
        ("build --paper letter -o m.png", "--paper has an effect only on .pdf"),
        ("build -o m.tmx -o m.tiles.png", "two outputs have this name"),
        (f"render {SAMPLE} --solution -o m.csv", "--solution has an effect only on"),
        (f"solve {SAMPLE} --theme bw", "--theme has an effect only on"),
        ("compare --xy", "and none is given"),
        ("compare --jobs 2 --scheduler tcp://127.0.0.1:1", "--jobs cannot go with --scheduler"),
        (f"walls {EXAMPLE} --pixels", "--pixels is for pictures"),
    ],
)
def test_an_option_that_would_have_no_effect_is_refused(run, command, cause):
    ran = run(*command.split())
    assert (ran.code, cause in ran.err, contents()) == (2, True, {}), ran.err


def test_the_table_of_options_and_formats_is_true(tmp_path):
    maze = cpmaze.Maze(("red", "blue"), [[0, 1, 0]], (0, 0), (0, 2))
    values = {"lang": "de", "rule": "Go", "ends": "a,b", "title": "T", "theme": "bw"}
    values |= {"paper": "letter", "tiles": "c,d", "solution": True}
    values |= {"name_line": True, "no_legend": True}

    def written(suffix, **options):
        cpmaze.save(maze, tmp_path / f"m{suffix}", **options)
        return {path: path.read_bytes() for path in tmp_path.iterdir()}

    for suffix in MAZE_FORMATS:
        for name, value in values.items():
            differs = written(suffix) != written(suffix, **{name: value})
            assert differs == (suffix in SHOWN_IN[name]), (name, suffix)


def test_an_experiment_does_not_resume_with_its_colours_in_another_order(run, write):
    plan = 'sizes = 5\nmethods = "greedy"\ncolors = "{}"'
    for colors, code in (("red,blue,green", 0), ("blue,red,green", 2), ("red,blue,green", 0)):
        assert run("experiment", write(plan.format(colors)), "-o", "r", "--jobs=1").code == code


def test_windows_leaves_a_star_alone(run, write, monkeypatch):
    """Typer expands the words of the real command line there, unless it is told not to."""
    write("*S*\n* *\n*E*\n", "w.txt")
    monkeypatch.setattr("sys.argv", ["cpmaze", "walls", "w.txt", "--wall", "*"])
    monkeypatch.setattr("typer.core.os", type("Windows", (), vars(os) | {"name": "nt"}))
    monkeypatch.setattr("gc.set_threshold", lambda _: None)
    assert cpmaze.cli.main.main() == 0


def test_a_command_for_windows_quotes_what_its_shells_act_on():
    words = ["--colors", "red,#0055aa", "--title", 'R&D "3b"', "--rule", "", "a b\\", "C:\\m.pdf"]
    quoted = '--colors "red,#0055aa" --title "R&D ""3b""" --rule "" "a b\\\\" C:\\m.pdf'
    assert command_line(words, windows=True) == quoted
