"""Counts: a sequence that ends, against brute force and the referee, and in every file."""

import json
import shutil
from dataclasses import replace
from random import Random

import oracle
import pytest
import referee
from cases import Case, check_maze, colors_of, random_case, valid_colorings, value_of
from support import CLASSIC, ROOT

import cpmaze

SAMPLES = ROOT / "tests/samples"
PATTERNS = ["ABC", "ABCD", "AAB", "ABAC", "ABCAB", "AABBA", "ABCDABC", "ABACABB", "ABABABC"]


class EndingCase(Case):
    """For the judges, its sequence is followed by a colour that no cell has."""

    @property
    def options(self):
        plain = Case(*self)._replace(sequence=self.sequence[:-1])
        return plain.options | {"tiles": "letters"}

    def maze(self, colors):
        grid = [[colors.get((r, c)) for c in range(self.size[1])] for r in range(self.size[0])]
        names, ends = tuple("abcde"[: self.count]), (self.route[0], self.route[-1])
        return cpmaze.Maze(names, grid, *ends, sequence=self.sequence[:-1], repeats=False)


def ending_case(rng, sizes=((3, 3), (2, 5), (3, 4)), pinned=0.15, most=1100):
    while True:
        sequence = ["ABCD".index(letter) for letter in rng.choice(PATTERNS)]
        case, count = random_case(rng, sizes, len(sequence), pinned), max(sequence) + 1
        pins = {cell: color % count for cell, color in case.pins.items()}
        if count ** (len(case.cells) - len({*case.route, *pins})) <= most:
            ended = [*sequence, referee.NO_COLOR]
            return EndingCase(case.size, case.cells, count, ended, case.route, pins)


def test_both_checkers_and_the_answers_match_brute_force():
    rng, verdicts, differing = Random(0), set(), 0
    for _ in range(1000):
        case = ending_case(rng, most=10**9)
        colors = {cell: rng.randrange(case.count) for cell in case.cells}
        colors |= dict(zip(case.route[rng.random() < 0.2 :], case.sequence[:-1], strict=False))
        maze, expected = case.maze(colors), oracle.walks(colors, case.sequence, (), case.route, 99)
        assert list(cpmaze.solutions(maze)) == expected
        verdicts.add(cpmaze.verify(maze, thorough=True).verdict)
        for walk in cpmaze.solutions(replace(maze, repeats=True), 5):
            judged = cpmaze.check_answer(maze, walk)
            assert judged.correct == (walk in expected)
            differing += "the sequence has ended" in (judged.reason or "")
    assert (len(verdicts), differing > 10) == (3, True)


@pytest.mark.parametrize("method", ["cpsat", "anneal", "greedy", "repair"])
def test_a_route_is_impossible_exactly_when_no_coloring_exists(method):
    rng, built = Random(method), set()
    for _ in range(60):
        case = ending_case(rng, pinned=rng.choice([0.15, 0.7]))
        result = case.build(method=method)
        assert bool(result.maze) == case.is_possible(case.pins), case
        assert result.maze or result.status == "impossible" or method == "repair"
        if result.maze:
            assert not result.maze.repeats
            check_maze(result.maze, case)
        built.add(bool(result.maze))
    assert len(built) == 2


def test_optima_and_fixes_match_brute_force():
    rng, values = Random(1), set()
    for _ in range(40):
        if not (valid := valid_colorings(case := ending_case(rng), [])):
            continue
        best = case.build(exact=True, weights="coverage=1,traps=2").maze
        values.add(optimum := max(value_of(case, colors, (), (1, 2, 0)) for colors in valid))
        assert (best.build["objective"], best.build["bound"]) == (optimum, optimum), case
        given = {cell: rng.randrange(case.count) for cell in case.cells}
        fixed = cpmaze.fix(case.maze(given), case.route, pins=case.pins, seed=1, jobs=1)
        assert (colors_of(fixed.maze) in valid, fixed.maze.repeats) == (True, False)
        assert len(fixed.changed) == min(sum(given[c] != one[c] for c in given) for one in valid)
    assert len(values) > 3


@pytest.mark.parametrize(
    ("tiles", "side", "options"),
    [
        ("twos", 6, {"budget": 0.5}),
        ("A-Z", 9, {"budget": 0.2}),
        ("1-60", 14, {"budget": 0.3, "method": "anneal"}),
    ],
)
def test_a_count_gets_its_own_grid_and_the_referee_agrees(tmp_path, tiles, side, options):
    maze = cpmaze.build(tiles=tiles, seed=1, jobs=1, **options).maze
    cpmaze.save(maze, tmp_path / "m.json")
    judged = referee.judge_file(tmp_path / "m.json")
    assert (judged.pop("unique"), maze.size.rows, len(maze.route)) == (True, side, len(maze.colors))
    assert maze.measures.known() == pytest.approx(judged, abs=0.02)
    assert 0.42 <= judged["coverage"] == maze.measures.coverage <= 0.5


