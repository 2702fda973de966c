import oracle
import pytest
from ortools.sat.python import cp_model
from support import ROOT, make_maze

import cpmaze

EXPORTS = [("hook-5x5", 5, 3), ("hook-5x5", 5, 4)]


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
    return grid, solver.objective_value


@pytest.mark.parametrize(("name", "side", "colors"), EXPORTS)
def test_stored_exports_solve_to_unique_mazes_and_are_current(tmp_path, name, side, colors):
    route = cpmaze.read_route(ROOT / f"models/routes/{name}.txt", size=side)
    grid, objective = solve_export(ROOT / f"models/exports/{name}-{colors}-colors.pbtxt", side)
    assert oracle.color_paths(grid, colors, route.start, route.goal) == [route.cells]
    assert cpmaze.measure(make_maze(grid, colors, route.start, route.goal)).coverage > 0.6
    cpmaze.export_model(route, tmp_path / "m.pbtxt", colors=colors)
    assert solve_export(tmp_path / "m.pbtxt", side)[1] == objective


def test_the_export_of_an_impossible_pocket_is_infeasible(tmp_path):
    route = cpmaze.read_route(ROOT / "models/routes/pocket.txt", size=4)
    cpmaze.export_model(route, tmp_path / "m.pbtxt", colors=3)
    model = cp_model.CpModel()
    model.proto.parse_text_format((tmp_path / "m.pbtxt").read_text())
    assert cp_model.CpSolver().solve(model) == cp_model.INFEASIBLE
