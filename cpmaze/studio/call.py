"""One request to the engine. A path is only ever one that we chose, in the job's own folder."""

from __future__ import annotations

import base64
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cpmaze.errors import CpmazeError, quote
from cpmaze.files.text import plain_text
from cpmaze.studio.guard import MAX_FILE, TOO_LARGE
from cpmaze.studio.wording import worded

Json = dict[str, Any]


def part(record: object, key: str, kind: type) -> Any:
    """A value from the page, which must be of this kind."""
    value = record.get(key) if isinstance(record, Mapping) else None
    if type(value) is not kind:
        raise CpmazeError(f"the request's {key} cannot be {quote(value)}")
    return value


@dataclass
class Call:
    request: Json
    folder: Path
    report: Callable[[Json], None]
    _names: dict[str, str] = field(default_factory=dict)

    def upload(self, file: object) -> Path:
        """Store a file of the request. Its name gives no more than a suffix."""
        name = plain_text(part(file, "name", str))[:200]
        try:
            content = base64.b64decode(part(file, "data", str), validate=True)
        except ValueError:
            raise CpmazeError(f"{name}: it was damaged on its way to the studio") from None
        if len(content) > MAX_FILE:
            raise CpmazeError(f"{name}: {TOO_LARGE}")
        suffix = re.search(r"\.[A-Za-z0-9]{1,5}\Z", name)
        path = self.folder / f"upload-{len(self._names)}-{suffix[0] if suffix else ''}"
        path.write_bytes(content)
        self._names[str(path)] = name
        return path

    def as_told(self, text: str) -> str:
        """A message in the page's terms, with files under the names that the person knows."""
        text = worded(text, of_a_file="file" in self.request)
        for path, name in self._names.items():
            text = text.replace(path, name)
        return re.sub(re.escape(str(self.folder)) + r"[/\\]", "", text)
