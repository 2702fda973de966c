"""The sentences that go with a maze, and the signs that they name."""

from __future__ import annotations

from collections.abc import Sequence

from cpmaze.analysis.readings import needs_a_cell_twice, walk_from_other_place
from cpmaze.puzzle.rules import Puzzle
from cpmaze.puzzle.tiles import Tile
from cpmaze.writing.graphics.runs import letters_of
from cpmaze.writing.options import OutputOptions

COLORS, SYMBOLS, LETTERS, NUMBERS, PICTURES, TILES = range(6)  # places in Phrases.things


def instruction(puzzle: Puzzle, style: OutputOptions) -> str:
    return instructions([puzzle], style)[0]


def instructions(puzzles: Sequence[Puzzle], style: OutputOptions) -> tuple[str, list[str]]:
    """For the mazes of one page: what is true of them all, and what each needs besides."""
    if style.rule is not None:
        return style.rule, [""] * len(puzzles)
    words, things = style.phrases, {_things(puzzle, style) for puzzle in puzzles}
    follow = words.follow_unshown if style.no_legend else words.follow
    follow = follow.format(things=words.things[TILES if len(things) > 1 else min(things)])
    each = [
        [
            _go(puzzle, style),
            follow,
            words.repeats if puzzle.repeats else words.once,
            words.crossing if needs_a_cell_twice(puzzle) else words.no_crossing,
        ]
        for puzzle in puzzles
    ]
    shared = [sentence for sentence in each[0] if all(sentence in own for own in each)]
    # These do no harm to a maze that has no need of them.
    shared += [words.outset] * any(map(walk_from_other_place, puzzles))
    shared += [words.fences] * any(puzzle.fences for puzzle in puzzles)
    shared += [words.fillers] * any(puzzle.fillers for puzzle in puzzles)
    rest = [words.space.join(s for s in own if s not in shared) for own in each]
    return words.space.join(shared), rest


def end_signs(puzzle: Puzzle, style: OutputOptions) -> tuple[Tile, ...]:
    """The signs of the start and the goal. Among labels, S and G would pass for tiles."""
    words = style.phrases
    is_read = any(tile.kind == "label" for tile in puzzle.tiles)
    names = words.ends if is_read else (words.start, words.goal)
    return style.ends or tuple(Tile("label", name) for name in names)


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


def _go(puzzle: Puzzle, style: OutputOptions) -> str:
    """Where a sign could pass for a tile, it says how the ends are marked."""
    start, goal = (sign.name for sign in end_signs(puzzle, style))
    names = [tile.name for tile in puzzle.tiles]
    among_letters = any(map(_is_letter, names)) and (_is_letter(start) or _is_letter(goal))
    is_unclear = among_letters or start in names or goal in names
    sentence = style.phrases.go_framed if is_unclear else style.phrases.go
    return sentence.format(start=start, goal=goal, moves=style.phrases.moves_in(puzzle.geometry))


def _is_letter(text: str) -> bool:
    return len(letters_of(text)) == 1 and text[0].isalpha()


def _things(puzzle: Puzzle, style: OutputOptions) -> int:
    if not puzzle.tiles:
        return SYMBOLS if style.is_grey else COLORS
    tiles = [puzzle.tiles[color] for color in puzzle.sequence]
    kinds = {tile.kind for tile in tiles}
    if "label" not in kinds:
        return SYMBOLS if kinds == {"shape"} else PICTURES
    if all(tile.name.lstrip("-").isdecimal() for tile in tiles):
        return NUMBERS
    return LETTERS if all(_is_letter(tile.name) for tile in tiles) else TILES
