"""Exit 1 is a proven no. Failing streams and disks, and signals, give other codes."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import COMMAND, INPUTS, SAMPLE, wait_until

import cpmaze

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses /dev/full and POSIX signals")
SOLVABLE = INPUTS / "walls/goes-left.txt"
QUIET = {"stderr": subprocess.PIPE, "text": True}


def in_shell(redirection, *arguments):
    script = ["sh", "-c", f'"$@" {redirection}', "sh", *COMMAND, *arguments]
    return subprocess.run(script, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("option", ["--trace", "--help"])
def test_a_pipe_that_nobody_reads(write, option):
    maze = write("S" + "." * 4000 + "E")
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run([*COMMAND, "walls", maze, option], stdout=writer, check=False, **QUIET)
    os.close(writer)
    assert (ran.returncode, "Error" in ran.stderr) == (141, False)


@pytest.mark.parametrize(
    ("redirection", "maze", "message"),
    [
        (">/dev/full", SOLVABLE, "standard output: cannot write it: no space left on device"),
        (">&-", SOLVABLE, "standard output: cannot write it: it is closed"),
        ("<&-", "-", "standard input: cannot read it: it is closed"),
    ],
    ids=["full stdout", "closed stdout", "closed stdin"],
)
def test_a_stream_that_fails(redirection, maze, message):
    ran = in_shell(redirection, "walls", maze)
    assert (ran.returncode, ran.stderr.splitlines()[-1]) == (2, f"Error: {message}")


def test_lost_messages_do_not_change_the_answer():
    ran = in_shell("2>/dev/full", "walls", SOLVABLE, "--json", "--trace")
    assert (ran.returncode, ran.stdout.startswith('{"solved": true')) == (0, True)


@pytest.mark.parametrize(
    "arguments",
    [
        ("walls", SOLVABLE, "-o", "loop.svg"),
        ("render", SAMPLE, "-o", "loop.svg"),
        ("dataset", "--count=1", "-o", "loop.jsonl"),
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_link_to_itself_as_output(run, arguments):
    Path(arguments[-1]).symlink_to(arguments[-1])
    ran = run(*arguments)
    assert (ran.code, "too many levels of symbolic links" in ran.err) == (2, True)


def test_a_full_disk_leaves_a_data_set_whole(tmp_path):
    script = (
        "import resource, sys; from cpmaze.cli.main import main;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000)); sys.exit(main())"
    )
    options = ["--count=9", "--size=5", "--method=repair", "--jobs=1", "-o", tmp_path / "s.jsonl"]
    ran = subprocess.run(
        [sys.executable, "-B", "-c", script, "dataset", *options], check=False, **QUIET
    )
    assert (ran.returncode, "Traceback" in ran.stderr) == (2, False)
    assert "s.jsonl: cannot write it" in ran.stderr
    assert 0 < len(list(cpmaze.load_all(tmp_path / "s.jsonl"))) < 9


def test_an_unexpected_exception_is_not_a_no(run, monkeypatch):
    monkeypatch.setattr(cpmaze, "solve_walls", lambda *_, **__: 1 / 0, raising=False)
    ran = run("walls", SOLVABLE)
    assert (ran.code, "ZeroDivisionError" in ran.err) == (70, True)


def test_ctrl_c_while_the_libraries_load():
    script = (
        "import runpy, signal, sys;"
        "sys.addaudithook(lambda event, details: event == 'import' and details[0] == 'typer'"
        " and signal.raise_signal(signal.SIGINT));"
        "runpy.run_module('cpmaze', run_name='__main__')"
    )
    ran = subprocess.run([sys.executable, "-c", script, "--help"], check=False, **QUIET)
    assert (ran.returncode, ran.stderr) == (130, "")


def test_a_signal_that_arrives_while_an_object_is_freed_is_not_lost(run, monkeypatch):
    class Freed:
        def __del__(self):
            signal.raise_signal(signal.SIGTERM)

    def work(*_, **__):
        Freed()
        wait_until(lambda: False)

    monkeypatch.setattr(cpmaze, "solve_walls", work)
    assert run("walls", SOLVABLE).code == 143


def test_sigterm_ends_a_batch_quietly(tmp_path):
    path = tmp_path / "s.jsonl"
    options = ["--count=100000", "--method=repair", "--seed=1", "--jobs=2", "-o", path]
    with subprocess.Popen([*COMMAND, "dataset", *options], **QUIET) as process:
        try:
            wait_until(lambda: path.exists() and path.stat().st_size)
            process.send_signal(signal.SIGTERM)
            messages = process.communicate(timeout=60)[1].splitlines()
        finally:
            process.kill()
    assert process.returncode == 143
    assert [line for line in messages if not line.startswith(("Mazes:", "Compiling"))] == []
    assert list(cpmaze.load_all(path))
