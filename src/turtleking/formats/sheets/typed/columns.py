"""Which way a table runs and what each column is: as answered, or by its heading and cells."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import DEALS, Answers, Numbers, Role, Rows
from turtleking.formats.sheets.files.formula_guard import unguarded
from turtleking.formats.sheets.files.grid import Cell, column_name
from turtleking.formats.sheets.marks import Kind
from turtleking.formats.sheets.typed.tables import Table
from turtleking.formats.sheets.typed.words import NAMING, PLACE, TIMESTAMP, role_of

Cells = Sequence[Cell]

_ONLY_ONE = {Role.DATE, Role.DEAL, Role.GAME, Role.SIPS, Role.WINNER, Role.LIMIT}
_ONLY_IN_LISTS = {Role.WHO, Role.SIPS, Role.OUTCOME, Role.PLAYERS}


class Column(NamedTuple):
    """`key` is what an answer calls it."""

    head: Cell
    key: str
    role: Role
    is_answered: bool


@dataclass
class Shape:
    """If it `is_turned`, its columns are the grid's rows. A cell's label is its heading."""

    table: Table
    columns: list[Column]
    lines: list[list[Cell]]
    is_turned: bool
    numbers: Numbers = Numbers.SIPS
    is_answered: bool = False

    def __post_init__(self) -> None:
        self.players = self.players_in([column.head for column in self.columns])
        # Each line is about the one player whom it names.
        self.is_long = not self.players and any(x.role is Role.WHO for x in self.columns)

    def players_in(self, cells: Cells) -> list[Cell]:
        return [cell for cell, x in zip(cells, self.columns, strict=True) if x.role is Role.PLAYER]

    @property
    def rows(self) -> Rows:
        if self.is_turned or (self.is_long and self.numbers not in DEALS):
            return Rows.PLAYER
        return Rows.DEAL if self.numbers in DEALS else Rows.GAME


def shape_of(table: Table, answers: Answers) -> Shape:
    grid = table.cells()
    is_turned = _is_turned(table, grid, answers)
    grid = [*map(list, zip(*grid, strict=True))] if is_turned else grid
    labels = [_name(head.text) for head in grid[0]]
    heads, *lines = (
        [Cell(x.row, x.column, label, x.text) for x, label in zip(row, labels, strict=True)]
        for row in grid
    )
    return Shape(table, list(_columns(heads, lines, is_turned, answers)), lines, is_turned)


def _name(head: str) -> str:
    """A form heads the answers to one question as in "Sips [Anna]"."""
    return unguarded(re.sub(r".+ \[(.+)\]$", r"\1", head[:200].strip(marks.UNSEEN))).strip()


def _is_turned(table: Table, grid: Sequence[Cells], answers: Answers) -> bool:
    """A row for each player, with the deals or the games along it."""
    corner, *heads = (cell.text for cell in grid[0])
    names = [marks.plain(row[0].text) for row in grid[1:] if marks.kind(row[0].text) is Kind.WORD]
    has_names = len(set(names)) == len(grid) - 1
    if answers.rows:
        is_long = Role.WHO in answers.columns.values() or not has_names
        return answers.rows is Rows.PLAYER and (table.across or not is_long)
    is_numbered = sum(bool(re.search("[0-9]|^$", head)) for head in heads) * 2 > len(heads)
    is_corner = not corner or role_of(corner) in (Role.WHO, Role.PLAYERS)
    return table.across or (is_corner and is_numbered and has_names and len(names) > 1)


def _columns(
    heads: Cells, lines: Sequence[Cells], is_turned: bool, answers: Answers
) -> Iterator[Column]:
    texts = [[row[at].text for row in lines if row[at].text] for at in range(len(heads))]
    roles = [_role(head.label, texts[at], is_first=at == 0) for at, head in enumerate(heads)]
    if [marks.deal_number(row[0].text) for row in lines[:4]] == [1, 2, 3, 4]:
        roles[0] = Role.DEAL if roles[0] is Role.PLAYER else roles[0]
    if is_turned and roles[0] not in (Role.DEAL, Role.DATE):
        is_games = all(role_of(text.rstrip("0123456789 ")) is Role.GAME for text in texts[0][:1])
        roles[0] = Role.GAME if is_games else Role.IGNORE
    if Role.WHO in roles:  # Beside a column of names, one of Turtles is no player.
        roles = [
            Role.OUTCOME if x is Role.PLAYER and marks.outcome(head.text) else x
            for x, head in zip(roles, heads, strict=True)
        ]
    ticks = [all(marks.plain(text) in marks.BOOLEANS for text in each) for each in texts]
    if any(role is Role.PLAYER and not ticked for role, ticked in zip(roles, ticks, strict=True)):
        roles = [  # Beside players with numbers, a column of tick boxes is no player.
            Role.IGNORE if role is Role.PLAYER and ticked and each else role
            for role, ticked, each in zip(roles, ticks, texts, strict=True)
        ]
    has_players = roles.count(Role.PLAYER) > 1
    roles = roles if has_players else _in_a_list(roles, heads, texts)
    given = {marks.plain(key): role for key, role in answers.columns.items()}
    taken = _ONLY_ONE.intersection(given.values()) | (_ONLY_IN_LISTS if has_players else set())
    for head, role in zip(heads, roles, strict=True):
        place = str(head.row + 1) if is_turned else column_name(head.column)
        answer = given.get(marks.plain(head.text[:40])) or given.get(place.lower())
        # A form's own timestamp may be from the morning after.
        is_spare = role in taken or (roles.count(Role.DATE) > 1 and TIMESTAMP.match(head.text))
        role = answer or (Role.IGNORE if is_spare else role)
        taken |= _ONLY_ONE & {role}
        yield Column(head, head.text[:40] or place, role, is_answered=bool(answer))


def _role(head: str, texts: Sequence[str], is_first: bool) -> Role:
    kinds, headed = Counter(map(marks.kind, texts)), role_of(head)
    if kinds[Kind.DATE] > (0 if headed or is_first else 1) + kinds[Kind.COUNT]:
        return Role.DATE
    if headed in (Role.DEAL, Role.GAME, Role.LIMIT, Role.IGNORE):
        return headed
    numbers = [number for text in texts[:6] if (number := marks.deal_number(text)) is not None]
    is_corner = not head or (headed in (Role.WHO, Role.PLAYERS) and head.isalpha())
    if is_first and is_corner and numbers[:1] == [1]:
        return Role.DEAL
    words = [x for x in texts if marks.kind(x) is Kind.WORD]
    words = [
        word for word in words if not marks.CROWN.match(marks.plain(word).lstrip("0123456789( "))
    ]
    if words and marks.place(head):
        return Role.PLAYERS
    # One short word among the sips is a slip, and is refused where it stands.
    if len(words) > kinds[Kind.COUNT] and (headed or words[1:] or len(words[0]) > 15):
        told = (head if marks.is_yes(word) is False else word for word in words)
        if sum(bool(marks.outcome(text)) for text in told) * 2 > len(words):
            return Role.OUTCOME
        names_drinker = marks.outcome(head) and headed is not Role.WINNER
        return Role.WHO if names_drinker else headed or Role.IGNORE
    if headed is Role.SIPS or (headed is Role.WINNER and 2 not in map(marks.count, texts)):
        return headed
    return Role.PLAYER if head and marks.kind(head) is not Kind.DATE else Role.IGNORE


def _in_a_list(roles: list[Role], heads: Cells, texts: Sequence[Sequence[str]]) -> list[Role]:
    """With no columns of players, the names are in the cells. The headings may not say where."""
    roles = list(roles)
    for at, (head, cells) in enumerate(zip(heads, texts, strict=True)):
        is_unknown = cells and roles[at] in (Role.PLAYER, Role.IGNORE) and not role_of(head.text)
        if is_unknown and Role.WINNER in roles and all("," in text for text in cells):
            roles[at] = Role.PLAYERS
        elif is_unknown and all(marks.kind(text) is Kind.WORD for text in cells):
            roles[at] = Role.IGNORE if NAMING & {*roles} else Role.WHO
        elif is_unknown and Role.WHO in roles and all(marks.count(x) in (0, 1, 2) for x in cells):
            roles[at] = Role.IGNORE if Role.SIPS in roles else Role.SIPS
        elif Role.WHO in roles and PLACE.fullmatch(marks.keyword(head.text)):
            roles[at] = Role.WINNER
    is_list = NAMING & {*roles}
    return [Role.IGNORE if is_list and role is Role.PLAYER else role for role in roles]
