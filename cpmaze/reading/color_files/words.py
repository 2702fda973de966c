"""Which words of a file are colours, and how a grid spells the colours that it is asked for."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from urllib.parse import unquote

from cpmaze.errors import CpmazeError, quote
from cpmaze.puzzle.colors import PALETTE, ColorsLike, as_colors, hex_code, letters
from cpmaze.reading.tokens.cells import emoji_color
from cpmaze.reading.tokens.lines import Line
from cpmaze.reading.tokens.prose import TOKEN, Known
from cpmaze.reading.tokens.statements import KEYED

HOLES = ("#", "null", "none")
BETWEEN = re.compile(
    r"(?:[\s,;|>\"'\[\]()\u2190-\u21ff\u27a1\u27f6\u2794]|-+(?=[\s>]|[^\W\d])|=>|\bthen\b)+"
)
SAMPLED_LINES = 200


def split_sequence(text: str) -> list[str]:
    """Colours in order, with spaces, commas or arrows between them, or with nothing."""
    names = [name for name in BETWEEN.split(re.sub(r"(?<=\w)\.$", "", text.strip())) if name]
    if len(names) > 2 and names[-1] in ("...", "repeat"):
        names.pop()
    return list(names[0]) if len(names) == 1 else names


def named_colors(colors: ColorsLike) -> list[str]:
    if isinstance(colors, int) or (isinstance(colors, str) and colors.strip().isdigit()):
        return list(as_colors(colors))
    if not isinstance(colors, str):
        return [str(name).strip() for name in colors]
    return re.findall(r"[^\s,;]+", colors) if KEYED.match(colors) else split_sequence(colors)


def color_vocabulary(lines: list[Line], names: Sequence[str]) -> Known:
    """A colour may have any name, so the words are learnt from the lines of the commonest shape."""
    given = {part.lower() for name in names for part in name.split("=")} | {*PALETTE, *HOLES}
    rows = [row for line in lines[:SAMPLED_LINES] if (row := TOKEN.findall(line.text[:4000]))]
    shapes = Counter(map(_shape, rows))
    usual = max(shapes, key=lambda shape: (shapes[shape], shape), default=None)
    core = [row for row in rows if _shape(row) == usual]
    if core and len(core[0]) == 1:
        return _packed_vocabulary([row[0] for row in core], given)
    counts = Counter(word.lower() for row in core for word in row)
    sure = given | {word for word, count in counts.items() if count > 1 and len(word) == 1}
    if all(any(len(word) > 1 for word in row) for row in core):
        sure = given = given | {word for word, count in counts.items() if count > 1}
    for row in core:
        others = [word for word in row if word.lower() not in sure]
        repeated = len(others) < len(row) and all(counts[word.lower()] > 1 for word in others)
        if 2 * len(others) < len(row) or (
            all(map(_one_case, others)) and (repeated or 2 * len(others) == len(row))
        ):
            given = given | {word.lower() for word in others}
    signs = {word for word in (*counts, *given) if len(word) == 1}

    def known(word: str) -> bool:
        packed = _one_case(word) and set(word.lower()) <= signs
        return packed or word.lower() in given or hex_code(word) is not None

    return known


def spell(
    names: Sequence[str], words: list[str], required: bool
) -> tuple[list[str], dict[str, str]]:
    """How the grid spells each of the names, and the name to show for each spelling."""
    lower = [name.lower() for name in names]
    if all("=" in name for name in names):  # as cpmaze writes it: R=red
        pairs = [name.split("=", 1) for name in names]
        return [key.lower() for key, _ in pairs], {k.lower(): unquote(name) for k, name in pairs}
    if set(lower) <= set(words):
        return lower, {}
    distinct = list(dict.fromkeys(lower))
    spellings = [one for one in _spellings(distinct, words) if len(set(one)) == len(distinct)]
    best = max([distinct, *spellings], key=lambda one: len(set(one) & set(words)))
    unused = [name for name, word in zip(distinct, best, strict=True) if word not in words]
    if unused and not required and set(lower) & set(words):
        return lower, {}
    # A word that is left over may be an unused colour in another spelling.
    left = set(words) - set(best)
    if not (unused and left) or (len(unused) < len(best) and all(map(is_color, [*unused, *left]))):
        found = dict(zip(distinct, best, strict=True))
        shown = {word: max(name, word, key=len) for name, word in found.items()}
        return [found[name] for name in lower], {} if best is distinct else shown
    raise CpmazeError(
        f"the colours {quote(','.join(names))} are not all in the grid, which has "
        f"{quote(','.join(sorted(words)), 80)}; spell --colors as the grid does"
    )


def is_color(word: str) -> bool:
    from PIL.ImageColor import colormap

    return hex_code(emoji_color(word)) is not None or word in colormap


def _spellings(names: list[str], words: list[str]) -> list[list[str]]:
    """By letter, by index, by the colour of an emoji, or by the word that a letter begins."""
    names = list(map(emoji_color, names))
    spellings = [[key.lower() for key in letters(names)]] if max(map(len, names)) > 1 else []
    if "0" in words and all(map(str.isdigit, words)) and not any(map(str.isdigit, names)):
        spellings.append([str(index) for index in range(len(names))])
    for key in (emoji_color, lambda word: emoji_color(word)[0]):
        if len(by_key := {key(word): word for word in words}) == len(words):
            spellings.append([by_key.get(name, name) for name in names])
    return spellings


def _shape(row: list[str]) -> tuple[int, int]:
    return len(row), len(row[0]) * (len(row) == 1)


def _one_case(word: str) -> bool:
    return word in (word.upper(), word.lower())


def _packed_vocabulary(rows: list[str], given: set[str]) -> Known:
    """A row of letters has the case of the others, and at most one letter all of its own."""
    counts = Counter(sign for row in rows for sign in set(row.lower()))
    signs = {sign for sign, count in counts.items() if count > 1} | {
        word[0] for word in given if word
    }
    cases = Counter((row == row.upper(), row == row.lower()) for row in rows)
    usual = cases.most_common(1)[0][0]

    def known(word: str) -> bool:
        case = (word == word.upper(), word == word.lower())
        strangers = len(set(word.lower()) - signs)
        fits = any(map(min, case, usual)) or not any(usual)
        return word.lower() in given or (fits and strangers <= (len(word) == len(rows[0])))

    return known
