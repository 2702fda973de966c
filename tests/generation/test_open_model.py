"""`cpmaze.Model`, and the way to other solvers and back."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from cases import colors_of, random_sides, tiny_case, valid_colorings, value_of
from ortools.sat.python import cp_model
from support import ROOT, stored_route

import cpmaze

HOOK = ROOT / "models/routes/hook-5x5.txt"
SOLUTIONS = ("highs.sol", "cbc.sol", "glpk.sol", "glpk.txt")
# HiGHS gets a process of its own, since OR-Tools holds another build of it.
HIGHS = """
import sys, highspy
highs = highspy.Highs()
highs.silent()
highs.readModel(sys.argv[1])
highs.run()
highs.writeSolution("highs.sol", 0)
print(highs.modelStatusToString(highs.getModelStatus()), highs.getObjectiveValue())
"""


def optima(path):
    """Of each solver, which leaves its solution in a file of its name. An .mps is negated."""
    if not (shutil.which("cbc") and shutil.which("glpsol")):
        pytest.skip("CBC and GLPK are not installed")
    is_mps, found = path.endswith(".mps"), []
    glpk = ["glpsol", "--freemps" if is_mps else "--lp", path, "-w", "glpk.sol", "-o", "glpk.txt"]
    for command, report, pattern in (
        ([sys.executable, "-c", HIGHS, path], None, r"Optimal (\S+)"),
        (["cbc", path, "solve", "solu", "cbc.sol"], "cbc.sol", r"Optimal - objective value (\S+)"),
        (glpk, "glpk.txt", r"INTEGER OPTIMAL\s+Objective: +objective = (\S+)"),
    ):
        said = subprocess.run(command, capture_output=True, check=True, text=True).stdout
        assert not re.search(r"(?i)###|warning|[1-9]\d* errors", said), said
        value = re.search(pattern, Path(report).read_text() if report else said)[1]
        found.append(round(float(value), 4) * (-1 if is_mps else 1))
    return found


def hook_model(**options):
    return cpmaze.Model(cpmaze.read_route(HOOK), size=5, **options)


def plain_cut(model, rival):
    model.cp.add_bool_or(~model.color(cell, color) for cell, color in rival.colors.items())


@pytest.mark.parametrize(
    "options", [{}, {"blocking": "eager"}, {"blocking": "paths", "cut": plain_cut}], ids=len
)
def test_constraints_and_objectives_of_either_sign_match_brute_force(options, rounds=30):
    rng, statuses = Random(len(options)), set()
    for _ in range(rounds):
        case, fences = tiny_case(rng)
        sides = rng.choice([{}, {}, random_sides(rng, case)])
        model = cpmaze.Model(case.route, **case.options, **sides, fence_at=fences)
        cell, color = rng.choice(case.cells), rng.randrange(case.count)
        weights, aim = (rng.choice([1, -1, 0.5]), rng.choice([2, -2]), 0), rng.choice([min, max])
        model.cp.add(model.color(cell, color) == (wanted := rng.random() < 0.4))
        value = weights[0] * model.coverage + weights[1] * model.traps
        (model.cp.maximize if aim is max else model.cp.minimize)(value)
        valid = [c for c in valid_colorings(case, fences, **sides) if (c[cell] == color) == wanted]
        result = model.solve(seed=1, **options)
        statuses.add(result.status)
        assert (result.status == "impossible") == (not valid), (case, fences, sides)
        if valid:
            found, fenced = colors_of(result.maze), set(map(frozenset, fences))
            best = aim(value_of(case, colors, fenced, weights) for colors in valid)
            assert found in valid
            assert result.maze.build["objective"] == value_of(case, found, fenced, weights) == best
            assert (result.maze.build["bound"], result.maze.build["gap"]) == (best, 0)
    assert statuses == {"optimal", "impossible"}


def in_order(colorings):
    return sorted(sorted(colors.items()) for colors in colorings)


def own_rule(rng, model, case):
    """Post a random constraint, and give it as a test of a colouring."""
    cells, color = rng.sample(case.cells, 3), rng.randrange(case.count)
    literals, kind = [model.color(cell, color) for cell in cells], rng.randrange(5)
    if kind == 1:
        model.cp.add(sum(literals) == 1)
    elif kind == 2:  # by a variable of one's own
        model.cp.add_max_equality(some := model.cp.new_bool_var("some"), literals)
        model.cp.add_assumption(~some)
    elif kind == 3:  # intervals are named by their place among the constraints
        spans = [model.cp.new_optional_fixed_size_interval_var(0, 1, on, "") for on in literals]
        model.cp.add_no_overlap(spans)
    elif kind == 4:
        model.cp.add(model.coverage >= 1)

    def holds(colors, fences):
        if kind == 4:
            return value_of(case, colors, set(map(frozenset, fences)), (1, 0, 0)) >= 1
        return sum(colors[cell] == color for cell in cells) in [range(4), [1], [0], [0, 1]][kind]

    return holds


def test_mazes_and_solve_match_brute_force_under_ones_own_constraints(rounds=60):
    rng, numbers = Random(1), set()
    for _ in range(rounds):
        case, fences = tiny_case(rng, most=300)
        sides = rng.choice([{}, {}, random_sides(rng, case)])
        model = cpmaze.Model(case.route, **case.options, **sides, fence_at=fences)
        holds = own_rule(rng, model, case)
        valid = [c for c in valid_colorings(case, fences, **sides) if holds(c, fences)]
        listed = [colors_of(maze) for maze in model.mazes()]
        assert in_order(listed) == in_order(valid), (case, fences, sides)
        result = model.solve(seed=1, jobs=1, budget=0.3)
        assert colors_of(result.maze) in valid if valid else result.status == "impossible"
        numbers.add(min(len(valid), 20))
    assert {0, 20} < numbers


def test_another_solver_finds_in_cp_just_the_unique_mazes(rounds=40):
    def colorings(model, cells, count):
        """By plain OR-Tools, with a clause against each answer."""
        literals = {(c, k): model.color(c, k) for c in cells for k in range(count)}
        solver, found = cp_model.CpSolver(), []
        solver.parameters.num_workers = 1
        while solver.solve(model.cp) == cp_model.OPTIMAL:
            found.append(dict(key for key, literal in literals.items() if solver.value(literal)))
            model.cp.add_bool_or(~literals[key] for key in found[-1].items())
        return found

    corner = cpmaze.Model([(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)], size=3)
    corner.solve(seed=1, blocking="paths", cut=plain_cut)  # which must leave it whole
    assert len(colorings(corner, corner.problem.grid.cells(), 4)) == 189
    rng = Random(2)
    for _ in range(rounds):
        case, fences = tiny_case(rng, most=100)
        found = colorings(cpmaze.Model(case.route, **case.options, fence_at=fences), *case[1:3])
        assert in_order(found) == in_order(valid_colorings(case, fences)), case


def test_mazes_are_those_of_the_model_when_they_were_asked_for():
    model = hook_model()
    model.cp.maximize(model.coverage)
    mazes = model.mazes(limit=5)
    model.cp.add_bool_or([])
    assert len({maze.grid for maze in mazes}) == 5
    assert list(model.mazes()) == []
    with pytest.raises(cpmaze.CpmazeError, match="the limit"):
        model.mazes(-1)


def few_greens(route):
    model = cpmaze.Model(route)
    cells = [cell for cell in model.problem.grid.cells() if cell not in route.cells][20:26]
    model.cp.add(sum(model.color(cell, "green") for cell in cells) <= 1)
    return model, lambda maze: sum(colors_of(maze)[cell] == 3 for cell in cells) <= 1


def test_ones_own_constraint_gets_the_search_of_build_and_each_seed_its_own_maze():
    model, holds = few_greens(route := stored_route("10-a"))
    built = cpmaze.build(route, seed=1, budget=0.4).maze.measures
    one, two = (model.solve(seed=seed, budget=0.4).maze for seed in (1, 2))
    assert holds(one) and holds(two) and one.grid != two.grid
    assert one.measures.coverage >= 0.9 * built.coverage
    assert one.measures.effort >= 0.8 * built.effort
    assert model.solve(seed=1, budget=0.1, jobs=1) == model.solve(seed=1, budget=0.1, jobs=3)


@pytest.mark.parametrize(
    "options", [{"hint": "anneal"}, {"hint": "none"}, {"difficulty": 5}, {"difficulty": 2}], ids=str
)
def test_no_stage_breaks_ones_own_constraint(options):
    route = [divmod(n, 10) for n in (13, 12, 22, 21, 20, 30, 40, *range(50, 55), 44, 34, 35, 36)]
    model = cpmaze.Model(route, size=7, pattern="AAB")
    row = [model.color((3, col), 1) for col in range(7)]
    model.cp.add(sum(row) == 4)
    assert model.solve(seed=1, budget=0.2, **options).maze.grid[3].count(1) == 4


def test_a_search_starts_from_its_hint():
    model, holds = few_greens(route := stored_route("10-b"))
    good = model.solve(seed=1, budget=0.5).maze
    quick, hinted = (model.solve(seed=2, budget=0.01, hint=h) for h in ("none", good))
    assert holds(hinted.maze) and hinted.maze.build["hint"] == "maze"
    assert hinted.trace[0].measures.coverage >= good.measures.coverage - 0.02
    assert quick.trace[0].measures.coverage < 0.3
    model.cp.maximize(model.traps)
    best = model.solve(seed=1, budget=0.05, hint=good).maze
    assert holds(best) and best.measures.traps >= good.measures.traps
    with pytest.raises(cpmaze.CpmazeError, match="the hint is 10x10 with 5 colours"):
        model.solve(hint=cpmaze.build(route, colors=5, method="greedy").maze)
    with pytest.raises(cpmaze.CpmazeError, match="CP-SAT works alone"):
        model.solve(difficulty="easy")


def test_coverage_traps_and_reached_are_exact():
    model = cpmaze.Model(route := stored_route("10-b"))
    free = [cell for cell in model.problem.grid.cells() if cell not in route.cells]
    model.cp.add(model.coverage == 20)
    model.cp.add(model.traps == 3)
    model.cp.add_bool_and(
        model.reached(free[0]), ~model.reached(free[1]), model.reached(route.goal)
    )
    result = model.solve(seed=1, budget=0.05)
    assert (result.status, "objective" in result.maze.build) == ("feasible", False)
    shares = round(20 / len(free), 3), round(3 / (len(route) - 1), 3)
    assert (result.maze.measures.coverage, result.maze.measures.traps) == shares


def test_a_cut_of_ones_own_is_counted_as_ours_and_leaves_the_model_as_it_was():
    def cut(model, rival):
        assert set(rival.path) - set(model.problem.route) == set(rival.colors)
        assert (rival.path[0], rival.path[-1]) == (
            model.problem.route.start,
            model.problem.route.goal,
        )
        plain_cut(model, rival)
        calls.append(rival)

    model, calls = hook_model(), []
    model.cp.maximize(model.coverage)
    before = len(model.cp.proto.constraints)
    own = model.solve(blocking="paths", cut=cut, seed=1)
    assert own.maze.build["cuts"] == len(calls) > 0
    assert own.maze.build["rounds"] == 1 + sum(entry.rivals > 0 for entry in own.trace)
    assert model.solve(blocking="paths", cut=plain_cut, seed=1) == own
    assert len(model.cp.proto.constraints) == before
    assert model.solve(blocking="eager").maze.build["objective"] == own.maze.build["objective"]
    with pytest.raises(cpmaze.CpmazeError, match="each cut must forbid its rival"):
        model.solve(blocking="paths", cut=lambda *_: None)


@pytest.mark.parametrize(
    "limit", [{"budget": 1e-6}, {"budget": 0.01}, {"time_limit": 1e-9}], ids=str
)
def test_a_search_that_is_cut_short_never_falls_back_on_its_hint(limit):
    model = cpmaze.Model(stored_route("10-b"))
    model.cp.add(sum(model.color(cell, "blue") for cell in model.problem.grid.cells()) == 50)
    model.cp.maximize(model.coverage)
    result = model.solve(blocking="paths", seed=1, **limit)
    if result.maze:
        assert (result.maze.puzzle.paint.count(2), result.maze.build["gap"] >= 0) == (50, True)
    else:
        assert result.status in ("gave-up", "stopped")


def test_an_impossible_route_gives_builds_proof_or_takes_its_cures():
    route = cpmaze.read_route(ROOT / "examples/shortcut.txt")
    assert cpmaze.Model(route).solve(seed=0) == cpmaze.build(route, seed=0)
    assert cpmaze.Model(route, fences=True).solve(budget=0.02).fences_needed > 0
    assert cpmaze.Model(route, mend=True).solve(budget=0.02).added


@pytest.mark.parametrize(
    "flags",
    [
        ["--weights=coverage=1"],
        ["--weights=coverage=1,traps=2", "--counts=equal", "--max-run=2"],
        ["--weights=coverage=1,lures=0.5", "--pattern=AAB", "--fences"],
    ],
)
@pytest.mark.slow
def test_three_solvers_find_the_optimum_of_exact_and_their_values_become_mazes(run, flags):
    words = ["--size=5", "--route", HOOK, "--seed=1", *flags]
    assert run("model", *words, "-o", "m.mps", "-o", "m.lp").code == 0
    built = run("build", *words, "--exact", "--json").json["build"]
    for path in ("m.mps", "m.lp"):
        assert (built["status"], [built["objective"]] * 3) == ("optimal", optima(path))
        for solution in SOLUTIONS:
            assert run("model", *words, "--values", solution, "-o", "m.json").code == 0
            assert cpmaze.verify(cpmaze.load("m.json")).ok


@pytest.mark.parametrize("path", ["m.mps", "m.lp"])
def test_an_export_needs_no_objective_and_takes_any_names(run, path):
    model = hook_model()
    names = [
        "",
        "x",
        "x",
        "two words",
        "1st",
        "e1",
        "free",
        "End",
        "info",
        "größe",
        "a[1]",
        "n" * 300,
    ]
    own = [model.cp.new_int_var(-2, 3, name) for name in names]
    model.export(path)
    assert optima(path) == [0, 0, 0]
    assert all(cpmaze.verify(model.maze(solution)).ok for solution in SOLUTIONS)
    model.cp.add(own[1] + own[2] <= 1)
    model.cp.maximize(sum(own) - 2 * own[0])
    model.export(path)
    assert optima(path) == [30, 30, 30]


def test_an_export_has_ones_own_constraints(run):
    model = hook_model()
    model.cp.add(sum(model.color((4, col), "green") for col in range(5)) == 3)
    model.cp.maximize(model.coverage + 1.5 * model.traps + 7)
    best = model.solve().maze.build["objective"]
    model.export("m.mps")
    assert optima("m.mps") == [best] * 3
    assert [model.maze(solution).grid[4].count(3) for solution in SOLUTIONS] == [3] * 4
    model.cp.add(model.color((4, 0), "green") != model.color((4, 1), "green"))
    with pytest.raises(cpmaze.CpmazeError, match=r"export it as \.pbtxt"):
        model.export("m.lp")


@pytest.mark.parametrize(
    "form",
    ["{} 1", "{}   0.9999999 \t(obj:0)", "  7 {}  1  0", '"{}": 1.0,', "{},1", "{} = 1e0",
     " 9 {}\n   *   1  0  1",
     '<variable name="{}" index="0" value="1"/>'],
)  # fmt: skip
def test_solution_files_of_other_solvers(write, form):
    model = hook_model()
    maze = model.solve(seed=1).maze
    lines = [form.format(f"color_{r}_{c}_{k}") for (r, c), k in colors_of(maze).items()]
    assert model.maze(write("\n".join(["objective value: 12", *lines]))).grid == maze.grid


def test_a_number_on_the_next_line_is_no_value(write):
    with pytest.raises(cpmaze.CpmazeError, match=r"input\.txt: .* has no color_ROW_COL_K"):
        hook_model().maze(write("0 Integer color_1_0_0\n7 Integer color_1_0_1\n"))


def test_values_that_are_no_unique_maze_are_refused():
    model = hook_model()
    colors = colors_of(model.solve(seed=1).maze)

    def values(changes):
        return {
            f"color_{r}_{c}_{k}": 1 for (r, c), k in (colors | changes).items() if k is not None
        }

    for given, cause in (
        (values({(1, 0): 1, (1, 1): 2}), "the route has a rival"),
        (values({(4, 0): None}), r"\(4,0\) has no color"),
        (values({(5, 0): 1}), "no cell of this board"),
        (values({}) | {"color_0_0_1": 1}, "two colours"),
        (values({}) | {"color_0_0_0": 0.5}, "not 0 or 1"),
    ):
        with pytest.raises(cpmaze.CpmazeError, match=cause):
            model.maze(given)
    model.cp.add_bool_or(~model.color((4, 0), colors[4, 0]))
    with pytest.raises(cpmaze.CpmazeError, match="break your constraints"):
        model.maze(values({}))
