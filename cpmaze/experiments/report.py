"""The self-contained HTML report of a comparison or an experiment."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Sequence
from html import escape

from cpmaze.analysis.key import solution_of
from cpmaze.analysis.measures import View
from cpmaze.experiments.journal import Record
from cpmaze.experiments.plots import NO_PLOTS
from cpmaze.experiments.summary import Arm, grouped
from cpmaze.experiments.tables import (
    READING_NOTE,
    Table,
    difference_table,
    estimate_table,
    findings,
)
from cpmaze.formats.maze_json import maze_from_record
from cpmaze.rendering.pages import page
from cpmaze.rendering.svg import scene_svg
from cpmaze.rendering.worksheet import maze_scene

SAMPLE_NOTE = (
    "The same route and seed for each method. Cells that a walker can reach from the start are "
    "shaded in full colour, and the rest are pale."
)
MAX_SAMPLE_CELLS = 50 * 50


def report_html(
    title: str, records: Sequence[Record], arms: Sequence[Arm], plot: bytes | None, note: str = ""
) -> str:
    versions = ", ".join(f"{name} {number}" for name, number in records[0]["versions"].items())
    parts = [_paragraph(f"{len(records)} trials. {note} {READING_NOTE}")]
    if plot:
        parts.append(_image("image/png", plot, "Plots of the tables below"))
    else:
        parts.append(_paragraph(NO_PLOTS))
    for group, members in grouped(records).items():
        own = [arm for arm in arms if arm.group == group]
        parts += [f"<h2>{escape(group)}</h2>", _table(estimate_table(own))]
        if len(own) > 1:
            items = "".join(f"<li>{escape(sentence)}</li>" for sentence in findings(own))
            parts += ["<br>", _table(difference_table(own)), f"<ul>{items}</ul>"]
        parts += _samples(members)
    parts.append(_paragraph(f"The measures are proxies, not validated on people. {versions}."))
    return page(title, "\n".join(parts), kind="report")


def _samples(members: dict[str, list[Record]]) -> list[str]:
    """The first case in which the most arms have a maze."""
    cases = zip(*members.values(), strict=False)
    case = max(cases, key=lambda records: sum(record["maze"] is not None for record in records))
    figures = []
    for name, record in zip(members, case, strict=True):
        if (
            record["maze"]
            and (maze := maze_from_record(record["maze"])).size.area <= MAX_SAMPLE_CELLS
        ):
            path = solution_of(maze)
            bright = View(maze.puzzle, path, 1).reached() | set(path)
            svg = scene_svg(maze_scene(maze, path=path, title=name, bright=bright))
            caption = ", ".join(f"{key} {value:.2f}" for key, value in record["measures"].items())
            picture = _image("image/svg+xml", svg.encode(), f"A maze made by {name}")
            figures.append(f"<figure>{picture}<figcaption>{escape(caption)}</figcaption></figure>")
    return [_paragraph(SAMPLE_NOTE), '<div class="samples">', *figures, "</div>"] if figures else []


def _table(table: Table) -> str:
    rows = [
        "".join(
            f"<td>{escape(cell)}</td>" if r and c else f"<th>{escape(cell)}</th>"
            for c, cell in enumerate(row)
        )
        for r, row in enumerate(table)
    ]
    return f'<div class="scroll"><table><tr>{"</tr><tr>".join(rows)}</tr></table></div>'


def _image(kind: str, data: bytes, description: str) -> str:
    return f'<img alt="{escape(description)}" src="data:{kind};base64,{b64encode(data).decode()}">'


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"
