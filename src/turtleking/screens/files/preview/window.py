"""The part of a file that the preview shows: some rows of one tab."""

import re
from typing import NamedTuple

from turtleking.formats.sheets import Grid, Reading, Shape
from turtleking.formats.sheets.files.grid import MOST_COLUMNS, MOST_ROWS, column_name
from turtleking.imports.plan import Plan
from turtleking.screens.request import Request

_MOST_CELLS = 1200
_MOST_ROWS = 60
_ROWS_ABOVE_A_CELL = 10
_PLACE = re.compile(r"([0-9]{1,3})-([0-9]{1,5})(?:-([0-9]{1,4}))?")


class Window(NamedTuple):
    """It has a spare row and column to type in. `shape` is what the questions are about."""

    tab: int
    grid: Grid
    rows: range
    height: int
    letters: list[str]
    readings: list[Reading]
    shape: Shape | None
    marks: dict[tuple[int, int], str]
    opens_at: tuple[int, int] | None

    def texts(self, row: int) -> list[str]:
        """A field holds one line, so a cell with more gets spaces."""
        texts = self.grid.rows[row] if row < len(self.grid.rows) else ()
        return [re.sub(r"[\r\n]+", " ", x) for x in texts] + [""] * (len(self.letters) - len(texts))


def window_of(request: Request, plan: Plan) -> Window:
    tab, row, column = _asked_for(request, plan)
    grid, found = plan.grids[tab], plan.found
    width = min(max(map(len, grid.rows), default=0) + 1, MOST_COLUMNS)
    height = max(3, min(_MOST_ROWS, _MOST_CELLS // width))
    top = row if column is None else max(0, row - min(_ROWS_ABOVE_A_CELL, height // 2))
    top = 0 if len(grid.rows) < height else min(top, len(grid.rows))
    rows = range(top, min(top + height, len(grid.rows) + 1, MOST_ROWS))
    readings = [each for each in found.readings if each.grid == tab and each.at.row < rows.stop]
    begun = max((each.at.row for each in readings if each.at.row <= top), default=0)
    readings = [each for each in readings if each.at.row >= begun][:_MOST_ROWS]
    shapes = [x for x in found.shapes[tab] if x.columns and x.columns[0].head.row <= top]
    shape = shapes[-1] if shapes else next(iter(found.shapes[tab]), None)
    marks = {cell[:2]: "doubt" for doubt in found.doubts[tab] for cell in doubt.cells}
    marks |= {cell[:2]: "fault" for each in readings if each.fault for cell in each.fault.cells}
    letters = [column_name(column) for column in range(width)]
    opens_at = None if column is None else (row, column)
    return Window(tab, grid, rows, height, letters, readings, shape, marks, opens_at)


def _asked_for(request: Request, plan: Plan) -> tuple[int, int, int | None]:
    """A tab and its top row, or a tab and a cell's row and column.

    At first, and when an import is refused, that is the first fault.
    """
    is_free = not request.text("grid") or request.text("store")
    if is_free and (faulty := plan.faulty) and (fault := faulty[0].fault):
        return faulty[0].grid, max(0, fault.cells[0].row), fault.cells[0].column
    place = _PLACE.fullmatch(request.text("show", f"{request.text('tab')}-{request.text('top')}"))
    if place and int(place[1]) < len(plan.grids):
        return int(place[1]), int(place[2]), int(place[3]) if place[3] else None
    return plan.found.readings[0].grid if plan.found.readings else 0, 0, None
