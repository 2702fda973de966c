"""Write grids, routes and answers in the ways that people do, for the readers' property tests."""

import io
import json
from itertools import pairwise

import numpy as np
import openpyxl
from PIL import Image, ImageDraw

TITLES = [
    "Maze", "My little maze", "Maze 1", "Level 10", "LABYRINTH", "Homework for class 3b", "Sure",
    "Here is the answer:", "Puzzle (easy)", "Übung 2", "迷宫练习", "Saved on 2024-05-01", "Example",
]  # fmt: skip
FOOTERS = ["End", "End of maze", "Good luck!", "Page 1", "Made with a pencil", "Hope that helps."]
COMMENTS = ["// way in", "# the corner", "/* check this */", "// 1 0 1", "<- look here", "careful"]
EMOJI = dict(zip("RYBGPO", "🟥🟨🟦🟩🟪🟧", strict=True))
NAMES = dict(zip("RYBGPO", ["red", "yellow", "blue", "green", "purple", "orange"], strict=True))


def decorate(text, rng):
    """Add titles, comments, footers and indentation, each by chance."""
    lines = text.split("\n")
    if rng.random() < 0.3:
        lines[rng.choice([0, -1, rng.randrange(len(lines))])] += "  " + rng.choice(COMMENTS)
    if rng.random() < 0.15:
        lines.insert(rng.randint(0, len(lines)), rng.choice(COMMENTS[:4]))
    if rng.random() < 0.25:
        indent = rng.choice(["  ", "    ", "\t"]) if "\t" not in text else ""
        lines = [indent + line for line in lines]
    if rng.random() < 0.4:
        title = rng.choice(TITLES)
        lines = [
            *rng.choice([[title], [title, ""], [f"# {title}"], [title, "=" * len(title)]]),
            *lines,
        ]
    if rng.random() < 0.3:
        lines += [""] * rng.randint(0, 1) + [rng.choice(FOOTERS)]
    return rng.choice(["\n", "\r\n"]).join(lines) + "\n" * rng.randint(0, 2)


def joined(between, before="", after=""):
    return lambda rows: "\n".join(before + between.join(map(str, row)) + after for row in rows)


def nested(opening, closing, before="", after=""):
    def spell(rows):
        inner = (opening + ", ".join(map(json.dumps, row)) + closing for row in rows)
        return before + opening + ",\n ".join(inner) + closing + after

    return spell


def markdown(rows):
    lines = joined(" | ", "| ", " |")(rows).split("\n")
    return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]])


def with_headings(rows):
    return joined(",")([["", *range(len(rows[0]))], *([i, *row] for i, row in enumerate(rows))])


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([None if cell == "" else cell for cell in row])
    book.save(data := io.BytesIO())
    return data.getvalue()


LITERALS = {
    "json": json.dumps,
    "indented json": lambda rows: json.dumps(rows, indent=1),
    "object": lambda rows: json.dumps({"name": "mine", "grid": rows}),
    "python": lambda rows: f"grid = {rows!r}",
    "typed python": nested("[", "]", "grid: list[list[int]] = "),
    "doctest": lambda rows: nested("[", "]", ">>> grid = ")(rows).replace("\n", "\n... "),
    "numpy repr": lambda rows: repr(np.array(rows)),
    "numpy print": lambda rows: str(np.array(rows)),
    "c": nested("{", "}", "static const int grid[ROWS][COLS] = ", ";"),
    "c sharp": nested("{", "}", "var grid = new int[,] ", ";"),
    "java": nested("{", "}", "int[][] grid = new int[][] ", ";"),
    "javascript": nested("[", "]", "const grid = ", ";"),
}
TABLES = {
    "packed": joined(""),
    "spaced": joined(" "),
    "csv": joined(","),
    "semicolons": joined(";"),
    "tabs": joined("\t"),
    "quoted csv": joined('","', '"', '"'),
    "printed rows": lambda rows: "\n".join(map(str, rows)),
    "markdown": markdown,
    "pandas": with_headings,
    "numbered rows": lambda rows: joined(" ")([[f"Row {i}:", *row] for i, row in enumerate(rows)]),
    "flat c": lambda rows: "int grid[R][C] = {" + joined(",", after=",")(rows) + "};",
    "xlsx": workbook,
} | LITERALS
DRAWINGS = {
    "packed": joined(""),
    "spaced": joined(" "),
    "strings": lambda rows: "maze = [\n" + joined("", '    "', '",')(rows) + "\n]",
    "block string": lambda rows: 'maze = """\n' + joined("")(rows) + '\n"""',
    "trimmed": lambda rows: "\n".join("".join(row).rstrip() for row in rows),
    "csv": joined(","),
    "json": json.dumps,
}


