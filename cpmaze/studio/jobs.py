"""The list of jobs, and how their ends become messages. This runs in a worker."""

from __future__ import annotations

import logging
import traceback
import warnings
from collections.abc import Callable
from contextlib import chdir
from importlib import import_module
from pathlib import Path

from cpmaze.errors import CpmazeError, CpmazeWarning, check_choice
from cpmaze.files.text import decode, parse_json
from cpmaze.studio import changing, exporting, opening, sketching
from cpmaze.studio.call import Call, Json


def _load_engine(_: Call) -> Json:
    """Where there is no fork server, a worker has to load the engine itself."""
    import_module("cpmaze.studio.preload")
    return {}


JOBS: dict[str, Callable[[Call], Json]] = {
    "warm": _load_engine,
    "rule": sketching.show_rule,
    "judge": sketching.check,
    "route": sketching.make_route,
    "board": sketching.make_board,
    "mend": sketching.mend,
    "build": sketching.build,
    "open": opening.open_file,
    "change": changing.change,
    "check": exporting.check,
    "describe": exporting.describe,
    "export": exporting.export,
    "book": exporting.book,
}


class _Notices(logging.Handler):
    """Show on the page what the command would say in the terminal while it works."""

    def __init__(self, report: Callable[[Json], None]) -> None:
        super().__init__(logging.WARNING)
        self._report = report

    def emit(self, record: logging.LogRecord) -> None:
        self._report({"progress": None, "notice": record.getMessage()})


def answer(job: str, body: bytes, folder: Path, report: Callable[[Json], None]) -> Json:
    call = Call({}, folder, report)
    logging.getLogger("cpmaze").handlers = [_Notices(report)]
    warnings.simplefilter("always", CpmazeWarning)
    warnings.showwarning = lambda text, *_: report(
        {"progress": None, "warning": f"Note: {call.as_told(str(text))}."}
    )
    try:
        check_choice("job", job, JOBS)
        if not isinstance(request := parse_json(decode(body)), dict):
            raise CpmazeError("the request must be a JSON object")
        call.request = request
        with chdir(folder):  # so that no name finds one of the person's own files
            return {"result": JOBS[job](call)}
    except CpmazeError as error:
        return {"error": call.as_told(str(error))}
    except Exception as error:
        traceback.print_exc()
        return {"error": f"INTERNAL ERROR: {error}. Please report it, with the terminal's output."}
