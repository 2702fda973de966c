"""Routes and mazes that give nothing away, and that end where their sequence does."""

import pytest
from support import no_stage

import cpmaze
from cpmaze.generation.stages import disguise
from cpmaze.publishing.spelling import spelling_keywords
from cpmaze.puzzle.geometry import SQUARE

RULES = [{"pattern": "AAB"}, {"pattern": "ABB"}, {"pattern": "ABAC"}, spelling_keywords("EMMA")]


def shares_beside_the_route(mazes):
    """Of the fillers, and of all cells off the route."""
    fillers, every = [], []
    for maze in mazes:
        for cell in set(maze.size.cells()) - set(maze.route):
            every.append(touches := not set(SQUARE.around(cell)).isdisjoint(maze.route))
            fillers += [touches] * (maze.puzzle.color(cell) in maze.rule.fillers)
    return sum(fillers) / len(fillers), sum(every) / len(every)


def test_fillers_do_not_mark_the_route(monkeypatch):
    routes = [cpmaze.make_route(size=14, seed=1, quick=True, **rule) for rule in RULES]

    def build():
        options = {"method": "anneal", "budget": 0.3, "seed": 1}
        return [cpmaze.build(r, **options, **k).maze for r, k in zip(routes, RULES, strict=True)]

    mazes = build()
    monkeypatch.setattr(disguise, "disguise", no_stage)
    plain = build()
    assert float.__sub__(*shares_beside_the_route(plain)) > 0.2
    assert abs(float.__sub__(*shares_beside_the_route(mazes))) < 0.15
    for maze, before in zip(mazes, plain, strict=True):
        assert maze.measures.coverage >= 0.9 * before.measures.coverage


@pytest.mark.parametrize(
    ("options", "length"),
    [
        ({"tiles": "1-20"}, 20),
        ({"tiles": "A-Z", "size": 8}, 26),
        ({"tiles": "100-1"}, 100),
        ({"tiles": "fives", "size": 6}, 10),
        ({"tiles": "1-20", "length": 25}, 25),
    ],
    ids=str,
)
def test_a_count_is_walked_once(options, length):
    assert len(cpmaze.make_route(seed=1, quick=True, **options)) == length


def test_a_count_with_no_room_or_ends_that_rule_it_out_still_gets_a_route():
    assert len(cpmaze.make_route(tiles="1-100", size=6, seed=1, quick=True)) < 36
    route = cpmaze.make_route(tiles="1-20", start="0,0", goal="9,9", seed=1, quick=True)
    assert (route.start, route.goal) == ((0, 0), (9, 9))


@pytest.mark.parametrize("name", ["JO", "ANNA", "SOFÍA", "MAXIMILIAN", "AALIYAH"])
def test_a_name_ends_on_its_last_letter(name):
    for seed in range(2):
        route = cpmaze.make_route(size=8, seed=seed, quick=True, **spelling_keywords(name))
        assert len(route) % len(name) == 0
