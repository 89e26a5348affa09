"""A game as a CSV or XLSX file."""

import datetime

from turtleking.formats.separators import Separators, separators_of
from turtleking.formats.sheets.export.layout import sheet_rows, top_rows
from turtleking.formats.sheets.files.formula_guard import guarded, unguarded
from turtleking.formats.sheets.files.writer import csv_file, xlsx_file
from turtleking.rules import Sheet


def write_csv(
    sheet: Sheet,
    date: datetime.date | None,
    group: str | None,
    language: str,
    separators: Separators | None = None,
) -> bytes:
    """Without `separators`, they are those of the language's own country."""
    top = top_rows(sheet, date, group, language, guarded)
    rows = [*top, *sheet_rows(sheet, language, guarded)]
    return csv_file(rows, separators or separators_of(language))


def write_xlsx(sheet: Sheet, date: datetime.date | None, group: str | None, language: str) -> bytes:
    top = list(top_rows(sheet, date, group, language, _as_read_back))
    rows = [*top, *sheet_rows(sheet, language, _as_read_back)]
    title = "Skildpaddekongen" if language == "da" else "Turtle King"
    return xlsx_file({title: rows}, bold={len(top) + 1, len(rows)})


def _as_read_back(name: str) -> str:
    """A workbook's text is never run. It needs a guard only if it seems to have one already."""
    return name if unguarded(name) == name else guarded(name)
