"""Nested lists and objects, as JSON, Python, NumPy, C, C#, Java and JavaScript write them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from cpmaze.errors import CpmazeError, quote
from cpmaze.reading.tokens.lines import Line

MAX_ITEMS, MAX_DEPTH = 2**20, 20
CLOSERS = {"[": "]", "(": ")", "{": "}"}
# What may stand before a bracket: `np.array(`, `new int[2,3] {`, `vec![`.
MAKER = (
    r"new\b[ \w.<>]{0,60}+(?:\[[^\[\]\n]{0,20}\]){0,3}+(?:\(\)(?=\s*+\{))?\s*+(?=[({])"
    r"|[A-Za-z_][\w.:<>]{0,60}+(?:(?=[({])|!(?=\[))"
)
# Any other function, such as `transpose`, may change the values.
PLAIN_MAKER = re.compile(
    r"new|array|list|matrix|tensor|frame|vec|tuple|dict|of$|int|float|str|bool|cell|pair|pos|^c$",
    re.I,
)
POINT = re.compile(r"point\w{0,2}\s*$|vector2\w{0,3}\s*$", re.I)  # these take x first
WORD = r"[-+]?[\w.]++(?:(?<=\d[eE])[-+]\d++)?"
TOKEN = re.compile(
    rf"""(?P<space>[^\S\n]++)
    |(?P<newline>\n)
    |(?P<flat>[\[({{][-+\w., \t]*+[\])}}])
    |(?P<open>[\[({{])
    |(?P<close>[\])}}])
    |(?P<comma>,)
    |(?P<semicolon>;)
    |(?P<key>(?:"[^"\n]*+"|'[^'\n]*+'|\w++)[ \t]*+[:=](?![:=]))
    |(?P<string>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')
    |(?P<maker>{MAKER})
    |(?P<word>{WORD}|[^\s"'](?=[ \t]*+[,\]])|[^\x00-\x7f])
    |(?P<comment>\#.*)
    |(?P<other>.)""",
    re.X,
)


@dataclass
class Brackets:
    """What stands between two brackets. `breaks` has the index and line where rows begin."""

    line: int
    items: list[str | Brackets] = field(default_factory=list)
    named: dict[str, str | Brackets] = field(default_factory=dict)
    breaks: list[tuple[int, int]] = field(default_factory=list)
    quoted: bool = False

    def words(self) -> list[str]:
        values = self.items or self.named.values()
        return [
            w for value in values for w in ([value] if isinstance(value, str) else value.words())
        ]


class BrokenLiteral(CpmazeError):
    """`position` is how far the text was read."""

    def __init__(self, line: int, cause: str, position: int) -> None:
        super().__init__(f"line {line}: {cause}")
        self.position = position


class Parser:
    """Reads one literal from `position`, and leaves `position` and `line` just after it."""

    def __init__(self, text: str, position: int, line: int) -> None:
        self.text, self.position, self.line = text, position, line
        self.comments: list[Line] = []

    def literal(self) -> str | Brackets:
        return self._value(*self._next(), depth=0)

    def _next(self) -> tuple[str, str]:
        while found := TOKEN.match(self.text, self.position):
            kind, token, self.position = found.lastgroup or "", found[0], found.end()
            self.line += token.count("\n") if kind in ("newline", "maker", "key") else 0
            if kind == "comment":
                self.comments.append(Line(self.line, token))
            elif kind not in ("space", "newline"):
                return kind, token
        return "end", ""

    def _value(self, kind: str, token: str, depth: int) -> str | Brackets:
        if kind == "word" and token != "...":
            return token
        if kind == "string":
            return _unquoted(token)
        if depth > MAX_DEPTH:
            raise self._broken("its lists are nested too deeply")
        if kind == "flat":
            return self._flat(token)
        if kind == "open":
            return self._group(CLOSERS[token], depth + 1)
        if kind == "maker" and PLAIN_MAKER.search(token):
            called = self.text.startswith("(", self.position)
            made = self._value(*self._next(), depth + 1)
            if POINT.search(token) and isinstance(made, Brackets) and len(made.items) == 2:
                return Brackets(made.line, named=dict(zip("xy", made.items, strict=True)))
            return (
                made.items[0]
                if called and _wraps_one(made) and isinstance(made, Brackets)
                else made
            )
        raise self._broken(f"{quote(token)} has no meaning in a list; write out every value")

    def _flat(self, token: str) -> Brackets:
        """The usual row, split in one step because a grid may have millions of cells."""
        if max(token.count(","), token.count(" ")) > MAX_ITEMS:
            raise self._broken(f"it is past the limit of {MAX_ITEMS} items in a list")
        if "..." in token:
            raise self._broken("the list was shortened with '...'; write out every value")
        if token[-1] != CLOSERS[token[0]]:
            raise self._broken(f"{token[0]} is closed by {token[-1]}")
        if re.search(r"[,\[({][ \t]*+,", token):
            words = [word.strip() for word in token[1:-1].split(",")]
        else:
            words = token[1:-1].replace(",", " ").split()
        return Brackets(self.line, list(words), breaks=[(0, self.line)])

    def _group(self, closer: str, depth: int) -> Brackets:
        group, before = Brackets(self.line), "comma"
        while (token := self._next())[1] != closer:
            kind, text = token
            if kind == "end":
                raise BrokenLiteral(group.line, f"its list has no closing {closer}", self.position)
            if kind == "key":
                self._add_named(group, text[:-1].strip().strip("\"'"), depth)
            elif kind == "comma" and before == "comma":
                group.items.append("")
            elif kind not in ("comma", "semicolon"):
                if not group.breaks or before == "semicolon" or group.breaks[-1][1] != self.line:
                    group.breaks.append((len(group.items), self.line))
                group.quoted |= kind == "string"
                group.items.append(self._value(kind, text, depth))
            if len(group.items) > MAX_ITEMS:
                raise self._broken(f"it is past the limit of {MAX_ITEMS} items in a list")
            before = kind
        return group

    def _add_named(self, group: Brackets, key: str, depth: int) -> None:
        if key in group.named:
            raise self._broken(f"the key {quote(key)} comes twice in one object")
        group.named[key] = self._value(*self._next(), depth)

    def _broken(self, cause: str) -> BrokenLiteral:
        return BrokenLiteral(self.line, cause, self.position)


def _wraps_one(made: str | Brackets) -> bool:
    """As `np.int64(1)` and `array([1, 0], dtype=int8)` do."""
    return isinstance(made, Brackets) and len(made.items) == 1


def _unquoted(token: str) -> str:
    text = re.sub(r"\\u([0-9a-fA-F]{4})", lambda found: chr(int(found[1], 16)), token[1:-1])
    # JSON writes an emoji as two halves.
    return (
        text
        if text.isascii()
        else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )
