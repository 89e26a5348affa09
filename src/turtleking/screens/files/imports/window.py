"""The part of a file that the preview shows: some rows of one tab."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from turtleking.formats.sheets import BadSheet, Found, Grid, Reading, Shape
from turtleking.formats.sheets.files.grid import MOST_COLUMNS, MOST_ROWS, column_name
from turtleking.screens.request import Request

_MOST_CELLS = 1200
_MOST_ROWS = 60
_ROWS_ABOVE_A_FAULT = 10
_PLACE = re.compile(r"([0-9]{1,3})-([0-9]{1,5})")


class Window(NamedTuple):
    """It has a spare row and column to type in. `shape` is what the questions are about."""

    tab: int
    grid: Grid
    rows: range
    height: int
    letters: list[str]
    readings: list[Reading]
    doubts: list[BadSheet]
    shape: Shape | None
    marks: dict[tuple[int, int], str]

    def texts(self, row: int) -> list[str]:
        """A field holds one line, so a cell with more gets spaces."""
        texts = self.grid.rows[row] if row < len(self.grid.rows) else ()
        return [re.sub(r"[\r\n]+", " ", x) for x in texts] + [""] * (len(self.letters) - len(texts))


def window_of(
    request: Request, grids: Sequence[Grid], found: Found, faulty: list[Reading]
) -> Window:
    tab, top = _asked_for(request, grids, found, faulty)
    grid = grids[tab]
    width = min(max(map(len, grid.rows), default=0) + 1, MOST_COLUMNS)
    height = max(3, min(_MOST_ROWS, _MOST_CELLS // width))
    top = 0 if len(grid.rows) < height else min(top, len(grid.rows))
    rows = range(top, min(top + height, len(grid.rows) + 1, MOST_ROWS))
    readings = [each for each in found.readings if each.grid == tab and each.at.row < rows.stop]
    begun = max((each.at.row for each in readings if each.at.row <= top), default=0)
    readings = [each for each in readings if each.at.row >= begun][:_MOST_ROWS]
    shapes = [x for x in found.shapes[tab] if x.columns and x.columns[0].head.row <= top]
    shape = shapes[-1] if shapes else next(iter(found.shapes[tab]), None)
    doubts = [x for x in found.doubts[tab] if any(max(0, cell.row) in rows for cell in x.cells)]
    marks = {cell[:2]: "doubt" for doubt in doubts for cell in doubt.cells}
    marks |= {cell[:2]: "fault" for each in readings if each.fault for cell in each.fault.cells}
    letters = [column_name(column) for column in range(width)]
    return Window(tab, grid, rows, height, letters, readings, doubts, shape, marks)


def _asked_for(
    request: Request, grids: Sequence[Grid], found: Found, faulty: list[Reading]
) -> tuple[int, int]:
    """At first, and when an import is refused, that is the first fault."""
    is_free = not request.text("grid") or request.text("store")
    if is_free and faulty and faulty[0].fault:
        return faulty[0].grid, max(0, faulty[0].fault.cells[0].row - _ROWS_ABOVE_A_FAULT)
    place = _PLACE.fullmatch(request.text("show", f"{request.text('tab')}-{request.text('top')}"))
    if place and int(place[1]) < len(grids):
        return int(place[1]), int(place[2])
    return found.readings[0].grid if found.readings else 0, 0
