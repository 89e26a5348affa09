"""Reduces a table of any shape to entries, as a spreadsheet's unpivot does."""

import re
from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Iterator
from math import inf

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import Role
from turtleking.formats.sheets.entries import Entries, Entry, Topic, about
from turtleking.formats.sheets.files.grid import Cell
from turtleking.formats.sheets.marks import Kind
from turtleking.formats.sheets.typed import words
from turtleking.formats.sheets.typed.columns import Shape
from turtleking.formats.sheets.typed.lines import saying

_WITH_TOTAL = re.compile(r"(.*\D)[ :(]+([0-9]+)\)?")
_BESIDE_A_NUMBER = {Topic.WINNER: marks.CROWN, Topic.LEAVE: marks.LEAVES}

Under = defaultdict[Role, list[Cell]]  # A row's filled cells, by the role of their column.


def unpivot(shape: Shape) -> list[Entries]:
    """The entries of what stands above the table, and then those of each row."""
    lines = defaultdict[int, Under](lambda: defaultdict(list))
    for column in shape.columns:
        for cell in column.cells:
            lines[cell.column if shape.is_turned else cell.row][column.role].append(cell)
    rows, starts, is_below_total = [_above(shape)], [], False
    for at, under in sorted(lines.items()):
        first, *others = [cell for cells in under.values() for cell in cells]
        if not others and marks.kind(first.text) is Kind.DATE:
            row = [Entry(Topic.DATE, first, first.text)]
        elif label := _remark(first, under):
            row = _in_remark(label, under[Role.PLAYER], shape, is_below_total)
            if about(row, Topic.WINNER, Topic.LEAVE):  # It is about the row above.
                rows[-1] += row
                continue
        else:
            row = list(_in_row(under, shape))
        if row:
            rows.append(row)
            starts.append(at)
            is_below_total = bool(about(row, Topic.TOTAL))
    names = {entry.player for row in rows for entry in about(row, Topic.NAME)}
    for entry in (x for line in (*shape.table.body, *shape.table.below) for x in line.stated):
        where = inf if shape.is_turned else entry.cell.row
        if entry.topic is Topic.WINNER or (entry.topic is Topic.LEAVE and entry.player in names):
            rows[bisect(starts, where)].append(entry)
        elif entry.topic not in (Topic.DATE, Topic.LEAVE):  # The rest is said before its game.
            rows[min(bisect_left(starts, where) + 1, len(starts))].append(entry)
    return [[Entry(x.topic, x.cell, x.value, deal) for x in row] for deal, row in enumerate(rows)]


def _above(shape: Shape) -> Entries:
    """With the last date above the table, or else below. Its headings overrule a list of names."""
    table = shape.table
    said = [x for line in (*table.above, table.head) for x in line.stated]
    said = [x for x in said if x.topic is not Topic.LEAVE]
    if shape.players:
        said = [x._replace(topic=Topic.LABEL) if x.topic is Topic.NAME else x for x in said]
    dates = [cell for line in table.above for cell in line.dates]
    dates = dates or [cell for line in table.below for cell in line.dates]
    if dates and not about(said, Topic.DATE):
        said.append(Entry(Topic.DATE, dates[-1], dates[-1].text))
    return said + [Entry(Topic.NAME, head) for head in shape.players]


def _remark(first: Cell, under: Under) -> Cell | None:
    """A word such as Total or Start, where the other rows have a number or a date."""
    if labels := under[Role.DEAL] or under[Role.DATE]:
        is_word = marks.kind(labels[0].text) in (Kind.WORD, Kind.OTHER)
        is_logged = under[Role.WHO] and (under[Role.SIPS] or under[Role.OUTCOME])
        is_number = labels[0].text.startswith("=") or (is_logged and not _is_sum(labels[0]))
        return labels[0] if is_word and not is_number else None
    if (notes := under[Role.GAME] or under[Role.IGNORE]) and len(notes[0].text) < 20:
        is_label = notes[0] is first or marks.TOTAL.match(marks.plain(notes[0].text))
        return notes[0] if is_label and _is_sum(notes[0]) else None
    return None


def _is_sum(label: Cell) -> bool:
    return words.role_of(label.text) is Role.SIPS or bool(words.WINS.match(marks.plain(label.text)))


