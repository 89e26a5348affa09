"""Reduces a table of any shape to entries, as a spreadsheet's unpivot does."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, pairwise

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import DEALS, Numbers, Role
from turtleking.formats.sheets.entries import Entry, Topic, about
from turtleking.formats.sheets.files.grid import Cell
from turtleking.formats.sheets.marks import Kind
from turtleking.formats.sheets.typed import words
from turtleking.formats.sheets.typed.shape import Row, Shape
from turtleking.formats.sheets.typed.splitting import games_in
from turtleking.formats.sheets.typed.tables import Table
from turtleking.formats.sheets.typed.words import role_of, stated

_WITH_TOTAL = re.compile(r"(.*\D)[ :(]+([0-9]+)\)?")
_MEANING = {Numbers.FINAL: Topic.TOTAL, Numbers.PLACES: Topic.PLACE}


class Unpivot:
    """A table's entries, if its numbers are these."""

    def __init__(self, table: Table, shape: Shape, numbers: Numbers) -> None:
        self._table, self._shape, self._numbers = table, shape, numbers
        self._has_deals, self._has_totals = numbers in DEALS, False
        # Where 0 stands for having lost, an empty cell stands for having stayed away.
        cells = (cell for row in shape.lines if not row.total for cell in row.under[Role.PLAYER])
        self.empty_played = numbers is Numbers.CROSSES and all(x.text[0] != "0" for x in cells)

    def games(self) -> Iterator[tuple[Cell, list[Entry]]]:
        """Each game with its first cell. What stands above the table holds for all its games."""
        table, shape = self._table, self._shape
        top, at = table.stated_above(), shape.columns[0].head
        below = deque(entry for line in (*table.body, *table.below) for entry in line.stated)
        for deals, following in pairwise(chain(games_in(shape, self._has_deals), [[]])):
            end, own, self._has_totals = following[0][0].cells[0] if following else at, [], False
            while below and (end is at or shape.is_turned or below[0].cell.row < end.row):
                own.append(below.popleft())
            rows = ((number, row) for number, deal in enumerate(deals, 1) for row in deal)
            own += [Entry(*x[:3], deal=number) for number, row in rows for x in self._in_row(row)]
            overruled = {Topic.LIMIT, Topic.DATE} & {entry.topic for entry in own}
            kept = [Entry(Topic.LABEL, x.cell) if x.topic in overruled else x for x in top]
            yield at, self._with_players(kept + own)
            at, top = end, about(top, Topic.LIMIT, Topic.GROUP, Topic.NAME)

    def _with_players(self, entries: list[Entry]) -> list[Entry]:
        """A list of players above the table counts only where the table cannot say who played."""
        shape, has_king = self._shape, about(entries, Topic.WINNER)
        if shape.has(Role.PLAYER) or not (self._has_deals or (shape.has_only_winners and has_king)):
            listed = [x for x in about(entries, Topic.NAME) if not x.deal]
            entries = [Entry(Topic.LABEL, x.cell) if x in listed else x for x in entries]
        elif shape.has_only_winners and not about(entries, Topic.NAME):
            return entries + [Entry(Topic.NAME, cell) for cell in shape.winners]
        heads = shape.cells(Role.PLAYER) if self._has_deals else []
        return [Entry(Topic.NAME, head) for head in heads] + entries

    def _in_row(self, row: Row) -> Iterator[Entry]:
        if label := row.total or row.remark:
            yield from self._in_remark(row, label)
            return
        for topic, cell in row.keys:
            is_number = topic is Topic.TITLE and cell.text.isdigit()
            yield Entry(topic, cell, f"{cell.label} {cell.text}" if is_number else cell.text)
        if self._has_deals:
            yield from (x for cell in row.under[Role.PLAYER] for x in self._in_cell(cell))
        elif row.first(Role.PLAYER, Role.WINNER):
            yield from self._in_columns_of_players(self._shape.cells(Role.PLAYER, row))
        if self._shape.is_long and (who := row.first(Role.WHO)) and marks.count(who.text) != 0:
            yield from self._in_players_row(row, who)
        lists = [] if self._shape.has(Role.PLAYER) else row.under[Role.PLAYERS]
        for cell in row.under[Role.WINNER]:
            if marks.kind(cell.text) is Kind.WORD and marks.is_yes(cell.text) is None:
                yield from stated(Topic.WINNER, cell, cell.text)
                if lists and words.WITHOUT_WINNER.search(marks.plain(lists[0].label)):
                    yield from stated(Topic.NAME, cell, cell.text)
        yield from (entry for cell in lists for entry in _in_list(cell))

    def _in_remark(self, row: Row, label: Cell) -> Iterator[Entry]:
        """A row of totals or wins, or one that marks a winner, a leaver or a latecomer."""
        cells, text = row.under[Role.PLAYER], marks.plain(label.text)
        marked = [cell for cell in cells if marks.count(cell.text) != 0]
        if not self._has_deals:
            topic, cells = Topic.SUM, cells if row.total else []
        elif row.total and not (row.is_wins or self._has_totals):
            topic, cells = Topic.TOTAL, cells and self._shape.cells(Role.PLAYER, row)
            self._has_totals = True
        elif role_of(text) is Role.WINNER or words.LEAVES.search(text):
            topic, cells = Topic.WINNER if role_of(text) is Role.WINNER else Topic.LEAVE, marked
        elif words.JOINS.search(text) and [marks.kind(x.text) for x in cells] == [Kind.COUNT]:
            topic = Topic.JOIN
        elif len(marked) == 1 and not (role_of(text) or row.total or self._has_totals):
            topic, cells = Topic.NUMBER, marked  # A deal, which is refused for its number.
            yield Entry(Topic.DEAL, label, label.text)
        else:
            return
        yield from (Entry(topic, cell, cell.text) for cell in cells)
        yield from [Entry(Topic.LABEL, label)] if cells or row.total else ()

    def _in_cell(self, cell: Cell) -> Iterator[Entry]:
        """Beside its number, or in its place, a cell may say that the player won or went home."""
        text, crown = marks.plain(cell.text), words.KING if self._has_deals else marks.CROWN
        for topic, pattern in ((Topic.WINNER, crown), (Topic.LEAVE, words.LEAVES)):
            if marks.kind(text) is not Kind.COUNT and pattern.search(text):
                yield Entry(topic, cell)
                text = pattern.sub("", text).strip("(),!- ")
        yield from [Entry(_MEANING.get(self._numbers, Topic.NUMBER), cell, text)] if text else ()

    def _in_columns_of_players(self, cells: list[Cell]) -> Iterator[Entry]:
        """A dash is for the absent, unless everyone but the winner has one."""
        here = [x for x in cells if (x.text or self.empty_played) and not _is_absent(x)]
        for cell in cells:
            is_here = cell in here or (self.empty_played and len(here) == 1)
            yield Entry(Topic.NAME if is_here else Topic.LABEL, cell, cell.text)
        yield from (entry for cell in here for entry in self._in_cell(cell))

    def _in_players_row(self, row: Row, who: Cell) -> Iterator[Entry]:
        """The sips may be told by a number, by words, or by which column the name stands in."""
        sips, name = row.first(Role.SIPS), who._replace(label=who.text)
        told = {cell: _sips_in(cell) for cell in row.under[Role.OUTCOME] if self._has_deals}
        if sips and not self._has_deals and _is_absent(sips):
            return
        yield Entry(Topic.NAME, name)
        drunk = marks.count(sips.text) if sips else next(filter(None, told.values()), None)
        if sips:
            yield from self._in_cell(sips._replace(label=who.text))
        elif self._has_deals:
            cell = next((x for x in told if told[x] is None), name._replace(text=""))
            number = drunk or marks.outcome(who.label)
            yield Entry(Topic.NUMBER, cell._replace(label=who.text), str(number or cell.text))
        for cell, number in told.items():
            if number == drunk or (number == 0 and marks.outcome(cell.label) != drunk):
                yield Entry(Topic.LABEL, cell)
        for cell in (x._replace(label=who.text) for x in row.under[Role.WINNER]):
            if marks.is_yes(cell.text) or (marks.place(cell.text) == 1 and self._has_deals):
                yield Entry(Topic.WINNER, cell)
            elif marks.place(cell.text) and not self._has_deals:
                yield Entry(Topic.PLACE, cell, cell.text)
            elif marks.is_yes(cell.text) is False:
                yield Entry(Topic.LABEL, cell)


def _is_absent(cell: Cell) -> bool:
    return bool(marks.ABSENT.fullmatch(marks.plain(cell.text)))


def _sips_in(cell: Cell) -> int | None:
    """From words such as "lost the showdown", or from a yes under a heading such as Shouted."""
    is_yes = marks.count(cell.text) == 1 or marks.is_yes(cell.text)
    return marks.outcome(cell.text) if is_yes is None else is_yes and marks.outcome(cell.label)


def _in_list(cell: Cell) -> Iterator[Entry]:
    """Names, perhaps with totals as in "Anna 3" or "Bo (7)". The heading may be their place."""
    for entry in stated(Topic.NAME, cell, cell.text):
        found = _WITH_TOTAL.fullmatch(entry.value)
        name = cell._replace(label=found[1].strip(" :(") if found else entry.value)
        yield Entry(Topic.NAME, name)
        yield from [Entry(Topic.TOTAL, name, found[2])] if found else ()
        yield from [Entry(Topic.PLACE, name, cell.label)] if marks.place(cell.label) else ()
