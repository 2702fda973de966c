"""Draw scenes as the pages of a PDF, and one scene as a PNG by way of that PDF."""

from __future__ import annotations

import io
import math
from collections.abc import Iterable, Sequence
from pathlib import Path

from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from cpmaze.writing.graphics.fonts import LOCK, font_for
from cpmaze.writing.graphics.icons import icon_pixels
from cpmaze.writing.graphics.palette import channels
from cpmaze.writing.graphics.runs import runs_of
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

LARGE_PICTURE = 4_000_000  # pixels, beyond which tight compression takes longer than drawing


def scenes_pdf(
    pages: Iterable[Scene], font: Path | None = None, compress: bool = True, author: str = ""
) -> bytes:
    buffer = io.BytesIO()
    with LOCK:
        # Unless it is given another, ReportLab lists Helvetica, which it cannot embed.
        first = font_for("", False, font)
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
    """Works out the operators of a stamp, and the pixels of an icon, once."""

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
                code, icons = self._text(shape)
                canvas.addLiteral(code)
                self.draw(icons, thinnest)
            else:
                canvas.addLiteral(self._code(shape, thinnest))

    def _stamp_code(self, shapes: Sequence[Shape], thinnest: float) -> str | None:
        """None if it has a picture, which cannot be copied as plain operators."""
        codes = []
        for shape in shapes:
            if isinstance(shape, Icon | Stamp | Group):
                return None
            code, icons = (
                self._text(shape) if isinstance(shape, Label) else (self._code(shape, thinnest), [])
            )
            if icons:
                return None
            codes.append(code)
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

    def _text(self, label: Label) -> tuple[str, list[Icon]]:
        """The operators for its letters, and its emoji."""
        size, runs = label.size, runs_of(label.text, label.bold, self._font)
        widths = [self._canvas.stringWidth(*run, size) if run.font else size for run in runs]
        left, text, icons = label.x - sum(widths) / 2, self._canvas.beginText(), []
        for run, width in zip(runs, widths, strict=True):
            if run.font:
                text.setTextTransform(1, 0, 0, -1, left, label.y)
                text.setFont(run.font, size)
                text.textOut(run.text)
            else:
                icons.append(
                    Icon(
                        left + size / 2,
                        label.y - 0.36 * size,
                        0.94 * size,
                        run.text,
                        PAPER,
                        grey=label.grey,
                    )
                )
            left += width
        return f"{_rgb(label.fill)} rg {text.getCode()}", icons

    def _icon(self, icon: Icon) -> None:
        canvas, key = self._canvas, icon[3:]
        if key not in self._forms:
            self._forms[key] = f"icon{len(self._forms)}"
            pixels = ImageReader(icon_pixels(icon, self._font))
            canvas.beginForm(self._forms[key], 0, 0, 1, 1)
            canvas.drawImage(pixels, 0, 0, 1, 1)
            canvas.endForm()
        half = icon.side / 2
        canvas.saveState()
        canvas.transform(icon.side, 0, 0, -icon.side, icon.x - half, icon.y + half)
        canvas.doForm(self._forms[key])
        canvas.restoreState()


def _corners(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.3f} {y:.3f} {'l' if i else 'm'}" for i, (x, y) in enumerate(points))


def _rgb(code: str) -> str:
    return " ".join(f"{channel / 255:.4f}" for channel in channels(code))
