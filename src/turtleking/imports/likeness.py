"""How likely it is that a file, or one of its games, is a mended copy of what is stored."""

from collections.abc import Sequence
from datetime import date
from difflib import SequenceMatcher
from enum import IntEnum
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from turtleking.imports.facts import Facts

_MOSTLY_ALIKE = 0.7
_MANY_DEALS = 6  # Two evenings do not have so many deals the same by chance.
# Nor do two seasons have so many games with the same totals, the same places, or the same king.
_MANY_TOTALS, _MANY_PLACES, _MANY_KINGS = 2, 3, 8


class Likeness(IntEnum):
    """The preview replaces what is `SURE` unless told not to, and the rest only when told to."""

    NONE = 0
    MAYBE = 1
    SURE = 2


class Evidence(NamedTuple):
    """What the rest of the file says about one earlier import."""

    same_file: Likeness
    has_grown: bool  # A file that is imported after every evening holds the games of many imports.


def of_results(old: Sequence[Facts], count: int, new: Sequence[Facts]) -> Likeness:
    """Of a file's results to those among an import's `count` games, when few are as they were."""
    days = {each.date for each in old}
    by_seat = _in_step(*([(x.date, x.by_seat) for x in each] for each in (old, new)))
    if len(days) > 2 and by_seat * 2 > count:  # A name was mended.
        return Likeness.SURE
    kings = _in_step(*([(x.date, x.scores.king) for x in each] for each in (old, new)))
    if len(days) > 1 and kings == count and not any(x.places for x in old):  # Who came was mended.
        return Likeness.SURE
    # The places of two players say no more than the king does.
    places = _in_step(*([x.places for x in each if len(x.places) > 2] for each in (old, new)))
    scores = _in_step([x.scores for x in old], [x.scores for x in new])
    many = _MANY_TOTALS if any(each.scores.totals for each in old) else _MANY_KINGS
    same, is_telling = max(scores, places), scores >= many or places >= _MANY_PLACES
    if len(days) > 1 and any(each.date for each in new):  # Only all its dates may be mended.
        is_swapped = all(map(_is_swapped, (x.date for x in old), (x.date for x in new)))
        return Likeness.SURE if same == len(old) and (is_telling or is_swapped) else Likeness.NONE
    if same > 1 and same * 2 > len(old):
        return Likeness.SURE if is_telling else Likeness.MAYBE
    return Likeness.NONE


def of_games(
    old: Facts, new: Facts, file: Evidence, may_be_redated: bool
) -> tuple[Likeness, float]:
    """With a number that is greater the more they have in common.

    A matching date and players is weak evidence, unless the rest of the file matches too.
    """
    before, now = old.scores, new.scores
    is_same_date, is_respelt = old.date == new.date, old.by_seat == new.by_seat
    shared = len(before.players & now.players)
    is_same_table = shared * 2 >= len(before.players | now.players)
    # Another table of that night may have a player in common, and its king on the same seat.
    is_half_shared = shared * 2 >= min(len(before.players), len(now.players))
    has_new_names = (is_respelt and shared and before.totals) or (
        is_half_shared and (is_respelt or (file.same_file and is_same_date))
    )
    if is_same_date and _tells_more(old, new):
        return Likeness.SURE, 1
    if not (is_same_table or has_new_names):
        return Likeness.NONE, 0
    if new.date and not is_same_date:
        return _of_dates(old, new, file, may_be_redated), 0
    share = SequenceMatcher(None, before.deals, now.deals).ratio() if before.deals else 0
    if is_respelt and len(before.deals) >= _MANY_DEALS:
        return Likeness.SURE, 1 + share
    is_known_night = is_same_date and file.has_grown
    by_file = Likeness.SURE if is_known_night else max(file.same_file, Likeness(is_same_date))
    if share >= _MOSTLY_ALIKE:
        # One in ten games between the same two players is this much like the last, by chance.
        return Likeness.SURE if shared > 2 else max(by_file, Likeness.MAYBE), 1 + share
    share += 0.1 * ((before == now) + (old.places == new.places) + is_same_table + is_respelt)
    return by_file if old.is_sheet == new.is_sheet else Likeness(is_same_date), share


def _tells_more(old: Facts, new: Facts) -> bool:
    """The same night and king as a stored result, now with its places, totals, deals or guests."""
    before, now = old.scores, new.scores
    if old.is_sheet or before.king != now.king or not before.players <= now.players:
        return False
    if before.totals and now.totals:
        return before.totals == now.totals
    if before.totals:
        return bool(new.places) and len(before.players) == len(now.players)
    return bool(now.totals) or not old.places


def _of_dates(old: Facts, new: Facts, file: Evidence, may_be_redated: bool) -> Likeness:
    """They differ in their date alone. A later evening may well end as an earlier one did."""
    if len(old.scores.deals) >= _MANY_DEALS:
        return Likeness.SURE
    if _is_swapped(old.date, new.date):
        return max(file.same_file, Likeness.MAYBE)
    if not may_be_redated:
        return Likeness.NONE
    says_much = old.scores.totals or (len(old.places) > 2 and old.places == new.places)
    if says_much and (file.same_file or file.has_grown):
        return Likeness.SURE
    return min(file.same_file, Likeness.MAYBE)


def _is_swapped(old: date | None, new: date | None) -> bool:
    """A later row, such as 1/17, can show that the month was first all along."""
    return bool(old and new and (old.year, old.month, old.day) == (new.year, new.day, new.month))


def _in_step(old: Sequence[object], new: Sequence[object]) -> int:
    """How many are the same in their order, also if some were put in or taken out at one spot."""
    ends = (map(eq, old, new), map(eq, reversed(old), reversed(new)))
    at_the_ends = sum(sum(takewhile(bool, each)) for each in ends)
    return min(len(old), len(new), max(at_the_ends, sum(map(eq, old, new))))
