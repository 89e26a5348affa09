"""Reads the app's own sheet files. Under their mark, nothing is guessed."""

import datetime
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.dates import written
from turtleking.formats.sheets.entries import Entry, Topic, about
from turtleking.formats.sheets.export import terms
from turtleking.formats.sheets.export.terms import meaning
from turtleking.formats.sheets.faults import BAD_DATE, OUT_OF_ORDER, BadSheet, refused_at
from turtleking.formats.sheets.files.formula_guard import unguarded
from turtleking.formats.sheets.files.grid import Cell, Grid, Row
from turtleking.formats.sheets.scoring import Reading
from turtleking.rules import HouseRules, StepKind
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
    def __init__(self, grid: Grid, rows: range) -> None:
        self._grid, self._rules, self._settings = grid, HouseRules(), set[str]()
        cells = ([grid.cell(at, x) for x in range(len(grid.rows[at]))] for at in rows)
        self._rows = [filled for row in cells if (filled := [x for x in row if x.text])]
        self._reading = Reading(self._rows[0][0], [], is_exported=True)

    def read(self, asked: Mapping[str, Any]) -> Reading:
        reading = self._reading
        try:
            reading.entries += self._entries()
            reading.scored(asked, rules=self._rules).doubts.clear()
        except BadSheet as fault:
            reading.fault = fault.with_traceback(None)
        return reading

    def _entries(self) -> Iterator[Entry]:
        (mark, *version), *rows = self._rows
        if [marks.count(cell.text) for cell in version] != [terms.VERSION]:
            newer = version and (marks.count(version[0].text) or 0) > terms.VERSION
            raise BadSheet(_NEWER if newer else _UNEXPECTED, (*version, mark)[0])
        while rows and meaning(terms.ROWS, rows[0][0].text) is not StepKind.DEAL:
            yield from self._setting(*rows.pop(0))
        if len(rows) < 2 or meaning(terms.ROWS, rows[-1][0].text) != "total":
            raise BadSheet(_CUT_SHORT, mark)
        corner, *names = (cell._replace(label=unguarded(cell.text)) for cell in rows[0])
        yield from (Entry(Topic.NAME, name) for name in names)
        for at, (label, *filled) in enumerate(rows[1:], 1):
            if label.column != corner.column:
                deal = len(about(self._reading.entries, Topic.DEAL)) + 1
                raise BadSheet(OUT_OF_ORDER, self._grid.cell(label.row, corner.column), deal=deal)
            for stray in (x for x in filled if all(x.column != name.column for name in names)):
                raise BadSheet(_UNDER_NO_NAME, stray)
            cells = [self._grid.cell(label.row, name.column, name.label) for name in names]
            yield from (entry._replace(deal=at) for entry in self._in_row(label, cells))

    def _setting(self, label: Cell, *cells: Cell) -> Iterator[Entry]:
        setting = meaning(terms.SETTINGS, label.text)
        if setting is None or setting in self._settings or len(cells) > 1:
            raise BadSheet(_UNEXPECTED, (label, *cells)[-1 if setting else 0])
        self._settings.add(setting)
        cell = self._grid.cell(
            label.row, cells[0].column if cells else label.column + 1, label.text
        )
        value: object = unguarded(cell.text)
        if setting in ("group", "limit"):
            yield Entry(Topic(setting), cell, str(value))
        if setting == "date":
            self._reading.date = _date(cell) if cell.text else None
        elif setting != "group":
            if setting in terms.CHOICES:
                value = meaning(terms.CHOICES[setting], cell.text)
            elif HOUSE_RULES[setting].kind is int:
                value = marks.count(cell.text)
            with refused_at(cell):
                self._rules = self._rules.changed({setting: value})

    def _in_row(self, label: Cell, cells: Sequence[Cell]) -> Iterator[Entry]:
        topic = Topic(meaning(terms.ROWS, label.text) or "deal")
        filled = [cell for cell in cells if cell.text]
        if topic is Topic.DEAL:
            yield Entry(topic, label, label.text)
            yield from (Entry(Topic.NUMBER, cell, cell.text) for cell in filled)
        elif topic is Topic.TOTAL:
            yield from (Entry(topic, cell, cell.text) for cell in filled and cells)
        elif topic is Topic.BOT:
            for cell in filled:
                if not (temper := meaning(terms.TEMPERS, cell.text)):
                    raise BadSheet(_UNEXPECTED, cell)
                yield Entry(topic, cell, temper)
        else:
            entry = Entry(topic, (label, *filled)[-1], filled[0].text if filled else "")
            joined = [each.player for each in about(self._reading.entries, Topic.JOIN)]
            is_again = topic is Topic.JOIN and entry.player in joined
            if len(filled) != (topic is not Topic.END) or entry.number is None or is_again:
                raise BadSheet(_UNEXPECTED, entry.cell)
            yield entry


def _date(cell: Cell) -> datetime.date:
    with suppress(ValueError):
        return datetime.date.fromisoformat(cell.text)
    with suppress(ValueError):
        if not _EITHER_WAY.match(cell.text):
            day = written(cell.text)
            return day.as_date(month_first=day.month > 12)
    raise BadSheet(BAD_DATE, cell)
