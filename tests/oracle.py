"""Brute force, straight from the rules. It shares no code with cpmaze."""

from itertools import product


def beside(cell, rows, cols):
    r, c = cell
    steps = ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c))
    return [(a, b) for a, b in steps if 0 <= a < rows and 0 <= b < cols]


def all_paths(moves, path, goals):
    if path[-1] in goals:
        yield tuple(path)
        return
    for cell in moves(path[-1]):
        if cell not in path:
            yield from all_paths(moves, [*path, cell], goals)


def color_paths(grid, colors, start, goal):
    def moves(cell):
        wanted = (grid[cell[0]][cell[1]] + 1) % colors
        return [(r, c) for r, c in beside(cell, len(grid), len(grid[0])) if grid[r][c] == wanted]

    return list(all_paths(moves, [start], [goal])) if grid[start[0]][start[1]] == 0 else []


def is_possible(route, rows, cols, colors):
    """Try every colouring."""
    grid = [[None] * cols for _ in range(rows)]
    for i, (r, c) in enumerate(route):
        grid[r][c] = i % colors
    free = [(r, c) for r in range(rows) for c in range(cols) if grid[r][c] is None]
    if len(color_paths(grid, colors, route[0], route[-1])) > 1:
        return False
    for choice in product(range(colors), repeat=len(free)):
        for (r, c), color in zip(free, choice, strict=True):
            grid[r][c] = color
        if len(color_paths(grid, colors, route[0], route[-1])) == 1:
            return True
    return False


def random_walk(rng, rows, cols, length):
    """A self-avoiding walk, which may touch itself."""
    path = [(rng.randrange(rows), rng.randrange(cols))]
    while len(path) < length:
        options = [cell for cell in beside(path[-1], rows, cols) if cell not in path]
        if not options:
            break
        path.append(rng.choice(options))
    return path


def random_grid(rng, rows, cols, colors, route):
    """Mostly of the parity that can be reached, so that there are many loops and rivals."""
    shift = sum(route[0])
    grid = [
        [
            rng.randrange((r + c + shift) % 2, colors, 2)
            if colors % 2 == 0 and rng.random() < 0.8
            else rng.randrange(colors)
            for c in range(cols)
        ]
        for r in range(rows)
    ]
    for i, (r, c) in enumerate(route):
        grid[r][c] = i % colors
    return grid
