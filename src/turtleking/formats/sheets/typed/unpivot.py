"""Reduces a table of any shape to entries, as a spreadsheet's unpivot does."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Mapping

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import Role
from turtleking.formats.sheets.entries import Entry, Topic, about
from turtleking.formats.sheets.files.grid import Cell
from turtleking.formats.sheets.marks import Kind
from turtleking.formats.sheets.typed import words
from turtleking.formats.sheets.typed.columns import Shape
from turtleking.formats.sheets.typed.words import role_of, stated

_WORDS = (Kind.WORD, Kind.OTHER)
_WITH_TOTAL = re.compile(r"(.*\D)[ :(]+([0-9]+)\)?")

Under = Mapping[Role, list[Cell]]  # A row's filled cells, by the role of their column.


def unpivot(shape: Shape) -> list[list[Entry]]:
    """The entries of what stands above the table, and then those of each row."""
    table, is_below_total = shape.table, False
    rows = [table.stated_above()]
    for cells in shape.lines:
        under: Under = defaultdict(list)
        for cell, column in zip(cells, shape.columns, strict=True):
            under[column.role].extend([cell] if cell.text else ())
        filled = [cell for cell in cells if cell.text]
        if len(filled) == 1 and marks.kind(filled[0].text) is Kind.DATE:
            rows.append([Entry(Topic.DATE, filled[0], filled[0].text)])
        elif label := _remark(cells, under):
            rows.append(_in_remark(label, shape.players_in(cells), is_below_total))
            if about(rows[-1], Topic.WINNER, Topic.LEAVE):  # It is about the row above.
                rows[-2:] = rows[-2] + rows[-1], []
        else:
            rows.append(list(_in_row(under, shape)))
        is_below_total = bool(about(rows[-1], Topic.TOTAL) or (is_below_total and not rows[-1]))
    starts = [cells[0].row for cells in shape.lines]
    names = {x.player for row in rows for x in about(row, Topic.NAME)}
    names |= {Entry(Topic.NAME, head).player for head in shape.players}
    for entry in (x for line in (*table.body, *table.below) for x in line.stated):
        if entry.topic is Topic.WINNER or (entry.topic is Topic.LEAVE and entry.player in names):
            rows[bisect(starts, entry.cell.row)].append(entry)
        elif entry.topic not in (Topic.DATE, Topic.LEAVE):  # These are said before their game.
            rows[min(bisect(starts, entry.cell.row - 1) + 1, len(starts))].append(entry)
    return rows


def _remark(cells: list[Cell], under: Under) -> Cell | None:
    """A word such as Total or Start, where the other rows have a number or a date."""
    for cell in (under[Role.DEAL] or under[Role.DATE])[:1]:
        return cell if marks.kind(cell.text) in _WORDS and cell.text[0] != "=" else None
    for cell in (under[Role.GAME] or under[Role.IGNORE])[:1]:
        text = marks.plain(cell.text) if len(cell.text) < 20 else ""
        is_sum = role_of(text) is Role.SIPS or words.WINS.match(text)
        return cell if is_sum and (cell is cells[0] or marks.TOTAL.match(text)) else None
    return None


def _in_remark(label: Cell, cells: list[Cell], is_below_total: bool) -> list[Entry]:
    text, filled = marks.plain(label.text), [cell for cell in cells if cell.text]
    marked, role = [cell for cell in filled if marks.count(cell.text) != 0], role_of(text)
    if words.WINS.match(text) or (role is Role.SIPS and is_below_total):
        return [Entry(Topic.SUM, cell, cell.text) for cell in filled] + [Entry(Topic.LABEL, label)]
    if role is Role.SIPS:
        said = [Entry(Topic.TOTAL, cell, cell.text) for cell in filled and cells]
    elif role is Role.WINNER or marks.LEAVES.search(text):
        said = [Entry(Topic.WINNER if role is Role.WINNER else Topic.LEAVE, x) for x in marked]
    elif words.JOINS.search(text) and [marks.kind(x.text) for x in filled] == [Kind.COUNT]:
        said = [Entry(Topic.JOIN, filled[0], filled[0].text)]
    elif len(marked) == 1 and not (
        role is Role.IGNORE or is_below_total
    ):  # A deal with a bad number.
        return [Entry(Topic.DEAL, label, label.text), *_in_cell(marked[0])]
    else:
        return []
    return [*said, Entry(Topic.LABEL, label)] if said or role is Role.SIPS else []


def _in_row(under: Under, shape: Shape) -> Iterator[Entry]:
    for role in (Role.DEAL, Role.LIMIT, Role.DATE):
        cells = (x for x in under[role] if role is not Role.DATE or marks.kind(x.text) is Kind.DATE)
        yield from (Entry(Topic(role), cell, cell.text) for cell in cells)
    for cell in under[Role.GAME]:
        yield Entry(Topic.TITLE, cell, f"{cell.label * cell.text.isdigit()} {cell.text}")
    for cell in under[Role.PLAYER]:
        yield from _in_cell(cell)
    for who in under[Role.WHO][:1] if shape.is_long else ():
        yield from _in_players_row(under, who) if marks.count(who.text) != 0 else ()
    lists = [] if shape.players else under[Role.PLAYERS]
    for cell in under[Role.WINNER]:
        if marks.kind(cell.text) is Kind.WORD and marks.is_yes(cell.text) is None:
            yield from stated(Topic.WINNER, cell, cell.text)
            if lists and words.WITHOUT_WINNER.search(marks.plain(lists[0].label)):
                yield from stated(Topic.NAME, cell, cell.text)
    for cell in lists:
        yield from _in_list(cell)


def _in_list(cell: Cell) -> Iterator[Entry]:
    """A name may have its total, as in "Anna 3". The heading may be a place, or say "Order"."""
    is_ordered = words.IN_ORDER.fullmatch(marks.keyword(cell.label))
    for at, entry in enumerate(stated(Topic.NAME, cell, cell.text), 1):
        found = _WITH_TOTAL.fullmatch(entry.value)
        name = cell._replace(label=found[1].strip(" :(") if found else entry.value)
        yield Entry(Topic.NAME, name)
        yield from _placed(name, at if is_ordered else marks.place(cell.label))
        if found:
            yield Entry(Topic.NUMBER, name, found[2])


def _in_cell(cell: Cell) -> Iterator[Entry]:
    """Beside its number, or in its place, a cell may say that the player won or went home."""
    text = marks.plain(cell.text)
    for topic, pattern in ((Topic.WINNER, marks.CROWN), (Topic.LEAVE, marks.LEAVES)):
        if marks.kind(text) is not Kind.COUNT and pattern.search(text):
            yield Entry(topic, cell)
            text = pattern.sub("", text).strip("(),!- ")
    yield from [Entry(Topic.NUMBER, cell, text)] if text else ()


def _in_players_row(under: Under, who: Cell) -> Iterator[Entry]:
    """The sips may be told by a number, by words, or by which column the name stands in."""
    yield Entry(Topic.NAME, name := who._replace(label=who.text))
    told = {cell: _sips_in(cell) for cell in under[Role.OUTCOME]}
    drunk = next(filter(None, (*told.values(), marks.outcome(who.label))), None)
    for cell in under[Role.SIPS]:
        drunk = marks.count(cell.text)
        yield from _in_cell(cell._replace(label=who.text))
    yield from [Entry(Topic.NUMBER, name, str(drunk))] if drunk and not under[Role.SIPS] else ()
    for cell, sips in told.items():  # What disagrees is left out, and so it is listed.
        if sips == (drunk or 0) or (sips == 0 and marks.outcome(cell.label) != drunk):
            yield Entry(Topic.LABEL, cell)
    for cell in (x._replace(label=who.text) for x in under[Role.WINNER]):
        yield from _placed(cell, marks.place(cell.text) or marks.is_yes(cell.text))


def _placed(cell: Cell, place: int | None) -> list[Entry]:
    topic = Topic.LABEL if place == 0 else Topic.WINNER if place == 1 else Topic.PLACE
    return [] if place is None else [Entry(topic, cell, str(place) * (place > 1))]


def _sips_in(cell: Cell) -> int | None:
    """From words such as "lost the showdown", or from a yes under a heading such as Shouted."""
    is_yes = marks.is_yes(cell.text)
    return marks.outcome(cell.text) if is_yes is None else is_yes and marks.outcome(cell.label)
