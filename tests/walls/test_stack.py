from random import Random

import numpy as np
import oracle
import pytest

import cpmaze
from cpmaze.puzzle.grid import Size
from cpmaze.walls.doors import Doors, WallMaze, doors_between


def wall_maze(solid, start, *goals):
    solid = np.array(solid, bool)
    doors = Doors(Size(*solid.shape), doors_between(~solid, ~solid))
    return WallMaze(doors, solid.tobytes(), start, goals)


def breadth_first(moves, start, goals):
    depth = {start: 0}
    for cell in (queue := [start]):
        for near in moves(cell):
            if near not in depth:
                depth[near] = depth[cell] + 1
                queue.append(near)
    return min((depth[goal] for goal in goals if goal in depth), default=None)


def test_the_stack_solver_matches_breadth_first_search_and_brute_force():
    rng, counts = Random(0), set()
    for _ in range(1500):
        rows, cols = rng.randint(1, 5), rng.randint(1, 5)
        solid = [[rng.random() < 0.33 for _ in range(cols)] for _ in range(rows)]
        floor = [(r, c) for r in range(rows) for c in range(cols) if not solid[r][c]]
        if not floor:
            continue
        start, *goals = rng.choices(floor, k=rng.randint(2, 3))

        def moves(cell, rows=rows, cols=cols, floor=floor):
            return [near for near in oracle.beside(cell, rows, cols) if near in floor]

        maze, paths = wall_maze(solid, start, *goals), list(oracle.all_paths(moves, [start], goals))
        found = cpmaze.solve_walls(maze)
        assert found.path == (paths[0] if paths else ())
        assert found.unique == (len(paths) == 1)
        assert cpmaze.solve_walls(maze, shortest=True).moves == breadth_first(moves, start, goals)
        counts.add(min(2, len(paths)))
    assert counts == {0, 1, 2}


def test_the_trace_goes_east_south_west_north_and_pops_at_dead_ends():
    events = []
    maze = wall_maze([[1, 0, 1], [0, 0, 0], [1, 0, 1]], (1, 1), (0, 1))
    cpmaze.solve_walls(maze, trace=lambda *event: events.append(event))
    tried = [
        (action, (1, 1), way) for way in ("east", "south", "west") for action in ("push", "pop")
    ]
    assert events == [*tried, ("push", (1, 1), "north")]


def test_a_start_inside_a_wall_is_refused():
    with pytest.raises(cpmaze.CpmazeError, match=r"start \(0,0\) is inside a wall"):
        wall_maze([[1, 0]], (0, 0), (0, 1))


def test_a_long_corridor_needs_no_recursion():
    solid = np.zeros((301, 301), bool)
    solid[1::4, :-1] = solid[3::4, 1:] = True
    found = cpmaze.solve_walls(wall_maze(solid, (0, 0), (300, 300)))
    assert (found.moves, found.unique) == (151 * 300 + 300, True)
