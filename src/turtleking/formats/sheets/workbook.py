"""An XLSX workbook as a grid for each tab."""

import datetime
import warnings
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from typing import Any

from turtleking.formats.sheets.grid import MOST_CELLS, TOO_MANY_CELLS, Grid, Room
from turtleking.formats.sheets.text import NOT_A_SHEET_FILE
from turtleking.rules.errors import Malformed, translatable

LARGEST_UNPACKED = 10_000_000
# Empty cells that only have a border or a colour cost time too, although no grid keeps them.
_MOST_WALKED = 10 * MOST_CELLS


def read_workbook(raw: bytes) -> list[Grid]:
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and other things not read.
            return _Workbook(raw).grids()
    except (Malformed, ImportError, MemoryError):
        raise
    except Exception:  # A damaged workbook can make openpyxl raise nearly anything.
        raise Malformed(NOT_A_SHEET_FILE) from None


class _Workbook:
    def __init__(self, raw: bytes) -> None:
        self._raw = raw
        self._walked = 0
        self._has_formulas = False

    def grids(self) -> list[Grid]:
        typed = self._read(results=False)
        if not self._has_formulas:
            return typed
        self._walked = 0
        return self._read(results=True, typed=typed)

    def _read(self, results: bool, typed: list[Grid] | None = None) -> list[Grid]:
        from openpyxl.reader.excel import ExcelReader

        reader = ExcelReader(BytesIO(self._raw), True, data_only=results, keep_links=False)
        with closing(reader.archive):
            _meter(reader.archive)
            reader.read()
            room = Room()
            return [
                room.grid(tab.title, self._rows(tab, typed[at] if typed else None))
                for at, tab in enumerate(reader.wb.worksheets)
            ]

    def _rows(self, tab: Any, typed: Grid | None) -> Iterator[list[str]]:
        tab.reset_dimensions()  # Some programs state too small a size, which would hide rows.
        for at, row in enumerate(tab.iter_rows()):
            self._walked += len(row) + 3
            if self._walked > _MOST_WALKED:
                raise Malformed(TOO_MANY_CELLS, most=MOST_CELLS)
            self._has_formulas |= any(cell.data_type == "f" for cell in row)
            texts = [_text(cell.value) for cell in row]
            if typed and at < len(typed.rows):
                # A formula that was never worked out stays a formula, not an empty cell.
                for column, formula in enumerate(typed.rows[at]):
                    if not texts[column] and row[column].data_type == "n":
                        texts[column] = formula
            yield texts


def _meter(archive: Any) -> None:
    """No part is unpacked past its stated size, and one that several tabs share counts for each."""
    sizes = {part.filename: part.file_size for part in archive.infolist()}
    _check_unpacked(sum(part.file_size for part in archive.infolist()))
    if any(part.compress_type not in (0, 8) for part in archive.infolist()):
        raise Malformed(NOT_A_SHEET_FILE)
    opened, open_part = 0, archive.open

    def open_counted(name: str, mode: str = "r", pwd: None = None) -> Any:
        nonlocal opened
        opened += sizes[name]
        _check_unpacked(opened // 2)  # A tab is opened once for its size and once for its rows.
        return BytesIO(open_part(name).read(sizes[name]))

    archive.open = open_counted


def _check_unpacked(size: int) -> None:
    if size > LARGEST_UNPACKED:
        text = translatable("A workbook can be at most %(most)s MB when it is unpacked.")
        raise Malformed(text, most=LARGEST_UNPACKED // 1_000_000)


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case datetime.datetime():
            return value.date().isoformat()
        case float() if value.is_integer():
            return str(int(value))
        case str() | int() | float() | datetime.date() | datetime.time() | datetime.timedelta():
            return str(value)
        case _:
            return "="  # An array formula.
