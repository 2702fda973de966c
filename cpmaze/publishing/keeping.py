"""The folder in which a book keeps its mazes, so that they can be used again, or swapped.

A maze's file is named by its place in the book. `orders.txt` says what was asked for at each place.
When the plan asks for something else there, the maze waits in `unused`, under the name of its
order, until some place asks for it again. Each step is one rename, so no interruption loses a maze.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from cpmaze.errors import CpmazeError
from cpmaze.files.disk import check_writable, make_folder, write_files, writing
from cpmaze.files.maze_json import maze_json
from cpmaze.files.text import decode
from cpmaze.publishing.finished import load_unique
from cpmaze.publishing.tasks import MazeTask
from cpmaze.puzzle.maze import Maze

Place = tuple[int, int]  # a section and a maze in it, from 1; the example at the front is (0, 1)
EXAMPLE = "example.json"
HEAD = "# cpmaze-kept 1: what the book asked for at each place. Leave this file as it is."
ENTRY = re.compile(r"(\d+-\d+\.json|example\.json) ([0-9a-f]+-\d+)")


class KeptMazes:
    def __init__(self, folder: Path) -> None:
        if folder.exists() and not folder.is_dir():
            raise CpmazeError(f"{folder}: keep needs a folder, and this is a file")
        self._folder, self._list, self._unused = folder, folder / "orders.txt", folder / "unused"
        make_folder(folder)
        check_writable(self._list)
        self._orders = _read_orders(self._list) if self._list.exists() else {}

    def take(self, tasks: Mapping[Place, MazeTask], seed: int, is_given: bool) -> dict[Place, Maze]:
        """Put each maze that is asked for at its place, and give those. Unless the seed
        `is_given`, the one that the folder was made with holds."""
        if self._orders and not is_given:
            seed = int(next(iter(self._orders.values())).rpartition("-")[2])
        wanted = {_name(place): f"{task.order}-{seed}" for place, task in tasks.items()}
        orders = self._by_looks(tasks, wanted) | self._orders
        there = {name: order for name, order in orders.items() if (self._folder / name).exists()}
        lacking = {order for name, order in wanted.items() if there.get(name) != order}
        for name, order in list(there.items()):
            # One past the end of a shorter book stays, unless another place asks for it.
            if wanted[name] != order if name in wanted else order in lacking:
                self._set_aside(name, there.pop(name))
        entries = sorted((there | wanted).items(), key=lambda entry: entry[0] not in wanted)
        write_files({self._list: "\n".join([HEAD, *map(" ".join, entries), ""]).encode()})
        self._bring_back(wanted)
        paths = {place: self._folder / _name(place) for place in tasks}
        return {place: load_unique([path])[0] for place, path in paths.items() if path.exists()}

    def put(self, mazes: Mapping[Place, Maze]) -> None:
        write_files({self._folder / _name(at): maze_json(m).encode() for at, m in mazes.items()})

    def _by_looks(self, tasks: Mapping[Place, MazeTask], wanted: dict[str, str]) -> dict[str, str]:
        """The orders of the mazes that the list lacks, as far as those show them."""
        asked = {_name(place): task for place, task in tasks.items()}
        paths, orders = (self._folder / name for name in asked if name not in self._orders), {}
        for path in filter(Path.exists, paths):
            maze = load_unique([path])[0]
            fitting = (name for name in (path.name, *asked) if asked[name].could_give(maze))
            if name := next(fitting, None):
                orders[path.name] = wanted[name]
            elif path.name == EXAMPLE:
                orders[EXAMPLE] = "0-0"
            else:
                whose = f" for {maze.title}" if maze.title else ""
                raise CpmazeError(
                    f"{path}: the book asks for nothing like this {maze.size} maze{whose}. Move it "
                    "out of the folder; if you chose it for this place, put it back after one run"
                )
        return orders

    def _set_aside(self, name: str, order: str) -> None:
        make_folder(self._unused)
        paths = (self._unused / f"{order}.{name[:-5]}{f'.{n}' * (n > 1)}.json" for n in count(1))
        with writing(self._folder / name):
            (self._folder / name).rename(next(path for path in paths if not path.exists()))

    def _bring_back(self, wanted: dict[str, str]) -> None:
        """A maze goes to the place that it came from, if that asks for it, and else to any."""
        waiting = defaultdict(list)
        for path in sorted(self._unused.glob("*.*.json")):
            waiting[path.name.partition(".")[0]].append(path)
        for to_own_place in (True, False):
            for name, order in wanted.items():
                start = f"{order}.{name[:-5]}." if to_own_place else order
                fitting = (path for path in waiting[order] if path.name.startswith(start))
                if not (target := self._folder / name).exists() and (found := next(fitting, None)):
                    with writing(target):
                        found.rename(target)
                    waiting[order].remove(found)


def _name(place: Place) -> str:
    return "{:02}-{:03}.json".format(*place) if place[0] else EXAMPLE


def _read_orders(path: Path) -> dict[str, str]:
    lines = decode(path.read_bytes()).splitlines()
    entries = [ENTRY.fullmatch(line.strip()) for line in lines[1:] if line.strip()]
    if lines[:1] != [HEAD] or not all(entries):
        raise CpmazeError(f"{path}: it is not as cpmaze wrote it; restore it, or move it away")
    return {entry[1]: entry[2] for entry in entries if entry}
