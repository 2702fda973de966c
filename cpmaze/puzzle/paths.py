"""Ways over a grid, whatever its colours."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from cpmaze.puzzle.grid import Cell, Grid, fence_between


def distances(near: Mapping[Cell, Sequence[Cell]], source: Cell) -> dict[Cell, int]:
    """The number of steps to each cell that can be reached, the nearest first."""
    found, queue = {source: 0}, [source]
    for cell in queue:
        for other in near[cell]:
            if other not in found:
                found[other] = found[cell] + 1
                queue.append(other)
    return found


def shortest_path(near: Mapping[Cell, Sequence[Cell]], start: Cell, goal: Cell) -> list[Cell]:
    """Empty if there is none. It goes down first where it has the choice."""
    left = distances(near, goal)
    path = [start] if start in left else []
    while path and path[-1] != goal:
        path.append(min(near[path[-1]], key=lambda cell: (left[cell], -cell[0])))
    return path


def is_open(cells: Sequence[Cell], grid: Grid) -> bool:
    """Whether this way meets no hole and no fence."""
    return grid.holes.isdisjoint(cells) and grid.fences.isdisjoint(
        map(fence_between, cells, cells[1:])
    )


def around_holes(cells: Sequence[Cell], grid: Grid) -> list[Cell]:
    """The route with a detour for each stretch that lies in a hole or crosses a fence, where
    there is one."""
    if is_open(cells, grid) or not grid.holes.isdisjoint((cells[0], cells[-1])):
        return list(cells)
    near = {cell: grid.neighbors(cell) for cell in grid.cells()}
    island = distances(near, cells[0])
    if cells[-1] not in island:
        return list(cells)
    walk = [cells[0]]
    for cell in filter(island.__contains__, cells[1:]):
        walk += [cell] if cell in near[walk[-1]] else shortest_path(near, walk[-1], cell)[1:]
    last_visit = {cell: i for i, cell in enumerate(walk)}
    path = walk[:1]
    while path[-1] != cells[-1]:
        path.append(walk[last_visit[path[-1]] + 1])
    return path
