"""write_dataset(): many different mazes, one to a line, each with a prompt and its answer."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from itertools import count as count_from
from pathlib import Path

from cpmaze.errors import CpmazeError, check_whole, reading
from cpmaze.experiments.journal import Journal, Record
from cpmaze.experiments.runner import OnProgress, run_in_order
from cpmaze.formats.files import PathLike, check_output, writing
from cpmaze.formats.maze_json import VERSION, maze_from_record, maze_record
from cpmaze.formats.prompt import answer_text, prompt_text
from cpmaze.formats.saving import save
from cpmaze.generation.builder import build
from cpmaze.generation.settings import Settings, derived_seed, pick_seed
from cpmaze.puzzle.colors import ColorsLike, as_colors
from cpmaze.puzzle.grid import SizeLike, as_size

MAX_MISSES = 200  # draws in a row that give nothing new


@dataclass(frozen=True)
class Recipe:
    """All that decides a line of a data set. Each line stores it."""

    size: str
    colors: list[str]
    difficulty: str
    method: str
    budget: float
    seed: int
    draw: int = 0


def write_dataset(
    path: PathLike,
    count: int,
    *,
    size: SizeLike = 10,
    colors: ColorsLike = 4,
    difficulty: str = "hard",
    method: str = "cpsat",
    budget: float = 1.0,
    seed: int | None = None,
    pictures: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_progress: OnProgress | None = None,
) -> int:
    """Fill a JSON Lines file up to `count` mazes, and return how many it then holds.

    That is fewer only if a tiny grid runs out of different mazes. Line n, from 0, has the picture
    `pictures`/00000n.png. Without `seed`, a file that is resumed keeps its own.
    """
    check_whole("the count", count, 1, 10**9)
    check_output(path, (".jsonl",))
    budget = Settings(method, difficulty, budget=budget).budget
    recipe = Recipe(
        str(as_size(size)), list(as_colors(colors)), difficulty, method, budget, pick_seed(seed)
    )
    seen: set[bytes] = set()

    def note(record: Record, stored: bool) -> None:
        picture = None if pictures is None else Path(pictures) / f"{len(seen):06}.png"
        if picture and not (stored and picture.exists()):
            _draw(record, picture)
        seen.add(_identity(record))

    with Journal(Path(path), "cpmaze", VERSION) as journal:
        for record in journal.records():
            with reading(f"{path}: maze {len(seen) + 1}"):
                recipe = _resumed(recipe, record, any_seed=seed is None and not seen)
                note(record, stored=True)
        if len(seen) >= count:
            return len(seen)
        misses = 0
        with closing(run_in_order(_make, _draws(recipe), jobs, scheduler)) as made:
            while len(seen) < count and misses < MAX_MISSES:
                new = next(made)
                if new is None or _identity(new) in seen:
                    misses += 1
                    continue
                misses = 0
                note(new, stored=False)
                journal.append(new)
                if on_progress:
                    on_progress(len(seen), count)
    return len(seen)


def _draws(recipe: Recipe) -> Iterator[Recipe]:
    return (replace(recipe, draw=draw) for draw in count_from(recipe.draw))


def _make(recipe: Recipe) -> Record | None:
    maze = build(
        size=recipe.size,
        colors=recipe.colors,
        difficulty=recipe.difficulty,
        method=recipe.method,
        budget=recipe.budget,
        seed=derived_seed(recipe.seed, recipe.draw),
        jobs=1,
    ).maze
    if maze is None:
        return None
    extras = {"prompt": prompt_text(maze), "answer": answer_text(maze), "dataset": asdict(recipe)}
    return maze_record(maze) | extras


def _resumed(recipe: Recipe, record: Record, any_seed: bool) -> Recipe:
    """The recipe for the draw after a stored one, if that was made in the same way."""
    maze_from_record(record)
    stored = record.get("dataset")
    if not isinstance(stored, dict) or any(
        type(stored.get(k)) is not int for k in ("draw", "seed")
    ):
        raise CpmazeError("it is not part of a data set; choose another file")
    recipe = replace(recipe, draw=stored["draw"], seed=stored["seed"] if any_seed else recipe.seed)
    for key, value in asdict(recipe).items():
        if stored.get(key) != value:
            raise CpmazeError(
                f"it was made with the {key} {stored.get(key)}, not {value}; "
                "use the same options to resume, or choose another file"
            )
    return replace(recipe, draw=recipe.draw + 1)


def _identity(record: Record) -> bytes:
    return hashlib.sha256(
        json.dumps([record[k] for k in ("grid", "start", "goal")]).encode()
    ).digest()


def _draw(record: Record, path: Path) -> None:
    with writing(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    save(maze_from_record(record), path)
