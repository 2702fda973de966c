"""However a value is spelled, a reader gives that value or refuses; and it never crashes."""

import contextlib
import os
from functools import partial
from random import Random

import numpy as np
import pytest
import spellings as s

import cpmaze
from cpmaze.files.text import decode
from cpmaze.puzzle.grid import Size
from cpmaze.puzzle.rules import Puzzle
from cpmaze.reading.boards import parse_board

ROUNDS = int(os.environ.get("CPMAZE_ROUNDS", "6"))  # raise it for a longer search


def read_thick(path, **ends):
    maze = cpmaze.read_walls(path, **ends)
    return maze.size, maze.solid, maze.start, maze.goals


def read_thin(path):
    maze = cpmaze.read_walls(path)
    return maze.size, maze.doors.exits, maze.start, maze.goals


def read_colors(path, **options):
    puzzle = cpmaze.read_puzzle(path, **options)
    letters = [name[0].upper() for name in puzzle.colors]
    return puzzle.size, [letters[i] for i in puzzle.paint], [letters[i] for i in puzzle.sequence]


def digit_maze(spell, rng):
    size = rng.randint(3, 7), rng.randint(3, 7)
    rows = [[int(rng.random() < 0.4) for _ in range(size[1])] for _ in range(size[0])]
    rows[0][0] = rows[-1][-1] = 0
    rows[1][1] = 1
    goal = size[0] - 1, size[1] - 1
    value = size, b"".join(map(bytes, rows)), (0, 0), (goal,)
    return spell(rows), partial(read_thick, start=(0, 0), goal=goal), value


def thick_value(solid):
    gaps = [(r, c) for r, c in np.argwhere(~solid).tolist()]
    gaps = [(r, c) for r, c in gaps if r in (0, len(solid) - 1) or c in (0, len(solid[0]) - 1)]
    return solid.shape, solid.tobytes(), gaps[0], (gaps[1],)


def drawn_maze(spell, rng):
    solid = s.carve(rng.randint(2, 4), rng.randint(2, 4), rng)
    signs = rng.choice([" #", ".#", " X", " █", "⬜⬛", ".+", " *", ".@"])
    value = thick_value(solid)
    rows = [[signs[wall] for wall in row] for row in solid.tolist()]
    if rng.random() < 0.5:
        for (r, c), sign in zip([value[2], *value[3]], rng.choice(["SE", "SG", "AB"]), strict=True):
            rows[r][c] = sign
    return spell(rows), read_thick, value


def pixel_maze(spell, rng):
    solid = s.carve(rng.randint(2, 9), rng.randint(2, 9), rng)
    return spell(solid, rng), read_thick, thick_value(solid)


def thin_maze(spell, rng):
    solid = s.carve(rng.randint(3, 8), rng.randint(3, 8), rng)
    gaps = ~solid
    gaps[[0, -1]] = gaps[:, [0, -1]] = False
    sides = gaps[1::2, 2::2], gaps[2::2, 1::2], gaps[1::2, :-1:2], gaps[:-1:2, 1::2]
    exits = sum(side.astype(np.uint8) << bit for bit, side in enumerate(sides))
    last = exits.shape[0] - 1, exits.shape[1] - 1
    return spell(solid, rng), read_thin, (exits.shape, exits.tobytes(), (0, 0), (last,))


def random_colors(rng):
    size = rng.randint(3, 6), rng.randint(3, 6)
    rows = [rng.choices("RYBGPO", k=size[1]) for _ in range(size[0])]
    rows[0][0], rows[1][1], rows[-1][0] = "RYB"
    return rows, (size, [cell for row in rows for cell in row], list("RYB"))


def color_grid(spell, rng):
    rows, value = random_colors(rng)
    words = rng.choice([{}, s.EMOJI] + [s.NAMES] * (spell is not s.TABLES["packed"]))
    rows = [[words.get(cell, cell) for cell in row] for row in rows]
    return spell(rows), partial(read_colors, colors="red,yellow,blue", start=(0, 0)), value


def color_text(first, rng):
    rows, value = random_colors(rng)
    return first + "\n" + s.joined(rng.choice([" ", " ", ""]))(rows), read_colors, value


def board(spell, rng):
    rows = [rng.choices("....#RY", k=5) for _ in range(rng.randint(3, 6))]
    rows[0][0] = rows[-1][-1] = "."
    cells = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    holes = {cell for cell, sign in cells.items() if sign == "#"}
    pins = {cell: "RY".index(sign) for cell, sign in cells.items() if sign in "RY"}

    def read(path):
        return parse_board(decode(path.read_bytes()), ["red", "yellow"])

    return spell(rows), read, ((len(rows), 5), holes, pins)


def route(spell, rng):
    cells = s.wander(rng, rng.randint(4, 14))
    return spell(cells), lambda path: list(cpmaze.read_route(path)), cells


def route_of_moves(spell, rng):
    return route(lambda cells: "start {},{}\n".format(*cells[0]) + spell(cells), rng)


def answer(spell, rng):
    """The maze has no other cells of the right colours, so only this route is judged correct."""
    cells = s.wander(rng, rng.randint(3, 14))
    size = Size(20, 20)
    paint = bytearray([3] * size.area)
    for step, cell in enumerate(cells):
        paint[size.number(cell)] = step % 3
    puzzle = Puzzle(
        size, bytes(paint), tuple("abcd"), (0, 1, 2), (cells[0],), frozenset(cells[-1:])
    )
    return (
        spell(cells),
        lambda path: cpmaze.check_answer(puzzle, decode(path.read_bytes())).correct,
        True,
    )


