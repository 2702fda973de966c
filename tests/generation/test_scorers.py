"""Five pieces of code count what a maze is worth. They must agree."""

from dataclasses import replace

import pytest
import referee
from support import job_of

import cpmaze
from cpmaze.generation.anneal.current import AnnealedMaze
from cpmaze.generation.scoring.current import CurrentMaze


@pytest.mark.parametrize("made", ["easy", "hard"])
@pytest.mark.parametrize(
    "options",
    [
        {"size": 9},
        {"size": 7, "colors": 5},
        {"size": 8, "pattern": "ABAC"},
        {"size": 8, "geometry": "diagonal"},
        {"size": 7, "geometry": "hex", "colors": 3},
    ],
    ids=str,
)
def test_all_scorers_agree(options, made):
    result = cpmaze.build(**options, method="anneal", difficulty=made, seed=1, budget=0.3)
    maze, route = result.maze, result.route
    judged = referee.judge(maze.grid, maze.rule.sequence, route.cells, (), maze.geometry)
    # After a dead end past its limit, the search and the annealer count traps differently.
    for level in ["hard", *["easy", "medium"] * (made == "easy" and not result.advice)]:
        job = replace(job_of(route, **options, difficulty=level), target=15)
        search = CurrentMaze(job, maze.puzzle.paint)
        annealer = AnnealedMaze(job.graph, job.aims, maze.puzzle.paint)
        assert search.now.score == pytest.approx(annealer.score)
        if level == "hard":
            seen = search.measures(), annealer.measures()

    model = cpmaze.Model(route, **options)
    model.cp.add_bool_and([model.color(c, maze.puzzle.color(c)) for c in maze.size.cells()])
    model.cp.maximize(1000 * model.coverage + model.traps)
    cells, steps = divmod(model.solve(seed=1).maze.build["objective"], 1000)
    counted = round(cells / (maze.size.area - len(route)), 3), round(steps / (len(route) - 1), 3)
    assert counted == pytest.approx((judged["coverage"], judged["traps"]), abs=0.001)
    for measures in (maze.measures, *seen):
        assert (measures.coverage, measures.traps) == counted
        assert measures.known() == pytest.approx({k: judged[k] for k in measures.known()}, abs=0.04)
