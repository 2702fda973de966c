"""All that decides the mazes of a data set. Each line stores it, so that a run can resume."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from cpmaze.batch.journal import Record
from cpmaze.batch.ranges import dealt, range_text
from cpmaze.errors import CpmazeError
from cpmaze.experiments.trial import OPTIONS
from cpmaze.generation.options.puzzle import Brief
from cpmaze.generation.options.search import HINTS, Settings, derived_seed, stored_default


@dataclass(frozen=True)
class Draw:
    """One attempt at a maze."""

    number: int
    seed: int
    brief: Brief
    length: int | None
    settings: Settings


@dataclass(frozen=True)
class Recipe:
    briefs: Sequence[Brief]  # one for each size
    levels: Sequence[Settings]  # one for each level
    lengths: Sequence[int]
    excluded: str  # a digest of the routes that are kept out
    seed: int

    def draw(self, number: int) -> Draw:
        settings = dealt(self.levels, number, f"level {self.seed}")
        seed = derived_seed(self.seed, number)
        # Sets with one seed would otherwise share their routes, and so their answers.
        if self.excluded or settings.difficulty != Settings.difficulty:
            seed = int(digest([seed, settings.difficulty, self.excluded]), 16)
        length = dealt(self.lengths, number, f"length {self.seed}") if self.lengths else None
        return Draw(number, seed, dealt(self.briefs, number, f"size {self.seed}"), length, settings)

    def record(self) -> Record:
        """Each key has one type whatever the settings, so "" stands for what does not apply."""
        brief, settings = self.briefs[0], self.levels[0]
        facts, options = brief.record(), settings.options()
        holes = [sorted(each.holes) for each in self.briefs]
        levels = [each.difficulty for each in self.levels if "difficulty" in options]
        return {
            "size": range_text([each.size for each in self.briefs]),
            "colors": list(brief.rule.colors),
            "method": settings.method_name,
            **typed_options(options),
            "difficulty": range_text(levels),
            "budget": settings.budget,
            "time_limit": float(settings.time_limit or 0),
            "length": range_text(self.lengths),
            "pattern": facts.get("pattern", ""),
            "tiles": ",".join(tile.name for tile in brief.rule.tiles),
            "board": digest(holes) if any(holes) else "",
            "pins": " ".join(facts.get("pins", ())),
            "fences": brief.fences,
            "mend": brief.mend,
            "exclude": self.excluded,
            "seed": self.seed,
        }

    def resumed(self, record: Record, is_first: bool, any_seed: bool) -> tuple[Recipe, int]:
        """The recipe and the next draw after a stored line, if that was made in the same way.

        The first line settles what was left open: the seed, and the hint `auto`.
        """
        stored = record.get("dataset")
        if not isinstance(stored, dict) or any(
            type(stored.get(key)) is not int for key in ("draw", "seed")
        ):
            raise CpmazeError("it is not part of a data set; choose another file")
        recipe = replace(self, seed=stored["seed"]) if is_first and any_seed else self
        heeded, hint = self.levels[0].options(), stored.get("hint", stored_default("hint"))
        if is_first and heeded.get("hint") == "auto" and hint in HINTS:
            recipe = replace(recipe, levels=[replace(each, hint=hint) for each in self.levels])
        for key, value in recipe.record().items():
            if key in OPTIONS and key not in heeded:
                continue  # older lines call the mazes of every method hard
            # What an older line does not know of was at its default.
            old = stored.get(key, stored_default(key) or type(value)())
            if old != value:
                raise CpmazeError(
                    f"it was made with {_difference(key, old, value)}; "
                    "use the same options to resume, or choose another file"
                )
        return recipe, stored["draw"] + 1


def typed_options(options: Record) -> Record:
    return {
        key: options.get(key) or (False if isinstance(getattr(Settings, key), bool) else "")
        for key in OPTIONS
    }


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]


def _difference(key: str, old: object, new: object) -> str:
    if key in ("board", "exclude"):
        return f"another --{key}" if old else f"no --{key}"
    return f"the {key} {old if old != '' else 'unset'}, not {new if new != '' else 'unset'}"
