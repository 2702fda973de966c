"""The kernels, in two halves that take about as long to compile and share no helper.

Run as a program, it compiles the second half into Numba's cache.
"""

from __future__ import annotations

import gc
import os
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np
from numba import typeof

from cpmaze.generation.aims import make_aims
from cpmaze.generation.anneal.chain import Schedule, anneal
from cpmaze.generation.anneal.exploring import explore
from cpmaze.generation.anneal.moves import new_chain
from cpmaze.generation.anneal.rescoring import rescore
from cpmaze.generation.anneal.tables import make_survey, make_tables, make_totals
from cpmaze.generation.anneal.window_graph import make_window_graph
from cpmaze.generation.graph import StateGraph
from cpmaze.generation.options.difficulty import HARD
from cpmaze.puzzle.grid import Grid, Size
from cpmaze.puzzle.problem import Problem
from cpmaze.puzzle.route import Route
from cpmaze.puzzle.rules import Rule

Half = dict[Any, tuple[Any, ...]]  # each kernel with arguments of the types that it takes


@cache
def halves() -> tuple[Half, Half]:
    """The second half takes what the first gives. Plain Python finds that for a tiny maze."""
    graph = StateGraph(Problem(Grid(Size(1, 2)), Rule.plain(("a", "b")), Route([(0, 0), (0, 1)])))
    tables, aims, totals = make_tables(graph), make_aims(graph, HARD), make_totals(graph, [0, 1])
    survey, cells = make_survey(tables), np.zeros(0, np.int64)
    first: Half = {explore: (tables, survey, totals.coloring, cells, np.zeros(0, np.uint8))}
    area = _interpreted(explore, first)
    first[make_window_graph] = tables, aims, cells, area
    window = _interpreted(make_window_graph, first)
    return first, {
        anneal: (tables, aims, window, totals, new_chain(window), Schedule(1, 1.0, 1.0, 0)),
        rescore: (tables, aims, survey, totals, area, 0.0),
    }


def compile_half(half: Half) -> None:
    """Or load it from the cache."""
    for kernel, arguments in half.items():
        with suppress(OSError):  # one that cannot be saved, as on a full disk, works all the same
            kernel.compile(tuple(map(typeof, arguments)))


def _interpreted(kernel: Any, half: Half) -> Any:
    return kernel.py_func(*half[kernel])


if __name__ == "__main__":
    # Someone waits for this process, and tidying its memory would add to that.
    gc.disable()
    compile_half(halves()[1])
    os._exit(0)
