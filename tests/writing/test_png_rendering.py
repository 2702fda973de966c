"""PNGs from several threads, and at a cost that follows the cells."""

import contextlib
import threading
from concurrent.futures import ThreadPoolExecutor

import pypdfium2
from reportlab.pdfgen.pathobject import PDFPathObject

import cpmaze


def test_threads_save_the_same_pixels(tmp_path, maze):
    def save(number):
        cpmaze.save(maze, tmp_path / f"{number}.png", title="Größe")
        return (tmp_path / f"{number}.png").read_bytes()

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(save, range(6))) == {save(6)}


def test_threads_never_share_pdfium(tmp_path, monkeypatch):
    """A second thread that gets in while the first draws would meet it at the barrier."""
    barrier, met, render = threading.Barrier(2), [], pypdfium2.PdfPage.render

    def waiting(*arguments, **keywords):
        with contextlib.suppress(threading.BrokenBarrierError):
            met.append(barrier.wait(0.5))
        return render(*arguments, **keywords)

    monkeypatch.setattr(pypdfium2.PdfPage, "render", waiting)
    small = cpmaze.Maze(("red", "blue"), [[0, 1]], (0, 0), (0, 1))
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda n: cpmaze.save(small, tmp_path / f"{n}.png"), range(2)))
    assert not met


def test_the_work_in_python_for_a_png_does_not_grow_with_each_cells_outline(tmp_path, monkeypatch):
    made, begin = [], PDFPathObject.__init__
    monkeypatch.setattr(PDFPathObject, "__init__", lambda *a, **k: made.append(1) or begin(*a, **k))
    grid = [[(row + col) % 2 for col in range(40)] for row in range(40)]
    cpmaze.save(cpmaze.Maze(("red", "blue"), grid, (0, 0), (39, 39)), tmp_path / "m.png")
    assert 0 < len(made) < 100
