"""The sentences that go with a maze."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from cpmaze.analysis.walks import solve
from cpmaze.puzzle.grid import distance
from cpmaze.puzzle.rules import Puzzle
from cpmaze.puzzle.tiles import Tile
from cpmaze.writing.options import OutputOptions

COLORS, SYMBOLS, LETTERS, NUMBERS, PICTURES, TILES = range(6)  # places in Phrases.things
WORDED = 20  # cells on a side, up to which there is room for a word at an end


def instruction(puzzle: Puzzle, style: OutputOptions, others: Sequence[Puzzle] = ()) -> str:
    """With `others`, it is true of them too: a maze that has no fence has none to cross."""
    if style.rule is not None:
        return style.rule
    words, puzzles = style.phrases, [puzzle, *others]
    things = {_things(one, style) for one in puzzles}
    start, goal = (tile.name for tile in end_signs(puzzle, style))
    if style.ends is None and any(
        end_signs(one, style) != end_signs(puzzle, style) for one in others
    ):
        start, goal = words.ends
    follow = words.follow_unshown if style.no_legend else words.follow
    sentences = [
        words.go.format(start=start, goal=goal),
        follow.format(things=words.things[TILES if len(things) > 1 else min(things)]),
        *[words.repeats] * any(map(goes_round, puzzles)),
        *[words.fences] * any(one.fences for one in puzzles),
        *[words.fillers] * any(one.fillers for one in puzzles),
    ]
    return words.space.join(sentences)


def end_signs(puzzle: Puzzle, style: OutputOptions) -> tuple[Tile, ...]:
    """The signs of the start and the goal. Among labels, S and G would pass for tiles."""
    words = style.phrases
    is_read = any(tile.kind == "label" for tile in puzzle.tiles) and max(puzzle.size) <= WORDED
    names = words.ends if is_read else (words.start, words.goal)
    return style.ends or tuple(Tile("label", name) for name in names)


@lru_cache(maxsize=32)
def goes_round(puzzle: Puzzle) -> bool:
    """False for a maze of tiles whose solution ends before its sequence begins again."""
    period, ends = len(puzzle.sequence), [*puzzle.starts, *puzzle.goals]
    if not puzzle.tiles or len(ends) != 2 or distance(*ends) >= period:
        return True
    return not 0 < len(solve(puzzle).path) <= period


def default_title(puzzle: Puzzle, style: OutputOptions) -> str:
    return style.phrases.color_maze if is_colored(puzzle, style) else style.phrases.maze


def is_colored(puzzle: Puzzle, style: OutputOptions) -> bool:
    return _things(puzzle, style) == COLORS


def level_text(difficulty: object, style: OutputOptions, numbered: bool) -> str | None:
    """Names and numbers are not mixed: among numbered levels, easy is level 1."""
    numbers = {"easy": "1", "medium": "3", "hard": "10"}
    if not isinstance(difficulty, str):
        return None
    if difficulty in numbers and not numbered:
        return style.phrases.levels[list(numbers).index(difficulty)]
    number = numbers.get(difficulty, difficulty)
    return style.phrases.level.format(number=number) if number.isdecimal() else None


def _things(puzzle: Puzzle, style: OutputOptions) -> int:
    if not puzzle.tiles:
        return SYMBOLS if style.is_grey else COLORS
    tiles = [puzzle.tiles[color] for color in puzzle.sequence]
    kinds = {tile.kind for tile in tiles}
    if "label" not in kinds:
        return SYMBOLS if kinds == {"shape"} else PICTURES
    if all(tile.name.lstrip("-").isdecimal() for tile in tiles):
        return NUMBERS
    alphabet = all(len(tile.name) == 1 and tile.name.upper().isupper() for tile in tiles)
    return LETTERS if alphabet else TILES
