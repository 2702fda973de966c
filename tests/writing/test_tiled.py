"""Level packs, and maps that come back from Tiled."""

import base64
import gzip
import json
import re
import struct
import zlib
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
import pytmx
from support import INPUTS, ROOT

import cpmaze
from cpmaze import CpmazeError, CpmazeWarning
from cpmaze.files.maze_json import maze_record
from cpmaze.files.tiles import with_tiles

SAMPLES = sorted(ROOT.glob("tests/samples/maze-v*.json"))


def bare(maze):
    return replace(
        maze,
        measures=None,
        build={k: maze.build[k] for k in maze.build.keys() & {"pins", "difficulty"}},
    )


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
    for number, one in enumerate(sorted(mazes, key=lambda maze: maze.size.area), 1):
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
        (lambda: read('"csv"', '"base64" compression="zstd"'), "set Tile Layer Format to CSV"),
        (lambda: read("orthogonal", "isometric"), "set the map's Orientation"),
        (lambda: read('name="goal"', 'name="goal" rotation="nan"'), "rotation must be a number"),
        (lambda: read("</map>", ""), "cannot be read as a Tiled map"),
        (lambda: read('"color" value="red"', '"x" value="y"'), 'has no property "color"'),
    ):
        with pytest.raises(CpmazeError, match=f"m.tmx: .*{cause}"):
            attempt()


def test_a_pack_rises_and_each_map_holds_its_level(run):
    words = ["--count=4", "--size=5", "--difficulty=7-10", "--budget=0.01", "--seed=3", "--jobs=1"]
    assert run("dataset", *words, "-o", "s.jsonl").code == 0
    assert [json.loads(line)["level"] for line in Path("s.jsonl").read_text().splitlines()] != [
        7,
        8,
        9,
        10,
    ]
    assert run("render", "s.jsonl", "-o", "l.tmx").code == 0
    assert [pytmx.TiledMap(f"l-0{n}.tmx").properties["level"] for n in "1234"] == [7, 8, 9, 10]


def test_a_stored_pack_opens():
    folder = ROOT / "tests/samples/pack-v1"
    for number, maze in enumerate(cpmaze.load_all(folder / "levels.jsonl"), 1):
        back = cpmaze.read_puzzle(folder / f"level-0{number}.tmx")
        assert (back.grid, back.route, back.rule.sequence) == (maze.grid, maze.route, (0, 0, 1))
        assert maze.build["pins"] == ["0,0=red"]


LEVEL = (INPUTS / "own-work/map-level.tmx").read_text()
GOAL = '<object id="2" name="goal" x="32" y="32" width="32" height="32"/>'


def test_a_fix_changes_only_the_cells_that_it_must(run, write):
    write(LEVEL.replace("1,2,4,", "1,2,2147483652,"), "level.tmx")  # the last is flipped
    assert cpmaze.read_puzzle("level.tmx").colors == ("red", "yellow", "blue", "green")
    assert run("fix", "level.tmx", "-o", "fixed.tmx").code == 0
    old, new = (Path(name).read_text().splitlines() for name in ("level.tmx", "fixed.tmx"))
    ((was, now),) = [pair for pair in zip(old, new, strict=True) if len(set(pair)) > 1]
    assert (was, now[1:], cpmaze.verify(cpmaze.read_puzzle("fixed.tmx")).ok) == (
        "2,3,4",
        ",3,4",
        True,
    )
    assert sorted(path.name for path in Path().iterdir()) == ["fixed.tmx", "level.tmx"]
    assert "keeps its own tileset" in run("fix", "level.tmx", "--tiles=fruit", "-o", "x.tmx").err


