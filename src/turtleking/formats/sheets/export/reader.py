"""Reads the app's own sheet files. Under their mark, nothing is guessed."""

import datetime
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.dates import written
from turtleking.formats.sheets.export import terms
from turtleking.formats.sheets.export.terms import meaning
from turtleking.formats.sheets.faults import BAD_DATE, NO_DRINKER, OUT_OF_ORDER, BadSheet, because
from turtleking.formats.sheets.files.formula_guard import unguarded
from turtleking.formats.sheets.files.grid import Cell, Grid, Row
from turtleking.formats.sheets.record import Entry, Heading, Record, deal_in, group_in
from turtleking.rules import HouseRules, Refusal, StepKind
from turtleking.rules.errors import translatable
from turtleking.rules.house_rules import HOUSE_RULES

_NEWER = translatable("Row %(row)s: this sheet is from a newer Turtle King. Upgrade first.")
_UNEXPECTED = translatable(
    "Row %(row)s, column %(column)s: “%(text)s” does not belong there in an exported sheet."
)
_UNDER_NO_NAME = translatable("Row %(row)s, column %(column)s: “%(text)s” belongs to no player.")
_CUT_SHORT = translatable(
    "The exported sheet that starts in row %(row)s has no row of totals. It may be cut short."
)
# A spreadsheet may save the date its own way, and with slashes that is month first in some lands.
_EITHER_WAY = re.compile(r"0?(1[0-2]|[1-9])/(?!0?\1/)0?(1[0-2]|[1-9])/")


def exported_rows(grid: Grid) -> Iterator[range]:
    """Each sheet runs from its mark to its totals, or else as far as it can."""
    top = None
    for at, row in enumerate(grid.rows):
        if marks.keyword(first := _first(row)) == terms.MARK:
            if top is not None:
                yield range(top, at)
            top = at
        elif top is not None and meaning(terms.ROWS, first) == "total":
            yield range(top, at + 1)
            top = None
    if top is not None:
        yield range(top, len(grid.rows))


def _first(row: Row) -> str:
    return next(filter(str.strip, row), "")


class ExportReader:
    def __init__(self, grid: Grid, rows: range, heading: Heading) -> None:
        self._grid, self._heading = grid, heading
        self._rows = (cells for at in rows if (cells := self._filled(at)))
        self._deals = 0
        self._settings: set[str] = set()
        self.rules = HouseRules()

    def record(self) -> Record:
        mark, *version = next(self._rows)
        if [marks.count(cell.text) for cell in version] != [terms.VERSION]:
            newer = version and (marks.count(version[0].text) or 0) > terms.VERSION
            raise BadSheet(_NEWER if newer else _UNEXPECTED, (*version, mark)[0])
        record = None
        for label, *cells in self._rows:
            if record:
                self._read_row(record, label, cells)
            elif meaning(terms.ROWS, label.text) is StepKind.DEAL:
                record = Record(label, [c._replace(label=unguarded(c.text)) for c in cells])
            else:
                self._read_setting(label, cells)
        if not (record and record.totals):
            raise BadSheet(_CUT_SHORT, mark)
        return record

    def _filled(self, at: int) -> list[Cell]:
        row = self._grid.rows[at]
        return [self._grid.cell(at, column) for column, text in enumerate(row) if text.strip()]

    def _read_setting(self, label: Cell, cells: Sequence[Cell]) -> None:
        setting = meaning(terms.SETTINGS, label.text)
        if setting is None or setting in self._settings or len(cells) > 1:
            raise BadSheet(_UNEXPECTED, (label, *cells)[-1 if setting else 0])
        self._settings.add(setting)
        column = cells[0].column if cells else label.column + 1
        self._set(setting, self._grid.cell(label.row, column, label.text))

    def _set(self, setting: str, cell: Cell) -> None:
        value: object = unguarded(cell.text)
        if setting == "date":
            self._heading.date = _date(cell) if cell.text else None
        elif setting == "group":
            self._heading.group = group_in(cell, str(value))
        else:
            if setting in terms.CHOICES:
                value = meaning(terms.CHOICES[setting], cell.text)
            elif HOUSE_RULES[setting].kind is int:
                value = marks.count(cell.text)
            try:
                self.rules = self.rules.changed({setting: value})
            except Refusal as cause:
                raise because(cause, cell) from None
            if setting == "limit":
                self._heading.limit, self._heading.limit_cell = self.rules.limit, cell

    def _read_row(self, record: Record, label: Cell, filled: Sequence[Cell]) -> None:
        cells = [self._grid.cell(label.row, name.column, name.label) for name in record.names]
        if label.column != record.corner.column:
            corner = self._grid.cell(label.row, record.corner.column, "#")
            raise BadSheet(OUT_OF_ORDER, corner, deal=self._deals + 1)
        columns = {name.column for name in record.names}
        for stray in (cell for cell in filled if cell.column not in columns):
            raise BadSheet(_UNDER_NO_NAME, stray)
        match meaning(terms.ROWS, label.text):
            case None | StepKind.DEAL:
                record.entries.append(self._deal(label, cells))
            case "total":
                record.totals = cells
            case "bot":
                _read_bots(record, cells)
            case kind:
                record.entries.append(_move(record, StepKind(kind), label, cells))

    def _deal(self, label: Cell, cells: Sequence[Cell]) -> Entry:
        self._deals += 1
        if marks.deal_number(label.text) != self._deals:
            raise BadSheet(OUT_OF_ORDER, label, deal=self._deals)
        if entry := deal_in(cells):
            return entry
        raise BadSheet(NO_DRINKER, label, deal=self._deals)


def _date(cell: Cell) -> datetime.date:
    with suppress(ValueError):
        return datetime.date.fromisoformat(cell.text)
    with suppress(ValueError):
        if not _EITHER_WAY.match(cell.text):
            day = written(cell.text)
            return day.as_date(month_first=day.month > 12)
    raise BadSheet(BAD_DATE, cell)


def _read_bots(record: Record, cells: Sequence[Cell]) -> None:
    for seat, cell in enumerate(cells):
        if temper := meaning(terms.TEMPERS, cell.text):
            record.bots[seat] = temper
        elif cell.text:
            raise BadSheet(_UNEXPECTED, cell)


def _move(record: Record, kind: StepKind, label: Cell, cells: Sequence[Cell]) -> Entry:
    seats = [seat for seat, cell in enumerate(cells) if cell.text]
    if len(seats) != (kind is not StepKind.END):
        raise BadSheet(_UNEXPECTED, cells[seats[-1]] if seats else label)
    if not seats:
        return Entry(kind, 0, 0, label)
    seat, number = seats[0], marks.count(cells[seats[0]].text)
    joins = kind is StepKind.JOIN
    if number is None or (joins and any(e[:2] == (kind, seat) for e in record.entries)):
        raise BadSheet(_UNEXPECTED, cells[seat])
    return Entry(kind, seat, number, cells[seat])
