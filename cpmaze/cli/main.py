"""The entry point: it turns errors into exit codes."""

from __future__ import annotations

import io
import sys
from collections.abc import Sequence

from cpmaze.cli.app import app
from cpmaze.cli.console import Exit, tell
from cpmaze.errors import CpmazeError, InternalError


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
