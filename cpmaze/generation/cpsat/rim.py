"""What the fixed cells around a window mean for it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cpmaze.generation.search.flow import View
from cpmaze.generation.search.windows import Window


class Span(NamedTuple):
    """The labels that a cell may have: from the latest route index that it leads to, to the
    earliest that leads to it, by moves outside the window."""

    least: int
    most: int


class Detour(NamedTuple):
    """With these colours, a walker can leave the window at one cell and come back at another."""

    exit: int
    exit_color: int
    entry: int
    entry_color: int


@dataclass(frozen=True)
class Rim:
    spans: dict[int, dict[int, Span]]  # by window cell and colour; only colours that can be safe
    detours: list[Detour]
    origins: list[dict[int, int]]  # by view, of the cells around the window, without its help


def survey_rim(
    views: Sequence[View],
    coloring: Sequence[int],
    window: Window,
    known_origins: Sequence[Mapping[int, int]],
) -> Rim:
    graph = views[0].graph
    outside = window.context[len(window.cells) :]
    origins = [
        view.origins(coloring, outside, view.inflow(coloring, window.border, known))
        for view, known in zip(views, known_origins, strict=True)
    ]
    spans = {cell: safe_spans(views, cell, coloring, origins) for cell in window.cells}
    # A detour through a cell with only one possible label is covered by the spans already.
    loose = {cell for cell in outside if origins[0][cell] + origins[1][cell] > graph.last}
    sides = [(cell, n) for cell in window.cells for n in graph.near_free[cell] if n in loose]
    exits = [(c, n) for c, n in sides if (coloring[n] - 1) % graph.colors in spans[c]]
    entries = [(c, n) for c, n in sides if (coloring[n] + 1) % graph.colors in spans[c]]
    seeds = sorted({near for _, near in exits})
    sources = views[0].sources(coloring, seeds, loose)
    bit = {seed: 1 << i for i, seed in enumerate(seeds)}
    detours = {
        Detour(a, (coloring[out] - 1) % graph.colors, b, (coloring[back] + 1) % graph.colors)
        for a, out in exits
        for b, back in entries
        if a != b and sources.get(back, 0) & bit[out]
    }
    return Rim(spans, sorted(detours), origins)


def safe_spans(
    views: Sequence[View], cell: int, coloring: Sequence[int], origins: Sequence[Mapping[int, int]]
) -> dict[int, Span]:
    """A cell's span for each colour with which it is not a bypass all by itself."""
    graph = views[0].graph
    earliest = [list(view.first_entry[cell]) for view in views]
    for view, first, origin in zip(views, earliest, origins, strict=True):
        for near in graph.near_free[cell]:
            if near in origin:
                color = (coloring[near] + view.way) % graph.colors
                first[color] = min(first[color], origin[near])
    spans = {c: Span(graph.last - earliest[1][c], earliest[0][c]) for c in graph.live_colors(cell)}
    return {color: span for color, span in spans.items() if span.least <= span.most}
