"""The real server, asked as its page asks, and as nothing else may."""

import base64
import io
import json
import shlex
import socket
import zipfile
from pathlib import Path

import httpx
import psutil
import pypdfium2
import pytest
from PIL import Image
from support import CLASSIC, SAMPLE, needs_noto, wait_until

import cpmaze
from cpmaze.writing.saving import MAZE_FORMATS

from .serving import SHEET, SKETCH, has_ended, running_studio

pytestmark = pytest.mark.xdist_group("studio")


def packed(name, content):
    return {"name": name, "data": base64.b64encode(content).decode()}


def picture(color):
    buffer = io.BytesIO()
    Image.new("RGB", (8, 8), color).save(buffer, "PNG")
    return buffer.getvalue()


def test_only_its_own_page_is_answered(server):
    port = server.address.port
    for method, url in ("GET", server.address), ("POST", server.url("rule")):

        def status(url=url, method=method, **headers):
            return server.client.request(method, url, headers=headers, content="{}").status_code

        assert status() == status(Origin=f"http://127.0.0.1:{port}") == 200
        assert status(Host=f"localhost:{port}") == 200
        assert status(url.copy_remove_param("token")) == 403
        assert status(url.copy_set_param("token", "é" * 32)) == 403
        assert status(Host=f"example.test:{port}") == 403
        for origin in ("http://example.test", "null", f"http://127.0.0.1:{port + 1}"):
            assert status(Origin=origin) == 403


