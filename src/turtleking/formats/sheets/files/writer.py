"""Rows of values as CSV and XLSX."""

import csv
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from io import BytesIO, StringIO
from itertools import count, zip_longest

from turtleking.formats.separators import Separators
from turtleking.formats.sheets.files.formula_guard import guarded, without_formula
from turtleking.formats.sheets.files.grid import column_name

Value = str | int | float
Rows = Iterable[Sequence[Value]]
Progress = Callable[[float], None]  # Is told how much is done, from 0 to 1.

_WIDEST = 60  # In characters.


def write_rows_csv(rows: Rows, separators: Separators) -> bytes:
    safe = ([without_formula(v) if isinstance(v, str) else v for v in row] for row in rows)
    return csv_file(safe, separators)


def write_tabs_xlsx(
    tabs: Mapping[str, Sequence[Sequence[Value]]], progress: Progress = lambda _: None
) -> bytes:
    """By its title, each tab's rows. The first is the heading."""
    return xlsx_file(tabs, {1}, progress)


def csv_file(rows: Rows, separators: Separators) -> bytes:
    """Excel takes the encoding from the byte order mark."""
    separator, point = separators
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [str(value).replace(".", point) if isinstance(value, float) else value for value in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def xlsx_file(
    tabs: Mapping[str, Sequence[Sequence[Value]]],
    bold: Collection[int],
    progress: Progress = lambda _: None,
) -> bytes:
    """Written a row at a time, since a club may have a million cells."""
    from openpyxl import Workbook
    from openpyxl.cell import Cell, WriteOnlyCell
    from openpyxl.styles import Alignment, Font

    heavy, centred = Font(name="Calibri", size=11, bold=True), Alignment(horizontal="center")
    left = Alignment(horizontal="left")

    @cache  # A row is written as it is added, so its cells can be used again.
    def styled(title: str, column: int, is_bold: bool, is_quoted: bool) -> Cell:
        cell = WriteOnlyCell(tab)
        cell.alignment, cell.quotePrefix = centred if column else left, is_quoted
        if is_bold:
            cell.font = heavy
        return cell

    def cell_of(value: Value, number: int, column: int) -> Cell:
        is_text = isinstance(value, str) and value != ""
        # The quote keeps it a text when it is edited.
        cell = styled(title, column, number in bold, is_text and guarded(str(value)) != value)
        cell.value = None if value == "" else value
        if is_text:
            cell.data_type = "s"  # Otherwise a leading = would make it a formula.
        return cell

    done, total = count(), sum(map(len, tabs.values()))
    book = Workbook(write_only=True)
    book.properties.creator = "Turtle King"
    for title, rows in tabs.items():
        title = re.sub(r"[][\\/*?:'\x00-\x1f]", " ", title)[:31].strip() or "Turtle King"
        tab = book.create_sheet(title)
        for column, values in enumerate(zip_longest(*rows, fillvalue="")):
            width = max(len(str(value)) for value in values) + 3
            tab.column_dimensions[column_name(column)].width = min(max(8, width), _WIDEST)
        for number, row in enumerate(rows, 1):
            progress(next(done) / total)
            tab.append([cell_of(value, number, column) for column, value in enumerate(row)])
    packed = BytesIO()
    book.save(packed)
    return packed.getvalue()
