"""Brute force, straight from the rules. It shares no code with cpmaze."""

from itertools import combinations, islice, pairwise, product


def around(cell, geometry="square"):
    """Clockwise from the east. A hexagon in an odd row lies half a cell to the right."""
    (r, c), (left, right) = cell, (cell[1] - 1 + cell[0] % 2, cell[1] + cell[0] % 2)
    below, above = {
        "square": ([c], [c]),
        "diagonal": ([c + 1, c, c - 1], [c - 1, c, c + 1]),
        "hex": ([right, left], [left, right]),
    }[geometry]
    return [(r, c + 1), *((r + 1, n) for n in below), (r, c - 1), *((r - 1, n) for n in above)]


def beside(cell, rows, cols, geometry="square"):
    return [(a, b) for a, b in around(cell, geometry) if 0 <= a < rows and 0 <= b < cols]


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


def random_walk(rng, rows, cols, length, geometry="square"):
    """A self-avoiding walk, which may touch itself."""
    path = [(rng.randrange(rows), rng.randrange(cols))]
    while len(path) < length:
        options = [cell for cell in beside(path[-1], rows, cols, geometry) if cell not in path]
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


def walks(colors, sequence, fences, route, limit=2, geometry="square"):
    """Up to `limit` walks between the route's ends. `colors` maps each cell to its colour."""

    def moves(state):
        (r, c), place = state[0], (state[1] + 1) % len(sequence)
        return [
            (near, place)
            for near in around((r, c), geometry)
            if colors.get(near) == sequence[place] and frozenset([(r, c), near]) not in fences
        ]

    if colors[route[0]] != sequence[0]:
        return []
    goals = [(route[-1], place) for place in range(len(sequence))]
    found = islice(all_paths(moves, [(route[0], 0)], goals), limit)
    return [tuple(cell for cell, _ in walk) for walk in found]


def unique_colorings(cells, count, sequence, route, pins, fences=(), geometry="square"):
    """Every way to colour the cells so that the route is the only walk."""
    fixed = {cell: sequence[i % len(sequence)] for i, cell in enumerate(route)}
    free = [cell for cell in cells if cell not in fixed]

    def extend(colors, left):
        # One more cell can only add walks.
        if walks(colors, sequence, fences, route, 2, geometry) != [tuple(route)]:
            return
        if not left:
            yield colors
            return
        for color in [pins[left[0]]] if left[0] in pins else range(count):
            yield from extend({**colors, left[0]: color}, left[1:])

    if all(fixed.get(cell, color) == color for cell, color in pins.items()):
        yield from extend(fixed, sorted(free, key=lambda cell: cell not in pins))


def fewest_fences(cells, count, sequence, route, pins, most, geometry="square"):
    """None if `most` are too few."""
    steps = set(map(frozenset, pairwise(route)))
    pairs = [
        frozenset([(r, c), n])
        for r, c in cells
        for n in around((r, c), geometry)
        if n in cells and n > (r, c)
    ]
    for number in range(most + 1):
        for fences in combinations([pair for pair in pairs if pair not in steps], number):
            if any(unique_colorings(cells, count, sequence, route, pins, fences, geometry)):
                return number
    return None


def can_be_fenced(colors, sequence, route, most, fences=frozenset()):
    """Whether so many more fences leave only the route. One must stand on any rival."""
    rivals = [walk for walk in walks(colors, sequence, fences, route) if walk != tuple(route)]
    if not rivals or not most:
        return not rivals
    places = set(map(frozenset, pairwise(rivals[0]))) - set(map(frozenset, pairwise(route)))
    return any(can_be_fenced(colors, sequence, route, most - 1, fences | {p}) for p in places)


def freehand(rng, side, length):
    """A walk of this length that tends to keep its heading, and touches itself as it may."""
    while True:
        path = [(rng.randrange(side), rng.randrange(side))]
        while options := [cell for cell in beside(path[-1], side, side) if cell not in path]:
            ahead = tuple(2 * a - b for a, b in zip(path[-1], path[-2:][0], strict=True))
            path.append(ahead if ahead in options and rng.random() < 0.5 else rng.choice(options))
            if len(path) == length:
                return path