def test_it_listens_on_loopback_only(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [one.laddr.ip for one in sockets if one.status == "LISTEN"] == ["127.0.0.1"]


def test_an_oversized_upload_is_refused(server):
    megabyte = b" " * 2**20
    for content in megabyte * 25, iter([megabyte] * 25):  # with and without a declared length
        answer = server.client.post(server.url("open"), content=content)
        assert (answer.status_code, "16 MB" in answer.text) == (413, True)
    error = server.ask("open", sketch=SKETCH, file=packed("big.txt", megabyte * 17))["error"]
    assert error.startswith("big.txt: it is past the studio's limit")


def test_no_path_in_a_request_is_read_or_written(server, tmp_path, write):
    pictures = [write(picture(color), f"{color}.png") for color in ("red", "blue")]
    board, out = write("..\n..\n", "board.txt"), tmp_path / "out.txt"
    for tiles in str(tmp_path), ",".join(map(str, pictures)):
        assert "choice of tiles: " in server.ask("rule", sketch=SKETCH | {"tiles": tiles})["error"]
    assert "unknown shape" in server.ask("board", sketch=SKETCH, shape=str(board))["error"]
    sample = {"maze": SAMPLE.read_text(), "sheet": SHEET | {"font": str(out)}}
    assert "unknown format" in server.ask("export", **sample, suffix=f"/../{out}")["error"]
    assert "result" in server.ask("export", **sample, suffix=".pdf")
    assert "result" in server.ask("open", sketch=SKETCH, file=packed(str(out), b"0,0\n0,1\n"))
    assert not out.exists()
    ends = {"maze": SAMPLE.read_text(), "sheet": {"start": str(pictures[0])}, "suffix": ".svg"}
    assert "names a file" in server.ask("export", **ends)["error"]


def test_errors_are_in_the_commands_words(server, run, write):
    write("0,0\n2,2\n", "my route.txt")
    error = server.ask("open", sketch=SKETCH, file=packed("my route.txt", b"0,0\n2,2\n"))["error"]
    assert run("build", "--route", "my route.txt").err.split() == ["Error:", *error.split()]
    for broken in {"rows": "ten"}, {"route": [1, 2]}, {"pins": [[0, 0]]}, {"pins": [[0, 0, 9]]}:
        error = server.ask("judge", sketch=SKETCH | {"route": CLASSIC} | broken)["error"]
        assert "INTERNAL" not in error


def test_messages_name_no_flags_and_count_cells_from_one(server):
    def error(job, changes, **request):
        return server.ask(job, sketch=SKETCH | changes, **request)["error"]

    sample = SAMPLE.read_text()
    tiny = {"rows": 5, "cols": 5}
    messages = {
        "it needs a grid of 13x13 or more": error("route", tiny, shape="heart"),
        "it needs a grid of ": error("route", tiny, text="HELLO"),
        "the Colours menu has 2": error("rule", {"tiles": "a,b,c", "colors": "2"}),
        "set Pattern to In turn": error("rule", {"tiles": "a,a,b", "pattern": "AB"}),
        "The counts: 'pink' is not among": error("judge", {"counts": "pink=3"}),
        "this route meets the counts red=1": error("build", {"route": CLASSIC, "counts": "red=1"}),
        "row 2, column 1 is a hole": error("judge", {"route": CLASSIC, "holes": [[1, 0]]}),
        "or print the": error("export", {}, maze=sample, sheet={"title": "\u0378"}, suffix=".pdf"),
    }
    for wanted, message in messages.items():
        assert wanted in message
        assert "--" not in message


def test_the_route_decides_whether_a_count_repeats(server):
    sketches = (SKETCH | {"route": CLASSIC, "colors": "", "tiles": t} for t in ("1-10", "1-5"))
    assert [server.ask("judge", sketch=s)["result"]["repeats"] for s in sketches] == [False, True]


def test_titles_in_any_script_print(server):
    needs_noto()
    titles = ["متاهة", "מבוך", "भूलभुलैया", "เขาวงกต", "めいろ", "미로"]
    words = [{"title": title, "rule": ""} for title in titles]
    request = {"mazes": [SAMPLE.read_text()] * 6, "words": words, "sheet": SHEET, "per_page": 6}
    file = server.ask("book", **request, answers=False)["result"]
    (page,) = pypdfium2.PdfDocument(base64.b64decode(file["data"]))
    assert all(title in page.get_textpage().get_text_range() for title in titles)


def test_a_booklet_with_answers_takes_no_maze_with_two_solutions(server):
    twice = json.loads(SAMPLE.read_text()) | {"grid": [[0, 1], [1, 2]], "route": None}
    mazes = [SAMPLE.read_text(), json.dumps(twice | {"start": [0, 0], "goal": [1, 1]})]
    request = {"mazes": mazes, "sheet": SHEET, "per_page": 2}
    error = server.ask("book", **request, answers=True)["error"]
    assert error.startswith("Maze 2: this maze has more than one solution")
    assert "cpmaze" not in error
    assert "result" in server.ask("book", **request, answers=False)


def test_routes_boards_and_mazes_are_told_apart(server, maze, tmp_path):
    cpmaze.save(maze, tmp_path / "m.txt", solution=True)
    files = {
        b"# size: 4x6\r\n# colors: navy,pink\r\n0,0\r\n0,1\r\n": ("route", {"colors": "navy,pink"}),
        b"..#\n.B.\n": ("board", {"holes": [[0, 2]], "pins": [[1, 1, 2]]}),
        SAMPLE.read_bytes(): ("maze", {"route": [list(cell) for cell in maze.route]}),
        (tmp_path / "m.txt").read_bytes(): ("maze", {}),
    }
    for content, (kind, changes) in files.items():
        found = server.ask("open", sketch=SKETCH, file=packed("file", content))["result"]
        assert found["kind"] == kind
        assert {key: found["sketch"][key] for key in changes} == changes


@pytest.mark.parametrize("suffix", [".csv", ".tmx", ".html", ".pdf"])
def test_a_download_that_cannot_be_opened_says_which_can(server, suffix):
    file = server.ask("export", maze=SAMPLE.read_text(), sheet=SHEET, suffix=suffix)["result"]
    error = server.ask("open", sketch=SKETCH, file=file)["error"]
    assert ("json" in error.lower(), " -o " in error) == (True, False)


def test_the_command_builds_the_same_maze(server, run):
    names = ["sun.png", "the sea, at night.jfif"]
    pictures = list(map(packed, names, map(picture, ("yellow", "blue"))))
    sketch = SKETCH | {
        "rows": 5, "cols": 6, "route": CLASSIC, "holes": [[0, 0]], "pins": [[4, 5, 1]], "level": 3,
        "pattern": "AAB", "pictures": pictures, "fences": [[[4, 0], [4, 1]]],
    }  # fmt: skip
    made = server.ask("build", sketch=sketch, fences=True)["result"]
    text, sheet = made["maze"], SHEET | {"lang": "fr", "name_line": True}
    wish = made | {"sheet": sheet, "suffix": ".svg", "solution": True}
    wish["words"] = {"title": "It's $HOME", "rule": ""}
    told = server.ask("describe", **wish, sketch=sketch)["result"]
    for file in told["pictures"]:
        Path(file["name"]).write_bytes(base64.b64decode(file["data"]))
    for name, content in told["files"].items():
        Path(name).write_text(content)
    again = run(*shlex.split(told["command"])[1:], "--json").json
    assert again["grid"] == json.loads(text)["grid"]
    drawn = server.ask("export", **wish)["result"]
    assert base64.b64decode(drawn["data"]) == Path("solution.svg").read_bytes()


def test_every_format_can_be_downloaded(server):
    request = {"maze": SAMPLE.read_text(), "sheet": SHEET}
    files = [server.ask("export", **request, suffix=suffix)["result"] for suffix in MAZE_FORMATS]
    assert [file["name"] for file in files] == [
        "maze" + suffix.replace(".tmx", ".zip") for suffix in MAZE_FORMATS
    ]
    (archive,) = (base64.b64decode(file["data"]) for file in files if file["name"] == "maze.zip")
    assert zipfile.ZipFile(io.BytesIO(archive)).namelist() == ["maze.tiles.png", "maze.tmx"]


def test_hanging_up_ends_even_a_mending(server):
    lanes = [[row, col if row % 2 else 39 - col] for row in range(40) for col in range(40)]
    sketch = SKETCH | {"rows": 40, "cols": 40, "route": lanes}
    with (
        httpx.Client(timeout=None, trust_env=False) as client,
        client.stream("POST", server.url("mend"), json={"sketch": sketch}),
    ):
        worker = server.hard_worker()
    wait_until(lambda: has_ended(worker))
    assert server.ask("judge", sketch=SKETCH | {"route": CLASSIC})["result"]["possible"]


def test_no_process_outlives_a_killed_server():
    with running_studio() as studio:
        wait_until(lambda: len(studio.seconds_used()) >= 3)  # a worker, and its two keepers
        children = list(studio.seconds_used())
        studio.process.kill()
        wait_until(lambda: all(map(has_ended, children)))


def test_a_port_that_is_taken_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = run("studio", "--port", port)
    assert (ran.code, f"port {port}: address already in use" in ran.err) == (2, True)
