"""Recolouring the fewest cells of a given grid."""

import json
from itertools import product
from pathlib import Path
from random import Random

import oracle
import pytest
from cases import check_maze, colors_of, obeys, random_sides, tiny_case, valid_colorings
from support import EXAMPLE, INPUTS, SAMPLE, no_stage, stored_route

import cpmaze
from cpmaze.experiments.grids import starting_grid
from cpmaze.generation.stages import fixing


def random_maze(rng, case, fences):
    colors = {cell: rng.randrange(case.count) for cell in case.cells}
    grid = [[colors.get((r, c)) for c in range(case.size[1])] for r in range(case.size[0])]
    ends = case.route[0], case.route[-1]
    return cpmaze.Maze(
        tuple("abcde"[: case.count]), grid, *ends, sequence=case.sequence, fences=fences
    )


def dense_maze(name):
    problem = cpmaze.Model(stored_route(name)).problem
    return starting_grid("dense", problem, 1)


@pytest.mark.parametrize("blocking", ["lazy", "eager", "paths"])
def test_the_changes_are_the_fewest(blocking, rounds=30):
    rng, numbers = Random(blocking), set()
    for _ in range(rounds):
        case, fences = tiny_case(rng)
        maze, sides = random_maze(rng, case, fences[:1]), rng.choice([{}, random_sides(rng, case)])
        options = {"pins": case.pins, "fence_at": fences[1:], "blocking": blocking, **sides}
        result = cpmaze.fix(maze, case.route, **options, seed=1, jobs=1)
        if not (valid := valid_colorings(case, fences, **sides)):
            assert result.status == "impossible"
            continue
        old, new = colors_of(maze), colors_of(result.maze)
        distances = [sum(old[cell] != colors[cell] for cell in old) for colors in valid]
        assert new in valid
        assert result.changed == tuple(cell for cell in old if old[cell] != new[cell])
        claims = [result.maze.build[key] for key in ("objective", "bound")]
        assert (result.status, claims) == ("optimal", [min(distances)] * 2), (case, fences, sides)
        assert len(result.changed) == min(distances)
        numbers.add(len(result.changed))
    assert len(numbers) > 3


def fenced_case(rng):
    """A tiny grid to fix, on a route that needs one fence or two."""
    while True:
        case, _ = tiny_case(rng, most=260)
        if needed := oracle.fewest_fences(*case[1:], most=2):
            return case, needed, random_maze(rng, case, ())


def test_fences_and_colours_are_chosen_together(rounds=40, seed=1):
    rng, saved = Random(seed), 0
    for number in range(rounds):
        case, needed, maze = fenced_case(rng)
        sides = rng.choice([{}, {}, random_sides(rng, case)])
        options = {"pins": case.pins, "seed": number, "jobs": 1, **sides}
        result = cpmaze.fix(maze, case.route, fences=True, **options)
        if sides.get("max_run") and result.fences_needed:  # a run can call for fences too
            needed = result.fences_needed
        least, with_needed = (fewest_changes(case, maze, n, sides) for n in (2 * needed, needed))
        if result.maze is None:
            assert (result.status, least) == ("impossible", None), (case, sides)
            continue
        check_maze(result.maze, case)
        assert obeys(colors_of(result.maze), case.sequence, **sides)
        assert result.fences_needed == needed <= len(result.maze.fences) <= 2 * needed
        claims = result.status, len(result.changed), result.maze.build["bound"]
        assert claims == ("optimal", least, least), (case, sides)
        saved += least != with_needed
    assert saved


def fewest_changes(case, maze, fences, sides):
    """Over all colourings, and all ways to place so many fences."""
    old = colors_of(maze)
    fixed = case.pins | {c: case.sequence[i % len(case.sequence)] for i, c in enumerate(case.route)}
    free = [cell for cell in case.cells if cell not in fixed]
    choices = product(range(case.count), repeat=len(free))
    return min(
        (
            sum(old[cell] != colors[cell] for cell in old)
            for colors in (fixed | dict(zip(free, choice, strict=True)) for choice in choices)
            if obeys(colors, case.sequence, **sides)
            and oracle.can_be_fenced(colors, case.sequence, case.route, fences)
        ),
        default=None,
    )


