"""Every row of a class list is a pupil, unless it plainly is not. A doubt is refused."""

from __future__ import annotations

import re

from cpmaze.errors import quote
from cpmaze.files.text import warn
from cpmaze.reading.class_lists.columns import PUPIL, Columns, Entry, bare

# A row of sums has only these words for its name. Those of NAMES_TOO may be a pupil's.
SUMS = (
    "totals?|subtotal|averages?|avg|median|minimum|maximum|highest|lowest|possible|overall|stdev|"
    r"deviation|weighting|summe|gesamt\w*|anzahl|\w*durchschnitt|mittelwert|punktzahl|moyenne|"
    "effectif|promedio|media|итого|всего|средн(?:ее|ии)|合计|总计|总分|平均分?|满分|"
    "count|mean|points|punkte|scores?|marks|grades?|weight|class|std|dev|number|of|out|"
    "max|min|sum|suma|soma"
)
NAMES_TOO = "max|min|sum|suma|soma|media|dev"
# What a column such as "Role" or "Status" may say, or a remark in brackets after a name.
IN_CLASS = f"{PUPIL}|active|aktiv|actif|activ[oa]|ativ[oa]|enrolled|current|onroll|new|"
NOT_IN_CLASS = (
    "teacher|instructor|aide|assistant|staff|administrator|proctor|observer|parent|guardian|"
    "relative|lehrer(?:in)?|lehrkraft|enseignante?|professeure?|profess?ora?|"
    "tobedeleted|deleted|inactive|left|leaver|withdrawn|dropped|transferred|graduated"
)
ADULT = re.compile(r"(?:^|, )(?:Mr|Mrs|Ms|Miss|Mx|Dr|Herr|Frau|Mme|Sra?|Srta|Prof)\.? ")
REMEDY = "If it is a pupil, write just the name. If not, put # before the line"


def pupil_rows(columns: Columns, rows: list[Entry]) -> list[Entry]:
    pupils = []
    for row in rows:
        if cause := _plainly_no_pupil(row, columns):
            warn(f"line {row.line} {cause}, and gets no maze: {quote(', '.join(row.filled))}")
        else:
            pupils.append(row)
    identified = 2 * sum(bool(row.cell(columns.identity)) for row in pupils) > len(pupils)
    inverted = 2 * sum("," in name_in(row, columns) for row in pupils) > len(pupils)
    # What all rows say tells none from another, whatever it means.
    telling = [c for c in columns.standing if len({row.cell(c) for row in pupils}) > 1]
    for row in pupils:
        for said in map(row.cell, telling):
            if not re.fullmatch(IN_CLASS, bare(said[:100])):
                remedy = f"If so, clear the cell {quote(said)}. If not, put # before the line"
                raise row.doubt("does {} get a maze?", remedy)
        if row.cell(columns.leaving):
            raise row.doubt("has {} left?", "If so, put # before the line. If not, clear the date")
        name, has_id = name_in(row, columns), bool(row.cell(columns.identity))
        is_odd = identified and not has_id and inverted and "," not in name
        if is_odd or ADULT.search(name) or (not has_id and _may_be_sums(row, columns, identified)):
            raise row.doubt("is {} a pupil?", REMEDY + ", or give it an ID" * identified)
    return pupils


def name_in(row: Entry, columns: Columns) -> str:
    return next(filter(None, map(row.cell, columns.names)), "")


def _plainly_no_pupil(row: Entry, columns: Columns) -> str | None:
    name = f"{name_in(row, columns)} {row.cell(columns.surnames)}".strip()
    remarks = [*map(row.cell, columns.standing), *re.findall(r"\(([^()]*)\)", name)]
    if said := [remark for remark in remarks if re.fullmatch(NOT_IN_CLASS, bare(remark[:100]))]:
        return f"says {quote(said[0])}"
    if not (name or row.cell(columns.identity)):
        return "has no name"
    words = _words(row, columns)
    is_label = words and all(re.fullmatch(SUMS, word) for word in words)
    return "holds sums" if is_label and not re.fullmatch(NAMES_TOO, words[0]) else None


def _may_be_sums(row: Entry, columns: Columns, others_have_ids: bool) -> bool:
    """As "Total marks available" and "Max Marks" may, or "Min" with no ID."""
    first, *rest = _words(row, columns) or [""]
    if not re.fullmatch(NAMES_TOO, first):
        return bool(re.fullmatch(SUMS, first))
    return all(re.fullmatch(SUMS, word) for word in rest) and (others_have_ids or bool(rest))


def _words(row: Entry, columns: Columns) -> list[str]:
    words = map(bare, f"{name_in(row, columns)} {row.cell(columns.surnames)}"[:200].split())
    return [word for word in words if word and not word.isdecimal()]
