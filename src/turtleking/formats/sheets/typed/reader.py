"""Reads the games of a tab's typed tables, and lists the cells that it made nothing of."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import DEALS, Answers, Numbers, Role
from turtleking.formats.sheets.entries import Entries, Entry, Topic, about, by_player, nearest
from turtleking.formats.sheets.faults import BadSheet, left_out, shown
from turtleking.formats.sheets.files.grid import Cell
from turtleking.formats.sheets.scoring import Reading
from turtleking.formats.sheets.typed.calendar import Calendar
from turtleking.formats.sheets.typed.choosing import Question, attempts, choose
from turtleking.formats.sheets.typed.columns import Shape, shape_of
from turtleking.formats.sheets.typed.lines import Line
from turtleking.formats.sheets.typed.tables import tables_in
from turtleking.formats.sheets.typed.unpivot import unpivot
from turtleking.formats.sheets.typed.words import role_of
from turtleking.rules.errors import translatable
from turtleking.rules.house_rules import LIMITS

_ALL_WINNERS = translatable("The sheet names only winners, so they all count as having played.")


@dataclass
class TypedReader:
    """A date, a group and a limit hold for the games below them, until another says otherwise."""

    calendar: Calendar
    answers: Answers
    picks: Mapping[str, Numbers]
    asked: Mapping[str, Any]
    is_last_try: bool
    questions: dict[str, Question] = field(default_factory=dict)
    _limit: int | None = None

    def read(
        self, tab: str, lines: list[Line]
    ) -> tuple[list[Reading], list[Shape], list[BadSheet]]:
        """Every filled cell is used or listed. Those of an ignored column are listed together."""
        shapes = [shape_of(table, self.answers) for table in tables_in(lines, self.is_last_try)]
        left = {cell[:2]: cell for line in lines for cell in line.filled}
        readings, doubts, self._limit = list[Reading](), list[BadSheet](), None
        for shape in shapes:
            rows = unpivot(shape)
            if games := self._games_in(shape, rows):
                readings += games
                for cell in _used(shape, [entry for row in rows for entry in row]):
                    left.pop(cell[:2], None)
                for column in (x for x in shape.columns if x.role is Role.IGNORE):
                    places = (cell[:2] for cell in (column.head, *column.cells))
                    doubts += left_out([left.pop(place) for place in places if place in left])
        self._label(readings, tab)
        return readings, shapes, [*doubts, *left_out(list(left.values()))]

    def _games_in(self, shape: Shape, rows: list[Entries]) -> list[Reading]:
        """Standings are no games, and an empty form is one only in a file with nothing better."""
        entries, first = [entry for row in rows for entry in row], shape.columns[0]
        has_names = role_of(first.head.text) is Role.WHO and first.role is Role.IGNORE
        is_standings = has_names and shape.players and not (shape.is_turned or first.is_answered)
        if is_standings or not (self.is_last_try or about(entries, Topic.NUMBER, Topic.WINNER)):
            return []
        if has_only_winners := not about(entries, Topic.NAME):
            kings = list(by_player(about(entries, Topic.WINNER)).values())[:30]  # More are refused.
            rows[0] += [Entry(Topic.NAME, crowns[-1].cell) for crowns in kings]
        if not (tried := attempts(shape, rows, self.answers, self._scored)):
            return []
        readings, question = choose(shape, tried, self.answers, self.picks)
        is_dated = any(entry.deal for entry in about(entries, Topic.DATE, Topic.TITLE))
        if shape.is_long and shape.numbers not in DEALS and not (is_dated or self.is_last_try):
            return []  # A total for each name, with no date, may be the season's.
        if question:
            self.questions.setdefault(question.key, question)
        if has_only_winners:
            readings[0].doubts.insert(0, BadSheet(_ALL_WINNERS, first.head))
        for entry in about(rows[0], Topic.LIMIT):
            self._limit = entry.number if entry.number in LIMITS else self._limit
        titles = (" ".join(x.text for x in y.words if x.text[-1] != ":") for y in shape.table.above)
        title = next(filter(None, titles), "")
        for each in readings:
            each.title = next((entry.value for entry in about(each.entries, Topic.TITLE)), title)
        return readings

    def _scored(self, reading: Reading) -> Reading:
        """A game that ends just as the usual limit would end it was not played to another."""
        if self._limit and reading.numbers in DEALS and (usual := reading.again(self.asked)).king:
            return usual
        return reading.scored(self.asked, self._limit)

    def _label(self, readings: list[Reading], tab: str) -> None:
        """Gives each game its date and group. The tab's name may be its date, or its title."""
        date, group, named = None, None, Entry(Topic.DATE, Cell(-1, 0, "", tab), tab)
        if readings and marks.kind(tab) is marks.Kind.DATE:
            with suppress(BadSheet):
                date = self.calendar.read(named, readings[0].doubts)
        for each in readings:
            each.title = shown(each.title or tab, 80)
            each.group = group = each.group or group
            for entry in about(each.entries, Topic.YEAR):
                self.calendar.next_year = int(entry.value)
            dates = nearest(each.entries, Topic.DATE)
            try:
                each.date = self.calendar.read(dates[0], each.doubts) if dates else date
            except BadSheet as fault:
                each.fault, each.game, each.result = fault.with_traceback(None), None, None
            date = each.date


def _used(shape: Shape, entries: Entries) -> Iterator[Cell]:
    """Besides the entries: headings, what is to be ignored, and a title with no number or name."""
    unused = (Topic.SUM, Topic.PLACE) if shape.numbers in DEALS else (Topic.JOIN,)
    misnumbered = {x for x in about(entries, Topic.DEAL) if not marks.deal_number(x.value)}
    yield from (x.cell for x in entries if x.topic not in unused and x not in misnumbered)
    for column in shape.columns:
        is_empty_notes = not column.cells and role_of(column.head.text) is Role.IGNORE
        if column.role is not Role.IGNORE or is_empty_notes:
            yield column.head
        elif column.is_answered:
            yield from (column.head, *column.cells)
    head, names = shape.table.head, list({x.cell.label for x in about(entries, Topic.NAME)})
    for line in shape.table.above:
        # A line with a word just over every heading may hold the real names, so it is no title.
        if line.at < head.at - 1 or {x.column for x in head.words} - {x.column for x in line.words}:
            words = (cell for cell in line.words if not re.search("[0-9]", cell.text))
            yield from (cell for cell in words if not marks.mentions(cell.text, names))
