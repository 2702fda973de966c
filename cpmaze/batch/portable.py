"""Get a method ready to run in a worker: send the user's code along, and load our own."""

from __future__ import annotations

import pickle
import sys
import sysconfig
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from cpmaze.frontend.building import build
from cpmaze.generation.clock import Clock
from cpmaze.generation.options.method import (
    METHOD_NAMES,
    MethodLike,
    OwnMethod,
    as_method,
    find_function,
    method_name,
)
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import SearchOptions
from cpmaze.generation.stages.loading import load_annealer, wants_annealer
from cpmaze.puzzle.grid import Size
from cpmaze.puzzle.problem import Board


class Portable:
    """A method of one's own that is pickled with its code, for workers that lack its module."""

    def __init__(self, name: str, function: OwnMethod | None) -> None:
        self._name, self._function = name, function
        self.__module__, _, self.__qualname__ = name.partition(":")  # how records name it

    @property
    def __wrapped__(self) -> OwnMethod:
        """By this name, `inspect` finds its signature."""
        return self._function or find_function(self._name)

    def __call__(self, *arguments: Any, **keywords: Any) -> Sequence[Iterable[int | None]]:
        return self.__wrapped__(*arguments, **keywords)

    def __reduce__(self) -> tuple[Any, ...]:
        return _arrive, (self._name, self._code)

    @cached_property
    def _code(self) -> bytes:
        """Empty if it cannot be pickled. A worker then has to import it by its name."""
        import cloudpickle

        with suppress(Exception), ExitStack() as registered:
            already = cloudpickle.list_registry_pickle_by_value()
            for module in _users_modules():
                if module.__name__ not in already:
                    cloudpickle.register_pickle_by_value(module)
                    registered.callback(cloudpickle.unregister_pickle_by_value, module)
            return bytes(cloudpickle.dumps(self._function))
        return b""


def portable(method: MethodLike, folder: Path | None = None) -> MethodLike:
    """Our methods stay names. The module of a `module:function` may also lie in `folder`."""
    if isinstance(method, Portable) or method in METHOD_NAMES:
        return method
    with ExitStack() as stack:
        if folder is not None:
            sys.path.append(place := str(folder.absolute()))
            stack.callback(sys.path.remove, place)
        as_method(method)
        function = find_function(method) if isinstance(method, str) else method
        return Portable(method_name(method), function)


def compile_first(search: SearchOptions, puzzle: PuzzleOptions) -> None:
    """A parent that does this before it starts workers saves each of them from compiling."""
    if puzzle.size and wants_annealer(search, puzzle.grid(puzzle.size)):
        load_annealer(search, Clock())


def warm_up(search: SearchOptions, puzzle: PuzzleOptions) -> None:
    """Load what a build needs, which is no part of a trial's time."""
    compile_first(search, puzzle)
    if isinstance(search.method, str):
        _tiny_build(search.method)


@cache
def _tiny_build(method: str) -> None:
    build([(0, 0), (0, 1)], board=Board(Size(2, 2)), method=method, budget=0.01, seed=0, jobs=1)


@cache
def _arrive(name: str, code: bytes) -> Portable:
    with suppress(Exception):  # the call then says why the method cannot be imported
        return Portable(name, pickle.loads(code))
    return Portable(name, None)


def _users_modules() -> list[ModuleType]:
    """The loaded modules that are neither installed nor ours."""
    homes = (sysconfig.get_path("stdlib"), str(Path(__file__).parent.parent))
    return [
        module
        for name, module in list(sys.modules.items())
        if isinstance(module, ModuleType)
        and module.__name__ == name
        and (file := vars(module).get("__file__") or "").endswith(".py")
        and not file.startswith(homes)
        and not {"site-packages", "dist-packages"}.intersection(Path(file).parts)
    ]
