"""Run a build or a fix with its progress shown, and save and show what comes of it."""

from __future__ import annotations

from collections.abc import Callable

from cpmaze.cli.console import Exit, finish, progress, tell
from cpmaze.cli.outputs import Outputs
from cpmaze.cli.reporting import explain, round_line, show_maze, tell_changes, tell_recolored
from cpmaze.generation.options.puzzle import PuzzleOptions
from cpmaze.generation.result import BuildResult, Interrupted, Round
from cpmaze.puzzle.rules import Puzzle
from cpmaze.writing.options import OutputOptions


def search_and_report(
    label: str,
    search: Callable[..., BuildResult],
    puzzle: PuzzleOptions,
    outputs: Outputs,
    verbose: bool,
    json: bool,
    before: Puzzle | None = None,
) -> None:
    code = Exit.DONE
    try:
        with progress(label) as update:

            def on_round(entry: Round) -> None:
                update(entry.progress, str(entry.measures or f"round {entry.number}"))
                if verbose:
                    tell(round_line(entry, is_fix=before is not None))

            result = search(on_round=on_round)
    except Interrupted as interruption:
        result, code = interruption.result, Exit.INTERRUPTED
    if result.maze is None:
        explain(result, puzzle, json, code, is_fix=before is not None)
    try:
        outputs.write(result.maze)
    finally:  # if a file fails, the maze is still not lost
        show_maze(
            OutputOptions.of(outputs.look).worded(result.maze),
            outputs.solution,
            json,
            result.changed,
        )
    if before:
        tell_recolored(before, result.maze, result.changed, json)
    if puzzle.mend:
        tell_changes(result.route, result.size, puzzle, result.added, result.dropped)
    for sentence in result.advice:
        tell(sentence)
    finish(code)
