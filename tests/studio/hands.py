"""Use a board as a person would: by keys, mouse and fingers."""

from itertools import pairwise

KEYS = {(0, 1): "ArrowRight", (1, 0): "ArrowDown", (0, -1): "ArrowLeft", (-1, 0): "ArrowUp"}
LAPTOP = {"width": 1280, "height": 720}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def spots(page, cells, board="board"):
    """Where on the screen the cells are now."""
    return page.evaluate(
        """([cells, board]) => cells.map(([row, col]) => {
            const matrix = document.getElementById(board).getScreenCTM();
            const { x, y } = new DOMPoint(col * 20 + 10, row * 20 + 10).matrixTransform(matrix);
            return { x, y };
        })""",
        [[list(cell) for cell in cells], board],
    )


def in_sight(page, cells):
    box = page.locator("#board").bounding_box()
    return [
        0 < spot["x"] - box["x"] < box["width"] and 0 < spot["y"] - box["y"] < box["height"]
        for spot in spots(page, cells)
    ]


def cell_pixels(page):
    left, right = spots(page, [(0, 0), (0, 1)])
    return right["x"] - left["x"]


def line(page, selector):
    """The cells of a drawn line."""
    points = page.eval_on_selector(selector, "line => line.getAttribute('points')").split()
    return [(int(y) // 20, int(x) // 20) for x, y in (point.split(",") for point in points)]


def press(page, cells):
    for a, b in pairwise(cells):
        page.keyboard.press(KEYS[b[0] - a[0], b[1] - a[1]])


def drag(page, cells):
    first, *rest = spots(page, cells)
    page.mouse.move(**first)
    page.mouse.down()
    for spot in rest:
        page.mouse.move(**spot)
    page.mouse.up()


def tap(page, cells, board="board"):
    for cell in cells:
        page.touchscreen.tap(**spots(page, [cell], board)[0])


def fingers(page, frames):
    """Each frame lists where the fingers are."""
    device, down = page.context.new_cdp_session(page), 0
    for frame in [*frames, []]:
        kind = "touchStart" if len(frame) > down else "touchMove" if frame else "touchEnd"
        points = [spot | {"id": i} for i, spot in enumerate(frame)]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        down = len(frame)
    device.detach()


def touch(page, cells):
    fingers(page, [[spot] for spot in spots(page, cells)])


def spread(page, first, slipped, second):
    """A pinch outwards, whose first finger slips before the second lands."""
    a, b, c = spots(page, [first, slipped, second])
    wider = [{"x": b["x"] - 30, "y": b["y"]}, {"x": c["x"] + 60, "y": c["y"]}]
    fingers(page, [[a], [b], [b, c], wider])


def walk(start, moves):
    steps = {"R": (0, 1), "D": (1, 0), "L": (0, -1), "U": (-1, 0)}
    cells = [start]
    for move in moves:
        cells.append((cells[-1][0] + steps[move][0], cells[-1][1] + steps[move][1]))
    return cells


def downloaded(page, name):
    """Press a button, and save its file in the current folder."""
    with page.expect_download() as download:
        button(page, name).click()
    download.value.save_as(download.value.suggested_filename)
    return download.value.suggested_filename


def choose_file(page, name, path):
    with page.expect_file_chooser() as chooser:
        button(page, name).click()
    chooser.value.set_files(path)
