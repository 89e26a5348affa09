"""Finds the games of earlier imports that a file seems to be a mended copy of.

Each import is taken by itself. Its games that the file does not have as they are, are missing.
A missing game is mended by the file's game that is most like it, or else it may have been struck.
"""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from itertools import islice
from typing import NamedTuple

from turtleking.games.summary import Summary
from turtleking.imports import likeness
from turtleking.imports.facts import Facts, key_of, stored_facts
from turtleking.imports.likeness import Evidence, Likeness
from turtleking.store import Transaction
from turtleking.store.records.origin import origin

MOST_COMPARED = 30  # So many of the file's games of one date, with each stored game.
_MOST_IMPORTS = 20  # Of older ones, only the games on the file's dates are looked at.

# The file's games by their position, filed under both their date and their scores.
_Candidates = dict[object, dict[int, Facts]]


class Mended(NamedTuple):
    """The file's game at the position `by` mends it. With none, it was struck from the file."""

    game: Summary
    by: int | None
    is_sure: bool
    only_adds_places: bool = False


def import_of(game: Summary) -> str | None:
    """Equal for games that came together. One that has been moved still has its fingerprint."""
    has_fingerprint = game.id.endswith(origin(game.id))
    return game.row.import_id or (str(game.row.added_at) if has_fingerprint else None)


class MendedFinder:
    """Sets a file's games against one club's. Those that are `known` are not new."""

    def __init__(
        self, tx: Transaction, file: list[Facts], known: Mapping[int, Summary | None], today: date
    ) -> None:
        self._tx, self._file, self._known, self._today = tx, file, known, today
        self._tables = {(x.scores.players, x.scores.king, len(x.scores.deals)) for x in file}
        self._players = {player for each in file for player in each.scores.players}
        self._dates = sorted({each.date for each in file if each.date})
        self._results = [each for each in file if not each.is_sheet]
        self._perhaps_mending: set[int] = set()

    async def among(self, stored: list[Summary], matched: Mapping[int, Summary]) -> list[Mended]:
        """The file holds those that are `matched` as they are, at those positions."""
        missing_from: dict[str, list[Summary]] = defaultdict(list)
        kept_from: dict[str, dict[int, Summary]] = defaultdict(dict)
        matched_ids = {game.id for game in matched.values()}
        for game in sorted(stored, key=lambda game: (-game.row.added_at, game.row.order)):
            if (its_import := import_of(game)) and game.id not in matched_ids:
                missing_from[its_import].append(game)
        for at, game in sorted(matched.items()):
            if its_import := import_of(game):
                kept_from[its_import][at] = game
        found, dates, imported = [], set(self._dates), sum(map(len, kept_from.values()))
        for number, (its_import, missing) in enumerate(missing_from.items()):
            if number < _MOST_IMPORTS or any(game.row.date in dates for game in missing):
                kept = kept_from[its_import]
                has_most = len(kept) >= len(missing)
                same_file = Likeness.SURE if has_most else await self._likeness_to(missing)
                evidence = Evidence(same_file, has_grown=imported >= len(missing))
                found += await self._in_import(missing, kept, evidence)
        return found

    async def _likeness_to(self, games: list[Summary]) -> Likeness:
        old = [await stored_facts(self._tx, game) for game in games if game.only_result]
        # Results with no date are stored as today's, so the file may be a second try.
        is_as_long = not self._dates and len(old) == len(games) == len(self._results)
        is_second_try = is_as_long and all(each.date == self._today for each in old)
        return max(likeness.of_results(old, len(games), self._results), Likeness(is_second_try))

    async def _in_import(
        self, missing: list[Summary], kept: dict[int, Summary], evidence: Evidence
    ) -> list[Mended]:
        candidates: _Candidates = defaultdict(dict)
        for at in (new := self._newer_than(missing[0])):
            facts = self._file[at]
            candidates[facts.date][at] = candidates[facts.scores][at] = facts
        found, struck = [], []
        for game in missing:
            is_worth_reading = new and (evidence.same_file or self._is_close(game, candidates))
            if is_worth_reading and (mended := await self._take(game, candidates, kept, evidence)):
                found.append(mended)
            elif self._belongs_in_file(game):
                struck.append(Mended(game, None, False))
        has_rest = any(x and import_of(x) == import_of(missing[0]) for x in self._known.values())
        return found + (struck if evidence.same_file and (found or has_rest) else [])

    async def _take(
        self, game: Summary, candidates: _Candidates, kept: dict[int, Summary], file: Evidence
    ) -> Mended | None:
        """The candidate that is most like the game mends it, and then no other."""
        old, ranked = await stored_facts(self._tx, game), []
        keys = (old.date, None, old.scores)
        for at in {x for key in keys for x in islice(candidates[key], MOST_COMPARED)}:
            may_be_redated = not _has_changed_ends(game, at, kept)
            how_sure, share = likeness.of_games(old, self._file[at], file, may_be_redated)
            if how_sure > (Likeness.MAYBE if at in self._perhaps_mending else Likeness.NONE):
                ranked.append((how_sure, share, at))
        if not ranked:
            return None
        how_sure, _, at = max(ranked, key=lambda each: (each[0], each[1], -each[2]))
        new = self._file[at]
        del candidates[new.date][at], candidates[new.scores][at]
        if how_sure is Likeness.MAYBE:
            self._perhaps_mending.add(at)
        # Whoever has kept both once may want to again.
        is_sure = how_sure is Likeness.SURE and at not in self._known
        is_same_game = (old.date, old.scores) == (new.date, new.scores)
        return Mended(game, at, is_sure, is_same_game and bool(new.places) and not old.places)

    def _is_close(self, game: Summary, candidates: _Candidates) -> bool:
        """This is known without reading the game's log."""
        table = (frozenset(map(key_of, game.players)), game.king and key_of(game.king), game.deals)
        return bool(candidates[game.row.date] or candidates[None]) or table in self._tables

    def _belongs_in_file(self, game: Summary) -> bool:
        """A file of other months, or of another table, has not struck it."""
        is_in_time = not self._dates or self._dates[0] <= game.row.date <= self._dates[-1]
        shared = sum(key_of(player) in self._players for player in game.players)
        return is_in_time and shared * 2 >= len(game.players)

    def _newer_than(self, game: Summary) -> list[int]:
        """The file's games that are not stored, or that a later import has stored beside it."""

        def is_later(other: Summary | None) -> bool:
            if other is None or import_of(other) in (None, import_of(game)):
                return False
            return other.row.added_at >= game.row.added_at

        known = self._known
        return [at for at in range(len(self._file)) if at not in known or is_later(known[at])]


def _has_changed_ends(game: Summary, at: int, kept: dict[int, Summary]) -> bool:
    """A file of the latest evenings loses rows at one end, and gains others at the other end."""
    if not kept:
        return False
    (top, first), (bottom, last) = next(iter(kept.items())), next(reversed(kept.items()))
    was_above, was_below = game.row.order < first.row.order, game.row.order > last.row.order
    return (was_above and at > bottom) or (was_below and at < top)
