"""Finds the tables in a tab: a row of headings, and the rows that belong to it."""

from dataclasses import dataclass, field
from itertools import pairwise, starmap, takewhile, zip_longest

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import Role
from turtleking.formats.sheets.entries import Topic, about
from turtleking.formats.sheets.files.grid import MOST_COLUMNS, Cell
from turtleking.formats.sheets.marks import Kind
from turtleking.formats.sheets.typed.lines import Line
from turtleking.formats.sheets.typed.words import NAMING, role_of


@dataclass
class Table:
    """`above` are the lines since the table before, and `below` those after it that are its own."""

    head: Line
    body: list[Line] = field(default_factory=list)
    above: list[Line] = field(default_factory=list)
    below: list[Line] = field(default_factory=list)
    is_across: bool = False  # The head numbers the deals or dates the games.
    is_list: bool = False  # Its rows hold names, so they need no numbers.
    is_sure: bool = False  # Until then, its head may be a title.


def tables_in(lines: list[Line], is_last_try: bool) -> list[Table]:
    if not (tables := _heads_and_data(lines)):
        return _without_head(lines, is_last_try)
    tables[0].above = lines[: tables[0].head.at]
    for table, following in zip_longest(tables, tables[1:]):
        last, stop = table.body[-1], following.head.at if following else len(lines)
        gaps = [line.at for line in lines[last.at : stop] if not line.filled]
        # The body goes on to the first gap. What runs straight into the next head is its title.
        is_closed = last.is_total or (following and not gaps)
        end = last.at + 1 if is_closed else min(gaps, default=stop)
        table.body, table.below = lines[table.head.at + 1 : end], lines[end:stop]
        if following:  # Between two games, only a winner above the last gap is said of the first.
            between = lines[end : max(gaps, default=stop)]
            table.below = [line for line in between if about(line.stated, Topic.WINNER)]
            following.above = [line for line in lines[end:stop] if line not in table.below]
    return [part for table in tables for part in _side_by_side(table)]


def _heads_and_data(lines: list[Line]) -> list[Table]:
    """Words that get no data below them are a title."""
    tables: list[Table] = []
    gap = True
    for line in lines:
        last = tables[-1] if tables else None
        if table := _begun_by(line, lines, last, gap):
            tables.append(table)
            gap = False
        elif last and (_is_data(line, last, gap) or _may_be_data(line, last, gap)):
            last.is_sure = last.is_sure or bool(last.body) or _is_data(line, last, gap)
            last.body.append(line)
            gap = line.is_total
        elif not line.filled:
            gap = True
    return [table for table in tables if table.is_sure and table.body]


def _begun_by(line: Line, lines: list[Line], last: Table | None, gap: bool) -> Table | None:
    if line.cells and (gap or not (last and last.is_sure)):
        below = [each for each in lines[line.at + 1 : line.at + 60] if each.cells]
        is_after_across = bool(last and last.is_across)
        if (gap or not is_after_across) and _numbers_places(line, below):
            return Table(line, is_list=True, is_sure=True)
        if below and _numbers_deals(line, below, is_after_across):
            is_list = bool(line.dates) or _names_people(line)
            return Table(line, is_across=True, is_list=is_list, is_sure=bool(line.dates))
    if _has_headings(line, last, gap) and not _is_logged(line, lines):
        return Table(line, is_list=_names_people(line))
    return None


def _has_headings(line: Line, last: Table | None, gap: bool) -> bool:
    """A name may look like a mark, as X and Ude do."""
    if not line.words or line.dates or not all(cell.text[-1].isalpha() for cell in line.counts):
        return False
    names = [*line.words, *(x for x in line.counts if marks.plain(x.text) in marks.OUT_WORDS)]
    return len(names) > 1 and (last is None or _is_other_head(line, names, last, gap))


def _is_other_head(line: Line, names: list[Cell], last: Table, gap: bool) -> bool:
    """And not a row of the table before, with words in it."""
    notes = {cell.column for cell in last.head.words if role_of(cell.text) is Role.IGNORE}
    is_new = len({cell.column for cell in names} - notes) > 1
    if not last.is_sure:
        has_more = len(line.cells) > len(last.head.cells) or _names_people(line)
        return (is_new or not line.counts) and (gap or has_more or not last.is_list)
    again = {marks.plain(x.text) for x in last.head.words} & {marks.plain(x.text) for x in names}
    return (gap and is_new and not line.counts) or len(again) >= max(2, len(line.words) / 2)


