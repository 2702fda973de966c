import re
import runpy
from itertools import product
from random import Random

import oracle
import pytest
from ortools.sat.python import cp_model
from support import ROOT, make_maze

import cpmaze


def solve_export(path, side):
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    assert model.proto.parse_text_format(path.read_text())
    solver.parameters.num_workers = 1
    assert solver.solve(model) == cp_model.OPTIMAL
    grid = [[None] * side for _ in range(side)]
    names = [variable.name for variable in model.proto.variables]
    assert all(names) and len(set(names)) == len(names)
    for variable, value in zip(model.proto.variables, solver.response_proto.solution, strict=True):
        if value and variable.name.startswith("color_"):
            row, col, color = map(int, variable.name.split("_")[1:])
            grid[row][col] = color
    return grid


@pytest.mark.parametrize("colors", [3, 4])
def test_an_export_solves_to_a_unique_maze(tmp_path, colors):
    route = cpmaze.read_route(ROOT / "models/routes/hook-5x5.txt", size=5)
    cpmaze.export_model(route, tmp_path / "m.pbtxt", colors=colors)
    grid = solve_export(tmp_path / "m.pbtxt", 5)
    assert oracle.color_paths(grid, colors, route.start, route.goal) == [route.cells]
    assert cpmaze.measure(make_maze(grid, colors, route.start, route.goal)).coverage > 0.6


def test_the_stored_export_is_current(tmp_path):
    route = cpmaze.read_route(ROOT / "models/routes/corner-3x3.txt", size=3)
    cpmaze.export_model(route, tmp_path / "m.pbtxt")
    stored = ROOT / "models/exports/corner-3x3.pbtxt"
    assert (tmp_path / "m.pbtxt").read_text() == stored.read_text()


def test_the_export_of_an_impossible_pocket_is_infeasible(tmp_path):
    route = cpmaze.read_route(ROOT / "models/routes/pocket.txt", size=4)
    cpmaze.export_model(route, tmp_path / "m.pbtxt", colors=3)
    model = cp_model.CpModel()
    model.proto.parse_text_format((tmp_path / "m.pbtxt").read_text())
    assert cp_model.CpSolver().solve(model) == cp_model.INFEASIBLE


PLAIN = runpy.run_path(str(ROOT / "models/plain.py"))


def legal_moves(colors):
    side = max(colors)[0] + 1
    moves = ((a, b) for a in colors for b in oracle.beside(a, side, side))
    return sum(colors[b] == (colors[a] + 1) % 4 for a, b in moves)


def test_the_plain_model_finds_the_optimum_of_brute_force():
    rng, verdicts = Random(1), set()
    for side, length in [(3, 5), (3, 7), (3, 9), (4, 12)] * 8:
        route = oracle.random_walk(rng, side, side, length)
        cells = list(product(range(side), repeat=2))
        if len(cells) - len(route) > 5:
            continue
        unique = list(oracle.unique_colorings(cells, 4, range(4), route, {}))
        *rounds, (colors, bypasses) = PLAIN["colorings"](route, side)
        assert not any(cut in unique for cut, _ in rounds)
        assert (not bypasses) == (colors in unique) == bool(unique), route
        assert not unique or legal_moves(colors) == max(map(legal_moves, unique))
        verdicts.add((bool(unique), bool(rounds)))
    assert {(True, True), (False, False)} <= verdicts


def test_the_plain_model_prints_a_maze_and_the_guide_draws_it_truly(capsys):
    def paths(rows):
        grid = [["RYBG".index(letter) for letter in row] for row in rows]
        return oracle.color_paths(grid, 4, route.start, route.goal)

    route = cpmaze.read_route(file := ROOT / "models/routes/bend-4x4.txt")
    PLAIN["main"](file)
    assert paths(map(str.split, capsys.readouterr().out.splitlines()[-4:])) == [route.cells]
    drawn = re.findall(r"(?m)^    \[R.*\n.*\n.*\n.*", (ROOT / "models/README.md").read_text())
    rows = [re.findall("[RYBG]", line) for line in drawn[0].splitlines()]
    assert len(paths(row[:4] for row in rows)) == 2
    assert paths(row[4:] for row in rows) == [route.cells]


@pytest.mark.parametrize("text", ["0,0\n0,1\n2,1\n", "0,0\n0,1\n0,0\n"])
def test_the_plain_model_refuses_cells_that_are_no_route(write, text):
    with pytest.raises(SystemExit, match="next to the one before it"):
        PLAIN["main"](write(text))
