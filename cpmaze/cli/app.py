"""The list of commands."""

from __future__ import annotations

import re
from collections import Counter
from pkgutil import resolve_name
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from cpmaze.cli.console import Exit, finish, say
from cpmaze.cli.groups import with_groups
from cpmaze.errors import CpmazeError
from cpmaze.files.ledger import guarding_inputs

# By panel of the help, as module:command.
COMMANDS = {
    "Make": "drawing:studio building:build fixing:fix building:route drawing:draw "
    "showing:render books:book",
    "Solve and check": "solving:verify solving:solve solving:walls",
    "Research": "research:compare research:experiment sets:dataset sets:score building:model",
}


class _Command(TyperCommand):
    """Commands share their errors, but not all their flags. Advice, which follows a semicolon, is
    left out if this command cannot take it. In an experiment's plan, flags are keys."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Click would keep only the last value of an option that takes one."""
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for option, times in Counter(given).items():
            if times > 1 and not (option.multiple or getattr(option, "is_flag", False)):
                raise CpmazeError(f"{option.opts[0]} is given {times} times, and takes one value")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        try:
            with guarding_inputs():
                return super().invoke(ctx)
        except CpmazeError as error:
            flags = {flag for param in self.params for flag in param.opts}
            cause, *advice = str(error).split("; ")
            usable = [
                part
                for part in advice
                if flags.issuperset(re.findall(r"--[a-z][a-z-]+", part))
                or self.name == "experiment"
            ]
            raise CpmazeError("; ".join([cause, *usable])) from None


def make_app(first_word: str | None) -> typer.Typer:
    """If the first word names a command, only that one is loaded."""
    app = typer.Typer(
        cls=_plain_help(TyperGroup),
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_cpmaze)
    entries = [(panel, entry) for panel, listed in COMMANDS.items() for entry in listed.split()]
    named = [(panel, entry) for panel, entry in entries if entry.endswith(f":{first_word}")]
    for panel, entry in named or entries:
        command = with_groups(resolve_name(f"cpmaze.cli.{entry}"))
        app.command(cls=_plain_help(_Command), rich_help_panel=panel)(command)
    return app


def _plain_help(kind: Any) -> Any:
    """Typer shows a type after its own --help flag too."""

    class Plain(kind):  # type: ignore[misc]
        def get_help_option(self, ctx: Any) -> Any:
            flag = super().get_help_option(ctx)
            flag.metavar = ""
            return flag

    return Plain


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"cpmaze {version('cpmaze')}")
        finish(Exit.DONE)


Version = typer.Option(
    "--version", callback=_show_version, is_eager=True, metavar="", help="Show the version."
)


def _cpmaze(_: Annotated[bool, Version] = False) -> None:
    """Build colour mazes whose preset route is provably the only solution."""
