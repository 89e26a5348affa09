"""Which of a table's rows belong to the same deal, and to the same game."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.dates import written
from turtleking.formats.sheets.entries import Entries, Topic, about, is_played

_AFTER_MIDNIGHT = re.compile(r"\b(?!00[:.]00)0?[0-5][:.][0-5][0-9](?!.*pm)")


class Key(NamedTuple):
    """What tells a row's deal from the others, however it is written."""

    date: tuple[int | None, ...] = ()
    title: str = ""
    deal: int | str = ""


def results_in(rows: list[Entries], is_long: bool) -> list[Entries]:
    rows = _joined(rows, has_deals=False) if is_long else rows
    return [row for row in rows if not about(row, Topic.TOTAL, Topic.SUM)] or [[]]


def sheets_in(rows: list[Entries], is_long: bool) -> list[Entries]:
    """A game ends where the date or the title changes, or deal 1 comes again."""
    deals = _joined(rows, has_deals=True) if is_long else rows
    games, has_begun, keys = [Entries()], False, [Key(), *keys_of(deals), Key(deal=1)]
    for deal, before, key, after in zip(deals, keys, keys[1:], keys[2:], strict=False):
        # A 1 between 4 and 6 is a slip, and no new game.
        is_first = key.deal == 1 and after.deal in (1, 2) and about(deal, Topic.DEAL)
        is_other_day = before.date and key.date != before.date
        if is_other_day or (has_begun and (is_first or key[:2] != before[:2])):
            games.append([])
            has_begun = False
        games[-1] += deal
        has_begun = has_begun or is_played(deal)
    return [game for game in games if is_played(game)] or games[:1]


def _joined(rows: list[Entries], has_deals: bool) -> list[Entries]:
    """Where each row is about one player, a name that comes again begins the next deal or game."""
    joined: list[Entries] = []
    names, has_drinker, before = set[str](), False, None
    for row, key in zip(rows, keys_of(rows), strict=True):
        named = {entry.player for entry in about(row, Topic.NAME)}
        drinks = [entry.number for entry in about(row, Topic.NUMBER)] != [0]
        is_next_drinker = has_deals and has_drinker and drinks and not about(row, Topic.DEAL)
        if key != before or is_next_drinker or names & named:
            joined.append([])
            names, has_drinker, before = set(), False, key
        joined[-1] += [entry._replace(deal=len(joined)) for entry in row]
        names |= named
        has_drinker |= drinks
    return joined


def keys_of(rows: list[Entries]) -> Iterator[Key]:
    """Each part holds until a row says otherwise. A time just after midnight is no new day."""
    date, title, deal = Key()
    for row in rows:
        for entry in row:
            if entry.topic is Topic.DEAL:
                deal = marks.deal_number(entry.value) or marks.plain(entry.value)
            elif entry.topic is Topic.TITLE:
                title = marks.plain(entry.value)
            elif entry.topic is Topic.DATE:
                day = written(marks.plain(entry.value))
                date = date if date and _AFTER_MIDNIGHT.search(day.rest) else day[:3]
        yield Key(date, title, deal)
