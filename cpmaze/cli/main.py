"""The entry point: it names the commands, and turns errors into exit codes."""

from __future__ import annotations

import io
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import Annotated

import typer

from cpmaze.cli import building, publishing, research, solving
from cpmaze.cli.console import Exit, finish, say, tell
from cpmaze.errors import CpmazeError, InternalError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for panel, commands in {
    "Make": (building.build, building.route, building.draw, publishing.render, publishing.book),
    "Solve and check": (solving.verify, solving.solve, solving.walls),
    "Research": (research.compare, research.experiment, research.dataset, building.model),
}.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"cpmaze {version('cpmaze')}")
        finish(Exit.DONE)


@app.callback()
def cpmaze(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Build colour mazes whose preset route is provably the only solution."""


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(arguments, prog_name="cpmaze")
    except SystemExit as done:
        return done.code if isinstance(done.code, int) else Exit.DONE
    except CpmazeError as error:
        tell(f"Error: {error}")
        return Exit.BAD_INPUT
    except InternalError as error:
        tell(f"INTERNAL ERROR: {error}. Nothing was saved. Please report it, with your command.")
        return Exit.INTERNAL
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    return Exit.DONE