def test_options_that_name_cells_keep_the_usual_grid_and_a_long_name_gets_its_own():
    def side(**options):
        return cpmaze.make_route(seed=1, quick=True, **options).frame.rows

    assert [side(tiles="twos", length=30), side(tiles="twos", start=(9, 9))] == [10, 10]
    assert [side(tiles=list(name)) for name in ("OLIVIA", "MARIADELOSANGELESJOSEFA")] == [10, 9]


def test_a_longer_route_makes_a_count_go_round():
    builds = (cpmaze.build(CLASSIC, tiles=tiles, method="greedy") for tiles in ("1-10", "1-9"))
    assert [result.maze.repeats for result in builds] == [False, True]


def test_a_fix_never_makes_the_route_longer_than_its_count():
    maze = cpmaze.load(SAMPLES / "maze-v4.json")
    for cell in maze.route.cells[1:-1]:
        pins = {cell: (maze.grid[cell[0]][cell[1]] + 1) % 10}
        if fixed := cpmaze.fix(maze, pins=pins, mend=True, seed=1, jobs=1, budget=0.05).maze:
            assert (cpmaze.verify(fixed).ok, fixed.repeats, len(fixed.route) <= 10) == (1, 0, 1)
            break
    else:
        pytest.fail("no pin could be mended")
    with pytest.raises(cpmaze.CpmazeError, match="12 cells, but the sequence ends after 10"):
        cpmaze.fix(maze, [(r, c if r else 5 - c) for r in (0, 1) for c in range(6)])


@pytest.mark.parametrize("suffix", [".json", ".txt", ".tmx"])
@pytest.mark.parametrize("tiled", [True, False])
def test_each_format_keeps_whether_it_repeats(tmp_path, suffix, tiled):
    count = cpmaze.load(SAMPLES / "maze-v4.json")
    for repeats in True, False:
        maze = replace(count, repeats=repeats, tiles=count.tiles * tiled)
        cpmaze.save(maze, tmp_path / f"m{suffix}")
        assert cpmaze.read_puzzle(tmp_path / f"m{suffix}").repeats == repeats


def test_version_4_saves_unchanged_and_a_csv_is_refused_before_the_build(run, tmp_path):
    cpmaze.save(cpmaze.load(SAMPLES / "maze-v4.json"), tmp_path / "m.json")
    assert (tmp_path / "m.json").read_text() == (SAMPLES / "maze-v4.json").read_text()
    ran = run("build", "--tiles=twos", "-o", "a.json", "-o", "a.csv")
    assert (ran.code, "cannot hold a sequence that ends" in ran.err) == (2, True)
    assert not (tmp_path / "a.json").exists()


def test_a_stored_count_opens_as_it_was_printed():
    stored = json.loads((SAMPLES / "count-v2/maze.json").read_text())
    for suffix in "json", "txt", "tmx":
        maze = cpmaze.read_puzzle(SAMPLES / f"count-v2/maze.{suffix}")
        assert not maze.repeats
        assert list(map(list, cpmaze.verify(maze).path)) == stored["route"]
    measures = cpmaze.load(SAMPLES / "count-v2/maze.json").measures
    assert (stored["measures"]["coverage"], measures.coverage) == (0.933, 0.122)


def test_a_stored_set_of_counts_is_scored_and_goes_on_with_its_own_size(tmp_path):
    path = shutil.copy(SAMPLES / "count-v2/dataset.jsonl", tmp_path)
    assert cpmaze.write_dataset(path, 3, tiles="twos", method="greedy", jobs=1) == 3
    lines = list(map(json.loads, (tmp_path / "dataset.jsonl").read_text().splitlines()))
    assert [line["size"] for line in lines] == ["10x10"] * 3
    assert (lines[2]["version"], lines[2]["repeats"]) == (4, False)
    assert all("ends with its last tile" in lines[2][key] for key in ("prompt", "picture_prompt"))
    replies = {line["id"]: line["answer"] for line in lines}
    assert cpmaze.score(list(cpmaze.load_all(path)), replies).accuracy == 1
    pandas = pytest.importorskip("pandas")
    frame = pandas.read_json(path, lines=True)
    assert cpmaze.score(frame.to_dict("records"), replies).accuracy == 1
