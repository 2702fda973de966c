import re
from itertools import product, takewhile

import pypdfium2
import pytest

import cpmaze

from .hands import (
    button,
    cell_pixels,
    drag,
    in_sight,
    line,
    press,
    spots,
    spread,
    tap,
    touch,
    walk,
)

pytestmark = pytest.mark.xdist_group("studio")

COLORS = ("red", "yellow", "blue", "green")


@pytest.fixture
def play(page, tmp_path):
    def play(maze, name="m.html", **options):
        cpmaze.save(maze, tmp_path / name, **options)
        page.goto((tmp_path / name).as_uri())
        return page

    return play


def trail(page):
    return line(page, "#trail")


def status(page):
    return page.inner_text("#status")


def corridor(route, size, decoy=()):
    """A maze of fillers but for its route, and a decoy that leaves the start."""
    grid = [[4] * size for _ in range(size)]
    for cells in (route, decoy):
        for step, (row, col) in enumerate(cells):
            grid[row][col] = step % 4
    return cpmaze.Maze((*COLORS, "white"), grid, route[0], route[-1], route, sequence=(0, 1, 2, 3))


@pytest.mark.parametrize("hand", [press, tap, drag, touch])
def test_play_to_the_win(play, hand):
    maze = corridor(walk((5, 0), "RRDDRDRU"), 10)
    page = play(maze)
    box = page.locator("#board").bounding_box()
    hand(page, maze.route.cells)
    won = rf"You did it! Moves: {len(maze.route) - 1}\. Hints: 0\. Time: \d:\d\d\."
    assert re.fullmatch(won, status(page))
    # Nothing has opened over the picture, where the winning tap could press it.
    assert page.locator("#board").bounding_box() == box
    on_top = "spots => spots.every(({x, y}) => document.elementFromPoint(x, y).closest('#board'))"
    assert page.evaluate(on_top, spots(page, maze.size.cells()))
    assert trail(page) == list(maze.route)
    button(page, "Play again").click()
    assert trail(page) == [maze.start]


def test_no_slip_loses_the_game(play, maze):
    page, played = play(maze), list(maze.route.cells[:12])
    drag(page, played)
    tap(page, [played[1]])
    assert trail(page) == played[:2]
    button(page, "Undo").click()
    assert trail(page) == played
    page.keyboard.press("r")
    page.reload()
    assert trail(page) == played[:1]
    page.keyboard.press("Control+z")
    assert trail(page) == played
    page.keyboard.press("Control+z")
    assert trail(page) == played[:1]
    page.keyboard.press("Control+Shift+z")
    play(corridor(walk((0, 0), "RRD"), 4), "other.html")
    assert trail(page) == [(0, 0)]
    page.go_back()
    assert trail(page) == played


def test_a_drag_from_the_start_keeps_the_game_or_says_what_it_took_back(play):
    route, decoy = walk((0, 0), "RRRRDD"), walk((0, 0), "RDD")
    page = play(corridor(route, 6, decoy))
    drag(page, route[:5])
    drag(page, route[:3])
    assert trail(page) == route[:5]
    drag(page, route[:6])
    assert trail(page) == route[:6]
    drag(page, decoy)
    assert trail(page) == decoy
    assert status(page) == "You went back 4 steps. Undo returns you to where you were."
    button(page, "Undo").click()
    assert trail(page) == route[:6]


def test_a_game_has_its_own_clock_and_is_not_that_of_other_tiles(page, another_tab, play):
    maze = corridor(walk((0, 0), "RRD"), 4)
    page.clock.set_fixed_time(0)
    play(maze)
    for seconds, cells in (50, maze.route.cells[:2]), (75, maze.route.cells[1:]):
        page.clock.set_fixed_time(seconds)
        press(page, cells)
        page.reload()
    for name in "Play again", "Undo":
        assert status(page).endswith("Time: 1:15.") == (name == "Play again")
        button(page, name).click()
    assert status(page).endswith("Time: 1:15.")
    assert trail(play(maze, tiles="fruit")) == [(0, 0)]
    assert trail(play(maze, lang="de")) == list(maze.route)


