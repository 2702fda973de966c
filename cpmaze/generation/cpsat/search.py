"""Improve a maze window by window, until the budget is spent."""

from __future__ import annotations

import math
from collections import Counter, deque
from collections.abc import Callable, Container
from concurrent.futures import Future
from dataclasses import replace
from random import Random

from cpmaze.generation.clock import Clock
from cpmaze.generation.cpsat.cuts import MAX_ROUNDS, Outcome, solve_window
from cpmaze.generation.cpsat.model import Task
from cpmaze.generation.cpsat.solvers import Solvers
from cpmaze.generation.difficulty import DIFFICULTIES
from cpmaze.generation.feasibility import blank_coloring, pocket_colors
from cpmaze.generation.graph import Coloring, StateGraph
from cpmaze.generation.methods import Job
from cpmaze.generation.result import GaveUp, Log
from cpmaze.generation.search.draft import TOLERANCE, Draft
from cpmaze.generation.search.flow import View
from cpmaze.generation.search.greedy import first_coloring
from cpmaze.generation.search.score import shortfall
from cpmaze.generation.search.windows import Sweeps, Window, make_window
from cpmaze.generation.settings import Settings
from cpmaze.puzzle.maze import Measures

WHOLE_GRID_CELLS = 24  # with no more off-route cells than this, one model covers the grid
WINDOW_CELLS = 24
SMALL_WINDOW_CELLS = 16  # on a small grid, so that several windows fit side by side
SOLVE_WORK = 0.05  # CP-SAT's deterministic time for one solve of a window
# The default budget, in the same unit. Small grids get more for each cell: nobody minds the wait.
WORK_PER_CELL = 0.0051
WORK_PER_SIDE = 0.2
MOST_WORK_PER_CELL = 0.018
PATIENCE = 1.0  # a climb ends after this many visits to each cell without a gain
IDLE_CLIMBS = 8  # the search ends early after this many in a row without a gain
RESTART_ROOM = 0.7  # a fresh start needs this share of the work that the first climb took


def search(job: Job) -> None:
    pockets = pocket_colors(job.graph, job.clock)
    blank = blank_coloring(job.graph, pockets, job.rng)
    job.clock.check()
    job.log.best = blank
    Search(job.graph, job.settings, job.rng, job.clock, job.log).run(blank, pockets, job.threads)


