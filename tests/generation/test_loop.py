"""The search loop, with stages that are made up for it."""

import pytest
from support import job_of

from cpmaze.generation.clock import TimeUp
from cpmaze.generation.finishing import result_of
from cpmaze.generation.loop import Search, Stage, Step, only
from cpmaze.generation.result import GaveUp, Round
from cpmaze.generation.stages import levels

# The route is red and yellow, along the top of a 2x2 grid. It may have one blue cell at most.
GOOD, TOO_BLUE = [0, 1, 2, 3], [0, 1, 2, 2]


@pytest.fixture
def search():
    return Search(job_of([(0, 0), (0, 1)], size=2, counts="blue=0-1", budget=2))


@pytest.fixture
def stage(monkeypatch):
    def stage(function, **row):
        monkeypatch.setattr(levels, function.__name__, function, raising=False)
        return Stage(f"levels:{function.__name__}", **row)

    return stage


def test_a_stage_starts_from_the_last_colouring_and_the_best_meets_all_constraints(search, stage):
    starts = []

    def spoil(job, start, allowance):
        starts.append(start)
        yield Step(GOOD)
        yield Step(TOO_BLUE)

    search.run(only(stage(spoil), stage(spoil, runs=False), stage(spoil)))
    assert (starts, search.best) == ([(), TOO_BLUE], GOOD)


def test_rounds_are_numbered_and_share_one_budget(search, stage):
    def work(job, start, allowance):
        while allowance.progress() < 1:
            yield Step(round=Round(work=2))

    search.run(only(stage(work, work=1), stage(work, work=3)))
    found = [(entry.number, entry.attempt, entry.progress) for entry in search.trace]
    assert found == [(1, 1, 0.25), (2, 2, 0.5), (3, 2, 0.75), (4, 2, 1)]


@pytest.mark.parametrize(
    ("end", "found", "status"),
    [(TimeUp, GOOD, "stopped"), (GaveUp, GOOD, "stopped"), (GaveUp, TOO_BLUE, "gave-up")],
)
def test_a_search_that_is_cut_short_keeps_its_best_maze(search, stage, end, found, status):
    def stop(job, start, allowance):
        yield Step(found)
        raise end

    search.run(only(stage(stop), Stage("no:such_stage")))
    result = result_of(search)
    assert (result.status, bool(result.maze)) == (status, found == GOOD)