def test_keys_and_hints_alone_win(play):
    maze = corridor(walk((1, 1), "URRDDL"), 4)
    page = play(maze)
    page.keyboard.press("ArrowDown")
    assert "Keep off white" in status(page)
    assert page.locator("#refusal").is_visible()
    for _ in range(len(maze.route) - 1):
        page.keyboard.press("h")
        page.keyboard.press("Arrow" + status(page).removeprefix("Hint: go ").rstrip(".").title())
    assert f"Hints: {len(maze.route) - 1}." in status(page)


def test_fences_holes_fillers_and_patterns(play):
    grid = [[0, 0, None], [0, 1, 2], [0, 0, 1]]
    route = [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]
    fences = {((0, 0), (1, 0)), ((1, 0), (1, 1))}
    page = play(cpmaze.Maze(COLORS[:3], grid, (0, 0), (2, 0), sequence=(0, 0, 1), fences=fences))
    assert "Down: a fence" in page.text_content("#around")
    said = []
    for way in ("Down", "Right", "Right", "Down", "Right", "Down", "Right", "Left"):
        page.keyboard.press(f"Arrow{way}")
        said.append(status(page).partition(" Time:")[0])
    assert said == [
        "A fence is in the way.",
        "Next: yellow.",
        "There is no tile there.",
        "Next: red.",
        "Keep off blue: it is not in the pattern.",
        "Next: red.",
        "That is yellow, but red comes next.",
        "You did it! Moves: 4. Hints: 0.",
    ]
    assert trail(page) == route


def test_a_cell_is_entered_twice_only_where_the_solution_needs_that(play):
    page = play(cpmaze.Maze(COLORS[:3], [[0, 0, 1], [0, 1, 2]], (0, 0), (0, 2), sequence=(0, 0, 1)))
    press(page, walk((0, 0), "RDLU"))
    assert (trail(page), status(page)) == (walk((0, 0), "RDL"), "You have been there already.")
    assert "Never visit the same place twice" in page.inner_text("#rule")
    crossed = cpmaze.Maze(COLORS[:3], [[0, 1], [2, None]], (0, 0), (1, 0), sequence=(0, 1, 0, 2))
    page = play(crossed, "crossed.html")
    press(page, walk((0, 0), "RLD"))
    assert status(page).startswith("You did it!")
    assert "may cross your own path" in page.inner_text("#rule")


def test_the_last_tile_of_a_count_is_a_dead_end(play):
    tiles = tuple(cpmaze.Tile("label", name) for name in "246")
    grid = [[0, 1, 2, 0], [1, 0, 0, 0], [2, 0, 0, 0]]
    page = play(cpmaze.Maze(tuple("246"), grid, (0, 0), (2, 0), tiles=tiles, repeats=False))
    assert "repeat" not in page.inner_text("header")
    for cells in walk((0, 0), "RR"), walk((0, 2), "R"):
        press(page, cells)
        assert (trail(page), status(page)[:10]) == (walk((0, 0), "RR"), "A dead end")
    assert page.locator("#legend [aria-current]").count() == 0


@pytest.mark.parametrize("options", [{"ends": "🐸,🪷"}, {"tiles": "fruit"}, {"tiles": "A-D"}])
def test_a_tap_anywhere_on_an_ends_sign_is_a_tap_on_its_cell(play, options):
    route = walk((1, 1), "RD")
    page = play(
        cpmaze.Maze(COLORS, [[0] * 4, [0, 0, 1, 0], [0, 0, 2, 0]], (1, 1), (2, 2)), **options
    )
    tap(page, route[1:2])
    box = page.locator("#tags text").last.bounding_box()
    for across, down in product((0.15, 0.85), (0.25, 0.75)):
        page.touchscreen.tap(box["x"] + across * box["width"], box["y"] + down * box["height"])
        assert status(page).startswith("You did it!")
        button(page, "Undo").click()