def carve(rows, cols, rng):
    """A perfect maze with two gaps in its border, as a grid of posts, walls and rooms."""
    solid = np.ones((2 * rows + 1, 2 * cols + 1), bool)
    stack = [(1, 1)]
    solid[1, 1] = False
    while stack:
        r, c = stack[-1]
        near = [(r + 2, c), (r - 2, c), (r, c + 2), (r, c - 2)]
        near = [(a, b) for a, b in near if 0 < a < 2 * rows and 0 < b < 2 * cols and solid[a, b]]
        if not near:
            stack.pop()
            continue
        a, b = rng.choice(near)
        solid[a, b] = solid[(a + r) // 2, (b + c) // 2] = False
        stack.append((a, b))
    solid[rng.choice([(0, 1), (1, 0)])] = solid[rng.choice([(-1, -2), (-2, -1)])] = False
    return solid


def _lines(solid, width, post):
    return [
        "".join(
            post(r, c)
            if r % 2 == c % 2 == 0
            else (" -|"[wall * (1 + r % 2)] * (width if c % 2 else 1))
            for c, wall in enumerate(row)
        )
        for r, row in enumerate(solid.tolist())
    ]


def posts(solid, width=3, post="+"):
    return "\n".join(_lines(solid, width, lambda *_: post))


def boxes(solid, width=3, compact=False):
    around = np.pad(solid, 1)

    def post(r, c):
        arms = around[r, c + 1], around[r + 1, c + 2], around[r + 2, c + 1], around[r + 1, c]
        return " ╵╶└╷│┌├╴┘─┴┐┤┬┼"[sum(int(arm) << i for i, arm in enumerate(arms))]

    lines = _lines(solid, width, post)
    return "\n".join(lines[::2] if compact else lines).replace("-", "─").replace("|", "│")


def underscores(solid, width=1, filler=" "):
    upright = [[False] * (solid.shape[1] // 2 + 1), *solid[1::2, ::2].tolist()]
    lines = []
    for bars, floors in zip(upright, solid[::2, 1::2].tolist(), strict=True):
        line = "|" if bars[0] else " "
        for bar, floor in zip(bars[1:], floors, strict=True):
            line += " _"[floor] * width + ("|" if bar else filler if floor else " ")
        lines.append(line.rstrip())
    return "\n".join(lines)


def saved(picture, kind="PNG", **options):
    picture.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def thin_picture(solid, pitch, wall, margin, ink="black", paper="white"):
    height, width = ((side // 2) * pitch + wall + 2 * margin for side in solid.shape)
    picture = Image.new("RGB", (width, height), paper)
    pen = ImageDraw.Draw(picture)
    for r, c in np.argwhere(solid).tolist():
        if (r + c) % 2:
            x, y = margin + c // 2 * pitch, margin + r // 2 * pitch
            pen.rectangle([x, y, x + c % 2 * pitch + wall - 1, y + r % 2 * pitch + wall - 1], ink)
    return picture


def pixel_picture(solid, scale, margin=0):
    picture = Image.fromarray(~solid).convert("L")
    picture = picture.resize(
        [round(side * scale) for side in picture.size], Image.Resampling.NEAREST
    )
    return Image.fromarray(np.pad(np.asarray(picture), margin, constant_values=255))


def wander(rng, length):
    """A route that never touches itself, so that it can be drawn."""
    cells = [(rng.randint(0, 4), rng.randint(0, 4))]
    while len(cells) < length:
        r, c = cells[-1]
        near = [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
        near = [
            (a, b)
            for a, b in near
            if min(a, b) >= 0 and all(abs(a - y) + abs(b - x) > 1 for y, x in cells[:-1])
        ]
        if not near:
            break
        cells.append(rng.choice(near))
    return cells


def sheet(cells, signs, empty):
    rows = [[empty] * (2 + max(c for _, c in cells)) for _ in range(1 + max(r for r, _ in cells))]
    for (r, c), sign in zip(cells, signs, strict=True):
        rows[r][c] = sign
    return rows


def drawn(cells, empty="."):
    return sheet(cells, "S" + "#" * (len(cells) - 2) + "E", empty)


def numbered(cells, empty=""):
    return sheet(cells, range(1, len(cells) + 1), empty)


def each(form, between="\n", before=""):
    return lambda cells: (
        before
        + between.join(
            form.format(r=r, c=c, n=n, r1=r + 1, c1=c + 1, a=chr(65 + c))
            for n, (r, c) in enumerate(cells, 1)
        )
    )


def moves(names, between, form="{move}", counted=False):
    def spell(cells):
        steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(cells)]
        runs = []
        for step in steps:
            if counted and runs and runs[-1][0] == step:
                runs[-1][1] += 1
            else:
                runs.append([step, 1])
        name = dict(zip([(0, 1), (1, 0), (0, -1), (-1, 0)], names, strict=True))
        return between.join(
            form.format(move=name[step], count=count, n=n)
            for n, (step, count) in enumerate(runs, 1)
        )

    return spell


WORDS = ("right", "down", "left", "up")
MOVES = {
    "letters": moves("RDLU", ""),
    "small letters": moves("rdlu", ""),
    "compass": moves("ESWN", ""),
    "compass list": moves("ESWN", ", "),
    "compass lines": moves("ESWN", "\n"),
    "arrows": moves("→↓←↑", " "),
    "typed arrows": moves(">v<^", ""),
    "linked letters": moves("RDLU", " -> "),
    "linked words": moves(WORDS, " → "),
    "sentence": moves(WORDS, ", then ", "go {move}"),
    "numbered list": moves(WORDS, "\n", "{n}. {move}"),
    "numbered line": moves("RDLU", " ", "{n}) {move}"),
    "steps": moves([word.title() for word in WORDS], "\n", "Step {n}: {move}"),
    "bullets": moves(WORDS, "\n", "- {move}"),
    "counts after": moves("RDLU", " ", "{move}{count}", counted=True),
    "counts before": moves("RDLU", "", "{count}{move}", counted=True),
    "numbered counts": moves(WORDS, "\n", "{n}. {move} {count}", counted=True),
    "times": moves(WORDS, ", ", "{move} x{count}", counted=True),
    "json": lambda cells: json.dumps(list(moves("RDLU", "")(cells))),
}
ROUTES = {
    "pairs": each("{r},{c}"),
    "spaced": each("{r} {c}"),
    "linked": each("({r}, {c})", " -> "),
    "arrowed": each("({r},{c})", " → "),
    "numbered": each("{n}. ({r},{c})"),
    "worded": each("row {r}, column {c}"),
    "meshes": each("mesh_{r}_{c}"),
    "names": each("{a}{r1}"),
    "x and y": each("{c};{r}", before="x;y\n"),
    "from one": each("{r1},{c1}", before="row (1-based),col (1-based)\n"),
    "said in a comment": each("{c},{r}", before="# format: x,y\n"),
    "numpy numbers": lambda cells: repr([tuple(map(np.int64, cell)) for cell in cells]),
    "objects": lambda cells: "route = " + repr([{"x": c, "y": r} for r, c in cells]),
    "xlsx": lambda cells: workbook([("row", "col"), *cells]),
    "drawing": lambda cells: joined("")(drawn(cells)),
    "spaced drawing": lambda cells: joined(" ")(drawn(cells)),
    "csv drawing": lambda cells: joined(",")(drawn(cells, "")),
    "sheet": lambda cells: joined(",")(numbered(cells)),
    "dotted sheet": lambda cells: joined(" ")(numbered(cells, ".")),
    "markdown sheet": lambda cells: joined(" | ", "| ", " |")(numbered(cells)),
    "xlsx sheet": lambda cells: workbook(numbered(cells)),
} | {
    f"{name} list": lambda cells, spell=spell: spell([list(cell) for cell in cells])
    for name, spell in LITERALS.items()
    if name != "object"
}
