"""Finds the tables in a tab: a row of headings, and the rows that belong to it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile, zip_longest

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import Role
from turtleking.formats.sheets.entries import Entry, Topic, about
from turtleking.formats.sheets.files.grid import MOST_COLUMNS, Cell
from turtleking.formats.sheets.marks import Kind
from turtleking.formats.sheets.typed.lines import Line
from turtleking.formats.sheets.typed.words import NAMING, role_of

_LEGEND = re.compile(r"(?<!\w)([^\W\d]) ?= ?([^,;()]+)")


@dataclass
class Table:
    """`across`: its head numbers the deals, and the players have the rows.

    `above` are the lines since the table before, and `below` those after it that are its own.
    """

    head: Line
    across: bool = False
    names_people: bool = False
    body: list[Line] = field(default_factory=list)
    above: list[Line] = field(default_factory=list)
    below: list[Line] = field(default_factory=list)
    is_sure: bool = False

    def cells(self) -> list[list[Cell]]:
        """The head and the body, without their empty rows and columns."""
        lines = [self.head, *(line for line in self.body if line.cells)]
        columns = sorted({cell.column for line in lines for cell in line.cells})
        rows = [(line.at, {cell.column: cell for cell in line.cells}) for line in lines]
        head, *body = [[cells.get(x) or Cell(at, x, "", "") for x in columns] for at, cells in rows]
        if legend := self._legend():
            body = [
                [x._replace(text=legend.get(x.text.lower(), x.text)) for x in row] for row in body
            ]
        return [self._with_names_from_above(head), *body]

    @property
    def title(self) -> str:
        titles = (" ".join(x.text for x in line.words if x.text[-1] != ":") for line in self.above)
        return next(filter(None, titles), "")

    def title_cells(self) -> list[Cell]:
        """A line with a word over every heading may hold the real names, so it is no title."""
        heads, at = {cell.column for cell in self.head.words}, self.head.at - 1
        lines = (x for x in self.above if x.at < at or heads - {cell.column for cell in x.words})
        return [cell for line in lines for cell in line.words]

    def stated_above(self) -> list[Entry]:
        """With the last date above it, or else the last below."""
        stated = [entry for line in (*self.above, self.head) for entry in line.stated]
        stated = [entry for entry in stated if entry.topic is not Topic.LEAVE]
        above, below = (
            [x for line in each for x in line.dates] for each in (self.above, self.below)
        )
        dates = [] if about(stated, Topic.DATE) else (above or below)[-1:]
        return stated + [Entry(Topic.DATE, cell, cell.text) for cell in dates]

    def _legend(self) -> dict[str, str]:
        """The table's own marks, as in "T = turtle", as ours: sips, a crown, or a cross."""
        texts = (cell.text for line in (*self.above, *self.below) for cell in line.cells)
        meanings = {x: words for text in texts for x, words in _LEGEND.findall(marks.plain(text))}
        return {
            mark: str(marks.outcome(words) or ("👑" if marks.CROWN.search(words) else "x"))
            for mark, words in meanings.items()
            if marks.count(words) != 0
        }

    def _with_names_from_above(self, head: list[Cell]) -> list[Cell]:
        """Each name may stand over two columns, such as Sips and Total."""
        over = {cell.column: cell for line in self.above[-1:] for cell in line.words}
        under = [cell for cell in head if cell.column in over]
        are_sips = {role_of(cell.text) for cell in under} == {Role.SIPS}
        if are_sips and len(under) == len(over) > 1:
            return [over.get(cell.column, cell) for cell in head]
        return head


def tables_in(lines: Sequence[Line], is_last_try: bool) -> list[Table]:
    tables, top = _heads_and_data(lines), lines[0].at if lines else 0
    above = lines[: tables[0].head.at - top] if tables else ()
    for table, following in zip_longest(tables, tables[1:]):
        end, stop = table.body[-1].at + 1 - top, following.head.at - top if following else None
        rest = lines[end:stop]
        close = len(list(takewhile(lambda line: line.filled, rest)))
        # What runs straight on into the next head is its title.
        if not (table.body[-1].is_total or (following and close == len(rest))):
            end, rest = end + close, rest[close:]
        table.above, table.body = [*above], [*lines[table.head.at + 1 - top : end]]
        # Between two games, only the winner is said of the first.
        table.below = [*filter(_crowns, _before_last_gap(rest))] if following else [*rest]
        above = [line for line in rest if line not in table.below]
    return [part for table in tables for part in _side_by_side(table)] or _only(lines, is_last_try)


def _side_by_side(table: Table) -> Iterator[Table]:
    """Each column of deal numbers begins a table."""
    starts = [x.column for x in table.head.words if role_of(x.text) is Role.DEAL]
    if table.across or not starts[1:] or starts[1] - starts[0] < 3:
        yield table
        return
    for first, end in pairwise((0, *starts[1:], MOST_COLUMNS)):
        head, *body = (line.between(first, end) for line in (table.head, *table.body))
        above = [line.between(first, end) for line in table.above]
        yield Table(head, body=body, above=above, below=[] if first else table.below)


def _only(lines: Sequence[Line], is_last_try: bool) -> list[Table]:
    """Names with sips beside them, and no head. As a last try, whatever has several cells."""
    data = [line for line in lines if line.counts or (line.outcomes and line.cells[1:])]
    is_players = all(x.starts_with_name for x in data) and any(x.counts[1:] for x in data)
    first = next(iter(data or [line for line in lines if line.words[1:]]), None)
    if first is None or not (is_last_try or (data[1:] and is_players)):
        return []
    head, top = Line(first.at, ()) if data else first, lines.index(first)
    return [Table(head, body=[x for x in lines[top:] if x is not head], above=[*lines[:top]])]