@pytest.mark.parametrize("tiles", ["spring,summer,autumn,winter", "A-Z", "fives", "x" * 20 + ",y"])
def test_a_legend_can_be_read_on_a_phone(play, tiles):
    page = play(cpmaze.build(tiles=tiles, method="greedy", seed=1).maze)
    page.set_viewport_size({"width": 360, "height": 640})
    pixels = "all => all.map(t => t.getAttribute('font-size') * t.getScreenCTM().a)"
    assert min(page.eval_on_selector_all("#legend text", pixels)) >= 10
    frame = page.locator("#legend").bounding_box()
    for box in (swatch.bounding_box() for swatch in page.locator("#legend .swatch").all()):
        assert 0 <= box["x"] <= 360 - box["width"]
        assert 0 <= box["y"] - frame["y"] <= frame["height"] - box["height"]


def test_a_maze_with_two_solutions_has_no_hints(play):
    page = play(cpmaze.Maze(COLORS, [[0, 1], [1, 2]], (0, 0), (1, 1)))
    page.keyboard.press("h")
    assert (page.locator("#hint").is_visible(), status(page)) == (False, "Next: yellow.")


def test_a_long_title_is_printed_whole(play, maze):
    page = play(maze, title="word " * 60 + "finis")
    (sheet,) = pypdfium2.PdfDocument(page.pdf(format="A4"))
    assert sheet.get_textpage().get_text_range().split().count("word") == 60
    assert "finis" in page.text_content("#worksheet")


def test_a_drag_may_cut_corners(play):
    route = walk((0, 0), "RDRDRD")
    page = play(corridor(route, 5))
    drag(page, route[::2])
    assert trail(page) == route


def test_a_finger_goes_through_a_maze_wider_than_the_screen(play):
    route = walk((0, 0), "R" * 17 + "DDL")
    page = play(corridor(route, 20))
    assert cell_pixels(page) >= 36
    strokes = 0
    while (done := len(trail(page))) < len(route):
        ahead = route[done - 1 :]
        seen = len(list(takewhile(bool, in_sight(page, ahead))))
        assert seen > 1
        touch(page, ahead[:seen])
        assert trail(page) == route[: done - 1 + seen]
        strokes += 1
    assert strokes > 2
    assert all(in_sight(page, route))


def test_panning_and_pinching_make_no_moves(play):
    page = play(corridor(walk((0, 0), "R" * 15), 20))
    touch(page, [(5, 7), (5, 5), (5, 2)])
    assert in_sight(page, [(0, 0), (0, 12)]) == [False, True]
    touch(page, [(5, 6), (5, 9), (5, 13)])
    before = cell_pixels(page)
    spread(page, (0, 0), (0, 1), (3, 5))
    assert cell_pixels(page) > 1.2 * before
    assert trail(page) == [(0, 0)]


def test_a_hint_to_go_back_stays_and_is_in_sight(play):
    decoy = walk((0, 0), "R" * 14)
    page = play(corridor(walk((0, 0), "DDD"), 20, decoy))
    press(page, decoy)
    assert "dead end" in status(page)
    assert in_sight(page, [(0, 0)]) == [False]
    button(page, "Hint").click()
    button(page, "Undo").click()
    assert "go back" in status(page)
    assert page.locator("#pointer").is_visible()
    assert all(in_sight(page, decoy[:-1]))
    button(page, "Hint").click()
    assert (trail(page), status(page)) == ([(0, 0)], "Next: yellow.")
    assert cell_pixels(page) >= 36


def test_everything_is_in_sight_on_small_screens(play, maze):
    page = play(maze, lang="de")
    for width, height in (360, 640), (844, 390), (640, 320):
        page.set_viewport_size({"width": width, "height": height})
        for box in (part.bounding_box() for part in page.locator("button, #board").all()):
            assert 0 <= box["x"] <= width - box["width"]
            assert 0 <= box["y"] <= height - box["height"]


