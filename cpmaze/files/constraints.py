"""The pins, counts and longest run that belong to a maze, as its files write them.

`Maze.build` holds them as a person types them: ["3,4=blue"], "red=25,blue=10-20" and 2.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from cpmaze.files.text import plain_text
from cpmaze.puzzle.maze import Maze

KEYS = ("pins", "counts", "max_run")


def constraint_texts(maze: Maze) -> dict[str, str]:
    """One line for each of KEYS, which is empty if the maze has no such constraint."""
    values = {key: maze.build.get(key) or "" for key in KEYS}
    return {
        key: plain_text(" ".join(map(str, value)) if isinstance(value, list) else str(value))
        for key, value in values.items()
    }


def stated_constraints(texts: Mapping[str, str]) -> dict[str, Any]:
    """From such lines, for `Maze.build`. Only a fix needs their meaning, and it checks them."""
    pins, counts, max_run = (texts.get(key, "").strip() for key in KEYS)
    stated = {
        "pins": pins and re.split(r"\s(?=\d+, ?\d+ ?=)", pins),
        "counts": counts,
        "max_run": int(max_run) if re.fullmatch("[0-9]{1,9}", max_run) else max_run,
    }
    return {key: value for key, value in stated.items() if value}


def dataset_constraints(text: str) -> dict[str, Any]:
    """A data set has them all in one text: `3,4=blue start=0,0 counts=red=25 max_run=2`."""
    pins, *rest = re.split(r"(?:^| )(start|goal|counts|max_run|fence_at)=", text)
    return stated_constraints({"pins": pins, **dict(zip(rest[::2], rest[1::2], strict=True))})


def stated_counts(maze: Maze) -> str | dict[str, str]:
    """By colour where cpmaze wrote them, since a label may hold the comma that parts the list."""
    text = constraint_texts(maze)["counts"]
    found = re.findall(rf"(?<![^,])({_any_color(maze)})=([\d-]+)(?![^,])", text)
    return dict(found) if found and ",".join(map("=".join, found)) == text else text


def renamed_constraints(maze: Maze, names: Sequence[str]) -> dict[str, Any]:
    """For the same maze with new names for its colours."""
    new, texts = dict(zip(maze.colors, names, strict=True)), constraint_texts(maze)
    old = _any_color(maze)
    places = {"pins": rf"(?<==)(?:{old})(?= \d+,\d+=|$)", "counts": rf"(?<![^,])(?:{old})(?==\d)"}
    for key, place in places.items():
        texts[key] = re.sub(place, lambda found: new[found[0]], texts[key])
    return stated_constraints(texts)


def _any_color(maze: Maze) -> str:
    return "|".join(map(re.escape, sorted(maze.colors, key=len, reverse=True)))
