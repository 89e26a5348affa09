"""A table once it is known what its rows and columns are."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import DEALS, Numbers, Role, Rows
from turtleking.formats.sheets.entries import Topic
from turtleking.formats.sheets.files.grid import Cell
from turtleking.formats.sheets.marks import Kind
from turtleking.formats.sheets.typed.words import WINS, role_of


class Column(NamedTuple):
    """`key` is what an answer calls it."""

    head: Cell
    key: str
    role: Role
    is_answered: bool


class Row:
    """A `remark` is a word, such as Start, where the other rows have a number or a date."""

    def __init__(self, cells: Sequence[Cell], columns: Sequence[Column]) -> None:
        self.cells, self.filled = cells, [cell for cell in cells if cell.text]
        self.under: dict[Role, list[Cell]] = defaultdict(list)
        is_date = len(self.filled) == 1 and marks.kind(self.filled[0].text) is Kind.DATE
        for cell, column in zip(cells, columns, strict=True):
            if cell.text:  # A date alone in its row counts in whatever column.
                self.under[Role.DATE if is_date else column.role].append(cell)
        self.date = next(
            (x for x in self.under[Role.DATE] if marks.kind(x.text) is Kind.DATE), None
        )
        label = self.first(Role.DEAL, Role.DATE)
        is_word = label and marks.kind(label.text) is Kind.WORD and label.text[0] != "="
        self.remark = label if is_word else None
        label = label or self.first(Role.GAME, Role.IGNORE)
        text = marks.plain(label.text) if label and len(label.text) < 20 else ""
        is_first = label is cells[0]
        self.is_wins = is_first and bool(WINS.search(text))
        is_total = role_of(text) is Role.SIPS and (is_first or marks.TOTAL.match(text))
        self.total = label if is_total or self.is_wins else None
        keys = {Topic.DEAL: self.first(Role.DEAL), Topic.LIMIT: self.first(Role.LIMIT)}
        keys |= {Topic.DATE: self.date, Topic.TITLE: self.first(Role.GAME)}
        self.keys = [(topic, cell) for topic, cell in keys.items() if cell]

    def first(self, *roles: Role) -> Cell | None:
        return next((cell for role in roles for cell in self.under[role]), None)


@dataclass
class Shape:
    """If it `is_turned`, its columns are the grid's rows. A cell's label is its heading."""

    columns: list[Column]
    lines: list[Row]
    is_turned: bool
    numbers: Numbers = Numbers.SIPS
    is_answered: bool = False

    @property
    def is_long(self) -> bool:
        """Each line is about the one player whom it names."""
        return self.has(Role.WHO) and not self.has(Role.PLAYER)

    @property
    def rows(self) -> Rows:
        if self.is_turned or (self.is_long and self.numbers not in DEALS):
            return Rows.PLAYER
        return Rows.DEAL if self.numbers in DEALS else Rows.GAME

    @property
    def has_only_winners(self) -> bool:
        return not self.has(Role.PLAYER, Role.PLAYERS, Role.WHO)

    @cached_property
    def winners(self) -> list[Cell]:
        cells = (x._replace(label=x.text) for row in self.lines for x in row.under[Role.WINNER])
        return list({marks.plain(cell.text): cell for cell in cells}.values())

    def holds_games(self, is_last_try: bool) -> bool:
        """Names down the side with figures beside them are standings."""
        head, _, role, is_answered = self.columns[0]
        has_names = role_of(head.text) is Role.WHO and role is Role.IGNORE and not is_answered
        is_played = is_last_try or any(row.under[Role.PLAYER] for row in self.lines)
        return not self.has(Role.PLAYER) or (is_played and (self.is_turned or not has_names))

    def has(self, *roles: Role) -> bool:
        return any(column.role in roles for column in self.columns)

    def cells(self, role: Role, row: Row | None = None) -> list[Cell]:
        """Those of a row, empty ones too. With no row, the headings."""
        places = (at for at, column in enumerate(self.columns) if column.role is role)
        return [row.cells[at] if row else self.columns[at].head for at in places]
