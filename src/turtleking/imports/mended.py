"""Finds the games of earlier imports that a file seems to be a mended copy of."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from difflib import SequenceMatcher
from enum import IntEnum
from itertools import islice, takewhile
from operator import eq
from typing import NamedTuple

from turtleking.games.summary import Summary
from turtleking.imports.facts import Facts, key_of, stored_facts
from turtleking.store import Transaction
from turtleking.store.records.origin import origin

MOST_COMPARED = 30  # So many of the file's games of one date, with each stored game.
_MOSTLY_ALIKE = 0.7
_MOST_IMPORTS = 20  # Of older ones, only the games on the file's dates are looked at.
# Two evenings do not have so many deals alike, or two seasons so many kings, by chance.
_MANY_DEALS, _MANY_KINGS = 6, 8

Likeness = IntEnum("Likeness", "NONE MAYBE SURE", start=0)


class Mended(NamedTuple):
    """The file's game at the position `by` mends it. With none, it was struck from the file."""

    game: Summary
    by: int | None
    is_sure: bool


def import_of(game: Summary) -> str | None:
    """Equal for games that came together. One that has been moved still has its fingerprint."""
    has_fingerprint = game.id.endswith(origin(game.id))
    return game.row.import_id or (str(game.row.added_at) if has_fingerprint else None)


class MendedFinder:
    """Sets a file's games against one club's."""

    def __init__(
        self, tx: Transaction, file: list[Facts], known: Mapping[int, Summary | None], today: date
    ) -> None:
        self._tx, self._file, self._known, self._today = tx, file, known, today
        self._tables = {(x.scores.players, x.scores.king, len(x.scores.deals)) for x in file}
        self._dates = sorted({each.date for each in file if each.date})
        self._results = [each for each in file if not each.is_sheet]
        self._perhaps_mending: set[int] = set()

    async def among(self, stored: list[Summary], matched: Collection[Summary]) -> list[Mended]:
        """The file holds those that are `matched` as they are."""
        imports: dict[str, list[Summary]] = defaultdict(list)
        matched_ids, matches = {game.id for game in matched}, Counter(map(import_of, matched))
        for game in sorted(stored, key=lambda game: (-game.row.added_at, game.row.order)):
            if (its_import := import_of(game)) and game.id not in matched_ids:
                imports[its_import].append(game)
        found, dates = [], set(self._dates)
        for number, (its_import, missing) in enumerate(imports.items()):
            if number < _MOST_IMPORTS or any(game.row.date in dates for game in missing):
                has_rest = matches[its_import] >= len(missing)
                same_file = Likeness.SURE if has_rest else await self._resemblance(missing)
                # A file that is imported after every evening holds the games of many imports.
                has_grown = len(matched) - matches[None] >= len(missing)
                found += await self._in_import(missing, same_file, has_grown)
        return found

    async def _resemblance(self, games: list[Summary]) -> Likeness:
        """Of the file to an import that it has few games of as they are. It goes by the results."""
        dates = {game.row.date for game in games}
        stored = [await stored_facts(self._tx, game) for game in games if game.only_result]
        by_seat = ([(x.date, x.by_seat) for x in each] for each in (stored, self._results))
        if len(dates) > 2 and _in_step(*by_seat) * 2 > len(games):  # A name was mended.
            return Likeness.SURE
        old = [each.scores for each in stored]
        same = _in_step(old, [each.scores for each in self._results])
        is_telling = same >= (2 if any(each.totals for each in old) else _MANY_KINGS)
        if len(dates) > 1 and self._dates:
            return Likeness.SURE if is_telling and same == len(old) else Likeness.NONE
        if same > 1 and same * 2 > len(old):
            return Likeness.SURE if is_telling else Likeness.MAYBE
        is_as_long = not self._dates and len(old) == len(games) == len(self._results)
        return Likeness.MAYBE if is_as_long and dates == {self._today} else Likeness.NONE

    async def _in_import(
        self, missing: list[Summary], same_file: Likeness, has_grown: bool
    ) -> list[Mended]:
        index: dict[object, dict[int, Facts]] = defaultdict(dict)  # By date, and by scores.
        for at in (new := self._newer_than(missing[0])):
            index[self._file[at].date][at] = index[self._file[at].scores][at] = self._file[at]
        found, struck = [], []
        for game in missing:
            table = (frozenset(map(key_of, game.players)), game.king and key_of(game.king))
            is_close = index[game.row.date] or index[None] or (*table, game.deals) in self._tables
            ranked = []
            if new and (is_close or same_file):  # Only then is its log read.
                old = await stored_facts(self._tx, game)
                keys = (old.date, None, old.scores)
                for at in {x for key in keys for x in islice(index[key], MOST_COMPARED)}:
                    likeness, share = _likeness(old, self._file[at], same_file, has_grown)
                    if likeness > (at in self._perhaps_mending):
                        ranked.append((likeness, share, -at))
            if ranked:
                likeness, at = max(ranked)[0], -max(ranked)[2]
                del index[self._file[at].date][at], index[self._file[at].scores][at]
                self._perhaps_mending |= {at} if likeness is Likeness.MAYBE else set()
                # Whoever has kept both once may want to again.
                found.append(Mended(game, at, likeness is Likeness.SURE and at not in self._known))
            elif not self._dates or self._dates[0] <= game.row.date <= self._dates[-1]:
                struck.append(Mended(game, None, False))
        has_rest = any(x and import_of(x) == import_of(missing[0]) for x in self._known.values())
        return found + (struck if same_file and (found or has_rest) else [])

    def _newer_than(self, game: Summary) -> list[int]:
        """The file's games that are not stored, or that a later import has stored beside it."""

        def is_later(other: Summary | None) -> bool:
            if other is None or import_of(other) in (None, import_of(game)):
                return False
            return other.row.added_at >= game.row.added_at

        known = self._known
        return [at for at in range(len(self._file)) if at not in known or is_later(known[at])]