@pytest.mark.parametrize("seed", range(1, 5))
def test_a_spare_fence_saves_a_change(run, seed):
    ran = run("fix", INPUTS / "own-work/needs-a-fence.json", "--fences", "--seed", seed, "--json")
    assert (ran.json["build"]["changed"], len(ran.json["fences"])) == ([], 4)


@pytest.mark.parametrize("name", ["m.json", "m.txt", "m.tmx", "pack/l-01.tmx", "tiled.json"])
def test_a_fix_keeps_the_pins_counts_and_runs_of_its_maze(run, name):
    words = ["--size=6", "--pin=0,0=blue", "--counts=red=8,blue=9-10", "--max-run=2", "--seed=1"]
    words += ["--budget=0.02", "--jobs=1", "--start=5,0", "--goal=2,5"]
    if "pack" in name:
        assert run("dataset", *words, "--count=2", "-o", "s.jsonl").code == 0
        assert run("render", "s.jsonl", "-o", "pack/l.tmx").code == 0
    else:
        assert run("build", *words, "-o", "m.json", "-o", "m.txt", "-o", "m.tmx").code == 0
        assert run("render", "m.json", "--tiles=0,5;blue;a=1;red", "-o", "tiled.json").code == 0
    red, yellow, blue, _ = cpmaze.read_puzzle(name).colors

    def fixed(*options):
        build = run("fix", name, *options, "--json").json["build"]
        return [build.get(key) for key in ("pins", "counts", "max_run")]

    own = [[f"0,0={blue}"], f"{red}=8,{blue}=9-10", 2]
    assert fixed() == own
    assert fixed(f"--pin=0,0={yellow}", f"--counts={yellow}=9", "--max-run=3") == [
        [f"0,0={yellow}"], f"{red}=8,{yellow}=9,{blue}=9-10", 3
    ]  # fmt: skip
    assert fixed(f"--pin=5,0={red}", "--counts=equal") == [[*own[0], f"5,0={red}"], "equal", 2]
    assert fixed(f"--counts={'0' if red == '0,5' else red}=9")[1] == f"{red}=9,{blue}=9-10"
    assert fixed("--forget") == [None] * 3
    for option in ("--method=repair", f"--counts={yellow}=25"):
        assert "--forget drops" in run("fix", name, option).err


def test_ties_go_to_the_better_maze(monkeypatch):
    def fixed():
        mazes = [cpmaze.fix(dense_maze(f"10-{name}"), seed=1).maze for name in "abc"]
        return [m.build["objective"] for m in mazes], sum(m.measures.coverage for m in mazes)

    changes, coverage = fixed()
    monkeypatch.setattr(fixing, "break_ties", no_stage)
    plain_changes, plain_coverage = fixed()
    assert changes == plain_changes
    assert coverage > plain_coverage + 0.1


def test_the_solver_changes_far_fewer_cells_than_random_repair():
    maze = dense_maze("20-a")
    solver, repair = (cpmaze.fix(maze, method=method, seed=1) for method in ("cpsat", "repair"))
    assert (solver.status, repair.status) == ("optimal", "feasible")
    assert 2 * len(solver.changed) < len(repair.changed) == repair.maze.build["objective"]
    assert cpmaze.fix(maze, seed=1, jobs=1).maze == solver.maze
    for limit in ({"time_limit": 1e-9}, {"budget": 1e-4, "blocking": "paths"}):
        short = cpmaze.fix(maze, seed=1, **limit).maze
        assert cpmaze.verify(short).ok
        assert short.build["bound"] <= len(solver.changed) <= short.build["objective"]
        assert (short.build["gap"] > 0, short.build["status"] != "optimal") == (True, True)


