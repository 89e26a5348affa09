"""Sheet files, made and read in a line."""

from io import BytesIO

import pytest
from openpyxl import Workbook

from turtleking.formats.sheets import BadSheet, read_grids, read_sheets


def readings(file, limit=None):
    """In a text, ` / ` is a line end."""
    raw = file.replace(" / ", "\n").encode() if isinstance(file, str) else file
    return read_sheets(read_grids(raw), limit)


def reading(file, limit=None):
    (only,) = readings(file, limit)
    return only


def game_in(file, limit=None):
    found = reading(file, limit)
    assert found.fault is None, str(found.fault)
    return found.game


def fault_in(file, limit=None):
    for found in readings(file, limit):
        if found.fault:
            assert isinstance(found.fault, BadSheet)
            return found.fault
    pytest.fail(f"read as {[found.game for found in readings(file, limit)]}")


def workbook(**tabs):
    book = Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    packed = BytesIO()
    book.save(packed)
    return packed.getvalue()
