"""An option is declared once, and reaches the commands, Python, plans and records."""

import inspect
import json
from pathlib import Path

import pytest

import cpmaze
from cpmaze.generation.methods import METHODS
from cpmaze.generation.options.method import METHOD_NAMES
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import SearchOptions
from cpmaze.routes.options import RouteOptions
from cpmaze.writing.options import OutputOptions

PUZZLE, ROUTE, SEARCH, OUTPUT = (
    dict(group.declared()) for group in (PuzzleOptions, RouteOptions, SearchOptions, OutputOptions)
)
WINDING = {name: ROUTE[name] for name in ("length", "start", "goal")}
FIXING = {
    k: o
    for k, o in (PUZZLE | SEARCH).items()
    if k not in ("size", "colors", "hint", "exact", "weights")
}
QUICK = {"method": "greedy", "seed": 1, "jobs": 1}


@pytest.mark.parametrize(
    ("function", "command", "options"),
    [
        ("build", "build", PUZZLE | SEARCH),
        ("fix", "fix", FIXING),
        ("Model", "model", PUZZLE),
        ("make_route", "route", PUZZLE | ROUTE),
        ("export_model", "model", PUZZLE),
        ("build_series", "book", PUZZLE | ROUTE | SEARCH),
        ("write_dataset", "dataset", PUZZLE | WINDING | SEARCH),
        ("compare", "compare", PUZZLE | ROUTE | SEARCH),
        ("save", "render", OUTPUT),
        ("save_book", "book", OUTPUT),
    ],
)
def test_signatures_and_help_show_every_option(run, monkeypatch, function, command, options):
    monkeypatch.setenv("COLUMNS", "200")
    parameters, shown = inspect.signature(getattr(cpmaze, function)).parameters, run(command, "-h")
    for name, declared in options.items():
        assert parameters[name].default == declared.default
        assert declared.flags_for(name)[0] in shown.out


def test_an_unknown_keyword_is_a_type_error():
    with pytest.raises(TypeError, match=r"build\(\) got an unexpected keyword argument 'sise'"):
        cpmaze.build(sise=5)


def test_every_name_has_its_method():
    assert tuple(METHODS) == METHOD_NAMES


@pytest.mark.parametrize("size", ["5-7", "5 to 7", "5..7", "5–7", range(5, 8), "7-5"])
def test_books_and_data_sets_read_a_range_alike(tmp_path, size):
    sides = [maze.size.rows for maze in cpmaze.build_series(3, size=size, **QUICK)]
    assert sides == ([7, 6, 5] if size == "7-5" else [5, 6, 7])
    cpmaze.write_dataset(tmp_path / "s.jsonl", 3, size=size, **QUICK)
    assert {maze.size.rows for maze in cpmaze.load_all(tmp_path / "s.jsonl")} == {5, 6, 7}


def test_a_list_of_lengths_is_not_taken_for_a_range():
    with pytest.raises(cpmaze.CpmazeError, match="a route's length"):
        cpmaze.build_series(3, length=[8, 12], size=6, **QUICK)


def test_a_series_takes_search_and_route_options():
    options = {"hint": "none", "budget": 0.02, "start": "0,0", "length": "8-10", "size": 6}
    mazes = cpmaze.build_series(3, **options, seed=1, jobs=1)
    found = [(maze.build["hint"], maze.start, len(maze.route)) for maze in mazes]
    assert found == [("none", (0, 0), length) for length in (8, 9, 10)]


def test_a_books_flag_beats_its_plan_only_when_it_is_given(run, write):
    plan = write('count = 1\nsize = 5\nmethod = "greedy"\nhint = "none"', "plan.toml")
    assert "hint is an option of cpsat, and not of greedy" in run("book", plan).err
    assert run("book", plan, "--method=cpsat", "--budget=0.02", "--jobs=1").code == 0


def test_a_data_set_keeps_to_its_ends_and_resumes_only_with_them(run):
    words = ["dataset", "--size=6", "--goal=5,5", "-o", "s.jsonl"]
    words += [f"--{name}={value}" for name, value in QUICK.items()]
    assert run(*words, "--count=2", "--start=0,0").code == 0
    assert "start=0,0 goal=5,5, not start=1,0" in run(*words, "--count=3", "--start=1,0").err
    assert run(*words, "--count=3", "--start=(0, 0)").code == 0
    lines = map(json.loads, Path("s.jsonl").read_text().splitlines())
    assert [(line["start"], line["goal"]) for line in lines] == [([0, 0], [5, 5])] * 3


def test_a_comparison_takes_route_options():
    def route(**options):
        (record,) = cpmaze.compare(size=7, trials=1, **QUICK, **options).records
        return record["settings"]["route"], record["maze"]["route"]

    snake = [list(cell) for cell in cpmaze.make_route(shape="snake", size=7)]
    assert route(shape="snake") == ("shape:snake", snake)
    assert len(route(length=11)[1]) == 11
    with pytest.raises(cpmaze.CpmazeError, match="--length cannot go with them"):
        cpmaze.compare([snake], length=11)
