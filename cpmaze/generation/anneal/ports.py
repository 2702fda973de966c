"""Shrink the fixed cells around a window to a few ports, and to classes that share a fate."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from cpmaze.generation.anneal.area_graph import AreaGraph, sort
from cpmaze.generation.anneal.compiler import Array, helper, hot
from cpmaze.generation.anneal.tables import Tables


class Ports(NamedTuple):
    """A **port** is a fixed state beside the window. Those in one loop count as one."""

    node: Array  # [port]: a node of the area
    number: Array  # [node of the area]: its node in the window, or -1
    leads: Array  # [view, port, node]: whether it leads there without the window


class Lists(NamedTuple):
    """List i is `items[start[i] : start[i + 1]]`. Unsigned numbers are quicker as indices."""

    start: Array
    items: Array


class CellClasses(NamedTuple):
    """Cells that the same turns reach, whatever the window's colours. A window's cell is one."""

    views: Array
    cells: Array  # how many
    base: Array  # the turns that reach them without the window
    members: Lists  # the nodes that pass their turns on to them


@helper
def find_ports(area: AreaGraph, inner: int) -> Ports:
    """`inner` is the number of the window's own nodes."""
    degree = area.arcs.shape[2]
    count = len(area.cell)
    number, beside = np.full(count, -1), np.full(count, False)
    most = 0
    for node in range(inner):
        number[node] = node
        for view in range(2):
            for d in range(degree):
                other = area.arcs[view, node, d]
                if other >= inner and not beside[other]:
                    beside[other], most = True, most + 1
    nodes, leads = np.empty(most, np.int64), np.full((2, most, count), False)
    stack, ports = np.empty(count, np.int64), 0
    for node in range(inner, count):
        if not beside[node] or number[node] >= 0:
            continue
        for view in range(2):
            stack[0], leads[view, ports, node], top = node, True, 1
            while top:
                top -= 1
                tail = stack[top]
                for d in range(degree):
                    head = area.arcs[view, tail, d]
                    if head >= inner and not leads[view, ports, head]:
                        stack[top], leads[view, ports, head] = head, True
                        top += 1
        for other in range(node, count):
            if leads[0, ports, other] and leads[1, ports, other]:
                number[other] = inner + ports
        nodes[ports], ports = node, ports + 1
    return Ports(nodes[:ports], number, leads)


@helper
def find_arcs(area: AreaGraph, ports: Ports, inner: int) -> Lists:
    """List 2 * node + view has the nodes one move on. No arc between ports is implied by others."""
    degree = area.arcs.shape[2]
    count = len(ports.node)
    pairs, size = np.empty(4 * degree * inner + 2 * count * count, np.int64), 0
    for node in range(inner):
        for view in range(2):
            for d in range(degree):
                other = area.arcs[view, node, d]
                if other >= 0:
                    size = add_pair(pairs, size, 2 * node + view, ports.number[other])
                if other >= inner:
                    size = add_pair(pairs, size, 2 * ports.number[other] + 1 - view, node)
    feeds = np.full(count, False)
    for head in range(count):
        for tail in range(count):
            feeds[tail] = tail != head and ports.leads[0, tail, ports.node[head]]
        for tail in range(count):
            if _is_nearest(ports, feeds, 0, tail):
                size = add_pair(pairs, size, 2 * (inner + tail), inner + head)
                size = add_pair(pairs, size, 2 * (inner + head) + 1, inner + tail)
    return as_lists(pairs[:size], 2 * (inner + count))


@helper
def find_classes(
    tables: Tables, area: AreaGraph, ports: Ports, window_cells: int, masks: Array
) -> CellClasses:
    """`masks[view, node]` has a bit for each turn that leads there without the window."""
    inner, count, most = area.first[window_cells], len(ports.node), 2 * len(area.cells)
    views, sizes = np.full(most, 0, np.uint32), np.full(most, 0.0)
    bases, keys = np.full(most, 0), np.full(most, 0)
    pairs, size = np.empty(2 * inner + most * count, np.int64), 0
    feeds, classes = np.full(count, False), 0
    for view in range(2):
        for i in range(window_cells):
            views[classes], sizes[classes] = view, not tables.on_route[area.cells[i]]
            for node in range(area.first[i], area.first[i + 1]):
                size = add_pair(pairs, size, classes, node)
            classes += 1
        first_class = classes
        for i in range(window_cells, len(area.cells)):
            base = key = 0
            for port in range(count):
                feeds[port] = False
                for node in range(area.first[i], area.first[i + 1]):
                    feeds[port] |= ports.leads[view, port, node]
                    base |= masks[view, node]
                key = (key + feeds[port]) * 0x5851F42D4C957F2D  # a hash of the ports
            if not key or tables.on_route[area.cells[i]]:
                continue
            number = first_class
            while number < classes and (keys[number] != key or bases[number] != base):
                number += 1
            sizes[number] += 1
            if number == classes:
                views[number], bases[number], keys[number], classes = view, base, key, classes + 1
                for port in range(count):
                    if _is_nearest(ports, feeds, view, port):
                        size = add_pair(pairs, size, number, inner + port)
    return CellClasses(
        views[:classes], sizes[:classes], bases[:classes], as_lists(pairs[:size], classes)
    )


@hot
def add_pair(pairs: Array, size: int, number: int, item: int) -> int:
    pairs[size] = number << 32 | item
    return size + 1


@helper
def as_lists(pairs: Array, count: int) -> Lists:
    """Put each pair's item, once, into the list of its number."""
    sort(pairs)
    start, items, size = np.full(count + 1, 0, np.uint32), np.full(len(pairs), 0, np.uint32), 0
    for i in range(len(pairs)):
        if not i or pairs[i] != pairs[i - 1]:
            items[size], size = pairs[i] & 0xFFFFFFFF, size + 1
            start[(pairs[i] >> 32) + 1] += 1
    for i in range(count):
        start[i + 1] += start[i]
    return Lists(start, items[:size])


@hot
def _is_nearest(ports: Ports, feeds: Array, view: int, port: int) -> bool:
    """Whether it is one of the feeding ports, and leads to none of the others."""
    if not feeds[port]:
        return False
    for other in range(len(feeds)):
        if feeds[other] and other != port and ports.leads[view, port, ports.node[other]]:
            return False
    return True