def test_what_is_read_out_and_shown_is_words(play):
    title = '</script><b>&"\nمتاهة Class 3'
    maze = cpmaze.Maze(("#d01010", "#0055aa"), [[0, 1, 0]], (0, 0), (0, 2))
    page = play(maze, title=title, rule="<i>Hop</i> $on")
    assert page.inner_text("h1") == title
    assert page.inner_text("#rule") == "<i>Hop</i> $on"
    assert page.eval_on_selector("h1", "h => getComputedStyle(h).unicodeBidi") == "plaintext"
    assert "blue" in status(page)
    assert "#" not in page.inner_text("main") + page.text_content("#around")
    assert "repeat" in page.inner_text("#legend")
    assert "Drag from S" in page.inner_text("#how")


def test_a_forced_dark_mode_leaves_the_legend_alone(play, maze):
    """A browser that forces dark colours also prefers them. If it is made to prefer light ones,
    Chromium ignores a page's `color-scheme: only`, and what it then recolours varies by version."""
    page = play(maze)
    page.emulate_media(color_scheme="dark")
    box = page.get_by_role("img", name="blue").bounding_box()
    clips = [{"x": box["x"] + 4, "y": box["y"] + 4, "width": 16, "height": 16}]
    clips.append(page.locator("#board").bounding_box())
    device, before = page.context.new_cdp_session(page), [page.screenshot(clip=c) for c in clips]
    device.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    after = [page.screenshot(clip=clip) for clip in clips]
    device.send("Emulation.setAutoDarkModeOverride")
    device.detach()
    assert after == before


def test_a_language_and_tiles_reach_every_word(play, maze):
    page = play(maze, lang="zh", tiles="一,二,三,四")
    assert status(page) == "下一格：二。"
    labels = page.eval_on_selector_all("[aria-label]", "all => all.map(one => one.ariaLabel)")
    words = [page.title(), page.inner_text("main"), page.text_content("#around"), *labels]
    assert not re.search("[A-Za-z]{2}", " ".join(words))


def test_printing_gives_the_worksheet(play):
    page = play(corridor(walk((0, 0), "R" * 19), 20), title="Friday", name_line=True, tiles="A-E")
    page.emulate_media(color_scheme="dark")
    press(page, walk((0, 0), "RRR"))
    (sheet,) = pypdfium2.PdfDocument(page.pdf(format="A4"))
    text = sheet.get_textpage().get_text_range()
    assert all(word in text for word in ("Friday", "Name", "Date"))
    assert "Undo" not in text
    assert text.count("E") >= 19 * 20  # the whole grid, though the screen shows a corner


def test_a_solved_page_prints_its_solution_under_a_title_in_its_own_order(play):
    def printed(**options):
        page = play(corridor(walk((0, 0), "RRD"), 4), title="אבג Class דהו", **options)
        return pypdfium2.PdfDocument(page.pdf(format="A4"))[0]

    plain, solved = printed(), printed(solution=True)
    pixels = [sheet.render(scale=0.3).to_numpy().copy() for sheet in (plain, solved)]
    assert (pixels[0] != pixels[1]).mean() > 0.02
    text = solved.get_textpage()
    lefts = {text.get_text_range(i, 1): text.get_charbox(i)[0] for i in range(text.count_chars())}
    assert lefts["ד"] < lefts["C"] < lefts["א"]


def test_a_wide_page_prints_in_landscape_and_no_legend_gives_nothing_away(play):
    maze = cpmaze.Maze(COLORS[:2], [[0, 1] * 10] * 6, (0, 0), (0, 1))
    page = play(maze, no_legend=True)
    assert "yellow" not in page.inner_text("header") + status(page)
    (sheet,) = pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    assert sheet.get_width() > sheet.get_height()
