"""The games in a file's grids, each with what it says or why it cannot be right."""

import datetime
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from turtleking.formats.sheets.answers import Answers, Numbers, Role
from turtleking.formats.sheets.entries import Topic, about
from turtleking.formats.sheets.export.reader import ExportReader, exported_rows
from turtleking.formats.sheets.faults import BadSheet, left_out
from turtleking.formats.sheets.files.grid import Cell, Grid, Room
from turtleking.formats.sheets.marks import mentions, plain
from turtleking.formats.sheets.scoring import LimitFrom, Reading, better_limit
from turtleking.formats.sheets.typed.calendar import Calendar
from turtleking.formats.sheets.typed.columns import shape_of
from turtleking.formats.sheets.typed.lines import Line
from turtleking.formats.sheets.typed.reader import Question, TypedReader
from turtleking.formats.sheets.typed.shape import Shape
from turtleking.formats.sheets.typed.tables import Table, only_table, tables_in
from turtleking.formats.sheets.typed.words import role_of
from turtleking.rules.errors import Malformed, translatable
from turtleking.rules.game import USUAL_RULES

NO_SHEET = translatable(
    "There is no sheet here. It needs a row of names and a row for each deal or game, "
    "with commas, semicolons or tabs between the columns."
)
# It ends each tab of a tournament's workbook, whose sheets alone would crown the wrong champion.
TOURNAMENT_MARK = "turtleking-tournament"
_ONLY_TO_READ = translatable(
    "A tournament’s workbook is for reading. To bring the tournament in, import a backup."
)
_OVERRULED = translatable("The sheet says “%(text)s”, but it was read with a limit of %(limit)s.")
_FITS_ALL = translatable("With a limit of %(limit)s, the sheet would be right.")
_FITS_ONE = translatable("This game would be right with “Limit: %(limit)s” above it.")
_WOULD_END = translatable("This game is not over. With a limit of %(limit)s it would be.")


class Found(NamedTuple):
    """`doubts` and `shapes` have a list for each grid. `better_limit` would suit all the sheets."""

    readings: list[Reading]
    doubts: list[list[BadSheet]]
    shapes: list[list[Shape]]
    questions: list[Question]
    calendar: Calendar
    better_limit: int | None = None

    @property
    def outline(self) -> str:
        """Equal for two files that begin with the same headings, and are read the same way."""
        shape = next((shape for tab in self.shapes for shape in tab), None)
        heads = [plain(column.head.text) for column in shape.columns] if shape else []
        return sha256(repr((heads, shape and shape.numbers.value)).encode()).hexdigest()[:20]


def read_sheets(
    grids: Iterable[Grid],
    answers: Answers,
    today: datetime.date,
    picks: Mapping[str, Numbers] = {},
    **asked: Any,
) -> Found:
    """`picks` settle questions. House rules that are `asked` for override what the sheets say."""
    USUAL_RULES.changed(asked)  # A bad one is the caller's fault, and no sheet's.
    room = Room()
    tabs = [room.grid(grid.name, grid.rows) for grid in grids]
    if any(cell.strip() == TOURNAMENT_MARK for tab in tabs for row in tab.rows for cell in row[:1]):
        raise Malformed(_ONLY_TO_READ)
    lines = [[Line(at, row) for at, row in enumerate(tab.rows)] for tab in tabs]
    dates = [cell.text for tab in lines for line in tab for cell in line.dates]
    dates += [x.value for tab in lines for line in tab for x in about(line.stated, Topic.DATE)]
    for is_last_try in (False, True):  # A table with no deals counts only if nothing is better.
        calendar = Calendar([*dates, *(tab.name for tab in tabs)], answers.dates, today)
        found, reader = (
            Found([], [], [], [], calendar),
            TypedReader(calendar, answers, picks, asked),
        )
        for at, tab in enumerate(tabs):
            reader.begin_tab(tab.name)
            readings, tables, top = [], [], 0
            for rows in (*exported_rows(tab), range(len(tab.rows), len(tab.rows))):
                typed, top = lines[at][top : rows.start], rows.stop
                for table in tables_in(typed) or only_table(typed, is_last_try):
                    tables.append((table, shape := shape_of(table, answers)))
                    if shape.holds_games(is_last_try):
                        readings += reader.read(table, shape, is_last_try)
                readings += [ExportReader(tab, rows).read(asked)] if rows else []
            found.shapes.append([shape for _, shape in tables])
            doubts = _doubts(readings, tables, lines[at], asked.get("limit"))
            found.doubts.append([*{(x.place, str(x)): x for x in doubts}.values()])
            for each in readings:
                each.grid = at
            found.readings.extend(x for x in readings if x.game or x.result or x.fault)
        if found.readings:
            break
    return found._replace(questions=[*reader.questions.values()], better_limit=_hint_limit(found))


def _doubts(
    readings: list[Reading],
    tables: list[tuple[Table, Shape]],
    lines: Sequence[Line],
    limit: int | None,
) -> Iterator[BadSheet]:
    """One tab's. Every filled cell is used or listed."""
    entries = [entry for each in readings for entry in each.entries]
    used, corners = {entry.cell[:2] for entry in entries}, {each.at for each in readings}
    yield from (doubt for each in readings for doubt in each.doubts)
    for entry in about(entries, Topic.LIMIT):
        if limit not in (None, entry.number):
            yield BadSheet(_OVERRULED, entry.cell, limit=limit or 0)

    def unused(cells: Iterable[Cell]) -> list[Cell]:
        left = [cell for cell in cells if cell.text and cell[:2] not in used]
        used.update(cell[:2] for cell in left)
        return left

    names = list({entry.cell.label for entry in about(entries, Topic.NAME)})
    for table, shape in (each for each in tables if each[1].columns[0].head in corners):
        for at, column in enumerate(shape.columns):
            is_ignored = column.role is Role.IGNORE
            cells = unused([column.head, *(row.cells[at] for row in shape.lines if is_ignored)])
            is_empty = cells == [column.head] and role_of(column.head.text) is Role.IGNORE
            yield from (
                left_out(cells) if is_ignored and not (column.is_answered or is_empty) else ()
            )
        titles = (x for x in table.title_cells() if not re.search("[0-9]", x.text))
        unused(cell for cell in titles if not mentions(cell.text, names))
    yield from left_out(unused(cell for line in lines for cell in line.filled))


def _hint_limit(found: Found) -> int | None:
    """Tells the first sheet that is refused, or has no king, of a limit that would mend it."""
    sheets = [x for x in found.readings if about(x.entries, Topic.NUMBER) and not x.result]
    unfinished = (x for x in sheets if not x.king and x.limit_from is LimitFrom.DEFAULT)
    if not (first := next((x for x in sheets if x.fault), None) or next(unfinished, None)):
        return None
    ends = (True, False) if first.fault else (True,)
    for_all, for_one = (
        next(filter(None, (better_limit(some, must_end) for must_end in ends)), None)
        for some in ([first, *sheets], [first])
    )
    if first.fault and (limit := for_all or for_one):
        first.fault.hints += (BadSheet(_FITS_ALL if for_all else _FITS_ONE, first.at, limit=limit),)
    elif for_one and first.game and len(first.game.sheet.players) > 2:
        last = about(first.entries, Topic.NUMBER)[-1].cell
        found.doubts[first.grid].append(BadSheet(_WOULD_END, last, limit=for_all or for_one))
    else:
        return None
    return for_all
