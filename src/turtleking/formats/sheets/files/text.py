"""CSV, TSV and pasted text as a grid, whatever its separator."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import chain, islice

from turtleking.formats.sheets.files.grid import Grid, Room
from turtleking.rules.errors import Malformed, translatable

NOT_A_SHEET_FILE = translatable("This file cannot be read. Save it as XLSX, or as CSV in UTF-8.")

_SEPARATORS = "\t;,"  # A decimal comma or a comma in a name must not win a tie.
_DECLARED = re.compile(r'"?sep=([^\r\n"])"?[\t;, ]*(?=[\r\n])', re.IGNORECASE)


def read_text(raw: bytes) -> Grid:
    # Imported here, since a phone's first page can do without it.
    from charset_normalizer import from_bytes

    decoded = from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if decoded is None:
        raise Malformed(NOT_A_SHEET_FILE)
    return grid_of(str(decoded))


def grid_of(text: str) -> Grid:
    if "\0" in text:  # A picture or an old workbook may pass for text.
        raise Malformed(NOT_A_SHEET_FILE)
    text = text.rstrip("\x1a")
    if declared := _DECLARED.match(text):
        # Its line is left empty, so that the rows keep the numbers that an editor shows.
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda separator: _rows_split(text, separator))
    try:
        return Room().grid("", _whole_rows(text, separator))
    except csv.Error:
        raise Malformed(NOT_A_SHEET_FILE) from None


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    # The empty line at the end is swallowed by a quote that is never closed.
    lines = chain(StringIO(text, newline=None), ["\n"])
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ")


def _rows_split(text: str, separator: str) -> int:
    """How many of the first rows it splits, provided that it could make a row of names."""
    split, names = 0, False
    with suppress(csv.Error):
        for row in islice(filter(None, _rows(text, separator)), 200):
            split += len(row) > 1
            names = names or sum(map(bool, map(str.strip, row))) > 1
    return split if names else 0


def _whole_rows(text: str, separator: str) -> Iterator[list[str]]:
    """A stray quote would make one cell of the deals below it."""
    deal_inside = re.compile(rf"\n[-–+. 0-9IXix]{{0,9}}{re.escape(separator)}")
    number, row = 0, list[str]()
    for number, row in enumerate(_rows(text, separator), 1):
        if any(map(deal_inside.search, row)):
            raise _stray_quote(number)
        yield row
    if row:
        raise _stray_quote(number)


def _stray_quote(row: int) -> Malformed:
    text = translatable("Row %(row)s opens a quotation mark and does not close it.")
    return Malformed(text, row=row)
