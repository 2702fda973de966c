"""Free some cells of an area, and shrink its other cells to what the model needs to know."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence

from cpmaze.generation.aims import LURE, Aims
from cpmaze.generation.area import Area, Moves, whole_area
from cpmaze.generation.cpsat.window import Approach, Link, Span, Window
from cpmaze.generation.graph import Coloring, State, StateGraph


def make_window(
    area: Area,
    aims: Aims | None,
    coloring: Coloring,
    choices: Mapping[int, Sequence[int]],
    lures: bool = False,
) -> Window:
    """A cell may take any of its `choices` that is not a bypass all by itself. Without `aims`, the
    window serves for blocking alone."""
    graph, last, states = area.graph, area.graph.last, area.graph.decoy_states
    fixed = area.alive(coloring, without=choices)
    offered = [s for cell, colors in choices.items() for k in colors for s in states(cell, k)]
    moves = area.moves(fixed + offered)
    entries, exits = (area.earliest(view, moves[view], choices) for view in range(2))
    spans = {s: Span(last - exits.get(s, last), entries.get(s, last)) for s in offered}
    options = {
        cell: [k for k in colors if all(spans[s].exit <= spans[s].entry for s in states(cell, k))]
        for cell, colors in choices.items()
    }
    spans = {s: span for s, span in spans.items() if graph.rule.cycle[s[1]] in options[s[0]]}
    links = [
        (state, other)
        for state in spans
        for other in _flood(moves[0][state], moves[0], choices)
        if other in spans and other != state
    ]
    if aims is None:
        return Window(graph, coloring, options, spans, links)
    reach, lured, steps = [], [], []
    for view, turns in enumerate(area.turns):
        onward = area.stop_at_end(view, moves[view])
        reach.append(_approach(area, onward, spans, choices, (s for _, s in turns)))
        if lures:
            firsts = (state for turn, state in turns if turn.appeal == LURE)
            lured.append(_approach(area, onward, spans, choices, firsts))
        nearby = _near(spans, moves[1 - view], max(aims.trap_depth - 1, aims.dead_end_limit))
        steps.append(sorted({t.step for t, s in turns if s in nearby and t.cell == s[0]}))
    return Window(graph, coloring, options, spans, links, reach, lured, steps)


def whole_window(
    graph: StateGraph, aims: Aims | None, coloring: Coloring, lures: bool = False
) -> Window:
    """Each off-route cell may take each of its colours."""
    choices = {cell: graph.domain(cell) for cell in graph.free}
    return make_window(whole_area(graph), aims, coloring, choices, lures)


def _approach(
    area: Area, moves: Moves, own: Container[State], cells: Container[int], firsts: Iterable[State]
) -> Approach:
    """Only states that the walker can get to are in it."""
    sure = _flood([state for state in firsts if state in moves], moves, cells)
    entries = [state for state in sure if state in own]
    counted = {cell for cell, _ in sure}
    links: list[Link] = []
    feeders: defaultdict[int, dict[State, None]] = defaultdict(dict)
    queue, seen = list(entries), set(entries)
    for state in queue:
        for other in _flood(moves[state], moves, cells, sure):
            if other[0] not in cells:
                if other[0] not in counted and other[0] not in area.graph.index:
                    feeders[other[0]][state] = None
            elif other in own and other != state:
                links.append((state, other))
                if other not in seen:
                    seen.add(other)
                    queue.append(other)
    return Approach(entries, links, Counter(map(tuple, feeders.values())))


def _flood(
    firsts: Iterable[State], moves: Moves, stops: Container[int], known: Container[State] = ()
) -> dict[State, None]:
    """These states and all behind them, up to the cells `stops`, but for those that are `known`."""
    found = {state: None for state in firsts if state not in known}
    queue = list(found)
    for state in queue:
        if state[0] not in stops:
            for ahead in moves[state]:
                if ahead not in found and ahead not in known:
                    found[ahead] = None
                    queue.append(ahead)
    return found


def _near(states: Iterable[State], moves: Moves, length: int) -> set[State]:
    found = border = set(states)
    for _ in range(length):
        border = {ahead for state in border for ahead in moves[state]} - found
        found |= border
    return found
