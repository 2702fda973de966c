"""Say how an input file was understood."""

from __future__ import annotations

from typing import Any

from cpmaze.cli.console import tell
from cpmaze.files.disk import source_name
from cpmaze.reading.report import ReadReport


class ReadNotes:
    """A reader's `on_read`: it tells the user, and keeps the `record` for `--json`."""

    def __init__(self, path: str) -> None:
        self._source = source_name(path)
        self.record: dict[str, Any] | None = None

    def __call__(self, report: ReadReport) -> None:
        self.record = report.record()
        tell(report.text(self._source))
