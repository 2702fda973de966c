"""Draw scenes as the pages of a PDF, and one scene as a PNG by way of that PDF."""

from __future__ import annotations

import io
import math
from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path

from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from cpmaze.writing.graphics.fonts import LOCK, standard_font
from cpmaze.writing.graphics.icons import icon_pixels
from cpmaze.writing.graphics.palette import channels
from cpmaze.writing.graphics.pdf_text import is_embedded, outline_code, printable_runs, text_code
from cpmaze.writing.graphics.runs import Run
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

Placed = list[tuple[Run, float]]  # a label's runs, each with its left edge
LARGE_PICTURE = 4_000_000  # pixels, beyond which tight compression takes longer than drawing


def scenes_pdf(
    pages: Iterable[Scene], font: Path | None = None, compress: bool = True, author: str = ""
) -> bytes:
    buffer = io.BytesIO()
    with LOCK:
        # Unless it is given another, ReportLab lists Helvetica, which it cannot embed.
        first = standard_font(False).embedded
        canvas = Canvas(buffer, invariant=1, pageCompression=int(compress), initialFontName=first)
        canvas.setCreator("cpmaze")
        canvas.setAuthor(author)
        canvas.setSubject("")
        pen = _Pen(canvas, font)
        for page in pages:
            canvas.setTitle(page.title)
            canvas.setPageSize((page.width, page.height))
            canvas.transform(1, 0, 0, -1, 0, page.height)
            canvas.setLineCap(1)
            canvas.setLineJoin(1)
            pen.draw(page.shapes, page.thinnest)
            canvas.showPage()
        canvas.save()
    return buffer.getvalue()


def scene_png(scene: Scene, font: Path | None = None) -> bytes:
    import pypdfium2

    # One point for each pixel, so that the rasteriser has nothing to round.
    zoom = scene.pixels_per_point
    width, height = (math.ceil(side * zoom - 0.01) for side in (scene.width, scene.height))
    page = Scene(width, height, [Group("page", scene.shapes, scale=zoom)], scene.title)
    with LOCK:
        document = pypdfium2.PdfDocument(scenes_pdf([page], font, compress=False))
        try:
            # All is closed in here, since the garbage collector would not take the lock.
            bitmap = document[0].render(rev_byteorder=True)
            picture = bitmap.to_pil().convert("RGB")
            bitmap.close()
        finally:
            document.close()
    buffer = io.BytesIO()
    picture.save(buffer, "PNG", compress_level=2 if width * height > LARGE_PICTURE else 6)
    return buffer.getvalue()


class _Pen:
    """Works out the operators of a stamp, the pixels of an icon and the outlines of a run once."""

    def __init__(self, canvas: Canvas, font: Path | None) -> None:
        self._canvas, self._font = canvas, font
        self._forms: dict[tuple[object, ...], str] = {}

    def draw(self, shapes: Iterable[Shape], thinnest: float) -> None:
        canvas, stamps = self._canvas, {}
        for shape in shapes:
            if isinstance(shape, Group):
                canvas.saveState()
                canvas.transform(shape.scale, 0, 0, shape.scale, shape.x, shape.y)
                self.draw(shape.shapes, thinnest / shape.scale)
                canvas.restoreState()
            elif isinstance(shape, Stamp):
                if (key := id(shape.shapes)) not in stamps:
                    stamps[key] = self._stamp_code(shape.shapes, thinnest)
                if stamps[key] is None:
                    self.draw([Group("", shape.shapes, shape.x, shape.y)], thinnest)
                else:
                    canvas.addLiteral(f"q 1 0 0 1 {shape.x:g} {shape.y:g} cm {stamps[key]} Q")
            elif isinstance(shape, Icon):
                self._icon(shape)
            elif isinstance(shape, Label):
                self._label(shape)
            else:
                canvas.addLiteral(self._code(shape, thinnest))

    def _stamp_code(self, shapes: Sequence[Shape], thinnest: float) -> str | None:
        """None if it has a picture or outlined text, which cannot be copied as plain operators."""
        codes = []
        for shape in shapes:
            if isinstance(shape, Icon | Stamp | Group):
                return None
            if not isinstance(shape, Label):
                codes.append(self._code(shape, thinnest))
                continue
            placed = self._placed(shape)
            if not all(is_embedded(run) for run, _ in placed):
                return None
            codes.append(self._text_code(shape, placed))
        return " ".join(codes)

    def _code(self, shape: Box | Disc | Polygon | Polyline, thinnest: float) -> str:
        path = self._canvas.beginPath()
        if isinstance(shape, Box) and shape.radius:
            path.roundRect(*shape[:4], shape.radius)
        elif isinstance(shape, Box):
            path.rect(*shape[:4])
        elif isinstance(shape, Disc):
            path.circle(*shape[:3])
        outline = (
            _corners(shape.points) if isinstance(shape, Polygon | Polyline) else path.getCode()
        )
        fill = None if isinstance(shape, Polyline) else shape.fill
        paint = f"{_rgb(fill)} rg " if fill else ""
        if not shape.stroke:
            return f"{paint}{outline} f"
        width = max(shape.stroke_width, thinnest * 1.002)  # so that rounding cannot thin it
        close = "S" if isinstance(shape, Polyline) else "b" if fill else "s"
        return f"{paint}{_rgb(shape.stroke)} RG {width:.4f} w {outline} {close}"

    def _placed(self, label: Label) -> Placed:
        runs = printable_runs(label, self._font)
        left = label.x - label.size * sum(run.width for run in runs) / 2
        edges = accumulate((label.size * run.width for run in runs), initial=left)
        return list(zip(runs, edges, strict=False))

    def _text_code(self, label: Label, placed: Placed) -> str:
        codes = (
            text_code(self._canvas, run, left, label.y, label.size)
            for run, left in placed
            if run.font
        )
        return " ".join([f"{_rgb(label.fill)} rg", *codes])

    def _label(self, label: Label) -> None:
        canvas, size = self._canvas, label.size
        placed = self._placed(label)
        canvas.addLiteral(self._text_code(label, placed))
        for run, left in placed:
            if run.font is None:
                middle = left + size / 2, label.y - 0.36 * size
                self._icon(Icon(*middle, 0.94 * size, run.text, PAPER, grey=label.grey))
            elif not is_embedded(run):
                if run not in self._forms:
                    self._begin_form(run, -2, run.width + 3)
                    canvas.addLiteral(outline_code(run))
                    canvas.endForm()
                self._show_form(run, left, label.y, size)

    def _icon(self, icon: Icon) -> None:
        if (key := icon[3:]) not in self._forms:
            pixels = ImageReader(icon_pixels(icon, self._font))
            self._begin_form(key, 0, 1)
            self._canvas.drawImage(pixels, 0, 0, 1, 1)
            self._canvas.endForm()
        self._show_form(key, icon.x - icon.side / 2, icon.y + icon.side / 2, icon.side)

    def _begin_form(self, key: tuple[object, ...], low: float, high: float) -> None:
        self._forms[key] = f"form{len(self._forms)}"
        self._canvas.beginForm(self._forms[key], low, low, high, high)

    def _show_form(self, key: tuple[object, ...], x: float, y: float, size: float) -> None:
        self._canvas.saveState()
        self._canvas.transform(size, 0, 0, -size, x, y)
        self._canvas.doForm(self._forms[key])
        self._canvas.restoreState()


def _corners(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.3f} {y:.3f} {'l' if i else 'm'}" for i, (x, y) in enumerate(points))


def _rgb(code: str) -> str:
    return " ".join(f"{channel / 255:.4f}" for channel in channels(code))
