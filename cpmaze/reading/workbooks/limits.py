"""A small archive can unpack to a great deal, so it is counted before anything is parsed."""

from __future__ import annotations

from zipfile import ZipFile

from cpmaze.errors import CpmazeError

MAX_CELLS = 2**21
MAX_UNPACKED = 2**28
# For each part of the archive, beyond what its cells need. Excel allows 2**16 styles.
MAX_OTHER_ITEMS, MAX_OTHER_BYTES = 2**18, 2**24
ITEMS_PER_CELL, BYTES_PER_CELL = 4, 256


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise CpmazeError(f"it is past the limit of {MAX_CELLS} cells in a workbook")


def check_archive(archive: ZipFile) -> None:
    if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED:
        raise CpmazeError("unpacked, it is past the limit for workbooks, 256 MB")
    total = 0
    for name in archive.namelist():
        cells = rows = items = size = 0
        with archive.open(name) as part:
            while name.endswith(("xml", "rels")) and (chunk := part.read(2**20)):
                cells += sum(map(chunk.count, (b"<c ", b"<c>", b"<c/", b"<x:c ")))
                rows, size = rows + chunk.count(b"<row"), size + len(chunk)
                items += chunk.count(b"<") - chunk.count(b"</")
                check_cells(total + (held := max(cells, rows)))
                if (
                    items > MAX_OTHER_ITEMS + ITEMS_PER_CELL * held
                    or size > MAX_OTHER_BYTES + BYTES_PER_CELL * held
                ):
                    raise CpmazeError(
                        f"its styles, texts or other contents are past the limit of "
                        f"{MAX_OTHER_ITEMS} items or 16 MB; save the sheet as CSV"
                    )
        total += max(cells, rows)