def _in_remark(label: Cell, cells: list[Cell], shape: Shape, is_below_total: bool) -> Entries:
    text, role = marks.plain(label.text), words.role_of(label.text)
    marked, known = [x for x in cells if marks.count(x.text) != 0], [Entry(Topic.LABEL, label)]
    if words.WINS.match(text) or (role is Role.SIPS and is_below_total):
        return [Entry(Topic.SUM, cell, cell.text) for cell in cells] + known
    if role is Role.SIPS:  # Beside others' totals, an empty one is checked too.
        totals = {cell[:2]: cell for cell in shape.empty_row(label) + cells} if cells else {}
        return [Entry(Topic.TOTAL, cell, cell.text) for cell in totals.values()] + known
    if role is Role.WINNER or marks.LEAVES.search(text):
        topic = Topic.WINNER if role is Role.WINNER else Topic.LEAVE
        return [Entry(topic, cell) for cell in marked] + known if marked else []
    if words.JOINS.search(text) and [marks.kind(cell.text) for cell in cells] == [Kind.COUNT]:
        return [Entry(Topic.JOIN, cells[0], cells[0].text), *known]
    if len(marked) == 1 and role is not Role.IGNORE and not is_below_total:  # A misnumbered deal.
        return [Entry(Topic.DEAL, label, label.text), *_in_cell(marked[0])]
    return []


def _in_row(under: Under, shape: Shape) -> Iterator[Entry]:
    for role, cells in under.items():
        for cell in cells:
            if role is Role.PLAYER:
                yield from _in_cell(cell)
            elif role in (Role.DEAL, Role.LIMIT):
                yield Entry(Topic(role), cell, cell.text)
            elif role is Role.DATE and marks.kind(cell.text) is Kind.DATE:
                yield Entry(Topic.DATE, cell, cell.text)
            elif role is Role.GAME:
                title = f"{cell.label} {cell.text}" if cell.text.isdigit() else cell.text
                yield Entry(Topic.TITLE, cell, title)
    if shape.is_long and under[Role.WHO] and marks.count(under[Role.WHO][0].text) != 0:
        yield from _in_players_row(under, under[Role.WHO][0])
    lists = [] if shape.players else under[Role.PLAYERS]
    for cell in under[Role.WINNER]:
        if marks.kind(cell.text) is Kind.WORD and marks.is_yes(cell.text) is None:
            yield saying(Topic.WINNER, cell, cell.text)
            if lists and words.WITHOUT_WINNER.search(marks.plain(lists[0].label)):
                yield from (saying(Topic.NAME, cell, name) for name in words.names_in(cell.text))
    for cell in lists:
        yield from _in_list(cell)


def _in_cell(cell: Cell) -> Iterator[Entry]:
    """Beside its number, or in its place, a cell may say that the player won or went home."""
    text = marks.plain(cell.text)
    for topic, pattern in _BESIDE_A_NUMBER.items():
        if marks.count(text) is None and pattern.search(text):
            yield Entry(topic, cell)
            text = pattern.sub("", text).strip("(),!- ")
    if text:
        yield Entry(Topic.NUMBER, cell, text)


def _in_list(cell: Cell) -> Iterator[Entry]:
    """A name may have its total, as in "Anna 3". The heading may be a place, or say "Order"."""
    is_ordered = words.IN_ORDER.fullmatch(marks.keyword(cell.label))
    for at, text in enumerate(words.names_in(cell.text), 1):
        found = _WITH_TOTAL.fullmatch(text)
        name = cell._replace(label=found[1].strip(" :(") if found else text)
        yield Entry(Topic.NAME, name)
        if place := at if is_ordered else marks.place(cell.label):
            yield _placed(name, place)
        if found:
            yield Entry(Topic.NUMBER, name, found[2])


def _in_players_row(under: Under, who: Cell) -> Iterator[Entry]:
    """The sips may be told by a number, by words, or by which column the name stands in."""
    yield Entry(Topic.NAME, name := who._replace(label=who.text))
    told = {cell: _sips_in(cell) for cell in under[Role.OUTCOME]}
    if numbers := under[Role.SIPS]:
        drunk = marks.count(numbers[0].text)
        yield from _in_cell(numbers[0]._replace(label=who.text))
    elif drunk := next(filter(None, told.values()), marks.outcome(who.label)):
        yield Entry(Topic.NUMBER, name, str(drunk))
    for cell, sips in told.items():  # What disagrees is left out, and so it is listed.
        if sips == (drunk or 0) or (sips == 0 and marks.outcome(cell.label) != drunk):
            yield Entry(Topic.LABEL, cell)
    for cell in under[Role.WINNER]:
        if place := marks.place(cell.text) or marks.is_yes(cell.text):  # A yes is first place.
            yield _placed(cell._replace(label=who.text), place)
        elif place is not None:
            yield Entry(Topic.LABEL, cell)


def _placed(cell: Cell, place: int) -> Entry:
    return Entry(Topic.WINNER, cell) if place == 1 else Entry(Topic.PLACE, cell, str(place))


def _sips_in(cell: Cell) -> int | None:
    """From words such as "lost the showdown", or from a yes under a heading such as Shouted."""
    if (is_yes := marks.is_yes(cell.text)) is None:
        return marks.outcome(cell.text)
    return marks.outcome(cell.label) if is_yes else 0
