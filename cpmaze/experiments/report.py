"""The self-contained HTML report of a comparison or an experiment."""

from __future__ import annotations

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from cpmaze.analysis.answer_key import solution_of
from cpmaze.analysis.measures import View
from cpmaze.batch.journal import Record
from cpmaze.experiments.csv_rows import MEASURES, CsvRow, as_csv
from cpmaze.experiments.glossary import MEANINGS, method_meanings, setup_facts, troubles
from cpmaze.experiments.plots import NO_PLOTS, Panel, can_plot, sheet_png
from cpmaze.experiments.summary import Results, pair_of, split
from cpmaze.experiments.tables import (
    Table,
    group_tables,
    pooled_table,
    reading_note,
    version_warning,
)
from cpmaze.files.maze_json import maze_from_record
from cpmaze.files.text import plain_text
from cpmaze.writing.graphics.svg import scene_svg
from cpmaze.writing.web.pages import page
from cpmaze.writing.worksheets.worksheet import maze_scene

PLOT_NOTE = "Marks are means, whiskers their whole intervals, and faint dots single trials."
SAMPLE_NOTE = (
    "The same route and seed for each method. Cells that a walker can reach from the start are "
    "shaded in full colour, and the rest are pale."
)
MAX_SAMPLE_CELLS = 50 * 50


def report_html(
    title: str, results: Results, panels: Sequence[Panel], seed: int | None = None
) -> str:
    """`seed` is the one from which those of the trials derive, if they do."""
    pooled, tables = pooled_table(results), group_tables(results)
    parts = []
    if warning := version_warning(results.records):
        parts.append(f'<p class="warning" data-mood="warn">{_text(warning)}</p>')
    parts += [_terms(setup_facts(results, seed)), "<h2>Results</h2>"]
    parts += [_paragraph(reading_note(results)), _table(pooled), _download(results.rows)]
    if panels:
        pictures = [_image("image/png", sheet_png([panel]), panel.title) for panel in panels]
        parts += ['<div class="panels">', *pictures, "</div>", _paragraph(PLOT_NOTE)]
    elif not can_plot():
        parts.append(_paragraph(NO_PLOTS))
    if reasons := troubles(results.rows):
        parts += ["<h2>Trials with no maze</h2>", _terms(reasons)]
    records = {record["trial"]: record for record in results.records}
    for group, rows in split(results.rows, "group").items():
        if body := ([_table(tables[group])] if tables else []) + _samples(rows, records):
            parts += [f"<h2>{_text(group)}</h2>", *body]
    shown = {row[0] for row in pooled}
    parts += [
        "<h2>The methods</h2>",
        _terms(method_meanings(results.rows)),
        "<h2>The measures</h2>",
        _paragraph(
            "Coverage, traps and effort are taken from both ends, and the worse counts. "
            "The measures are proxies, not validated on people."
        ),
        _terms({metric: text for metric, text in MEANINGS.items() if metric in shown}),
    ]
    return page(title, "\n".join(parts), kind="report")


def _samples(rows: Sequence[CsvRow], records: Mapping[int, Record]) -> list[str]:
    """The first case in which the most arms have a maze."""
    cases = defaultdict(list)
    for row in rows:
        if row["success"]:
            cases[pair_of(row)].append(row)
    figures = []
    for row in max(cases.values(), key=len, default=[]):
        maze = maze_from_record(records[row["trial"]]["maze"])
        if maze.size.area <= MAX_SAMPLE_CELLS:
            path = solution_of(maze)
            bright = View(maze.puzzle, path, 1).reached() | set(path)
            svg = scene_svg(maze_scene(maze, path=path, title=row["arm"], bright=bright))
            picture = _image("image/svg+xml", svg.encode(), f"A maze made by {row['arm']}")
            shares = ", ".join(f"{key} {row[key]:.3f}" for key in MEASURES)
            caption = f"<figcaption>Trial {row['trial']}: {shares}</figcaption>"
            figures.append(f"<figure>{picture}{caption}</figure>")
    return [_paragraph(SAMPLE_NOTE), '<div class="samples">', *figures, "</div>"] if figures else []


def _table(table: Table) -> str:
    rows = ["".join(f'<th scope="col">{_text(name)}</th>' for name in table[0])]
    rows += [f'<th scope="row">{_text(name)}</th>{_cells(cells)}' for name, *cells in table[1:]]
    body = "</tr>\n<tr>".join(rows)
    return f'<div class="scroll" tabindex="0"><table><tr>{body}</tr></table></div>'


def _cells(cells: Iterable[str]) -> str:
    parts = (cell.partition(" ") for cell in cells)
    return "".join(
        f"<td>{mean}{gap and f' <small>{rest}</small>'}</td>" for mean, gap, rest in parts
    )


def _terms(terms: Mapping[str, str]) -> str:
    items = (f"<dt>{_text(term)}</dt><dd>{_text(text)}</dd>" for term, text in terms.items())
    return f"<dl>{''.join(items)}</dl>"


def _download(rows: Sequence[CsvRow]) -> str:
    link = f'<a download="results.csv" href="{_address("text/csv", as_csv(rows))}">results.csv</a>'
    return f"<p>Every number in the tables comes from {link}, which this page holds.</p>"


def _image(kind: str, data: bytes, description: str) -> str:
    return f'<img alt="{_text(description)}" src="{_address(kind, data)}">'


def _address(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"


def _paragraph(text: str) -> str:
    return f"<p>{_text(text)}</p>"


def _text(text: str) -> str:
    return escape(plain_text(text))
