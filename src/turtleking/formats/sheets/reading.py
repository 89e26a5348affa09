"""The games in a file's grids, each with what it says or why it cannot be right."""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from hashlib import sha256
from typing import Any, NamedTuple

from turtleking.formats.sheets.answers import Answers, Role
from turtleking.formats.sheets.detect.guess import shape_of
from turtleking.formats.sheets.detect.heading import Calendar
from turtleking.formats.sheets.detect.lines import Line
from turtleking.formats.sheets.detect.shape import Shape
from turtleking.formats.sheets.detect.tables import only_table, tables_in
from turtleking.formats.sheets.detect.typed import Outcome, TypedReader
from turtleking.formats.sheets.detect.words import role_of
from turtleking.formats.sheets.export.reader import ExportReader, exported_rows
from turtleking.formats.sheets.faults import BadSheet, Doubts, shown
from turtleking.formats.sheets.files.grid import Cell, Grid, Room
from turtleking.formats.sheets.marks import plain
from turtleking.formats.sheets.record import Heading
from turtleking.formats.sheets.scoring import score
from turtleking.rules import Game
from turtleking.rules.errors import Malformed, translatable
from turtleking.rules.game import USUAL_RULES
from turtleking.rules.game_result import GameResult

_OTHER_LIMIT = translatable("The sheet says “%(text)s”, but it was read with a limit of %(limit)s.")

NO_SHEET = translatable(
    "There is no sheet here. It needs a row of names and a row for each deal, "
    "with commas, semicolons or tabs between the columns."
)

# It ends each tab of a tournament's workbook, whose sheets alone would crown the wrong champion.
TOURNAMENT_MARK = "turtleking-tournament"
_ONLY_TO_READ = translatable(
    "A tournament’s workbook is for reading. To bring the tournament in, import a backup."
)

LimitFrom = StrEnum("LimitFrom", "ASKED SHEET DEFAULT")


class Reading(NamedTuple):
    """Has a `game`, a `result` or a `fault`. It begins `at` a cell of one of the grids."""

    grid: int
    at: Cell
    title: str
    date: datetime.date | None
    group: str | None
    limit_from: LimitFrom
    game: Game | None
    result: GameResult | None
    fault: BadSheet | None


class Found(NamedTuple):
    """`doubts` and `shapes` have a list for each grid."""

    readings: list[Reading]
    doubts: list[Doubts]
    shapes: list[list[Shape]]
    calendar: Calendar

    @property
    def outline(self) -> str:
        """Equal for two files that begin with the same headings, and are read the same way."""
        shape = next((shape for tab in self.shapes for shape in tab), None)
        heads = [plain(column.head.text) for column in shape.columns] if shape else []
        return sha256(repr((heads, shape and shape.numbers.value)).encode()).hexdigest()[:20]


def read_sheets(
    grids: Iterable[Grid], answers: Answers, today: datetime.date, **asked: Any
) -> Found:
    """House rules that are `asked` for override what the sheets say."""
    USUAL_RULES.changed(asked)  # A bad one is the caller's fault, and no sheet's.
    room = Room()
    tabs = [room.grid(grid.name, grid.rows) for grid in grids]
    if any(cell.strip() == TOURNAMENT_MARK for tab in tabs for row in tab.rows for cell in row[:1]):
        raise Malformed(_ONLY_TO_READ)
    lines = [[Line(at, row) for at, row in enumerate(tab.rows)] for tab in tabs]
    dates = [cell.text for tab in lines for line in tab for cell in line.dates]
    dates += [each.rest for tab in lines for line in tab for each in line.statements]
    for is_last_try in (False, True):
        found = Found([], [], [], Calendar([*dates, *(x.name for x in tabs)], answers.dates, today))
        for at, tab in enumerate(tabs):
            found.doubts.append(doubts := Doubts())
            found.shapes.append([])
            games = _games(tab, lines[at], answers, asked, found, is_last_try)
            for cell, heading, outcome in games:
                found.readings.append(_reading(at, cell, heading, outcome, tab, asked))
                if heading.limit_cell and asked.get("limit") not in (None, heading.limit):
                    doubts.append(BadSheet(_OTHER_LIMIT, heading.limit_cell, limit=asked["limit"]))
            doubts.leave_out(cell for line in lines[at] for cell in line.filled)
        if found.readings:
            break
    return found


def _games(
    tab: Grid,
    lines: Sequence[Line],
    answers: Answers,
    asked: Mapping[str, Any],
    found: Found,
    is_last_try: bool,
) -> Iterator[tuple[Cell, Heading, Outcome]]:
    """A table with no deals yet counts only in a file with nothing better."""
    doubts, top = found.doubts[-1], 0
    reader = TypedReader(found.calendar, asked, doubts, tab.name)
    for rows in (*exported_rows(tab), range(len(lines), len(lines))):
        typed = lines[top : rows.start]
        for table in tables_in(typed) or only_table(typed, is_last_try):
            found.shapes[-1].append(shape := shape_of(table, answers))
            if _holds_games(shape, is_last_try):
                yield from reader.read(table, shape)
        if rows:
            doubts.use(*(cell for line in lines[rows.start : rows.stop] for cell in line.filled))
            yield lines[rows.start].filled[0], *_exported(tab, rows, asked)
        top = rows.stop


def _holds_games(shape: Shape, is_last_try: bool) -> bool:
    if shape.has(Role.PLAYER):
        # Names down the side with figures beside them are standings.
        is_standings = role_of(shape.columns[0].head.text) is Role.WHO and not shape.is_turned
        is_standings &= shape.columns[0].role is Role.IGNORE and not shape.columns[0].is_answered
        is_played = any(shape.filled(row, Role.PLAYER) for row in shape.lines)
        return not is_standings and (is_played or is_last_try)
    if shape.is_long:
        return shape.has(Role.DATE, Role.GAME) or is_last_try
    if shape.has_deals:
        return len(shape.heads(Role.WHO)) + shape.has(Role.SIPS, Role.OUTCOME) > 1
    return shape.has(Role.WINNER, Role.PLAYERS)


def _exported(grid: Grid, rows: range, asked: Mapping[str, Any]) -> tuple[Heading, Outcome]:
    reader = ExportReader(grid, rows, heading := Heading())
    try:
        record = reader.record()
        return heading, score(record, reader.rules.changed(asked))
    except BadSheet as fault:
        return heading, fault.with_traceback(None)


def _reading(
    at: int, cell: Cell, heading: Heading, outcome: Outcome, tab: Grid, asked: Mapping[str, Any]
) -> Reading:
    stated = LimitFrom.SHEET if heading.limit else LimitFrom.DEFAULT
    return Reading(
        *(at, cell, heading.title or shown(tab.name), heading.date, heading.group),
        limit_from=LimitFrom.ASKED if "limit" in asked else stated,
        game=outcome if isinstance(outcome, Game) else None,
        result=outcome if isinstance(outcome, GameResult) else None,
        fault=outcome if isinstance(outcome, BadSheet) else None,
    )