def _heads_and_data(lines: Sequence[Line]) -> list[Table]:
    """Words that get no data below them are a title."""
    tables: list[Table] = []
    gap = True
    for at, line in enumerate(lines):
        last = tables[-1] if tables else None
        is_free = gap or not (last and last.is_sure)
        across = is_free and _numbers_deals(line, lines[at + 1 : at + 60], last)
        has_places = is_free and (gap or not (last and last.across))
        has_places = has_places and _numbers_places(line, lines[at + 1 : at + 9])
        is_head = _is_head(line, last, gap) and not _is_logged(line, lines[max(0, at - 1) : at + 2])
        if across or has_places or is_head:
            is_sure = bool(has_places or line.dates)
            tables.append(Table(line, across, is_sure or _names_people(line), is_sure=is_sure))
            gap = False
        elif last and (sure := _is_data(line, last, gap)) is not None:
            last.is_sure |= sure or bool(last.body)
            last.body.append(line)
            gap = line.is_total
        gap = gap or not line.filled
    return [table for table in tables if table.is_sure and table.body]


def _is_head(line: Line, last: Table | None, gap: bool) -> bool:
    """A name may look like a mark, as X and Ude do."""
    names = [*line.words, *(x for x in line.counts if marks.plain(x.text) in marks.OUT_WORDS)]
    has_numbers = line.dates or not all(cell.text[-1].isalpha() for cell in line.counts)
    if has_numbers or not (line.words and names[1:]):
        return False
    if last is None:
        return True
    notes = {cell.column for cell in last.head.words if role_of(cell.text) is Role.IGNORE}
    is_new = len({cell.column for cell in names} - notes) > 1
    if not last.is_sure:
        has_more = len(line.cells) > len(last.head.cells) or _names_people(line)
        return (is_new or not line.counts) and (gap or has_more or not last.names_people)
    again = {marks.plain(x.text) for x in last.head.words} & {marks.plain(x.text) for x in names}
    return (gap and is_new and not line.counts) or len(again) >= max(2, len(line.words) / 2)


def _is_logged(line: Line, near: Sequence[Line]) -> bool:
    """It tells of one outcome, and so does a line next to it."""
    is_one = len(line.outcomes) == 1 and not any(role_of(cell.text) for cell in line.words)
    return is_one and sum(bool(each.outcomes) for each in near) > 1


def _is_data(line: Line, table: Table, gap: bool) -> bool | None:
    """True if it surely is, and False if it may be. A title can hold a number, as in Week 34."""
    if len(line.cells) > 1 and not gap and table.names_people:
        return True
    if line.counts:
        small = any(marks.count(cell.text) in (0, 1, 2) for cell in line.counts)
        return small or line.is_total or len(line.counts) > 1 or not line.starts_with_name or None
    if len(line.cells) > 1 and (line.dates or line.outcomes):
        goes_on = line.dates and (table.body[0].dates if table.body else table.names_people)
        return False if not gap or goes_on else None
    return None


def _numbers_deals(line: Line, following: Sequence[Line], last: Table | None) -> bool:
    """Or gives the games' dates. Below it must be names, and sips beside one of them."""
    numbers = [cell for cell in line.cells if marks.deal_number(cell.text) is not None]
    below = (each for each in following if each.cells)
    if not (heads := line.dates if line.dates[1:] else numbers) or {*line.counts} - {*numbers}:
        return False
    if not (first := next(below, None)) or (margin := first.cells[0].column) >= heads[0].column:
        return False
    corner = next((cell.text for cell in line.cells if cell.column == margin), "")
    counted = [marks.deal_number(cell.text) for cell in numbers[:3]]
    is_known = not (line.counts or heads[0].text.isdigit()) or role_of(corner) in (
        Role.WHO,
        Role.PLAYERS,
        Role.DEAL,
    )
    if not (is_known or counted == [1, 2, 3][: 3 if corner else len(counted)]):
        return False
    players = takewhile(
        lambda x: x.starts_with_name and x.cells[0].column == margin and not x.is_total,
        (first, *below),
    )
    is_first_place = marks.place(first.cells[0].text) == 1 and len(first.words) > 1
    is_filled = any(x.counts for x in players) or (heads is line.dates and is_first_place)
    return (is_known or not (corner and last and last.across)) and is_filled


def _numbers_places(line: Line, following: Sequence[Line]) -> bool:
    """It counts 1, 2, or 2, 3 beside a winner, and has names under that."""
    heads = [cell for cell in line.cells if marks.place(cell.text)][:2]
    if [marks.place(head.text) for head in heads] not in ([1, 2], [2, 3]):
        return False
    columns = {head.column for head in heads}
    under = [cell for each in following for cell in each.cells if cell.column in columns]
    names = takewhile(lambda x: marks.kind(x.text) is Kind.WORD and not role_of(x.text), under)
    return {cell.column for cell in names} == columns


def _names_people(head: Line) -> bool:
    return any(role_of(cell.text) in NAMING for cell in head.words)


def _before_last_gap(lines: Sequence[Line]) -> Sequence[Line]:
    gaps = [at for at, line in enumerate(lines) if not line.filled]
    return lines[: gaps[-1]] if gaps else lines


def _crowns(line: Line) -> bool:
    return bool(about(line.stated, Topic.WINNER))