@pytest.mark.parametrize("packing", ["zlib", "gzip", "", "xml"])
def test_a_fix_with_a_new_route_and_fence_goes_into_another_folder(run, write, packing):
    gids = struct.pack("<6I", 1, 2, 4, 2, 3, 4)
    packed = {"zlib": zlib.compress, "gzip": gzip.compress}.get(packing, bytes)(gids)
    data = f'<data encoding="base64" compression="{packing}">{base64.b64encode(packed).decode()}'
    if packing == "xml":
        data = "<data>" + "".join(f'<tile gid="{gid}"/>' for gid in "124234")
    text = re.sub(r"(?s)<data.*?(?=</data>)", data, LEVEL, count=1)
    write(text.replace('name="cells"', 'name="cells" offsetx="3.5"'), "level.tmx")
    Path("out").mkdir()
    words = ["--route", write("0,0 0,1 0,2 1,2"), "--fence-at=1,1-1,2", "--pin=1,0=green"]
    after = run("fix", "level.tmx", *words, "--solution", "-o", "out/l.tmx", "--json").json
    back, root = cpmaze.read_puzzle("out/l.tmx"), ElementTree.parse("out/l.tmx")
    assert maze_record(back) == after | {"measures": None, "build": {"pins": ["1,0=green"]}}
    assert {image.get("source") for image in root.iter("image")} == {"../tiles.png"}
    ids = {one.get("name"): one.get("id") for one in root.iter("object")}
    assert ids == {"start": "1", "goal": "2", "coin": "4", "solution": "9", "fence": "10"}


@pytest.mark.parametrize(
    ("goal", "cell"),
    [
        ('<object name="goal" x="64" y="32" width="32" height="32" rotation="180"/>', (0, 1)),
        ('<object name="goal" gid="3" x="64" y="32"/>', (0, 2)),
        ('<object name="goal" gid="3" x="32" y="0" width="32" height="32" rotation="90"/>', (0, 1)),
        ('<object name="goal" gid="6" x="64" y="0" width="32" height="32"/>', (0, 1)),
        ('<object name="Goal" x="70" y="40"><point/></object>', (1, 2)),
        ('<object name="goal" x="0" y="0"><polygon points="64,32 96,32 80,64"/></object>', (1, 2)),
        ('<object template="t/goal.tx" x="32" y="32"/>', (0, 1)),
        ('<object template="t/goal.tj" x="64" y="0"/>', (0, 2)),
        ('</objectgroup><group offsetx="64"><group offsety="-16"><objectgroup offsety="-16">'
         '<object name="goal" x="5" y="40"/></objectgroup></group></group><objectgroup>', (0, 2)),
    ],
)  # fmt: skip
def test_objects_stand_where_tiled_shows_them(run, write, goal, cell):
    Path("t").mkdir()
    write('<tileset tilewidth="32" tileheight="32"/>', "t/s.tsx")
    tile = '<tileset firstgid="1" source="s.tsx"/><object name="goal" gid="1"/>'
    write(f"<template>{tile}</template>", "t/goal.tx")
    write('{"object": {"name": "goal", "width": 32, "height": 32}}', "t/goal.tj")
    text = LEVEL.replace('name="props"', 'name="props" objectalignment="topright"')
    text = text.replace(GOAL, goal).replace('name="route"', 'name="other"')
    assert cpmaze.read_puzzle(write(text, "m.tmx")).goal == cell


def test_tilesets_in_json_missing_ones_and_second_ones(write):
    colors = ("red", "yellow", "blue", "green", "red")
    tiles = [{"id": i, "properties": [{"name": "color", "value": c}]} for i, c in enumerate(colors)]
    write(json.dumps({"tiles": tiles}), "s.tsj")
    links = '<tileset firstgid="1" source="s.tsj"/><tileset firstgid="9" source="lost.tsx"/>'
    text = re.sub(r"(?s)<tileset.*</tileset>", links, LEVEL).replace("2,3,4\n", "5,3,4\n")
    maze = cpmaze.read_puzzle(write(text, "m.tmx"))
    assert (maze.colors, maze.grid) == (colors[:4], ((0, 1, 3), (0, 2, 3)))
    with pytest.raises(CpmazeError, match=r"the tile at \(1,0\) is of another tileset"):
        cpmaze.read_puzzle(write(LEVEL.replace("2,3,4\n", "6,3,4\n"), "m.tmx"))
    with pytest.raises(CpmazeError, match=r"save the map there as \.tmx"):
        cpmaze.read_puzzle(write('{"tilewidth": 32, "layers": [{"data": [1, 2]}]}', "m.tmj"))
