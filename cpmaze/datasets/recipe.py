"""All that decides the mazes of a data set. Each line stores it, so that a run can resume."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from cpmaze.batch.journal import Record
from cpmaze.datasets.dealing import dealt, range_text
from cpmaze.errors import CpmazeError
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import HINTS, SearchOptions
from cpmaze.generation.seeds import derived_seed
from cpmaze.options import Options
from cpmaze.puzzle.grid import Size
from cpmaze.routes.options import RouteOptions

# A new key would give sets of two releases different types, so other options join the text "pins".
OWN_KEYS = (
    *("size", "colors", "method", "difficulty", "blocking", "hint", "exact", "weights", "budget"),
    *("time_limit", "length", "pattern", "tiles", "board", "pins", "fences", "mend"),
)


@dataclass(frozen=True)
class Draw:
    """One attempt at a maze."""

    seed: int
    puzzle: PuzzleOptions
    route: RouteOptions
    search: SearchOptions


@dataclass(frozen=True)
class Recipe:
    puzzles: Sequence[PuzzleOptions]  # one for each size
    levels: Sequence[SearchOptions]  # one for each level
    lengths: Sequence[int]
    route: RouteOptions  # but for the length
    excluded: str  # a digest of the routes that are kept out
    seed: int
    any_size: bool = False  # none was asked for

    def draw(self, number: int) -> Draw:
        search = dealt(self.levels, number, f"level {self.seed}")
        seed = derived_seed(self.seed, number)
        # Sets with one seed would otherwise share their routes, and so their answers.
        if self.excluded or search.difficulty != SearchOptions.difficulty:
            seed = int(digest([seed, search.difficulty, self.excluded]), 16)
        length = dealt(self.lengths, number, f"length {self.seed}") if self.lengths else None
        puzzle = dealt(self.puzzles, number, f"size {self.seed}")
        return Draw(seed, puzzle, replace(self.route, length=length), search)

    def record(self) -> Record:
        """Each key has one type whatever the options, so "" stands for what does not apply."""
        puzzle, search = self.puzzles[0], self.levels[0]
        holes = [sorted(each.holes) for each in self.puzzles]
        levels = [each.difficulty for each in self.levels if search.heeds("difficulty")]
        ends = [
            "{}={},{}".format(end, *cell)
            for end, cell in zip(("start", "goal"), self.route.ends, strict=True)
            if cell is not None
        ]
        keys = {"size": "", "colors": [], **_typed(search), "length": "", **_typed(puzzle)}
        changed = puzzle.changed() | search.changed()
        later = [f"{key}={value}" for key, value in changed.items() if key not in OWN_KEYS]
        return {key: value for key, value in keys.items() if key in OWN_KEYS} | {
            "size": range_text([each.size for each in self.puzzles]),
            "colors": list(puzzle.rule.colors),
            "difficulty": range_text(levels),
            "length": range_text(self.lengths),
            "board": digest(holes) if any(holes) else "",
            "pins": " ".join([*puzzle.pin_texts, *ends, *later]),
            "exclude": self.excluded,
            "seed": self.seed,
        }

    def resumed(
        self, record: Record, size: Size, is_first: bool, any_seed: bool
    ) -> tuple[Recipe, int]:
        """The recipe and the next draw after a stored line, if that was made in the same way.

        The first line settles what was left open: the seed, the size, and the hint `auto`.
        """
        stored = record.get("dataset")
        if not isinstance(stored, dict) or any(
            type(stored.get(key)) is not int for key in ("draw", "seed")
        ):
            raise CpmazeError("it is not part of a data set; choose another file")
        recipe = replace(self, seed=stored["seed"]) if is_first and any_seed else self
        if is_first and self.any_size:
            recipe = replace(recipe, puzzles=[replace(self.puzzles[0], size=size)])
        stored = _upgraded(stored)
        if is_first and self.levels[0].record()["hint"] == "auto" and stored["hint"] in HINTS:
            levels = [replace(each, hint=stored["hint"]) for each in self.levels]
            recipe = replace(recipe, levels=levels)
        for key, value in recipe.record().items():
            if (old := stored.get(key, "")) != value:
                raise CpmazeError(
                    f"it was made with {_difference(key, old, value)}; "
                    "use the same options to resume, or choose another file"
                )
        return recipe, stored["draw"] + 1


def _upgraded(stored: Record) -> Record:
    """Earlier releases had fewer options, always annealed, and called every method's mazes hard."""
    declared = {**PuzzleOptions.declared(), **SearchOptions.declared()}
    usual = {key: o.typed(o.default) for key, o in declared.items()} | {"hint": "anneal"}
    method = stored.get("method")
    return (
        usual | stored | {k: o.typed(None) for k, o in declared.items() if not o.heeded_by(method)}
    )


def _typed(options: Options) -> Record:
    return {key: options.declared()[key].typed(value) for key, value in options.record().items()}


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]


def _difference(key: str, old: object, new: object) -> str:
    if key in ("board", "exclude"):
        return f"another --{key}" if old else f"no --{key}"
    key = "pins, ends and side constraints" if key == "pins" else key
    return f"the {key} {old if old != '' else 'unset'}, not {new if new != '' else 'unset'}"
