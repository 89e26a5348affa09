"""A table once it is known what its rows and columns are."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import NUMBERS_IN, Numbers, Role, Rows
from turtleking.formats.sheets.dates import written
from turtleking.formats.sheets.detect.words import role_of
from turtleking.formats.sheets.files.grid import Cell
from turtleking.formats.sheets.marks import Kind

Row = Sequence[Cell]

_AFTER_MIDNIGHT = re.compile(r"\b(?!00[:.]00)0?[0-5][:.][0-5][0-9](?!.*pm)")
_LABELLING = (Role.DEAL, Role.DATE, Role.GAME, Role.IGNORE)


class Column(NamedTuple):
    """`key` is what an answer calls it."""

    head: Cell
    key: str
    role: Role
    is_answered: bool


@dataclass
class Shape:
    """If it `is_turned`, its columns are the grid's rows. A cell's label is its heading."""

    columns: list[Column]
    lines: list[Row]
    is_turned: bool
    numbers: Numbers = Numbers.SIPS
    is_answered: bool = False

    @property
    def has_deals(self) -> bool:
        return self.numbers in NUMBERS_IN[Rows.DEAL]

    @property
    def is_long(self) -> bool:
        """Each line is one player's result in one game."""
        return self.has(Role.WHO) and not (self.has_deals or self.has(Role.PLAYER))

    @property
    def rows(self) -> Rows:
        if self.is_turned or self.is_long:
            return Rows.PLAYER
        return Rows.DEAL if self.has_deals else Rows.GAME

    @cached_property
    def _places(self) -> dict[Role, list[int]]:
        return {role: [i for i, x in enumerate(self.columns) if x.role is role] for role in Role}

    def has(self, *roles: Role) -> bool:
        return any(self._places[role] for role in roles)

    def heads(self, role: Role) -> list[Cell]:
        return [self.columns[at].head for at in self._places[role]]

    def cells(self, row: Row, role: Role) -> list[Cell]:
        return [row[at] for at in self._places[role]]

    def filled(self, row: Row, *roles: Role) -> Cell | None:
        return next((row[at] for x in roles for at in self._places[x] if row[at].text), None)

    def is_total(self, row: Row) -> bool:
        label = self.filled(row, *_LABELLING)
        if label is None or len(label.text) >= 20 or role_of(label.text) is not Role.SIPS:
            return False
        return label is row[0] or bool(marks.TOTAL.match(marks.plain(label.text)))

    def is_remark(self, row: Row) -> bool:
        """It has a word, such as Place or Average, where the others have a number or a date."""
        label = self.filled(row, Role.DEAL if self.has(Role.DEAL) else Role.DATE)
        return bool(label and marks.kind(label.text) is Kind.WORD and label.text[0] != "=")

    def date_in(self, row: Row) -> Cell | None:
        """A date alone in its row counts too, in whatever column."""
        alone = [cell for cell in row if cell.text]
        cells = alone if len(alone) == 1 else self.cells(row, Role.DATE)
        return next((cell for cell in cells if marks.kind(cell.text) is Kind.DATE), None)

    @cached_property
    def games(self) -> list[list[Row]]:
        """A game ends where the date or the game's name changes, or deal 1 comes again."""
        games: list[list[Row]] = [[]]
        last: dict[Role, object] = {}
        has_begun = False
        for row in self.lines:
            day, now = self.date_in(row), self._names_of_game(row)
            changed = {role for role in now if last.get(role) != now[role]}
            if day and _AFTER_MIDNIGHT.search(written(marks.plain(day.text)).rest):
                changed.discard(Role.DATE)
            number = self.filled(row, Role.DEAL)
            if has_begun and (changed or (number and marks.deal_number(number.text) == 1)):
                games.append([])
                has_begun = False
            games[-1].append(row)
            last |= now
            cells = (*self.cells(row, Role.PLAYER), *self.cells(row, Role.WHO))
            is_deal = any(marks.count(cell.text) != 0 for cell in cells if cell is not day)
            has_begun |= is_deal and not self.is_remark(row)
        return games

    def _names_of_game(self, row: Row) -> dict[Role, object]:
        names: dict[Role, object] = {}
        if day := self.date_in(row):
            names[Role.DATE] = day_of(day)
        if (game := self.filled(row, Role.GAME)) and not self.is_total(row):
            names[Role.GAME] = marks.plain(game.text)
        return names


def day_of(cell: Cell) -> object:
    """Equal for two cells that give the same date, whatever else they say."""
    return written(marks.plain(cell.text))[:3]
