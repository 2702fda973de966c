from collections import Counter
from itertools import groupby
from random import Random

import pytest
import referee
from support import CLASSIC, EXAMPLE, stored_route

import cpmaze
from cpmaze.errors import InternalError
from cpmaze.generation import builder, clock
from cpmaze.generation.camouflage import camouflage
from cpmaze.generation.cpsat import cuts
from cpmaze.generation.graph import StateGraph
from cpmaze.generation.search.draft import Draft
from cpmaze.puzzle.grid import Grid, Size
from cpmaze.puzzle.pattern import as_rule


@pytest.fixture(scope="module")
def example():
    return cpmaze.build(cpmaze.read_route(EXAMPLE, size=10), seed=1)


def test_the_example_is_deceptive(example):
    judged = referee.judge(example.maze.grid, 4, example.route.cells)
    assert judged["coverage"] >= 0.85
    assert judged["effort"] >= 0.40
    assert not example.advice
    counts = Counter(color for row in example.maze.grid for color in row)
    assert all(12.5 <= counts[color] <= 37.5 for color in range(4))


def test_the_classic_route_is_covered_but_easy():
    result = cpmaze.build(CLASSIC, seed=1, budget=0.5)
    assert result.maze.measures.coverage >= 0.85
    assert "goal further from the start" in result.advice[0]


def test_cuts_turn_a_solve_with_a_rival_into_a_maze_with_none(monkeypatch):
    """Each solve's colours go into the whole grid, and the referee judges that."""
    route, find_rivals, seen = stored_route("10-a"), cuts.find_rivals, []

    def spy(model, colors):
        flat = [colors.get(cell, color) for cell, color in enumerate(model.task.coloring)]
        moves = referee.legal_moves([flat[r * 10 : r * 10 + 10] for r in range(10)], 4, 1)
        rivals = find_rivals(model, colors)
        assert bool(rivals) == referee.explore(moves, route.cells)[1]
        seen.append((model, bool(rivals)))
        return rivals

    monkeypatch.setattr(cuts, "find_rivals", spy)
    result = cpmaze.build(route, seed=1, jobs=1, budget=0.5)
    stories = [[rival for _, rival in rounds] for _, rounds in groupby(seen, key=lambda s: s[0])]
    cut = [story for story in stories if story[0]]
    assert cut
    assert not any(story[-1] for story in cut)
    assert result.maze.build["cuts"] == sum(entry.cuts for entry in result.trace) > 0
    assert all(bool(entry.rivals) == bool(entry.cuts) for entry in result.trace)
    assert cpmaze.verify(result.maze).ok


def test_path_cuts_give_up_when_they_do_not_converge(monkeypatch):
    monkeypatch.setattr(cuts, "MAX_ROUNDS", 1)
    result = cpmaze.build(CLASSIC, size=5, blocking="paths", seed=2)
    assert (result.status, result.maze) == ("gave-up", None)


def test_the_seed_alone_decides_the_maze():
    route = stored_route("20-a")
    one, two, three = (cpmaze.build(route, seed=7, budget=0.1, jobs=n).maze for n in (1, 2, 5))
    assert one == two == three
    other = cpmaze.build(route, seed=8, budget=0.1).maze
    assert (one.to_numpy() != other.to_numpy()).sum() > 0.2 * 300


def test_the_confirmed_maze_only_improves(monkeypatch):
    confirm, scores = Draft.confirm, []

    def spy(draft):
        confirm(draft)
        scores.append(draft.score)
        assert cpmaze.verify(draft.graph.puzzle(draft.survey.coloring)).verdict == "unique"

    monkeypatch.setattr(Draft, "confirm", spy)
    cpmaze.build(size=30, seed=1, budget=0.2)
    rounded = [round(value, 4) for value in scores]
    assert rounded == sorted(rounded)
    assert scores[-1] > scores[0]


def test_fresh_starts_lend_their_better_regions(monkeypatch):
    borrow, gains = Draft.borrow, []

    def spy(draft, coloring):
        before = draft.score
        borrow(draft, coloring)
        gains.append(round(draft.score - before, 4))
        assert cpmaze.verify(draft.graph.puzzle(draft.coloring)).verdict == "unique"

    monkeypatch.setattr(Draft, "borrow", spy)
    for seed in range(3):
        cpmaze.build(size=10, seed=seed)
    assert min(gains) >= 0 < max(gains)


@pytest.mark.parametrize(("name", "colors"), [("10-a", 4), ("10-h", 4), ("10-b", 6), ("10-c", 5)])
def test_easy_has_many_short_dead_ends(name, colors):
    route = stored_route(name)
    maze = cpmaze.build(route, colors=colors, difficulty="easy", seed=1).maze
    for way in (1, -1):
        moves, cells = referee.legal_moves(maze.grid, colors, way), route.cells[::way]
        turns = [[near for near in moves[cell] if near not in cells] for cell in cells[:-1]]
        assert 3 * sum(map(bool, turns)) >= len(turns)
        for turn in (turn for options in turns for turn in options):
            behind = {turn}
            for _ in range(4):
                behind |= {near for cell in behind for near in moves[cell]}
            assert len(behind) <= 3
            assert behind.isdisjoint(cells)


def test_easy_says_when_a_route_has_no_room_for_its_rules():
    few = cpmaze.build(stored_route("10-c"), difficulty="easy", seed=1, budget=0.3)
    assert "steps have a wrong turn" in few.advice[0]
    forced = cpmaze.build(stored_route("10-b"), colors=3, difficulty="easy", seed=1, budget=0.3)
    assert "leads back to the route" in forced.advice[0]


def test_effort_rises_with_difficulty(example):
    easy, medium = (
        cpmaze.build(example.route, difficulty=level, seed=1).maze.measures.effort
        for level in ("easy", "medium")
    )
    assert 2 * easy <= medium <= example.maze.measures.effort / 1.5


def test_camouflage_varies_unseen_cells_and_opens_no_move():
    graph = StateGraph(cpmaze.Problem(Grid(Size(20, 20)), as_rule(4), stored_route("20-b")))
    walls = [graph.index[c] % 4 if c in graph.index else graph.wall_color(c) for c in range(400)]
    varied = camouflage(graph, walls, Random(1))
    assert graph.reached(varied, 1) == graph.reached(varied, -1) == set(graph.route)
    assert all(75 <= count <= 125 for count in Counter(varied).values())


def test_time_running_out_keeps_the_best_maze(monkeypatch):
    rounds = []
    monkeypatch.setattr(clock.Clock, "elapsed", property(lambda _: len(rounds)))
    result = cpmaze.build(stored_route("20-a"), seed=1, time_limit=10, on_round=rounds.append)
    assert result.status == result.maze.build["status"] == "stopped"
    assert len(rounds) < 20
    assert result.maze.measures.coverage == rounds[-1].measures.coverage


def test_ctrl_c_carries_the_best_maze():
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        cpmaze.build(CLASSIC, on_round=interrupt)
    assert cpmaze.verify(caught.value.result.maze).ok


def test_a_maze_that_is_not_unique_never_leaves_the_builder(monkeypatch):
    monkeypatch.setattr(builder, "camouflage", lambda *_: [0, 1, 1, 2])
    with pytest.raises(InternalError, match="not the route"):
        cpmaze.build([(0, 0), (0, 1), (1, 1)], size=2)
