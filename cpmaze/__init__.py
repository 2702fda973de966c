"""Colour mazes whose preset route is provably the only solution. docs/api.md is the guide.

The names in `__init__.pyi` are the public interface; the modules behind them may change. Each loads
when it is first used, so that a command pays only for what it needs.
"""

import lazy_loader

from cpmaze.puzzle.maze import Maze

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _notebook_picture(maze: Maze) -> str:
    from cpmaze.writing.graphics.svg import scene_svg
    from cpmaze.writing.worksheets.worksheet import PLAIN, maze_scene

    return scene_svg(maze_scene(maze, title=maze.title, style=PLAIN.for_maze(maze)))


Maze._repr_svg_ = _notebook_picture  # `puzzle` cannot draw
