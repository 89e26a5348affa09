"""The games in a file's grids, each with what it says or why it cannot be right."""

import datetime
from collections.abc import Iterable, Mapping
from hashlib import sha256
from heapq import merge
from typing import Any, NamedTuple

from turtleking.formats.sheets.answers import DEALS, Answers, Numbers
from turtleking.formats.sheets.entries import Topic, about, nearest
from turtleking.formats.sheets.export.reader import ExportReader, exported_rows
from turtleking.formats.sheets.faults import BadSheet
from turtleking.formats.sheets.files.grid import Grid, Room
from turtleking.formats.sheets.marks import plain
from turtleking.formats.sheets.scoring import LimitFrom, Reading
from turtleking.formats.sheets.typed.calendar import Calendar
from turtleking.formats.sheets.typed.choosing import Question
from turtleking.formats.sheets.typed.columns import Shape
from turtleking.formats.sheets.typed.lines import Line, line_of
from turtleking.formats.sheets.typed.reader import TypedReader
from turtleking.rules.errors import Malformed, translatable
from turtleking.rules.game import USUAL_RULES
from turtleking.rules.house_rules import LIMITS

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
_MOST_ENTRIES = 10_000  # A longer sheet is no real game, and is not tried with every limit.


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
        # Answers are stored by it. A list of winners has always been crosses, also with totals.
        numbers = shape and (shape.numbers if shape.players or shape.is_long else Numbers.CROSSES)
        return sha256(repr((heads, numbers and numbers.value)).encode()).hexdigest()[:20]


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
    lines = [_typed_lines(tab) for tab in tabs]
    dates = [cell.text for tab in lines for line in tab for cell in line.dates]
    dates += [x.value for tab in lines for line in tab for x in about(line.stated, Topic.DATE)]
    for is_last_try in (False, True):  # A table with no deals counts only if nothing is better.
        calendar = Calendar([*dates, *(tab.name for tab in tabs)], answers.dates, today)
        found = Found([], [], [], [], calendar)
        reader = TypedReader(calendar, answers, picks, asked, is_last_try)
        for at, tab in enumerate(tabs):
            typed, shapes, left_out = reader.read(tab.name, lines[at])
            exported = [ExportReader(tab, rows).read(asked) for rows in exported_rows(tab)]
            readings = list(merge(typed, exported, key=lambda each: each.at.row))
            for each in readings:
                each.grid = at
            found.readings.extend(x for x in readings if x.game or x.result or x.fault)
            found.shapes.append(shapes)
            found.doubts.append(_doubts(readings, asked.get("limit")) + left_out)
        if found.readings:
            break
    return found._replace(questions=[*reader.questions.values()], better_limit=_hint_limit(found))


def _typed_lines(tab: Grid) -> list[Line]:
    exported = {at for rows in exported_rows(tab) for at in rows}
    return [line_of(at, () if at in exported else row) for at, row in enumerate(tab.rows)]


def _doubts(readings: list[Reading], limit: int | None) -> list[BadSheet]:
    """Each only once, though what stands above a table is said of all its games."""
    doubts = [doubt for each in readings for doubt in each.doubts]
    stated = (entry for each in readings for entry in nearest(each.entries, Topic.LIMIT))
    if limit:
        doubts += [BadSheet(_OVERRULED, x.cell, limit=limit) for x in stated if x.number != limit]
    return list({(doubt.place, str(doubt)): doubt for doubt in doubts}.values())


def _hint_limit(found: Found) -> int | None:
    """Tells the first sheet that is refused, or has no king, of a limit that would mend it."""
    sheets = [x for x in found.readings if x.numbers in DEALS and about(x.entries, Topic.NUMBER)]
    unfinished = [x for x in sheets if not x.king and x.limit_from is LimitFrom.DEFAULT]
    first = next(iter([x for x in sheets if x.fault] + unfinished), None)
    if not first or len(first.entries) > _MOST_ENTRIES:
        return None
    limits = sorted(LIMITS, key=lambda limit: abs(limit - first.limit))
    valid = [each for limit in limits if (each := first.again({"limit": limit})).game]
    ending = [each.limit for each in valid if each.king]
    for_all = next((x for x in ending if all(y.again({"limit": x}).king for y in sheets)), None)
    if first.fault and not ending:  # A limit that leaves games unfinished is better than none.
        limits = [each.limit for each in valid]
        for_all = next((x for x in limits if all(y.again({"limit": x}).game for y in sheets)), None)
    if not (limit := for_all or next(iter(ending), None)):
        return None
    if first.fault and valid[0].limit != first.limit:
        first.fault.hints += (BadSheet(_FITS_ALL if for_all else _FITS_ONE, first.at, limit=limit),)
    elif first.game and len(first.game.sheet.players) > 2:
        last = about(first.entries, Topic.NUMBER)[-1].cell
        found.doubts[first.grid].append(BadSheet(_WOULD_END, last, limit=limit))
    else:  # The fault is not in the deals, or with two players any lead would end it.
        return None
    return for_all
