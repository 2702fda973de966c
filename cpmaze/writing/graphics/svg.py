"""Draw a scene as plain SVG: basic shapes and attributes, with no style sheet or script."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Iterable, Sequence
from html import escape

from cpmaze.writing.graphics.scene import (
    PAPER,
    Box,
    Disc,
    Group,
    Icon,
    Label,
    Point,
    Polygon,
    Polyline,
    Scene,
    Shape,
    Stamp,
)

EMOJI_FONTS = "Noto Color Emoji, Apple Color Emoji, Segoe UI Emoji, sans-serif"
# In grey, and with a black outline for a copier.
GREY = (
    '<filter id="grey" primitiveUnits="objectBoundingBox">'
    '<feMorphology in="SourceAlpha" operator="dilate" radius="0.03" result="outline"/>'
    '<feColorMatrix in="SourceGraphic" type="saturate" values="0"/>'
    '<feComposite in2="outline"/></filter>'
)


def scene_svg(scene: Scene) -> str:
    width, height = _n(scene.width), _n(scene.height)
    # ImageMagick outlines every shape unless the root says not to.
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke="none" '
        'font-family="Helvetica, Arial, sans-serif" role="img">\n'
        f"<title>{escape(scene.title)}</title>\n"
        f'<rect width="{width}" height="{height}" fill="{PAPER}"/>\n'
        f"{shapes_svg(scene.shapes)}\n</svg>\n"
    )


def shapes_svg(shapes: Iterable[Shape]) -> str:
    shared: dict[bytes | str, str] = {}  # each picture is written once, however many cells show it
    body = _elements(shapes, (0, 0), shared)
    return f"<defs>{''.join(shared.values())}</defs>\n{body}" if shared else body


def _elements(shapes: Iterable[Shape], at: Point, shared: dict[bytes | str, str]) -> str:
    return "\n".join(_element(shape, at, shared) for shape in shapes)


def _element(s: Shape, at: Point, shared: dict[bytes | str, str]) -> str:
    if isinstance(s, Polygon):
        join = ' stroke-linejoin="round"' if s.stroke else ""
        return f'<polygon points="{_points(s.points, at)}" {_paint(s)}{join}/>'
    if isinstance(s, Polyline):
        return (
            f'<polyline points="{_points(s.points, at)}" fill="none" stroke="{s.stroke}" '
            f'stroke-width="{_n(s.stroke_width)}" stroke-linecap="round" stroke-linejoin="round"/>'
        )
    x, y = s.x + at[0], s.y + at[1]
    if isinstance(s, Stamp):
        return _elements(s.shapes, (x, y), shared)
    if isinstance(s, Box):
        rounded = f' rx="{_n(s.radius)}"' if s.radius else ""
        place = f'x="{_n(x)}" y="{_n(y)}" width="{_n(s.width)}" height="{_n(s.height)}"'
        return f"<rect {place}{rounded} {_paint(s)}/>"
    if isinstance(s, Disc):
        return f'<circle cx="{_n(x)}" cy="{_n(y)}" r="{_n(s.radius)}" {_paint(s)}/>'
    if isinstance(s, Group):
        move = f' transform="translate({_n(x)} {_n(y)}) scale({s.scale:.6g})"'
        moved = (x, y, s.scale) != (0, 0, 1)
        inside = _elements(s.shapes, (0, 0), shared)
        name = f' id="{s.name}"' if s.name else ""
        return f"<g{name}{move if moved else ''}>\n{inside}\n</g>"
    return _icon(s, x, y, shared) if isinstance(s, Icon) else _text(s, x, y)


def _text(label: Label, x: float, y: float, more: str = "") -> str:
    weight = ' font-weight="bold"' if label.bold else ""
    more += ' direction="rtl"' * label.right_to_left
    return (
        f'<text x="{_n(x)}" y="{_n(y)}" font-size="{_n(label.size)}"{weight}{more} '
        f'text-anchor="middle" fill="{label.fill}">{escape(label.text)}</text>'
    )


def _icon(icon: Icon, x: float, y: float, shared: dict[bytes | str, str]) -> str:
    effects = f' opacity="{_n(icon.opacity)}"' if icon.opacity < 1 else ""
    if icon.grey:
        shared["grey"] = GREY
        effects += ' filter="url(#grey)"'
    if isinstance(icon.source, str):
        label = Label(0, 0, icon.source, icon.side * 0.86)
        return _text(label, x, y + label.size * 0.35, f' font-family="{EMOJI_FONTS}"{effects}')
    if icon.source not in shared:
        shared[icon.source] = (
            f'<image id="p{hashlib.sha256(icon.source).hexdigest()[:12]}" width="100" height="100" '
            f'xlink:href="data:image/png;base64,{base64.b64encode(icon.source).decode()}"/>'
        )
    name, half = shared[icon.source][:30].split('"')[1], icon.side / 2
    move = f"translate({_n(x - half)} {_n(y - half)}) scale({icon.side / 100:.4g})"
    return f'<use xlink:href="#{name}" transform="{move}"{effects}/>'


def _paint(shape: Box | Disc | Polygon) -> str:
    stroke = f' stroke="{shape.stroke}" stroke-width="{_n(shape.stroke_width)}"'
    return f'fill="{shape.fill or "none"}"{stroke if shape.stroke else ""}'


def _points(points: Sequence[Point], at: Point) -> str:
    return " ".join(f"{_n(x + at[0])},{_n(y + at[1])}" for x, y in points)


def _n(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
