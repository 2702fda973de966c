"""Text: from the bytes that people save, and in a form that is safe to write."""

from __future__ import annotations

import json
import re
import tomllib
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from cpmaze.errors import CpmazeError, CpmazeWarning, Term, quote, reading
from cpmaze.files.disk import PathLike, is_picture, read_bytes, source_name

MAX_JSON_CONTAINERS = 2**21
PAGE = re.compile(rb"%PDF-|(?:<\?xml[^>]*+>)?\s*+<(?:!doctype html|html|svg)\b", re.I)
DATA_SET = re.compile(r'\s*+\{\s*+"format":\s*+"cpmaze",.*+(?<=\})\s++\{')
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f"))
LOOK_ALIKES = str.maketrans("\u2212\u2013\u2014\u3001\u201c\u201d\u2018\u2019", "---,\"\"''")
_OPEN_FILE = ContextVar("open_file", default="")


@contextmanager
def opened(path: PathLike) -> Iterator[bytes]:
    """A file's bytes. Complaints about them name the file, and any doubt about its encoding."""
    with reading(source_name(path)):
        data = read_bytes(path)
        before = _OPEN_FILE.set(f"{source_name(path)}: ")
        try:
            yield data
        except CpmazeError as error:
            if not is_guessed(data) or "UTF-8" in str(error):
                raise
            raise CpmazeError(error, "; if letters were misread, save the file as UTF-8") from None
        finally:
            _OPEN_FILE.reset(before)


def warn(doubt: str) -> None:
    """Say something about the file that is open. A doubt about its meaning is an error instead."""
    warnings.warn(_OPEN_FILE.get() + doubt, CpmazeWarning, stacklevel=2)


def decode(data: bytes) -> str:
    """Text with "\\n" line ends."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise CpmazeError("this is a workbook or an archive; save it as CSV or plain text")
    if is_picture(data) or PAGE.match(data):
        raise CpmazeError(
            "this is a picture or a page, and not data; a maze that cpmaze drew reads back from "
            "its .json file",
            Term(", so write that too, with -o maze.json"),
        )
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        raise CpmazeError("it is damaged, or not a text file; save it as UTF-8") from None
    text = text.rstrip("\x1a").lstrip("\ufeff")
    if re.search("[\x00-\x08]", text):
        raise CpmazeError("this is not a text file")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def check_no_data_set(text: str) -> None:
    if DATA_SET.match(text):
        raise CpmazeError(
            "this is a data set, with a maze on each line; save one line as a file of its own"
        )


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


def _encoding(data: bytes) -> str:
    if data.isascii() and b"\0" not in data:  # spared the quarter second that chardet takes to load
        return "ascii"
    import chardet

    in_use = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO  # not DOS, or EBCDIC
    return chardet.detect(data, encoding_era=in_use, max_bytes=len(data))["encoding"] or "utf-8"


def is_guessed(data: bytes) -> bool:
    """Whether it is text in a code page, whose letters may be misread."""
    is_utf8 = data.decode(errors="ignore").encode() == data
    return not (is_utf8 or b"\0" in data or PAGE.match(data))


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
