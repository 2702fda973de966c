"""Split a line of text for a PDF: stretches that one font has, and emoji, which are pictures."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from cpmaze.errors import CpmazeError
from cpmaze.writing.graphics.fonts import font_for, standard_width
from cpmaze.writing.graphics.icons import emoji_pixels


class Run(NamedTuple):
    text: str
    font: str | None  # None for an emoji


def runs_of(text: str, bold: bool, chosen: Path | None) -> list[Run]:
    """A text that one font has in full stays whole, and so needs no emoji font."""
    try:
        return [Run(text, font_for(text, bold, chosen))]
    except CpmazeError:
        from emoji import emoji_list

    found = [one for one in emoji_list(text) if not _is_letter(one["emoji"])]
    starts = [0, *(one["match_end"] for one in found)]
    ends = [*(one["match_start"] for one in found), len(text)]
    between = [text[a:b].lstrip("\ufe0f\u200d") for a, b in zip(starts, ends, strict=True)]
    font = font_for("".join(between), bold, chosen)
    runs = [Run(between[0], font)]
    for one, after in zip(found, between[1:], strict=True):
        emoji_pixels(one["emoji"], chosen)  # which refuses one that no font has
        runs += [Run(one["emoji"], None), Run(after, font)]
    return [run for run in runs if run.text]


def _is_letter(emoji: str) -> bool:
    """As the copyright sign is."""
    return len(emoji) == 1 and standard_width(emoji, False) is not None