def _in_step(old: Sequence[object], new: Sequence[object]) -> int:
    """How many are the same in their order, also if some were put in or taken out at one spot."""
    ends = (map(eq, old, new), map(eq, reversed(old), reversed(new)))
    at_the_ends = sum(sum(takewhile(bool, each)) for each in ends)
    return min(len(old), len(new), max(at_the_ends, sum(map(eq, old, new))))


def _likeness(
    old: Facts, new: Facts, same_file: Likeness, has_grown: bool
) -> tuple[Likeness, float]:
    """With a number that is greater the more they have in common.

    A matching date and players is weak evidence, unless the rest of the file matches too.
    """
    before, now = old.scores, new.scores
    is_same_date, is_long = old.date == new.date, len(before.deals) >= _MANY_DEALS
    shared, is_respelt = len(before.players & now.players), old.by_seat == new.by_seat
    is_same_table = shared * 2 >= len(before.players | now.players)
    if not (shared and (is_same_table or is_respelt or (same_file and is_same_date))):
        return Likeness.NONE, 0
    if new.date and old.date and not is_same_date:  # Only the date may have been mended.
        if is_long or (before.totals and (same_file or has_grown)):
            return Likeness.SURE, 0
        is_swapped = (old.date.day, old.date.month, old.date.year) == new.date.timetuple()[2::-1]
        return Likeness.MAYBE if same_file or is_swapped else Likeness.NONE, 0
    share = SequenceMatcher(None, before.deals, now.deals).ratio() if before.deals else 0
    if share >= _MOSTLY_ALIKE or (is_respelt and is_long):
        return Likeness.SURE, 1 + share
    share += 0.1 * ((before == now) + (old.places == new.places) + is_same_table + is_respelt)
    if old.is_sheet != new.is_sheet:
        return Likeness(is_same_date), share
    if is_same_date:
        return Likeness.SURE if same_file is Likeness.SURE or has_grown else Likeness.MAYBE, share
    return same_file, share
