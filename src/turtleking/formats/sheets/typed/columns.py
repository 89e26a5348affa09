"""Which way a table runs and what each column is: as answered, or by its heading and cells."""

import re
from collections import Counter
from dataclasses import dataclass

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import DEALS, Answers, Numbers, Role, Rows
from turtleking.formats.sheets.files.formula_guard import unguarded
from turtleking.formats.sheets.files.grid import Cell, column_name
from turtleking.formats.sheets.marks import Kind, plain
from turtleking.formats.sheets.typed.tables import Table
from turtleking.formats.sheets.typed.words import LEGEND, NAMING, PLACE, TIMESTAMP, role_of

_IN_A_FORM = re.compile(r".+ \[(.+)\]$")  # A form heads a player's answers as in "Sips [Anna]".
_ONLY_ONE = {Role.DATE, Role.DEAL, Role.GAME, Role.SIPS, Role.WINNER, Role.LIMIT}
_ONLY_IN_LISTS = {Role.WHO, Role.SIPS, Role.OUTCOME, Role.PLAYERS}


class Column:
    """Its filled cells have its heading as their label. `key` is what an answer calls it."""

    def __init__(self, head: Cell, cells: list[Cell], is_turned: bool, legend: dict[str, str]):
        label = _IN_A_FORM.sub(r"\1", head.text[: marks.LONGEST].strip(marks.UNSEEN))
        self.head = head._replace(label=unguarded(label).strip())
        filled = ((x.row, x.column, legend.get(x.text.lower(), x.text)) for x in cells if x.text)
        self.cells = [Cell(row, column, self.head.label, text) for row, column, text in filled]
        self.texts = [cell.text for cell in self.cells]
        self.place = str(head.row + 1) if is_turned else column_name(head.column)
        self.key = head.text[:40] or self.place
        self.role, self.is_answered = Role.IGNORE, False


@dataclass
class Shape:
    """If it `is_turned`, its columns are the grid's rows."""

    table: Table
    columns: list[Column]
    is_turned: bool
    numbers: Numbers = Numbers.SIPS
    is_answered: bool = False

    def __post_init__(self) -> None:
        self.players = [column.head for column in self.columns if column.role is Role.PLAYER]
        # Each row is about the one player whom it names.
        self.is_long = not self.players and any(x.role is Role.WHO for x in self.columns)

    def empty_row(self, beside: Cell) -> list[Cell]:
        """A cell for each player, in the same row of the table as another."""
        if self.is_turned:
            return [Cell(head.row, beside.column, head.label, "") for head in self.players]
        return [Cell(beside.row, head.column, head.label, "") for head in self.players]

    @property
    def rows(self) -> Rows:
        if self.is_turned or (self.is_long and self.numbers not in DEALS):
            return Rows.PLAYER
        return Rows.DEAL if self.numbers in DEALS else Rows.GAME


def shape_of(table: Table, answers: Answers) -> Shape:
    grid, legend = _cells(table), _legend(table)
    is_turned = _is_turned(table, grid, answers)
    lines = grid if is_turned else [list(line) for line in zip(*grid, strict=True)]
    columns = [Column(head, cells, is_turned, legend) for head, *cells in lines]
    for column in columns:
        column.role = _role(column, is_first=column is columns[0])
    first, counted = columns[0], [marks.deal_number(cell.text) for cell in lines[0][1:5]]
    if first.role is Role.PLAYER and counted == [1, 2, 3, 4]:
        first.role = Role.DEAL
    if is_turned and first.role not in (Role.DEAL, Role.DATE):
        is_games = all(role_of(x.rstrip("0123456789 ")) is Role.GAME for x in first.texts[:1])
        first.role = Role.GAME if is_games else Role.IGNORE
    _settle_players(columns)
    _settle_answers(columns, answers)
    return Shape(table, columns, is_turned)


def _cells(table: Table) -> list[list[Cell]]:
    """The head and the body, without their empty rows and columns."""
    lines, grid = [table.head, *(line for line in table.body if line.cells)], []
    columns = sorted({cell.column for line in lines for cell in line.cells})
    for line in lines:
        cells = {cell.column: cell for cell in line.cells}
        grid.append([cells.get(column) or Cell(line.at, column, "", "") for column in columns])
    # Each name may stand in the line above, over two columns such as Sips and Total.
    over = {cell.column: cell for line in table.above[-1:] for cell in line.words}
    sips = {cell.column for cell in grid[0] if role_of(cell.text) is Role.SIPS}
    if len(over) > 1 and sips >= over.keys():
        grid[0] = [over.get(cell.column, cell) for cell in grid[0]]
    return grid


def _legend(table: Table) -> dict[str, str]:
    """The table's own marks, as in "T = turtle", as ours: sips, a crown, or a cross."""
    cells = [cell for line in (*table.above, *table.below) for cell in line.filled]
    cells += [entry.cell for line in (table.head, *table.body) for entry in line.stated]
    legend = {}
    for mark, words in (found for cell in cells for found in LEGEND.findall(plain(cell.text))):
        if marks.count(words) != 0:
            sign = "👑" if marks.CROWN.search(words) else "x"
            legend[mark] = str(marks.outcome(words) or marks.count(words) or sign)
    return legend