def _names_people(head: Line) -> bool:
    return any(role_of(cell.text) in NAMING for cell in head.words)


def _is_logged(line: Line, lines: list[Line]) -> bool:
    """It tells of one outcome, and so does a line next to it."""
    is_one = len(line.outcomes) == 1 and not any(role_of(cell.text) for cell in line.words)
    return is_one and sum(bool(x.outcomes) for x in lines[max(0, line.at - 1) : line.at + 2]) > 1


def _numbers_deals(line: Line, below: list[Line], is_after_across: bool) -> bool:
    """Or gives the games' dates. Below it must be names, and sips beside one of them."""
    numbers = [cell for cell in line.cells if marks.deal_number(cell.text) is not None]
    heads, margin = line.dates if len(line.dates) > 1 else numbers, below[0].cells[0]
    if not heads or heads[0].column <= margin.column or {*line.counts} - {*numbers}:
        return False
    corner = next((cell.text for cell in line.cells if cell.column == margin.column), "")
    is_bare = line.counts or heads[0].text.isdigit()
    if is_bare and role_of(corner) not in (Role.WHO, Role.PLAYERS, Role.DEAL):
        # It must count up, and after a word it could still be a player's row.
        counted = [marks.deal_number(cell.text) for cell in numbers[:3]]
        if counted != [1, 2, 3][: 3 if corner else len(counted)] or (corner and is_after_across):
            return False
    if heads is line.dates and marks.place(margin.text) == 1 and len(below[0].words) > 1:
        return True  # Or places, with names beside them.
    named = takewhile(lambda x: x.starts_with_name and x.cells[0].column == margin.column, below)
    return any(each.counts for each in takewhile(lambda x: not x.is_total, named))


def _numbers_places(line: Line, below: list[Line]) -> bool:
    """It counts 1, 2, or 2, 3 beside a winner, and has names under that."""
    heads = [cell for cell in line.cells if marks.place(cell.text)][:2]
    if [marks.place(head.text) for head in heads] not in ([1, 2], [2, 3]):
        return False
    columns = {head.column for head in heads}
    under = (cell for each in below[:8] for cell in each.cells if cell.column in columns)
    names = takewhile(lambda x: marks.kind(x.text) is Kind.WORD and not role_of(x.text), under)
    return {cell.column for cell in names} == columns


def _is_data(line: Line, table: Table, gap: bool) -> bool:
    if table.is_list and len(line.cells) > 1 and not gap:
        return True
    if len(line.counts) == 1 and line.starts_with_name and not line.is_total:
        return marks.count(line.counts[0].text) in (0, 1, 2)  # Week 34 is a title.
    return bool(line.counts)


def _may_be_data(line: Line, table: Table, gap: bool) -> bool:
    """A date or an outcome among words. One such line alone may be a title."""
    if line.counts or len(line.cells) < 2:
        return False
    if gap:
        return bool(line.dates and (table.body[0].dates if table.body else table.is_list))
    return bool(line.dates or line.outcomes)


def _side_by_side(table: Table) -> list[Table]:
    """Each column of deal numbers begins a table."""
    starts = [x.column for x in table.head.words if role_of(x.text) is Role.DEAL]
    if table.is_across or len(starts) < 2 or starts[1] - starts[0] < 3:
        return [table]
    parts: list[Table] = []
    for columns in starmap(range, pairwise((0, *starts[1:], MOST_COLUMNS))):
        body, above = [x.part(columns) for x in table.body], [x.part(columns) for x in table.above]
        parts.append(Table(table.head.part(columns), body, above, [] if parts else table.below))
    return parts


def _without_head(lines: list[Line], is_last_try: bool) -> list[Table]:
    """Names with sips beside them. As a last try, whatever has several cells."""
    data = [line for line in lines if line.counts or (line.outcomes and len(line.cells) > 1)]
    are_players = all(x.starts_with_name for x in data) and any(len(x.counts) > 1 for x in data)
    if data and (is_last_try or (are_players and len(data) > 1)):
        return [Table(Line(data[0].at, []), lines[data[0].at :], lines[: data[0].at])]
    head = next((line for line in lines if len(line.words) > 1 and not line.dates), None)
    return [Table(head, lines[head.at + 1 :], lines[: head.at])] if head and is_last_try else []
