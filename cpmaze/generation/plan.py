"""The table of stages: which run, in what order, and with how much work and time."""

from __future__ import annotations

import math

from cpmaze.generation.graph import differences
from cpmaze.generation.job import Job
from cpmaze.generation.loop import Search, Stage
from cpmaze.generation.stages.first_maze import sketched
from cpmaze.generation.stages.loading import wants_annealer

WHOLE_GRID_CELLS = 24  # with no more off-route cells than this, one model covers the grid
EXACT_WORK = 15.0
PILOT_SHARE = 0.3  # of the first search's work and time


def cpsat(search: Search) -> list[Stage]:
    """A first maze from the hint, and then the solver: in windows, or on the whole grid."""
    job = search.job
    sides, anneals = bool(job.graph.problem.side), job.anneals
    is_plain = not (sides or job.own)
    solver, annealer = _solver_work(job), _annealing_work(job)
    share = 0.5 if sketched(job) else 0.75  # of the solver's work, if nothing else is asked of it
    # A bound would have to hold for colours that spare fences rule out, and so reveal them.
    is_tiny = len(job.graph.free) <= WHOLE_GRID_CELLS and job.open_graph is job.graph
    stages = [
        Stage("annealing:anneal", anneals, annealer, time=0.7 if is_plain else 0.3),
        Stage("windows:solve_windows", is_plain and not anneals, share * solver),
        Stage("windows:polish", is_plain and anneals, 0.08 * annealer),
        # The annealer knows nothing of other constraints, so the solver has more to do after it.
        Stage("own_model:meet_own", job.own and anneals),
        Stage("sides:plain_maze", sides and job.options.time_limit),
        Stage("windows:solve_windows", not is_plain, (0.4 if anneals else 1.5) * solver, time=0.9),
        Stage("sides:meet_sides", sides),
        Stage("whole:solve_whole", is_tiny and job.weights and not job.own, 0.5, time=0.85),
    ]
    return _from_first_maze(job, _exact(job) if job.options.exact else stages)


def _exact(job: Job) -> list[Stage]:
    """A short search gives the whole model its hint. A larger budget is for the proof alone."""
    sides, anneals, hinted = bool(job.graph.problem.side), job.anneals, job.options.hint != "none"
    annealer = 0.5 * _annealing_work(job) if sides else 0.0045 * len(job.cells)
    solver = 0.5 * (((0.4 if anneals else 1.5) if sides else 1) * _solver_work(job))
    budget = max(1, job.options.budget)
    return [
        Stage("annealing:anneal", anneals, annealer / budget, time=0.17 if sides else 0.5),
        Stage("sides:plain_maze", hinted and sides and job.options.time_limit),
        Stage("windows:solve_windows", hinted and (sides or not anneals), solver / budget, 0.5),
        Stage("sides:meet_sides", sides),
        Stage("whole:solve_whole", work=EXACT_WORK, time=0.85),
    ]


def anneal(search: Search) -> list[Stage]:
    work = 0.00066 * len(search.job.cells)
    return _from_first_maze(search.job, [Stage("annealing:anneal", search.job.anneals, work, 0.9)])


def _from_first_maze(job: Job, stages: list[Stage]) -> list[Stage]:
    """A level between easy and hard needs a pilot, to learn how much effort the route permits."""
    first = [
        Stage("first_maze:first_maze"),
        Stage("camouflage:hide", job.graph.problem.side),  # which evens out the colours
        Stage("own_model:meet_own", job.own),
        Stage("loading:load", wants_annealer(job.options, job.graph.problem.grid)),
    ]
    lead = next((stage for stage in stages if stage.runs and stage.work), None)
    if not job.cells or not lead:
        return first
    pilot = PILOT_SHARE * lead.work, PILOT_SHARE * lead.time
    return [
        *first,
        Stage("levels:pilot", job.level.effort_share, *pilot),
        *stages,
        Stage("levels:advise", job.level.dead_end_limit),
    ]


def fewest_changes(search: Search) -> list[Stage]:
    """A rough repair comes first, so that there is a maze however soon the search is stopped."""
    job, given = search.job, search.job.given or ()
    is_open = search.best is None or differences(search.best, job.open_graph.conformed(given))
    changes = sum(c not in job.graph.index for c in differences(search.coloring, given))
    ties = 0.02 * max(1, math.sqrt(changes) if search.is_proven else changes)
    return [
        Stage("changes:rough_repair"),
        Stage("refencing:place_fences", is_open and job.needed, 10.0),
        Stage("fixing:fewest_changes", is_open, 30.0, time=0.7),
        Stage("levels:advise", is_open and job.level.dead_end_limit),
        Stage("fixing:break_ties", is_open, ties, time=0.9),
        Stage("sides:meet_sides", job.graph.problem.side),
    ]


def own_model(search: Search) -> list[Stage]:
    is_endless = search.job.own and search.job.own.endless
    return [Stage("own_model:solve_own", work=math.inf if is_endless else EXACT_WORK)]


def hiding(search: Search) -> list[Stage]:
    """A maze with a proven bound keeps its score, and one with side constraints its counts."""
    graph = search.job.graph
    has_clues = graph.free and (graph.rule.revisits or graph.rule.fillers)
    may_change = search.end is None and search.bound is None and not graph.problem.side
    return [Stage("camouflage:hide"), Stage("disguise:disguise", has_clues and may_change)]


def _solver_work(job: Job) -> float:
    """Tiny grids have few good colourings to try. On large ones, the wait sets the limit."""
    cells = len(job.cells)
    work = min(0.0007 * cells**2, 0.02 * cells, 1.4 + 0.006 * cells)
    # Only with two or four places in the sequence does a cell have two states at most.
    return work if len(job.graph.rule.sequence) in (2, 4) else 1.8 * work


def _annealing_work(job: Job) -> float:
    """Small grids get more for each cell: nobody minds the wait."""
    cells = len(job.cells)
    return min(0.0009 * cells + 0.0525 * math.sqrt(cells), 0.00525 * cells)