def thin_picture(solid, rng):
    wall = rng.randint(1, 5)
    inks = rng.choice([("black", "white"), ("navy", "ivory"), ("#333", "#eee")])
    return s.thin_picture(solid, rng.randint(3 * wall + 5, 30), wall, rng.choice([0, 3, 20]), *inks)


def resized(picture, rng):
    factor = rng.uniform(1.1, 2.5)
    return picture.resize([round(side * factor) for side in picture.size])


THIN = {
    "posts": lambda solid, rng: s.posts(solid, rng.randint(1, 3), rng.choice("o+")),
    "boxes": lambda solid, rng: s.boxes(solid, rng.randint(1, 3)),
    "compact boxes": lambda solid, rng: s.boxes(solid, rng.randint(1, 3), compact=True),
    "underscores": lambda solid, rng: s.underscores(solid, rng.randint(1, 3), rng.choice(" _")),
    "png": lambda solid, rng: s.saved(thin_picture(solid, rng)),
    "jpeg": lambda solid, rng: s.saved(
        thin_picture(solid, rng), "JPEG", quality=rng.randint(60, 95)
    ),
    "resized png": lambda solid, rng: s.saved(resized(thin_picture(solid, rng), rng)),
}
PIXELS = {
    "pixels": lambda solid, rng: s.saved(
        s.pixel_picture(solid, 1), rng.choice(["PNG", "TIFF", "BMP"])
    ),
    "enlarged": lambda solid, rng: s.saved(s.pixel_picture(solid, rng.randint(2, 20))),
    "with a margin": lambda solid, rng: s.saved(s.pixel_picture(solid, rng.uniform(5, 20), 13)),
    "jpeg": lambda solid, rng: s.saved(s.pixel_picture(solid, rng.uniform(5, 20)), "JPEG"),
    "blurred": lambda solid, rng: s.saved(resized(s.pixel_picture(solid, rng.randint(5, 12)), rng)),
}
FIRST_LINES = [
    "R Y B",
    "RYB",
    "R, Y, B",
    "R → Y → B",
    "R->Y->B",
    "Sequence: R Y B",
    "red yellow blue",
]
KINDS = {
    digit_maze: s.TABLES | {"floats": lambda rows: str(np.array(rows, float))},
    drawn_maze: s.DRAWINGS,
    pixel_maze: PIXELS,
    thin_maze: THIN,
    color_grid: {name: spell for name, spell in s.TABLES.items() if name != "flat c"},
    color_text: {line: line for line in FIRST_LINES},
    board: s.DRAWINGS | {"markdown": s.markdown},
    route: s.ROUTES,
    route_of_moves: s.MOVES,
    answer: s.MOVES | {name: spell for name, spell in s.ROUTES.items() if "xlsx" not in name},
}
every_spelling = pytest.mark.parametrize(
    ("kind", "name"),
    [
        pytest.param(kind, name, id=f"{kind.__name__}: {name}")
        for kind in KINDS
        for name in KINDS[kind]
    ],
)


def cases(kind, name, rounds):
    rng = Random(f"{kind.__name__} {name}")
    for _ in range(rounds // 6 if "xlsx" in name else rounds):
        yield rng, *kind(KINDS[kind][name], rng)


@every_spelling
def test_a_spelling_gives_its_value_or_a_refusal(write, kind, name):
    plain, decorated = [], []
    for rng, content, read, value in cases(kind, name, ROUNDS):
        texts = [content, *(s.decorate(content, rng) for _ in range(2 * isinstance(content, str)))]
        for text in texts:
            try:
                assert read(write(text)) == value, text
                outcome = None
            except cpmaze.CpmazeError as error:
                outcome = text, str(error)
            (plain if text is content else decorated).append(outcome)
    # Refusing everything would pass the test above.
    assert plain.count(None) >= 0.8 * len(plain), next(filter(None, plain))
    assert decorated.count(None) >= 0.4 * len(decorated), next(filter(None, decorated))


def damage(lines, rng):
    at = rng.randrange(len(lines))
    line, cut = lines[at], rng.randint(0, len(lines[at]))
    noise = "".join(rng.choices("01#SE,; \t[]{}()\"'|_-+=:./*R→9é", k=rng.randint(1, 4)))
    changed = [[], [line, line], [line[:cut]], [line[:cut] + noise + line[cut + 1 :]], [noise]]
    return lines[:at] + rng.choice(changed) + lines[at + 1 :] or [""]


@pytest.mark.parametrize(
    "kind", [k for k in KINDS if k is not pixel_maze], ids=lambda k: k.__name__
)
def test_deleted_doubled_and_garbled_lines_never_crash_a_reader(write, kind):
    tried = 0
    for name in KINDS[kind]:
        for rng, content, read, _ in cases(kind, name, ROUNDS // 2):
            lines = s.decorate(content, rng).split("\n") if isinstance(content, str) else []
            for _ in range(6 * bool(lines)):
                lines, tried = damage(lines, rng), tried + 1
                with contextlib.suppress(cpmaze.CpmazeError):
                    read(write("\n".join(lines)))
    assert tried > 50
