"""Reads the games of a tab's typed tables, and says what it had to guess."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import DEALS, Answers, Numbers, Role
from turtleking.formats.sheets.entries import Entry, Topic, about, nearest
from turtleking.formats.sheets.faults import BadSheet, shown
from turtleking.formats.sheets.files.grid import Cell
from turtleking.formats.sheets.scoring import Reading
from turtleking.formats.sheets.typed.calendar import Calendar
from turtleking.formats.sheets.typed.choosing import Attempt, best_of, empty_played
from turtleking.formats.sheets.typed.columns import Shape
from turtleking.formats.sheets.typed.unpivot import unpivot
from turtleking.formats.sheets.typed.words import role_of
from turtleking.rules import Game
from turtleking.rules.errors import translatable
from turtleking.rules.game_result import GameResult
from turtleking.rules.house_rules import LIMITS

_READ_AS = {
    Numbers.SIPS: translatable("The numbers were read as each deal’s sips."),
    Numbers.RUNNING: translatable("The numbers were read as running totals."),
    Numbers.FINAL: translatable("The numbers were read as final totals. The lowest is king."),
    Numbers.CROSSES: translatable(
        "The marks were read as the winners of games. Those with a dash were absent."
    ),
    Numbers.PLACES: translatable("The numbers were read as places."),
}
_OR_AS = {
    Numbers.SIPS: translatable("They could also be sips."),
    Numbers.RUNNING: translatable("They could also be running totals."),
    Numbers.FINAL: translatable("They could also be final totals."),
    Numbers.CROSSES: translatable("They could also be games won."),
    Numbers.PLACES: translatable("They could also be places."),
}
_ALL_WINNERS = translatable("The sheet names only winners, so they all count as having played.")


class Question(NamedTuple):
    """Several readings fit. `choices` has what each comes to in the first such table."""

    key: str
    doubt: BadSheet
    choices: dict[Numbers, list[Game | GameResult]]
    chosen: Numbers


class TypedReader:
    """A date, a group and a limit hold for the games below them, until another says otherwise."""

    def __init__(
        self,
        calendar: Calendar,
        answers: Answers,
        picks: Mapping[str, Numbers],
        asked: Mapping[str, Any],
    ) -> None:
        self._calendar, self._answers, self._picks, self._asked = calendar, answers, picks, asked
        self.questions: dict[str, Question] = {}
        self.begin_tab("")

    def begin_tab(self, name: str) -> None:
        self._tab, self.used = Cell(-1, 0, "", name), set[tuple[int, int]]()
        self._limit: int | None = None
        self._last = Reading(self._tab, [])

    def read(self, shape: Shape, is_last_try: bool) -> list[Reading]:
        """Standings and an empty form count as games only in a file with nothing better."""
        rows, (corner, _, role, is_answered) = unpivot(shape), shape.columns[0]
        entries, doubts = [entry for row in rows for entry in row], []
        has_names = role_of(corner.text) is Role.WHO and role is Role.IGNORE and not is_answered
        is_empty = not (is_last_try or about(entries, Topic.NUMBER, Topic.WINNER))
        if is_empty or (has_names and shape.players and not shape.is_turned):
            return []
        if not (shape.players or about(entries, Topic.NAME)):
            kings = {x.player: Entry(Topic.NAME, x.cell) for x in about(entries, Topic.WINNER)}
            rows[0] += kings.values()
            doubts.append(BadSheet(_ALL_WINNERS, corner))
        best = self._chosen(shape, rows, doubts)
        is_dated = any(about(row, Topic.DATE, Topic.TITLE) for row in rows[1:])
        if not best or (
            shape.is_long and best.numbers not in DEALS and not (is_dated or is_last_try)
        ):
            return []
        best.readings[0].doubts[:0] = doubts
        unused = (Topic.SUM, Topic.PLACE) if best.numbers in DEALS else (Topic.JOIN,)
        used = (x for x in entries if x.topic not in unused)
        cells = [x.cell for x in used if x.topic is not Topic.DEAL or marks.deal_number(x.value)]
        cells += _needless(shape, entries)
        self.used.update(cell[:2] for cell in cells)
        self._file(shape, best.readings)
        return best.readings

    def _chosen(
        self, shape: Shape, rows: list[list[Entry]], doubts: list[BadSheet]
    ) -> Attempt | None:
        fitting = {x.numbers: x for x in best_of(shape, rows, self._answers, self._scored)}
        key, corner = "-".join(fitting), shape.columns[0].head
        picked = fitting.get(self._picks[key]) if key in self._picks else None
        if not (best := picked or next(iter(fitting.values()), None)):
            return None
        shape.numbers, shape.is_answered = best.numbers, best.numbers is self._answers.numbers
        doubt = BadSheet(_READ_AS[best.numbers], corner)
        doubt.hints = tuple(BadSheet(_OR_AS[x], corner) for x in fitting if x is not best.numbers)
        if doubt.hints:
            choices = {numbers: attempt.games for numbers, attempt in fitting.items()}
            self.questions.setdefault(key, Question(key, doubt, choices, best.numbers))
        is_plain = best.numbers is Numbers.SIPS or not (
            shape.players or any(about(x, Topic.NUMBER) for x in rows)
        )
        is_assumed = best.numbers is Numbers.RUNNING or empty_played(rows, best.numbers)
        is_sure = not (best.misfits or is_assumed)
        if (doubt.hints or not (is_plain or is_sure)) and not (shape.is_answered or picked):
            doubts.append(doubt)
        return best

    def _scored(self, reading: Reading) -> Reading:
        """A game that ends just as the usual limit would end it was not played to another."""
        if self._limit and reading.numbers in DEALS:
            usual = Reading(reading.at, reading.entries, reading.numbers).scored(self._asked)
            if usual.king:
                return usual
        return reading.scored(self._asked, self._limit)

    def _file(self, shape: Shape, readings: list[Reading]) -> None:
        """Gives each game its title, date and group."""
        last, tab = self._last, Entry(Topic.DATE, self._tab, self._tab.text)
        if last.at is tab.cell and marks.kind(tab.value) is marks.Kind.DATE:
            with suppress(BadSheet):
                last.date = self._calendar.read(tab, readings[0].doubts)
        for each in readings:
            for entry in about(each.entries, Topic.LIMIT):
                self._limit = (
                    entry.number if entry.number in LIMITS and not entry.deal else self._limit
                )
            titles, dates = about(each.entries, Topic.TITLE), nearest(each.entries, Topic.DATE)
            each.title = shown(titles[0].value if titles else shape.table.title or tab.value, 80)
            each.group = each.group or last.group
            try:
                each.date = self._calendar.read(dates[0], each.doubts) if dates else last.date
            except BadSheet as fault:
                each.fault, each.game, each.result = fault.with_traceback(None), None, None
            self._last = last = each


def _needless(shape: Shape, entries: list[Entry]) -> Iterator[Cell]:
    """Headings, a column that is to be ignored, and a title with no number or name in it."""
    for at, (head, _, role, is_answered) in enumerate(shape.columns):
        cells = [line[at] for line in shape.lines if line[at].text] if role is Role.IGNORE else []
        if role is not Role.IGNORE or is_answered or (role_of(head.text) is role and not cells):
            yield from (head, *cells)
    names = list({x.label for x in (*shape.players, *(x.cell for x in about(entries, Topic.NAME)))})
    for cell in shape.table.title_cells():
        if not (re.search("[0-9]", cell.text) or marks.mentions(cell.text, names)):
            yield cell
