"""Level packs, and maps that come back from Tiled."""

import base64
import json
import re
import struct
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
import pytmx
from support import ROOT

import cpmaze
from cpmaze import CpmazeError, CpmazeWarning
from cpmaze.files.maze_json import maze_record
from cpmaze.files.tiles import with_tiles

SAMPLES = sorted(ROOT.glob("tests/samples/maze-v*.json"))


def bare(maze):
    return replace(maze, measures=None, build={})


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_a_map_reads_back_as_its_maze(sample, tmp_path):
    cpmaze.save(maze := cpmaze.load(sample), tmp_path / "m.tmx", solution=True)
    assert cpmaze.read_puzzle(tmp_path / "m.tmx") == bare(maze)
    classes = {one.name: one.type for one in pytmx.TiledMap(tmp_path / "m.tmx").objects}
    assert classes | {"fence": None} == {
        "start": "area",
        "goal": "area",
        "solution": "line",
        "fence": None,
    }


def test_a_data_set_becomes_numbered_levels_with_one_tileset(run, write, maze):
    mazes = [maze, with_tiles(maze, "fruit"), cpmaze.load(ROOT / "tests/samples/maze-v2.json")]
    write("".join(json.dumps(maze_record(one)) + "\n" for one in mazes), "set.jsonl")
    assert run("render", "set.jsonl", "-o", "pack/l.tmx", "-o", "pack/l.txt").code == 0
    names = {f"l-0{n}.{suffix}" for n in "123" for suffix in ("tmx", "txt")}
    assert {path.name for path in Path("pack").iterdir()} == names | {"l.tsx", "l.tiles.png"}
    for number, one in enumerate(mazes, 1):
        back = cpmaze.read_puzzle(f"pack/l-0{number}.tmx")
        assert (back.route, back.tiles) == (one.route, one.tiles)
        assert [[c is None or back.colors[c] for c in row] for row in back.grid] == [
            [c is None or one.colors[c] for c in row] for row in one.grid
        ]


def edited(maze, path, changes):
    """With other tiles, and compressed, as Tiled may save it."""
    cpmaze.save(maze, path)
    gids = [changes.get(cell, maze.puzzle.color(cell)) + 1 for cell in maze.size.cells()]
    data = base64.b64encode(zlib.compress(struct.pack(f"<{len(gids)}I", *gids))).decode()
    packed = f'<data encoding="base64" compression="zlib">{data}</data>'
    path.write_text(re.sub(r"(?s)<data.*</data>", packed, path.read_text()))


def test_an_edited_level_is_fixed_with_its_pinned_edit(run, maze):
    def opens_a_rival(cell, color):
        grid = [list(row) for row in maze.grid]
        grid[cell[0]][cell[1]] = color
        return not cpmaze.solve(replace(maze, grid=grid)).unique

    off = sorted(set(maze.size.cells()) - set(maze.route))
    cell, color = next((c, k) for c in off for k in range(4) if opens_a_rival(c, k))
    edited(maze, Path("level.tmx"), {cell: color})
    assert run("verify", "level.tmx").code == 1
    pin = f"{cell[0]},{cell[1]}={maze.colors[color]}"
    assert run("fix", "level.tmx", "--pin", pin, "-o", "fixed.tmx").code == 0
    fixed = cpmaze.read_puzzle("fixed.tmx")
    assert (cpmaze.verify(fixed).ok, fixed.route, fixed.puzzle.color(cell)) == (
        True,
        maze.route,
        color,
    )


def test_dragged_ends_and_drawn_fences_are_read_or_refused_with_the_cause(maze, tmp_path):
    cpmaze.save(maze, path := tmp_path / "m.tmx")
    text = path.read_text()

    def read(old, new):
        path.write_text(re.sub(old, new, text, count=1))
        return cpmaze.read_puzzle(path)

    def fenced(points):
        line = f'<object id="9" x="1.5" y="63"><polyline points="{points}"/></object>'
        return read("</map>", f'<objectgroup id="3" name="fences">{line}</objectgroup></map>')

    assert fenced("0,0 64,0 64,-32").fences == {
        ((1, 0), (2, 0)), ((1, 1), (2, 1)), ((1, 1), (1, 2))
    }  # fmt: skip
    with pytest.warns(CpmazeWarning, match='"route" no longer fits'):
        moved = read(r'(name="goal" type="area") x="\d+" y="\d+"', r'\1 x="27.5" y="70"')
    assert (moved.goal, moved.route) == ((2, 1), None)
    for attempt, cause in (
        (lambda: fenced("0,0 32,32"), "the fence with ID 9: it must run along"),
        (lambda: read('name="start"', 'name="door"'), 'one object with the name "start"'),
        (lambda: read("<map ", '<map infinite="1" '), "untick Infinite"),
        (lambda: read("</map>", ""), "cannot be read as a Tiled map"),
        (lambda: read('"color" value="red"', '"x" value="y"'), 'has no property "color"'),
    ):
        with pytest.raises(CpmazeError, match=f"m.tmx: .*{cause}"):
            attempt()
