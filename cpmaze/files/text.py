"""Text: from the bytes that people save, and in a form that is safe to write."""

from __future__ import annotations

import codecs
import json
import re
import tomllib
import unicodedata
from typing import Any

from cpmaze.errors import CpmazeError, quote
from cpmaze.files.disk import is_picture

MAX_JSON_CONTAINERS = 2**21
BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Most bytes decode in several legacy encodings. What tells them apart, and all that matters in
# our files, is the arrows, the wide punctuation and the names of rows and columns.
LEGACY = ("gb18030", "cp932", "cp949", "big5", "cp1251")
TELLING = re.compile(
    "[\u2190-\u2193\uff08\uff09\uff0c\uff10-\uff19\u3001行列행열]|[Сс]трока|[Сс]толбец|姓名|[Ии]мя"
)
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f"))
LOOK_ALIKES = str.maketrans("\u2212\u2013\u2014\u3001\u201c\u201d\u2018\u2019", "---,\"\"''")


def decode(data: bytes) -> str:
    """Text with "\\n" line ends, from UTF-8, UTF-16, UTF-32 or a legacy encoding."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise CpmazeError("this is a workbook or an archive; save it as CSV or plain text")
    if is_picture(data):
        raise CpmazeError("this is a picture, not a text file")
    text = _decode(data).rstrip("\x1a").lstrip("\ufeff")
    if re.search("[\x00-\x08]", text):
        raise CpmazeError("this is not a text file")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def tidy(text: str) -> str:
    """Give wide, curly and invisible characters their plain forms."""
    if text.isascii():
        return text
    text = re.sub("[\x85\u2028\u2029]", "\n", text)
    text = text.replace("\u20e3", "")  # the frame of an emoji digit
    return unicodedata.normalize("NFKC", text).translate(INVISIBLE).translate(LOOK_ALIKES)


def parse_json(text: str) -> Any:
    if text.count("[") + text.count("{") > MAX_JSON_CONTAINERS:
        raise CpmazeError(f"it is past the limit of {MAX_JSON_CONTAINERS} JSON lists and objects")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise CpmazeError(f"{place}: not valid JSON: {error.msg.lower()}") from None
    except RecursionError:
        raise CpmazeError("its JSON is nested too deeply") from None
    except ValueError:
        raise CpmazeError("its JSON has a number with too many digits") from None


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        advice = 'text and ranges go in straight quotes, as in "8x12"'
        raise CpmazeError(f"not valid TOML: {error}; {advice}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in pairs:
        if key in result:
            raise CpmazeError(f"the key {quote(key)} comes twice in one JSON object")
        result[key] = value
    return result


def _decode(data: bytes) -> str:
    declared = next((name for bom, name in BOMS if data.startswith(bom)), None)
    if declared is None and b"\0" in data:
        even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
        declared = "utf-16-be" if even > odd else "utf-16-le"
        if 3 * abs(even - odd) < len(data[0:4096:2]):
            raise CpmazeError("this is not a text file")
    try:
        return data.decode(declared or "utf-8")
    except UnicodeDecodeError:
        if declared:
            raise CpmazeError(f"it is cut short or damaged: not valid {declared.upper()}") from None

    def telling(encoding: str) -> int:
        sample = data[:65536].decode(encoding, "replace")
        return len(TELLING.findall(sample)) - sample.count("\ufffd")

    best = max(LEGACY, key=telling)
    return data.decode(best if telling(best) > 0 else "cp1252", "replace")


def plain_text(text: str) -> str:
    """One line with no control characters, which XML forbids and terminals obey."""
    unsafe = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff"
    kept = (
        " " if unicodedata.category(char) in ("Cc", "Cs") or char in unsafe else char
        for char in unicodedata.normalize("NFC", text)
    )
    return " ".join("".join(kept).split())


def plain_lines(text: str) -> list[str]:
    """The same, but line breaks are kept, and so is the `\\n` that a shell passes on as typed."""
    lines = (plain_text(line) for line in text.replace("\\n", "\n").splitlines())
    return [line for line in lines if line]
