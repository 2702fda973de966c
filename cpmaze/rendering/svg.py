"""Draw a scene as plain SVG: basic shapes and attributes, with no style sheet or script."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape

from cpmaze.puzzle.maze import Maze
from cpmaze.rendering.scene import PAPER, Box, Disc, Group, Line, Point, Polygon, Scene, Shape
from cpmaze.rendering.sheet import maze_scene


def scene_svg(scene: Scene) -> str:
    width, height = _n(scene.width), _n(scene.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" role="img">\n'
        f"<title>{escape(scene.title)}</title>\n"
        f'<rect width="{width}" height="{height}" fill="{PAPER}"/>\n'
        f"{shapes_svg(scene.shapes)}\n</svg>\n"
    )


def maze_svg(maze: Maze) -> str:
    return scene_svg(maze_scene(maze, title=maze.title))


def shapes_svg(shapes: Iterable[Shape]) -> str:
    return "\n".join(map(_element, shapes))


def _element(s: Shape) -> str:
    if isinstance(s, Box):
        rounded = f' rx="{_n(s.radius)}"' if s.radius else ""
        place = f'x="{_n(s.x)}" y="{_n(s.y)}" width="{_n(s.width)}" height="{_n(s.height)}"'
        return f"<rect {place}{rounded} {_paint(s)}/>"
    if isinstance(s, Disc):
        return f'<circle cx="{_n(s.x)}" cy="{_n(s.y)}" r="{_n(s.radius)}" {_paint(s)}/>'
    if isinstance(s, Polygon):
        return f'<polygon points="{_points(s.points)}" fill="{s.fill}"/>'
    if isinstance(s, Line):
        return (
            f'<polyline points="{_points(s.points)}" fill="none" stroke="{s.stroke}" '
            f'stroke-width="{_n(s.stroke_width)}" stroke-linecap="round" stroke-linejoin="round"/>'
        )
    if isinstance(s, Group):
        move = f' transform="translate({_n(s.x)} {_n(s.y)}) scale({s.scale:.6g})"'
        moved = (s.x, s.y, s.scale) != (0, 0, 1)
        return f'<g id="{s.name}"{move if moved else ""}>\n{shapes_svg(s.shapes)}\n</g>'
    weight = ' font-weight="bold"' if s.bold else ""
    return (
        f'<text x="{_n(s.x)}" y="{_n(s.y)}" font-size="{_n(s.size)}"{weight} '
        f'text-anchor="middle" fill="{s.fill}">{escape(s.text)}</text>'
    )


def _paint(shape: Box | Disc) -> str:
    stroke = f' stroke="{shape.stroke}" stroke-width="{_n(shape.stroke_width)}"'
    return f'fill="{shape.fill or "none"}"{stroke if shape.stroke else ""}'


def _points(points: Sequence[Point]) -> str:
    return " ".join(f"{_n(x)},{_n(y)}" for x, y in points)


def _n(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
