"""The self-contained HTML report of a comparison or an experiment."""

from __future__ import annotations

from base64 import b64encode
from collections import defaultdict
from collections.abc import Mapping, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from cpmaze.analysis.answer_key import solution_of
from cpmaze.analysis.measures import View
from cpmaze.batch.journal import Record
from cpmaze.experiments.csv_rows import MEASURES, CsvRow, as_csv
from cpmaze.experiments.glossary import MEANINGS, method_meanings, setup_facts, troubles
from cpmaze.experiments.plots import NO_PLOTS, Panel, can_plot, sheet_png
from cpmaze.experiments.summary import Results, pair_of, split
from cpmaze.experiments.tables import (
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

MAX_SAMPLE_CELLS = 50 * 50
TEMPLATES = Environment(
    loader=PackageLoader(__package__, ""),
    autoescape=True,
    finalize=lambda value: value if isinstance(value, Markup) else plain_text(str(value)),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters["base64"] = lambda data: Markup(b64encode(data).decode())


def report_html(
    title: str, results: Results, panels: Sequence[Panel], seed: int | None = None
) -> str:
    """`seed` is the one from which those of the trials derive, if they do."""
    pooled, records = pooled_table(results), {record["trial"]: record for record in results.records}
    groups, shown = split(results.rows, "group"), {row[0] for row in pooled}
    body = TEMPLATES.get_template("report.jinja").render(
        warning=version_warning(results.records),
        setup=setup_facts(results, seed),
        note=reading_note(results),
        pooled=pooled,
        csv=as_csv(results.rows),
        plots=[(panel.title, sheet_png([panel])) for panel in panels],
        no_plots=None if can_plot() else NO_PLOTS,
        troubles=troubles(results.rows),
        tables=group_tables(results),
        samples={group: _samples(rows, records) for group, rows in groups.items()},
        measures=MEASURES,
        methods=method_meanings(results.rows),
        meanings={metric: text for metric, text in MEANINGS.items() if metric in shown},
    )
    return page(title, body, kind="report")


def _samples(rows: Sequence[CsvRow], records: Mapping[int, Record]) -> list[tuple[CsvRow, bytes]]:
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
            figures.append((row, svg.encode()))
    return figures
