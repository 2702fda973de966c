"""The commands for data sets: dataset and score."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import cpmaze
from cpmaze.cli import options as o
from cpmaze.cli.console import Exit, counting, finish, say, say_json, say_table, tell
from cpmaze.cli.groups import Flags, flag
from cpmaze.cli.inputs import board_notes
from cpmaze.errors import CpmazeError
from cpmaze.files.disk import source_name
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.options.search import SearchOptions
from cpmaze.generation.seeds import pick_seed
from cpmaze.routes.options import DRAWN, RouteOptions

MOST_TOLD = 10


def dataset(
    count: Annotated[int, flag("--count", metavar="N", help="How many mazes.")],
    output: Annotated[Path, o.output("A .jsonl file.")],
    puzzle: Annotated[o.Keywords, Flags(PuzzleOptions, ranges=("size",))],
    route: Annotated[o.Keywords, Flags(RouteOptions, without=DRAWN, ranges=("length",))],
    search: Annotated[o.Keywords, Flags(SearchOptions, ranges=("difficulty",))],
    seed: o.Seed = None,
    exclude: Annotated[
        list[Path] | None,
        flag("--exclude", metavar="FILE", help="Keep this set's routes out; may be repeated."),
    ] = None,
    pictures: Annotated[
        Path | None, flag("--pictures", metavar="DIR", help="Write a PNG of each maze here.")
    ] = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
) -> None:
    """Write different mazes, one to a line, with prompts and answers. Run it again to resume.

    --size, --length and --difficulty each take a value, or a range such as 7-9.
    """
    if seed is None and not output.exists():
        seed = pick_seed(None)
        tell(f"Seed {seed}")
    with counting("Mazes") as on_progress:
        held = cpmaze.write_dataset(
            output, count, seed=seed, exclude=exclude, pictures=pictures, jobs=jobs,
            scheduler=scheduler, on_read=board_notes(puzzle), on_progress=on_progress,
            **puzzle, **route, **search,
        )  # fmt: skip
    tell(f"{output} holds {held} mazes")
    if held < count:
        tell("No new maze has come up for a long time; try a larger --size.")
        finish(Exit.LIMIT)


def score(
    mazes: Annotated[str, typer.Argument(metavar="SET", help="A data set.")],
    replies: Annotated[
        str, typer.Argument(metavar="REPLIES", help='Lines of {"id": ..., "reply": "..."}.')
    ],
    json: o.Json = False,
) -> None:
    """Score replies to a data set, such as a language model's."""
    scores, source = cpmaze.score(mazes, replies), source_name(replies)
    if not scores.replies:
        cause = scores.skipped[0] if scores.skipped else "it is empty"
        raise CpmazeError(f"{source}: it holds no reply to {mazes}; {cause}")
    for cause in scores.skipped[:MOST_TOLD]:
        tell(f"Skipped {source}: {cause}")
    if json:
        return say_json(asdict(scores))
    tallies = {
        "all": scores,
        **scores.by_size,
        **{f"level {level}" if level else "no level": t for level, t in scores.by_level.items()},
    }
    rows = [
        [
            name,
            *map(str, (t.correct, t.wrong, t.unreadable)),
            f"{t.accuracy:.1%}",
            f"{t.progress:.1%}",
        ]
        for name, t in tallies.items()
    ]
    say_table([["", "correct", "wrong", "unreadable", "accuracy", "progress"], *rows])
    say("Progress is the share of the route that an answer follows before it first strays.")
    if count := sum(grade.cut_short for grade in scores.replies):
        say(f"Replies that were cut short: {count}.")
    if count := sum(grade.from_one for grade in scores.replies):
        say(f"Wrong answers that would be right, counted from 1: {count}.")
    return say(f"Mazes with no reply: {len(scores.missing)}. Lines skipped: {len(scores.skipped)}.")
