"""Which of a table's rows belong to the same deal, and to the same game."""

import re
from collections.abc import Iterator
from itertools import pairwise

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.dates import written
from turtleking.formats.sheets.entries import Entry, Topic, about

_AFTER_MIDNIGHT = re.compile(r"\b(?!00[:.]00)0?[0-5][:.][0-5][0-9](?!.*pm)")


def games_in(rows: list[list[Entry]], has_deals: bool, is_long: bool) -> Iterator[list[Entry]]:
    """Where each row is about one player, a name that comes again begins the next deal or result.

    A game of deals ends where the date or the title changes, or deal 1 comes again.
    """
    game: list[Entry] = []
    last: dict[Topic, object] = {}
    deal, names, has_drinker, has_begun = 0, set[str](), False, False
    for row, following in pairwise([*rows, []]):
        keys, named = keys_of(row), {x.player for x in about(row, Topic.NAME)}
        changed = {topic for topic, key in keys.items() if key not in (None, last.get(topic))}
        values = [x.number for x in about(row, Topic.NUMBER)]
        is_second = has_deals and has_drinker and values != [0] and Topic.DEAL not in keys
        if not (deal and is_long) or changed or is_second or names & named:
            # A 1 between 4 and 6 is a slip, and no new game.
            is_first = keys.get(Topic.DEAL) == 1 and keys_of(following).get(Topic.DEAL, 1) in (1, 2)
            is_other_day = Topic.DATE in changed and about(game, Topic.DATE)
            if is_other_day or (
                has_begun and (changed - {Topic.DEAL} or is_first or not has_deals)
            ):
                yield game
                game, has_begun = [], False
            deal, names, has_drinker = deal + 1, set(), False
        game += [Entry(*entry[:3], deal) for entry in row]
        last |= {topic: key for topic, key in keys.items() if key is not None}
        names, has_drinker = names | named, has_drinker or values != [0]
        has_begun |= any(values) or bool(named) or (bool(row) and not has_deals)
    yield game


def keys_of(entries: list[Entry]) -> dict[Topic, object]:
    """Date, title and deal number, however written. A time just after midnight is no new day."""
    keys: dict[Topic, object] = {}
    for topic, _, value, _ in about(entries, Topic.DATE, Topic.TITLE, Topic.DEAL):
        text = marks.plain(value)
        if topic is Topic.DATE:
            keys[topic] = None if _AFTER_MIDNIGHT.search(written(text).rest) else written(text)[:3]
        else:
            keys[topic] = marks.deal_number(text) or text if topic is Topic.DEAL else text
    return keys