def test_a_unique_maze_comes_back_as_it_is(run):
    ran, before = run("fix", SAMPLE, "-o", "m.json"), cpmaze.load(SAMPLE)
    after = cpmaze.load("m.json")
    assert (after.grid, after.route, after.build["objective"]) == (before.grid, before.route, 0)
    assert "No cell had to change" in ran.out


def test_a_new_pin_keeps_the_title_the_tiles_the_level_and_the_other_cells(run):
    options = {"tiles": "cat,dog,fox,owl", "title": "Pets", "difficulty": 3, "budget": 0.02}
    before = cpmaze.build(cpmaze.read_route(EXAMPLE), size=10, seed=1, **options).maze
    cpmaze.save(before, "m.json")
    old, new = (before.colors[(before.grid[4][3] + step) % 4] for step in (0, 1))
    ran = run("fix", "m.json", f"--pin=4,3={new}", "-o", "n.json")
    after = cpmaze.load("n.json")
    assert (after.title, after.tiles, after.build["difficulty"]) == ("Pets", before.tiles, "medium")
    assert (f"(4,3) {old} to {new}" in ran.out, f"!{new}!" in ran.out) == (True, True)
    assert "proven to be the fewest" in ran.out
    assert (before.to_numpy() != after.to_numpy()).sum() == after.build["objective"] < 5
    assert "is an input too" in run("fix", "m.json", "-o", "m.json").err


def test_a_grid_made_by_hand_keeps_its_shortest_solution_and_its_names(run, write):
    grid = write(
        "colors: sun,sea,sky\nstart: 0,0\ngoal: 1,2\nsun,sea,sky\nsea,sky,sun\nsky,sky,sky\n"
    )
    maze = run("fix", grid, "--json").json
    assert (maze["colors"], len(maze["route"])) == (["sun", "sea", "sky"], 4)
    assert cpmaze.verify(cpmaze.load(write(json.dumps(maze), "m.json"))).ok
    assert maze["build"]["objective"] == len(maze["build"]["changed"]) > 0
    assert "difficulty" not in maze["build"]


def test_with_no_solution_it_asks_for_a_route(run, write):
    grid = write("colors: red,yellow,blue\nstart: 0,0\ngoal: 1,2\nR R R\nR Y B\n")
    ran = run("fix", grid)
    assert (ran.code, "input.txt: it has no solution" in ran.err, "--route" in ran.err) == (
        2,
        True,
        True,
    )
    route = write("0,0\n0,1\n0,2\n1,2\n", "r.txt")
    assert run("fix", grid, "--route", route, "--json").json["grid"][0] == [0, 1, 2]
    assert "but the route's is (1,2)" in run("fix", grid, "--route", route, "--goal=0,2").err
    assert "greedy cannot fix" in run("fix", grid, "--route", route, "--method=greedy").err


@pytest.mark.slow
def test_a_comparison_and_a_plan_give_both_methods_the_same_grids(run, write):
    ran = run("compare", "--size=8", "--grid=dense", "--trials=3", "--seed=1", "--jobs=1", "--json")
    assert [arm["name"] for arm in ran.json["pooled"]] == ["cpsat", "repair"]
    assert ran.json["pooled"][1]["differences"]["changed"]["mean"] > 0
    plan = write('sizes = 8\ngrids = ["random", "dense"]\nmethods = ["cpsat", "repair"]', "p.toml")
    results = cpmaze.run_experiment(plan, "results", jobs=1)
    assert [row["grid"] for row in results.rows] == ["random", "random", "dense", "dense"]
    for row, record in zip(results.rows, results.records, strict=True):
        maze = cpmaze.load(write(json.dumps(record["maze"])))
        first = starting_grid(
            row["grid"], cpmaze.Model(maze.route, size=8).problem, row["seed"]
        ).puzzle.paint
        assert row["changed"] == sum(a != b for a, b in zip(first, maze.puzzle.paint, strict=True))
    assert "fixing a dense grid" in Path("results/report.html").read_text(encoding="utf-8")
    assert (
        "different plan"
        in run(
            "experiment",
            write(plan.read_text().replace('"random", "dense"', '"dense", "random"')),
            "-o",
            "results",
        ).err
    )
