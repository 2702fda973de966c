"""build_series(): the new mazes of a booklet, or of one section of a book."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cpmaze.batch.runner import OnProgress
from cpmaze.errors import CpmazeError, check_whole
from cpmaze.files.disk import PathLike
from cpmaze.files.tiles import read_tiles
from cpmaze.generation.options.difficulty import DIFFICULTIES
from cpmaze.generation.options.puzzle import make_brief
from cpmaze.generation.options.search import Settings, derived_seed, pick_seed
from cpmaze.generation.routing.maker import WINDING_SIZE, make_route
from cpmaze.publishing.ramps import in_turn, levels, sizes
from cpmaze.publishing.spelling import spelling_keywords
from cpmaze.publishing.tasks import Order, make_all
from cpmaze.puzzle.colors import ColorsLike
from cpmaze.puzzle.grid import SizeLike
from cpmaze.puzzle.maze import Maze, as_maze, specimen
from cpmaze.puzzle.route import Route
from cpmaze.puzzle.tiles import TilesLike
from cpmaze.reading.class_list import Pupil
from cpmaze.verification import measure

MAX_COUNT = 1000
DRAWN = ("shape", "text", "picture")


@dataclass(frozen=True)
class Series:
    """The keywords of `build` and `make_route`, for `count` mazes or one for each pupil.

    `size` and `difficulty` may be ranges. Lists of patterns, boards, shapes, texts or pictures
    take turns.
    """

    count: int | None = None
    pupils: Sequence[Pupil] = ()
    size: Any = None
    difficulty: Any = "hard"
    colors: Any = None
    pattern: Any = None
    tiles: Any = None
    board: Any = None
    pins: Any = None
    fences: bool = False
    mend: bool = False
    shape: Any = None
    text: Any = None
    picture: Any = None
    length: Any = None
    start: Any = None
    goal: Any = None
    budget: float = 1.0

    def orders(self, seed: int, first: int = 0) -> list[Order]:
        """Everything is checked here, before any maze is built. `first` numbers their seeds."""
        count, budget = self._count(), Settings(budget=self.budget).budget
        orders, routes = [], dict[str, Route]()
        wishes = zip(self._wishes(count), levels(self.difficulty, count), strict=True)
        for number, (wish, level) in enumerate(wishes):
            drawing = {key: wish.pop(key) for key in DRAWN}
            brief = make_brief(**wish, fences=self.fences, mend=self.mend)
            route: Route | dict[str, Any] = {
                "length": self.length, "start": self.start, "goal": self.goal
            }  # fmt: skip
            size = brief.size or WINDING_SIZE
            if isinstance(route, dict) and any(value is not None for value in drawing.values()):
                if (key := repr((wish, drawing))) not in routes:
                    routes[key] = make_route(**brief.keywords(), **drawing, **route)
                route, size = routes[key], routes[key].default_size()
            title = self.pupils[number].heading if self.pupils else None
            stand_in = as_maze(specimen(brief.rule, size, self.fences))
            stand_in = replace(stand_in, title=title, build={"difficulty": level})
            search = {"difficulty": level, "budget": budget}
            own_seed = derived_seed(seed, first + number)
            orders.append(Order(brief.keywords(), route, search, own_seed, stand_in))
        return orders

    def arranged(self, mazes: list[Maze]) -> list[Maze]:
        return by_effort(mazes) if self.difficulty == "rising" and not self.pupils else mazes

    def _count(self) -> int:
        for name in ("count", "colors", "pattern", "tiles"):
            if self.pupils and getattr(self, name) is not None:
                raise CpmazeError(f"--names sets the count and the tiles, so drop --{name}")
        count = len(self.pupils) or self.count
        if count is None:
            raise CpmazeError("give a count, or the names of a class")
        check_whole("the count", count, 1, MAX_COUNT)
        return count

    def _wishes(self, count: int) -> Iterator[dict[str, Any]]:
        turns = {n: in_turn(n, getattr(self, n), count) for n in ("pattern", "board", *DRAWN)}
        tiles = None if self.tiles is None else read_tiles(self.tiles)
        for number, size in enumerate(sizes(self.size, count)):
            wish = {"size": size, "colors": self.colors, "tiles": tiles, "pins": self.pins}
            wish |= {name: values[number] for name, values in turns.items()}
            yield wish | (spelling_keywords(self.pupils[number].name) if self.pupils else {})


def build_series(
    count: int,
    *,
    size: SizeLike | None = None,
    colors: ColorsLike | None = None,
    pattern: str | list[str] | None = None,
    tiles: TilesLike | None = None,
    board: Any = None,
    pins: Any = None,
    fences: bool = False,
    mend: bool = False,
    shape: str | list[str] | None = None,
    text: str | list[str] | None = None,
    picture: PathLike | list[PathLike] | None = None,
    length: int | None = None,
    difficulty: str | int = "hard",
    budget: float = 1.0,
    seed: int | None = None,
    jobs: int | None = None,
    on_progress: OnProgress | None = None,
) -> list[Maze]:
    """Mazes on random winding routes, unless a shape, text or picture is given.

    `size` and `difficulty` may be ranges, such as "8-20" and "2-6". The difficulty "rising" goes
    through all ten levels, and sorts the mazes of each.
    """
    series = Series(
        count, size=size, difficulty=difficulty, colors=colors, pattern=pattern, tiles=tiles,
        board=board, pins=pins, fences=fences, mend=mend, shape=shape, text=text, picture=picture,
        length=length, budget=budget,
    )  # fmt: skip
    return series.arranged(make_all(series.orders(pick_seed(seed)), jobs, on_progress))


def by_effort(mazes: list[Maze]) -> list[Maze]:
    """Easiest first: by level, by size, and then by the cells that a walker enters in vain."""
    names = list(DIFFICULTIES)

    def rank(maze: Maze) -> tuple[int, int, float]:
        level = maze.build.get("difficulty")
        wasted = measure(maze).effort * (maze.size.area - len(maze.route or ()))
        return names.index(level if level in names else "hard"), maze.size.area, wasted

    return sorted(mazes, key=rank)
