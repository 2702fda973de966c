"""Draw scenes as the pages of a PDF, and one scene as a PNG by way of that PDF."""

from __future__ import annotations

import io
import math
from collections.abc import Iterable, Sequence
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas

from cpmaze.rendering.fonts import font_for
from cpmaze.rendering.scene import Box, Disc, Group, Label, Line, Point, Scene, Shape


def scenes_pdf(pages: Iterable[Scene], font: Path | None = None) -> bytes:
    buffer = io.BytesIO()
    canvas = Canvas(buffer, invariant=1, pageCompression=1)
    canvas.setCreator("cpmaze")
    canvas.setAuthor("")
    canvas.setSubject("")
    for page in pages:
        canvas.setTitle(page.title)
        canvas.setPageSize((page.width, page.height))
        canvas.transform(1, 0, 0, -1, 0, page.height)
        canvas.setLineCap(1)
        canvas.setLineJoin(1)
        _draw(canvas, page.shapes, font)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def scene_png(scene: Scene, font: Path | None = None) -> bytes:
    import pypdfium2

    # One point for each pixel, so that the rasteriser has nothing to round.
    zoom = scene.pixels_per_point
    width, height = (math.ceil(side * zoom - 0.01) for side in (scene.width, scene.height))
    page = Scene(width, height, [Group("page", scene.shapes, scale=zoom)], scene.title)
    document = pypdfium2.PdfDocument(scenes_pdf([page], font))
    try:
        buffer = io.BytesIO()
        document[0].render().to_pil().convert("RGB").save(buffer, "PNG")
    finally:
        document.close()
    return buffer.getvalue()


def _draw(canvas: Canvas, shapes: Iterable[Shape], font: Path | None) -> None:
    for shape in shapes:
        if isinstance(shape, Group):
            canvas.saveState()
            canvas.transform(shape.scale, 0, 0, shape.scale, shape.x, shape.y)
            _draw(canvas, shape.shapes, font)
            canvas.restoreState()
        elif isinstance(shape, Label):
            _label(canvas, shape, font)
        elif isinstance(shape, Box):
            paint = _paint(canvas, shape.fill, shape.stroke, shape.stroke_width)
            if shape.radius:
                canvas.roundRect(*shape[:4], shape.radius, **paint)
            else:
                canvas.rect(*shape[:4], **paint)
        elif isinstance(shape, Disc):
            paint = _paint(canvas, shape.fill, shape.stroke, shape.stroke_width)
            canvas.circle(shape.x, shape.y, shape.radius, **paint)
        elif isinstance(shape, Line):
            _path(canvas, shape.points, _paint(canvas, None, shape.stroke, shape.stroke_width))
        else:
            _path(canvas, shape.points, _paint(canvas, shape.fill, None, 0))


def _paint(canvas: Canvas, fill: str | None, stroke: str | None, width: float) -> dict[str, int]:
    if fill:
        canvas.setFillColor(fill)
    if stroke:
        canvas.setStrokeColor(stroke)
        canvas.setLineWidth(width)
    return {"fill": int(bool(fill)), "stroke": int(bool(stroke))}


def _path(canvas: Canvas, points: Sequence[Point], paint: dict[str, int]) -> None:
    path = canvas.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    canvas.drawPath(path, **paint)


def _label(canvas: Canvas, label: Label, font: Path | None) -> None:
    canvas.saveState()
    canvas.transform(1, 0, 0, -1, label.x, label.y)
    canvas.setFont(font_for(label.text, label.bold, font), label.size)
    canvas.setFillColor(label.fill)
    canvas.drawCentredString(0, 0, label.text)
    canvas.restoreState()
