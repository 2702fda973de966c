"""Every reader gives a result or a CpmazeError, whatever it is fed."""

import contextlib
import io
import tracemalloc
from random import Random

import pytest
from PIL import Image
from support import INPUTS, SAMPLE

import cpmaze
from cpmaze.experiments.plan import read_experiment_plan
from cpmaze.frontend.own_constraints import with_own_constraints
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.reading.class_lists.reader import read_pupils


def picture():
    Image.effect_mandelbrot((24, 24), (-2, -1, 1, 1), 9).convert("1").save(
        data := io.BytesIO(), "PNG"
    )
    return data.getvalue()


READERS = {
    "route": cpmaze.read_route,
    "maze": lambda path: cpmaze.verify(cpmaze.read_puzzle(path), thorough=True),
    "grid": lambda path: cpmaze.solve(cpmaze.read_puzzle(path, colors="R,Y,B", start="0,0")),
    "walls": lambda path: cpmaze.solve_walls(cpmaze.read_walls(path)),
    "picture": lambda path: cpmaze.make_route(picture=path, size=12),
    "dataset": lambda path: list(cpmaze.load_all(path)),
    "plan": read_experiment_plan,
}
SEEDS = [
    *(
        path.read_bytes()
        for path in sorted(INPUTS.glob("*/*"))
        if path.parent.name not in ("as-saved", "freehand", "own-work")
    ),
    SAMPLE.read_bytes().replace(b"\n", b""),
    b'{"format":"cpmaze","version":1,"colors":["a","b"],"grid":[[0,1]],"start":[0,0],"goal":[0,1]}',
    b"R Y\nR Y B\nY R Y\nB Y R\n",
    b"colors: R=red Y=yellow\nstart: 0,0\ngoal: 1,1\nR,Y,B\nY,R,B\n",
    b"type octile\nheight 2\nwidth 3\nmap\n@.@\n@.@\n",
    b"o---o---o\n| S   G |\no---o---o\n",
    b'sizes = [5, "4x6"]\ncolors = 3\nseeds = 2\nbudget = [0.5]\nmethods = ["repair"]\n',
    picture(),
]
PIECES = [
    b"[" * 3000, b'{"a":' * 3000, b"9" * 5000, b"1e999", b"-1", b"99999999999", b"NaN", b"null",
    b"\n", b"\r", b"\t", b",", b";", b'"', b" ", b"\0", b"\xff\xfe", b"\xe2\x80\xa8", b"[]", b"{}",
    b"#", b"S", b"E", b"=", b"0", b"1", b"x",
    b"\xc2\xb2", b"\xd9\xa3", b"\xc4\xb0", b"true", b"\\ud800",
]  # fmt: skip


def mutate(data, rng):
    for _ in range(rng.randint(1, 3)):
        a = rng.randint(0, len(data))
        b = min(len(data), a + rng.choice([0, 1, 1, 3, 12]))
        data = rng.choice(
            [
                data[:a],
                data[a:],
                data[:a] + data[b:],
                data[:a] + rng.randbytes(3) + data[b:],
                *[data[:a] + rng.choice(PIECES) + data[b:]] * 4,
            ]
        )
    return data


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.slow
def test_damaged_files(write, reader):
    rng, refused = Random(reader), 0
    for data in [b"", *PIECES, *(mutate(seed, rng) for seed in SEEDS for _ in range(40))]:
        path = write(data)
        try:
            READERS[reader](path)
        except cpmaze.CpmazeError as error:
            refused += 1
            assert str(error).startswith(str(path)), data
            assert len(str(error)) < 1500, data
    assert refused > 100


def saved_again(path):
    maze = cpmaze.read_puzzle(path)
    if isinstance(maze, cpmaze.Maze):
        cpmaze.save(maze, path.with_name("again.tmx"), title="Again")
        with_own_constraints(PuzzleOptions(size=maze.size, colors=maze.rule), maze)


@pytest.mark.filterwarnings("ignore::cpmaze.CpmazeWarning")
@pytest.mark.parametrize(("kind", "read"), [("map", saved_again), ("class", read_pupils)])
def test_damaged_maps_and_class_lists(write, kind, read, rounds=60):
    rng, refused = Random(kind), 0
    for sample in sorted(INPUTS.glob(f"own-work/{kind}-*")):
        for _ in range(rounds):
            try:
                read(write(mutate(sample.read_bytes(), rng), sample.name))
            except cpmaze.CpmazeError:
                refused += 1
    assert refused > rounds


@pytest.mark.parametrize(
    ("reader", "data"),
    [
        ("walls", b"0 " * 2**22),
        ("walls", b"\n" * 2**23 + b"0"),
        ("grid", b"R," * 2**22),
        ("maze", b'{"grid": [[' + b"0," * 2**22 + b"0]]}"),
        ("maze", b'{"a": [' + b"[]," * 2**22 + b"[]]}"),
        ("route", b"0,0 " * 2**21),
    ],
    ids=range(6),
)
def test_input_past_a_limit_is_refused_before_it_is_expanded(write, reader, data):
    path = write(data)
    with contextlib.suppress(cpmaze.CpmazeError):
        READERS[reader](write(b"0", "small.txt"))  # imports are not the file's memory
    tracemalloc.start()
    try:
        with pytest.raises(cpmaze.CpmazeError, match="limit"):
            READERS[reader](path)
        assert tracemalloc.get_traced_memory()[1] < 10 * len(data)
    finally:
        tracemalloc.stop()


def test_a_file_past_64_mb_is_refused(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(64 * 2**20 + 1)
    with pytest.raises(cpmaze.CpmazeError, match="64 MB"):
        cpmaze.load(tmp_path / "big")
