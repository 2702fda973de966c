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
