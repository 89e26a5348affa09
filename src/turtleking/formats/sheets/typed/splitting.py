"""Which of a table's rows belong to the same deal, and to the same game."""

import re
from collections.abc import Iterator

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import Role
from turtleking.formats.sheets.dates import written
from turtleking.formats.sheets.typed.shape import Row, Shape

_AFTER_MIDNIGHT = re.compile(r"\b(?!00[:.]00)0?[0-5][:.][0-5][0-9](?!.*pm)")


def games_in(shape: Shape, has_deals: bool) -> Iterator[list[list[Row]]]:
    """Each game as the rows of each of its deals. One without deals has all its rows together."""
    for rows in by_date_and_title(shape):
        deals = _together(rows, has_deals) if shape.is_long else [[row] for row in rows]
        labels = (deal[0].first(Role.DEAL) for deal in deals)
        numbers = [marks.deal_number(label.text) if label else None for label in labels]
        first, last = 0, 0
        for at, number in enumerate(numbers):
            # A 1 between 4 and 6 is a slip, and no new game.
            is_first = number == 1 and last and numbers[at + 1 : at + 2] != [last + 2]
            if at and (is_first or not has_deals):
                yield deals[first:at]
                first = at
            last = number or last
        yield deals[first:]


def by_date_and_title(shape: Shape) -> list[list[Row]]:
    """An empty date or title is that of the row above, and so is a time just after midnight."""
    runs: list[list[Row]] = [[]]
    last: dict[Role, object] = {}
    has_begun = False
    for row in shape.lines:
        now: dict[Role, object] = {}
        if day := row.date and written(marks.plain(row.date.text)):
            (last if _AFTER_MIDNIGHT.search(day.rest) else now)[Role.DATE] = day[:3]
        if (title := row.first(Role.GAME)) and not row.total:
            now[Role.GAME] = marks.plain(title.text)
        if has_begun and now.items() - last.items():
            runs.append([])
            has_begun = False
        runs[-1].append(row)
        last |= now
        has_begun |= bool(row.first(Role.PLAYER, Role.WHO) and not row.remark)
    return runs


def _together(rows: list[Row], has_deals: bool) -> list[list[Row]]:
    """A name that comes again, or a new number, begins the next deal or result."""
    groups: list[list[Row]] = []
    names: set[str] = set()
    number, has_drinker = "", False
    for row in rows:
        who, label, sips = map(row.first, (Role.WHO, Role.DEAL, Role.SIPS))
        name = marks.plain(who.text if who else "")
        drinks = has_deals and not (sips and marks.count(sips.text) == 0)
        is_next = label.text != number if label else drinks and has_drinker
        if not groups or is_next or name in names:
            groups.append([])
            names, has_drinker = set(), False
        groups[-1].append(row)
        names.add(name)
        number, has_drinker = label.text if label else number, has_drinker or drinks
    return groups