def _is_turned(table: Table, grid: list[list[Cell]], answers: Answers) -> bool:
    """A row for each player, with the deals or the games along it."""
    corner, *heads = (cell.text for cell in grid[0])
    names = {plain(row[0].text) for row in grid[1:] if marks.kind(row[0].text) is Kind.WORD}
    has_names = len(names) == len(grid) - 1
    if answers.rows:
        is_long = Role.WHO in answers.columns.values() or not has_names
        return answers.rows is Rows.PLAYER and (table.is_across or not is_long)
    is_numbered = sum(bool(re.search("[0-9]|^$", head)) for head in heads) * 2 > len(heads)
    is_corner = not corner or role_of(corner) in (Role.WHO, Role.PLAYERS)
    return table.is_across or (is_corner and is_numbered and has_names and len(names) > 1)


def _role(column: Column, is_first: bool) -> Role:
    """What a column is, going by itself alone."""
    head, texts = column.head.label, column.texts
    kinds, headed = Counter(map(marks.kind, texts)), role_of(head)
    if kinds[Kind.DATE] > kinds[Kind.COUNT] + (0 if headed or is_first else 1):
        return Role.DATE
    if headed in (Role.DEAL, Role.GAME, Role.LIMIT, Role.IGNORE):
        return headed
    numbers = [number for text in texts[:6] if (number := marks.deal_number(text)) is not None]
    is_corner = not head or (headed in (Role.WHO, Role.PLAYERS) and head.isalpha())
    if is_first and is_corner and numbers[:1] == [1]:
        return Role.DEAL
    words = [text for text in texts if marks.kind(text) is Kind.WORD]
    words = [word for word in words if not marks.CROWN.match(plain(word).lstrip("0123456789( "))]
    if words and marks.place(head):
        return Role.PLAYERS
    # One short word among the sips is a slip, and is refused where it stands.
    if len(words) > kinds[Kind.COUNT] and (headed or len(words) > 1 or len(words[0]) > 15):
        told = (head if marks.is_yes(word) is False else word for word in words)
        if sum(bool(marks.outcome(text)) for text in told) * 2 > len(words):
            return Role.OUTCOME
        names_drinker = marks.outcome(head) and headed is not Role.WINNER
        return Role.WHO if names_drinker else headed or Role.IGNORE
    if headed is Role.SIPS or (headed is Role.WINNER and 2 not in map(marks.count, texts)):
        return headed
    return Role.PLAYER if head and marks.kind(head) is not Kind.DATE else Role.IGNORE


def _settle_players(columns: list[Column]) -> None:
    """Either the players have columns, or the table is a list with their names in its cells."""
    roles, players = {x.role for x in columns}, [x for x in columns if x.role is Role.PLAYER]
    ticked = {x for x in players if all(plain(text) in marks.BOOLEANS for text in x.texts)}
    for column in players:
        if Role.WHO in roles and marks.outcome(column.head.text):
            column.role = Role.OUTCOME  # Beside a column of names, one of Turtles is no player.
        elif column.texts and column in ticked and len(ticked) < len(players):
            column.role = Role.IGNORE  # Beside players with numbers, nor is one of tick boxes.
    if sum(column.role is Role.PLAYER for column in players) < 2:
        _settle_list(columns)
        return
    for column in columns:
        if column.role in _ONLY_IN_LISTS:
            column.role = Role.IGNORE


def _settle_list(columns: list[Column]) -> None:
    """The headings may not say where the names and the sips are."""
    roles = {column.role for column in columns}
    for column in columns:
        head, texts = column.head.text, column.texts
        is_unknown = texts and column.role in (Role.PLAYER, Role.IGNORE) and not role_of(head)
        if is_unknown and Role.WINNER in roles and all("," in text for text in texts):
            column.role = Role.PLAYERS
        elif is_unknown and all(marks.kind(text) is Kind.WORD for text in texts):
            column.role = Role.IGNORE if roles & NAMING else Role.WHO
        elif is_unknown and Role.WHO in roles and all(marks.count(x) in (0, 1, 2) for x in texts):
            column.role = Role.IGNORE if Role.SIPS in roles else Role.SIPS
        elif Role.WHO in roles and PLACE.fullmatch(marks.keyword(head)):
            column.role = Role.WINNER
        roles.add(column.role)
    for column in columns:
        if column.role is Role.PLAYER and roles & NAMING:
            column.role = Role.IGNORE


def _settle_answers(columns: list[Column], answers: Answers) -> None:
    """An answer holds. Of the guesses at a role that only one column can have, the first does."""
    given = {plain(key): role for key, role in answers.columns.items()}
    taken, dates = set(given.values()), sum(column.role is Role.DATE for column in columns)
    for column in columns:
        # A form's own timestamp may be from the morning after.
        is_spare_date = dates > 1 and TIMESTAMP.match(column.key)
        if answer := given.get(plain(column.head.text[:40])) or given.get(column.place.lower()):
            column.role, column.is_answered = answer, True
        elif is_spare_date or column.role in taken & _ONLY_ONE:
            column.role = Role.IGNORE
        taken.add(column.role)
