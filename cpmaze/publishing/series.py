"""build_series(): the new mazes of a booklet, or of one section of a book."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Unpack

from cpmaze.batch.portable import portable
from cpmaze.batch.runner import OnProgress
from cpmaze.errors import CpmazeError, check_whole, reading
from cpmaze.files.disk import PathLike
from cpmaze.files.tiles import read_tiles
from cpmaze.frontend.building import check_route, make_route
from cpmaze.frontend.inputs import puzzle_options
from cpmaze.frontend.ranges import RISING
from cpmaze.generation.methods import check_method
from cpmaze.generation.options.puzzle import BoardLike, CommonPuzzleKeywords, PuzzleOptions
from cpmaze.generation.options.search import CommonSearchKeywords, SearchOptions
from cpmaze.generation.seeds import derived_seed, pick_seed
from cpmaze.options import takes
from cpmaze.publishing.ramps import in_turn, lengths, levels, sizes
from cpmaze.publishing.spelling import spelling_keywords
from cpmaze.publishing.tasks import MazeTask, make_all
from cpmaze.puzzle.colors import ColorsLike
from cpmaze.puzzle.grid import SizeLike
from cpmaze.puzzle.levels import LEVELS
from cpmaze.puzzle.maze import Maze, as_maze, specimen
from cpmaze.puzzle.route import Route
from cpmaze.reading.class_lists.names import Pupil
from cpmaze.reading.route_files.reader import read_route
from cpmaze.routes.maker import sized
from cpmaze.routes.options import DRAWN, CommonRouteKeywords, RouteOptions
from cpmaze.verification import measure

MAX_COUNT = 1000
LEADS = 12  # ways into a shape that a series has, since each takes time to draw
RAMPS: dict[str, Callable[[object, int], Sequence[Any]]] = {
    "size": sizes,
    "difficulty": levels,
    "length": lengths,
}


class SeriesKeywords(CommonPuzzleKeywords, CommonRouteKeywords, CommonSearchKeywords, total=False):
    size: SizeLike | range | None
    colors: ColorsLike | None
    difficulty: str | int | range
    length: int | str | range | None
    pattern: str | list[str] | None
    board: BoardLike | list[BoardLike] | None
    shape: str | list[str] | None
    text: str | list[str] | None
    picture: PathLike | list[PathLike] | None


@dataclass(frozen=True)
class Series:
    """The keywords of `build_series`, for `count` mazes or one for each pupil. Mazes take
    their routes from the files `routes` in turn."""

    keywords: Mapping[str, Any]
    count: int | None = None
    pupils: Sequence[Pupil] = ()
    routes: Sequence[Path] = ()
    as_written: bool = False

    def tasks(self, seed: int, first: int = 0) -> list[MazeTask]:
        """Everything is checked here, before any maze is built. `first` numbers their seeds."""
        tasks, drawn = [], dict[str, Route]()
        geometry_of = cache(lambda file: read_route(file).geometry)
        for number, own in enumerate(self._each()):
            file = self.routes[number % len(self.routes)] if self.routes else None
            if file and own.get("geometry") is None:
                own["geometry"] = geometry_of(file)
            search, puzzle = SearchOptions.of(own), puzzle_options(own)
            check_method(search, puzzle)
            making, own_seed = RouteOptions.of(own), derived_seed(seed, first + number)
            route: Route | RouteOptions = making
            if self.routes or not making.winds:
                leads = number % LEADS if making.text is None else 0  # a word has none
                key = repr((puzzle, making, file or leads))
                if key not in drawn and file:
                    drawn[key] = _read(file, puzzle, making)
                elif key not in drawn:
                    drawn[key] = make_route(seed=own_seed, **puzzle.keywords(), **making.keywords())
                route = drawn[key]
            size = route.default_size() if isinstance(route, Route) else sized(puzzle, route).size
            stand_in = replace(
                as_maze(specimen(puzzle.rule, size, puzzle.has_fences, puzzle.geometry)),
                title=self.pupils[number].heading if self.pupils else None,
                build={"difficulty": search.record()["difficulty"]},
            )
            asked = route if self.routes else making
            tasks.append(MazeTask(puzzle, route, search, own_seed, stand_in, asked))
        return tasks

    def arranged(self, mazes: list[Maze]) -> list[Maze]:
        is_rising = self.keywords.get("difficulty") == RISING
        return by_effort(mazes) if is_rising and not self.pupils else mazes

    def maze_count(self) -> int:
        given = {**self.keywords, "count": self.count}
        for name in ("count", "colors", "pattern", "tiles"):
            if self.pupils and given.get(name) is not None:
                raise CpmazeError(f"--names sets the count and the tiles, so drop --{name}")
        count = len(self.pupils) or (len(self.routes) or None if self.count is None else self.count)
        if count is None:
            raise CpmazeError("give a count, or the names of a class")
        check_whole("the count", count, 1, MAX_COUNT)
        return count

    def _each(self) -> Iterator[dict[str, Any]]:
        """The keywords of each maze, with one value for each range and list."""
        count, given = self.maze_count(), {k: v for k, v in self.keywords.items() if v is not None}
        if "tiles" in given:
            given["tiles"] = read_tiles(given["tiles"])
        if "method" in given:
            given["method"] = portable(given["method"])
        varied: dict[str, Sequence[Any]] = {
            **{key: ramp(given[key], count) for key, ramp in RAMPS.items() if key in given},
            **{key: in_turn(key, given.get(key), count) for key in ("pattern", "board", *DRAWN)},
        }
        for number in range(count):
            own = given | {key: values[number] for key, values in varied.items()}
            if self.pupils:
                pupil = self.pupils[number]
                # In capitals unless asked otherwise, since in plain type I and l are one stroke.
                own |= spelling_keywords(pupil.name if self.as_written else pupil.capitals)
            yield own


def _read(file: Path, puzzle: PuzzleOptions, making: RouteOptions) -> Route:
    if given := making.changed():
        raise CpmazeError(f"routes gives whole routes, so {min(given)} cannot go with it")
    route = Route(*puzzle.place(read_route(file, size=puzzle.size, geometry=puzzle.geometry)))
    with reading(str(file)):
        if not (puzzle.fences or puzzle.mend) and (
            proof := check_route(route, **puzzle.keywords())
        ):
            fences = "fences = true, or " * puzzle.geometry.takes_fences
            raise CpmazeError(f"{proof.reason} Set {fences}mend = true.")
    return route


@takes(PuzzleOptions, RouteOptions, SearchOptions)
def build_series(
    count: int,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    on_progress: OnProgress | None = None,
    **options: Unpack[SeriesKeywords],
) -> list[Maze]:
    """Mazes on random winding routes, unless a shape, text or picture is given.

    `size`, `difficulty` and `length` may be ranges, such as "8-20" and "2-6". The difficulty
    "rising" goes through all ten levels, and sorts the mazes of each. Lists of patterns, boards,
    shapes, texts or pictures take turns.
    """
    series = Series(options, count)
    return series.arranged(make_all(series.tasks(pick_seed(seed)), jobs, on_progress))


def by_effort(mazes: list[Maze]) -> list[Maze]:
    """Easiest first: by level, by size, and then by the cells that a walker enters in vain."""

    def rank(maze: Maze) -> tuple[int, int, float]:
        level = maze.build.get("difficulty")
        wasted = measure(maze).effort * (maze.size.area - len(maze.route or ()))
        return LEVELS.index(level if level in LEVELS else "hard"), maze.size.area, wasted

    return sorted(mazes, key=rank)
