"""The preview's form. It carries the file's cells, so nothing is kept until the keeper agrees.

`grid` is the tab on the screen, and `grids` are the others. A cell's effect on its own tab is shown
without those, which keeps typing quick in a large workbook.
"""

import re
from itertools import count, takewhile
from typing import Any

from turtleking.formats.codec import load, wrong_value
from turtleking.formats.sheets import Answers, Grid
from turtleking.formats.sheets.answers import Dates, Numbers, Role, Rows
from turtleking.formats.sheets.files.grid import MOST_TABS
from turtleking.screens.request import Request

_CELL = re.compile(r"cell-([0-9]{1,5})-([0-9]{1,5})")
_CHOICES: dict[str, Any] = {"rows": Rows, "numbers": Numbers, "dates": Dates}


def grids(request: Request) -> list[Grid]:
    tab, grid = request.number("tab"), request.json(Grid, "grid")
    others = request.json(tuple[Grid, ...] | None, "grids", "null")
    if not 0 <= tab <= (MOST_TABS if others is None else len(others)):
        raise wrong_value("tab")
    typed = filter(None, map(_CELL.fullmatch, request.fields))
    grid = grid.with_cells({(int(cell[1]), int(cell[2])): request.text(cell[0]) for cell in typed})
    return [*[Grid("", ())] * tab, grid] if others is None else [*others[:tab], grid, *others[tab:]]


def answers(request: Request) -> Answers:
    """A choice that is left at the guess is sent empty."""
    chosen = {x: load(kind, request.text(x), x) for x, kind in _CHOICES.items() if request.text(x)}
    numbers = takewhile(lambda number: f"key-{number}" in request.fields, count())
    columns = {request.text(f"key-{number}"): request.text(f"role-{number}") for number in numbers}
    roles = {key: load(Role, role, "role") for key, role in columns.items() if role}
    return Answers(**chosen, columns=roles)