class Search:
    """Windows are dealt out and taken back in a fixed order, with a fixed number under way.
    So each sees the same state whatever the number of threads, and the maze is the same."""

    def __init__(
        self, graph: StateGraph, settings: Settings, rng: Random, clock: Clock, log: Log
    ) -> None:
        self._graph, self._rng, self._clock, self._log = graph, rng, clock, log
        self._mode = settings.blocking
        rules = DIFFICULTIES[settings.difficulty]
        # An early trap costs a few cells of coverage, which a larger grid can better afford.
        self._rules = replace(rules, opening=rules.opening * math.sqrt(graph.size.area) / 10)
        self._cells = graph.free
        if self._rules.dead_end_limit is not None:
            nearby = graph.within(graph.route, self._rules.dead_end_limit + 1)
            self._cells = [cell for cell in graph.free if cell in nearby]
        area = graph.size.area
        default = WORK_PER_CELL * area + WORK_PER_SIDE * math.sqrt(area)
        default = min(default, MOST_WORK_PER_CELL * area)
        share = self._rules.work * len(self._cells) / max(1, len(graph.free))
        self._budget = default * share * settings.budget
        self._spent = 0.0
        self._windows = 0
        self._converged = False
        self._measures: Measures | None = None

    def run(self, blank: Coloring, pockets: Container[int], jobs: int) -> None:
        if not self._graph.free:
            self._log.optimal = True
            return
        self._clock.check()
        views = [View(self._graph, way) for way in (1, -1)]

        def start() -> Coloring:
            if self._rules.dead_end_limit is not None:
                return blank
            return first_coloring(views, blank, pockets, self._rng, self._clock)

        self._log.best = start()
        draft = Draft(views, self._rules, self._log.best, self._clock)
        with Solvers(jobs, self._clock) as solvers:
            if len(self._graph.free) <= WHOLE_GRID_CELLS:
                self._solve_whole(draft, solvers)
            else:
                self._solve_windows(draft, start, solvers)
        if self._mode == "paths" and not self._converged:
            raise GaveUp(
                f"plain path cuts did not converge within the budget or {MAX_ROUNDS} rounds; "
                "use --blocking lazy or a larger --budget"
            )
        self._advise(draft)

    def _solve_whole(self, draft: Draft, solvers: Solvers) -> None:
        window = make_window(self._graph, self._graph.free)
        outcome = solvers.result(self._start(draft, window, self._budget, solvers))
        if outcome.colors is not None:
            draft.reset([outcome.colors.get(*item) for item in enumerate(draft.coloring)])
            self._log.optimal = outcome.optimal
            self._log.facts.update(objective=outcome.objective, bound=outcome.bound)
        self._keep(draft)
        self._record(outcome)

    def _solve_windows(self, draft: Draft, start: Callable[[], Coloring], solvers: Solvers) -> None:
        """Small grids reach a local optimum early. While the budget has room for another climb,
        start afresh, and borrow the regions that come out better."""
        self._climb(draft, solvers, self._keep)
        cost, failures = self._spent, 0
        while self._spent < self._budget and failures < IDLE_CLIMBS:
            before = draft.score
            if self._budget - self._spent < RESTART_ROOM * cost:
                self._climb(draft, solvers, self._keep)
            else:
                fresh = Draft(draft.views, self._rules, start(), self._clock)
                self._climb(fresh, solvers, Draft.confirm)
                draft.borrow(fresh.coloring)
                self._keep(draft)
            failures = 0 if draft.score > before + TOLERANCE else failures + 1

    def _climb(self, draft: Draft, solvers: Solvers, keep: Callable[[Draft], None]) -> None:
        """Solve windows until the gains or the budget run out."""
        count = len(self._cells)
        window_cells = WINDOW_CELLS if count > 20 * WINDOW_CELLS else SMALL_WINDOW_CELLS
        sweeps = Sweeps(self._graph, self._cells, window_cells, self._rng)
        at_once = min(48, max(3, count // (4 * window_cells)))
        # A survey takes time in proportion to the grid, so a larger grid has them more rarely.
        survey_every = max(1, len(self._graph.free) // (5 * window_cells))
        under_way: deque[tuple[Window, set[int], Future[Outcome]]] = deque()
        busy: Counter[int] = Counter()
        idle_visits = 0
        while self._spent < self._budget:
            wanted = at_once if idle_visits < PATIENCE * count else 0
            while len(under_way) < wanted and (window := sweeps.next_window(busy)):
                claimed = self._graph.within(window.cells, 1)
                busy.update(claimed)
                under_way.append((window, claimed, self._start(draft, window, SOLVE_WORK, solvers)))
            if not under_way:
                break
            window, claimed, future = under_way.popleft()
            outcome = solvers.result(future)
            busy -= Counter(claimed)
            gained = outcome.colors is not None and draft.offer(window, outcome.colors)
            idle_visits = 0 if gained else idle_visits + len(window.cells)
            if self._windows % survey_every == 0:
                keep(draft)
            self._record(outcome)
        keep(draft)

    def _keep(self, draft: Draft) -> None:
        draft.confirm()
        self._log.best, self._measures = draft.survey.coloring, draft.measures()

    def _start(
        self, draft: Draft, window: Window, work: float, solvers: Solvers
    ) -> Future[Outcome]:
        state = (draft.coloring, draft.survey.origins, draft.tallies)
        task = Task(draft.views, self._rules, window, *state, self._rng.randrange(2**31))
        return solvers.submit(lambda: solve_window(task, self._mode, work, solvers))

    def _record(self, outcome: Outcome) -> None:
        self._windows += 1
        self._spent += outcome.work
        self._converged |= outcome.colors is not None
        progress = self._spent / self._budget
        for rivals, cuts in outcome.rounds:
            self._log.add_round(self._windows, rivals, cuts, self._measures, progress)

    def _advise(self, draft: Draft) -> None:
        if faults := sum(tally.faults.bit_count() for tally in draft.tallies):
            self._log.advice.append(
                f"At {faults} step(s), a wrong turn runs further than this difficulty allows, or "
                "leads back to the route. Three colours often force this; four do not."
            )
        if any(shortfall(self._graph, tally, self._rules) for tally in draft.tallies):
            fewest = min(tally.traps.bit_count() for tally in draft.tallies)
            self._log.advice.append(
                f"Only {fewest} of the {self._graph.last} steps have a wrong turn. Straighter runs "
                "with room beside them, or five colours, would allow more."
            )
