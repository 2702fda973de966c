"""The list of commands."""

from __future__ import annotations

from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from cpmaze.cli import books, building, drawing, research, showing, solving
from cpmaze.cli.console import Exit, finish, say
from cpmaze.cli.groups import with_groups


def _plain_help(kind: Any) -> Any:
    """Typer shows a type after its own --help flag too."""

    class Plain(kind):  # type: ignore[misc]
        def get_help_option(self, ctx: Any) -> Any:
            flag = super().get_help_option(ctx)
            flag.metavar = ""
            return flag

    return Plain


app = typer.Typer(
    cls=_plain_help(TyperGroup),
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for panel, commands in {
    "Make": (
        drawing.studio,
        building.build,
        building.route,
        drawing.draw,
        showing.render,
        books.book,
    ),
    "Solve and check": (solving.verify, solving.solve, solving.walls),
    "Research": (research.compare, research.experiment, research.dataset, building.model),
}.items():
    for command in commands:
        app.command(cls=_plain_help(TyperCommand), rich_help_panel=panel)(with_groups(command))


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"cpmaze {version('cpmaze')}")
        finish(Exit.DONE)


@app.callback()
def cpmaze(
    _: Annotated[
        bool,
        typer.Option(
            "--version", callback=_show_version, is_eager=True, metavar="", help="Show the version."
        ),
    ] = False,
) -> None:
    """Build colour mazes whose preset route is provably the only solution."""
