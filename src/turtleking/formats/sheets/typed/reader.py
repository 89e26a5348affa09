"""Reads the games of a tab's typed tables, and says what it had to guess."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import DEALS, RESULTS, Answers, Numbers, Role
from turtleking.formats.sheets.entries import Entry, Topic, about
from turtleking.formats.sheets.faults import BadSheet, shown
from turtleking.formats.sheets.files.grid import Cell
from turtleking.formats.sheets.scoring import Reading
from turtleking.formats.sheets.typed.calendar import Calendar
from turtleking.formats.sheets.typed.choosing import best_of
from turtleking.formats.sheets.typed.shape import Shape
from turtleking.formats.sheets.typed.tables import Table
from turtleking.rules import Game
from turtleking.rules.errors import translatable
from turtleking.rules.game_result import GameResult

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
_ONLY_DRINKERS = translatable(
    "The log names only those who drank. If others played, list all in a row above it, "
    "such as “Players: Anna, Bo”."
)
_NO_SIPS = translatable("%(name)s has no sips. If they were absent, the game has a king.")
_STRAY = translatable("Nothing is written about “%(name)s”, who was counted as a player.")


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
        self._tab = Cell(-1, 0, "", name)
        self._limit: int | None = None
        self._last = Reading(self._tab, [])

    def read(self, table: Table, shape: Shape, is_last_try: bool) -> list[Reading]:
        fitting = {x.numbers: x for x in best_of(table, shape, self._answers, self._scored)}
        if not fitting:
            return []
        key, corner = "-".join(fitting), shape.columns[0].head
        picked = self._picks.get(key)
        best = fitting[picked if picked in fitting else next(iter(fitting))]
        shape.numbers, readings = best.numbers, best.readings
        # Names with figures beside them and no dates are standings, if the file has games too.
        is_standings = shape.is_long and best.numbers in RESULTS
        if is_standings and not (shape.has(Role.DATE, Role.GAME) or is_last_try):
            return []
        doubt = BadSheet(_READ_AS[best.numbers], corner)
        doubt.hints = tuple(BadSheet(_OR_AS[x], corner) for x in fitting if x is not best.numbers)
        if doubt.hints:
            choices = {numbers: attempt.games for numbers, attempt in fitting.items()}
            self.questions.setdefault(key, Question(key, doubt, choices, best.numbers))
        if (doubt.hints or not best.is_sure) and not (shape.is_answered or picked):
            readings[0].doubts.insert(0, doubt)
        readings[0].doubts += _about_players(shape, readings)
        self._file(table, readings)
        return readings

    def _scored(self, reading: Reading) -> Reading:
        """A game that ends just as the usual limit would end it was not played to another."""
        if self._limit and reading.numbers in DEALS:
            usual = Reading(reading.at, reading.entries, reading.numbers).scored(self._asked)
            if usual.king:
                return usual
        return reading.scored(self._asked, self._limit)

    def _file(self, table: Table, readings: list[Reading]) -> None:
        """Gives each game its title, date and group."""
        last, tab = self._last, self._tab
        if last.at is tab and marks.kind(tab.text) is marks.Kind.DATE:
            with suppress(BadSheet):
                last.date = self._calendar.read(
                    Entry(Topic.DATE, tab, tab.text), readings[0].doubts
                )
        for entry in about(table.stated_above(), Topic.LIMIT):
            self._limit = entry.number if readings[0].game or readings[0].result else self._limit
        for each in readings:
            titles, dates = about(each.entries, Topic.TITLE), about(each.entries, Topic.DATE)
            each.title = shown(titles[0].value if titles else table.title or tab.text, 80)
            each.group, each.date = each.group or last.group, last.date
            try:
                each.date = self._calendar.read(dates[0], each.doubts) if dates else last.date
            except BadSheet as fault:
                each.fault, each.game, each.result = fault.with_traceback(None), None, None
            self._last = last = each


def _about_players(shape: Shape, readings: list[Reading]) -> Iterator[BadSheet]:
    """Where the file cannot show who played."""
    corner, names = shape.columns[0].head, [about(x.entries, Topic.NAME) for x in readings]
    if shape.has_only_winners and any(x.cell in shape.winners for each in names for x in each):
        yield BadSheet(_ALL_WINNERS, corner)
    if shape.is_long and shape.numbers in DEALS:
        for each, named in zip(readings, names, strict=True):
            has_only_drinkers = named and len(named) == len({entry.deal for entry in named})
            if has_only_drinkers and not about(each.entries, Topic.WINNER):
                yield (doubt := BadSheet(_ONLY_DRINKERS, corner))
                if each.fault and each.fault.count == 1:
                    each.fault.hints += (doubt,)
    for each, named in zip(readings, names, strict=True):
        if each.game and not each.king:
            sheet = each.game.sheet
            dry = [player.name for player in sheet.players if not player.total]
            would_end = len(sheet.still_in) == len(dry) + 1 < len(sheet.players)
            written = {x.player for x in about(each.entries, Topic.NUMBER) if x.value}
            for entry in {x.player: x for x in named if x.cell.label in dry}.values():
                if would_end:
                    yield BadSheet(_NO_SIPS, entry.cell)
                elif (shape.is_turned or shape.is_long) and entry.player not in written:
                    yield BadSheet(_STRAY, entry.cell)
