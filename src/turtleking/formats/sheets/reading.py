"""The games in a file's grids, each with what it says or why it cannot be right."""

import datetime
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from turtleking.formats.sheets.answers import DEALS, Answers, Numbers, Role
from turtleking.formats.sheets.entries import Topic, about, nearest
from turtleking.formats.sheets.export.reader import ExportReader, exported_rows
from turtleking.formats.sheets.faults import BadSheet, left_out
from turtleking.formats.sheets.files.grid import Grid, Room
from turtleking.formats.sheets.marks import plain
from turtleking.formats.sheets.scoring import LimitFrom, Reading, better_limit
from turtleking.formats.sheets.typed.calendar import Calendar
from turtleking.formats.sheets.typed.columns import Shape, shape_of
from turtleking.formats.sheets.typed.lines import Line
from turtleking.formats.sheets.typed.reader import Question, TypedReader
from turtleking.formats.sheets.typed.tables import tables_in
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
            readings, shapes, top = list[Reading](), list[Shape](), 0
            for rows in (*exported_rows(tab), range(len(tab.rows), len(tab.rows))):
                for table in tables_in(lines[at][top : rows.start], is_last_try):
                    shapes.append(shape_of(table, answers))
                    readings += reader.read(shapes[-1], is_last_try)
                readings += [ExportReader(tab, rows).read(asked)] if rows else []
                reader.used.update(x[:2] for row in rows for x in lines[at][row].filled)
                top = rows.stop
            for each in readings:
                each.grid = at
            found.readings.extend(x for x in readings if x.game or x.result or x.fault)
            found.shapes.append(shapes)
            doubts = [
                *_doubts(readings, asked.get("limit")),
                *_left_out(lines[at], shapes, reader.used),
            ]
            found.doubts.append([*{(x.place, str(x)): x for x in doubts}.values()])
        if found.readings:
            break
    return found._replace(questions=[*reader.questions.values()], better_limit=_hint_limit(found))


def _doubts(readings: list[Reading], limit: int | None) -> Iterator[BadSheet]:
    for each in readings:
        yield from each.doubts
        for entry in nearest(each.entries, Topic.LIMIT):
            if limit and entry.number != limit:
                yield BadSheet(_OVERRULED, entry.cell, limit=limit)


def _left_out(
    lines: list[Line], shapes: list[Shape], used: set[tuple[int, int]]
) -> Iterator[BadSheet]:
    """Every filled cell is used or listed. Those of an ignored column are listed together."""
    left = {cell[:2]: cell for line in lines for cell in line.filled if cell[:2] not in used}
    for shape in (x for x in shapes if any(column.head[:2] in used for column in x.columns)):
        for at in (at for at, column in enumerate(shape.columns) if column.role is Role.IGNORE):
            cells = (shape.columns[at].head, *(line[at] for line in shape.lines))
            yield from left_out([left.pop(cell[:2]) for cell in cells if cell[:2] in left])
    yield from left_out(list(left.values()))


def _hint_limit(found: Found) -> int | None:
    """Tells the first sheet that is refused, or has no king, of a limit that would mend it."""
    sheets = [x for x in found.readings if x.numbers in DEALS and about(x.entries, Topic.NUMBER)]
    unfinished = (x for x in sheets if not x.king and x.limit_from is LimitFrom.DEFAULT)
    if not (first := next((x for x in sheets if x.fault), None) or next(unfinished, None)):
        return None
    # With a refusal, a limit that leaves games unfinished is better than none.
    tries = [([first, *sheets], True), ([first], True), ([first, *sheets], False)]
    for some, must_end in tries if first.fault else tries[:2]:
        if limit := better_limit(some, must_end):
            if first.fault:
                hint = _FITS_ALL if some[1:] else _FITS_ONE
                first.fault.hints += (BadSheet(hint, first.at, limit=limit),)
            elif len(about(first.entries, Topic.NAME)) > 2:  # With two, any lead would end it.
                last = about(first.entries, Topic.NUMBER)[-1].cell
                found.doubts[first.grid].append(BadSheet(_WOULD_END, last, limit=limit))
            else:
                return None
            return limit if some[1:] else None
    return None
