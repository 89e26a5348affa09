"""Which of a file's games are here already, and which earlier ones the file seems to mend."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from difflib import SequenceMatcher
from typing import NamedTuple

from turtleking import rules
from turtleking.clubs.history import latest
from turtleking.formats.sheets import Reading
from turtleking.games import storage
from turtleking.games.players import roster_of
from turtleking.games.summary import Seated, Summary
from turtleking.people.roster import Roster
from turtleking.rules.game_result import GameResult
from turtleking.rules.names import name_key
from turtleking.store import Club, ClubPerson, GameRow, Result, Transaction
from turtleking.store.keys import digest

_MOSTLY_ALIKE = 0.7
_MOST_COMPARED = 200


class Typed(NamedTuple):
    played: rules.Game | GameResult
    date: date | None
    group: str | None

    @property
    def names(self) -> list[str]:
        played = self.played
        return (
            list(played.players)
            if isinstance(played, GameResult)
            else [x.name for x in played.sheet.players if not x.bot]
        )


def typed_as(reading: Reading, day: date | None, group: str | None) -> Typed:
    played = reading.result or reading.game
    assert played
    return Typed(played, day, group)


class Comparison(NamedTuple):
    """`known` are the numbers of the file's games that are here.

    With `is_sure`, more than a date and some names tells that the file mends the `earlier` games.
    """

    known: set[int]
    earlier: list[Summary]
    is_sure: bool


class _Facts(NamedTuple):
    """A game as one club knows it. Each player is a person's id, or else a name."""

    date: date | None
    players: frozenset[str]
    king: str
    deals: tuple[tuple[str, int], ...]
    totals: dict[str, int]

    def is_told_by(self, other: "_Facts") -> bool:
        """A result says nothing new about a game whose sheet is here."""
        if self.deals or not self.king:
            return self.date in (None, other.date) and self[1:4] == other[1:4]
        return self[:3] == other[:3] and (not self.totals or self.totals == other.totals)


async def compare(tx: Transaction, typed: Sequence[Typed], clubs: Iterable[Club]) -> Comparison:
    """With the games of these clubs. Each stored game stands for one of the file's at most."""
    known = _repeated_as_results(typed, [_facts(each, Roster()) for each in typed])
    rests = []
    for club in clubs:
        roster = await roster_of(tx, club)
        if not any(roster.find(name) for each in typed for name in each.names):
            continue
        facts = [_facts(each, roster) for each in typed]
        kept = {game.id: game for game in await latest(tx, club=club.id)}
        matched = await _matched(tx, ids_for(typed, club), facts, kept, known)
        rests.append((facts, matched, kept))
    earlier, is_sure = list[Summary](), False
    for facts, matched, unmatched in rests:
        new = [mine for at, mine in enumerate(facts) if at not in known]
        found, sure = await _mended(tx, new, matched, unmatched.values())
        earlier, is_sure = earlier + found, is_sure or sure
    return Comparison(known, earlier, is_sure)


def ids_for(typed: Sequence[Typed], club: Club) -> list[str]:
    """An id comes from what the sheet says, so a game is known again after a correction."""
    alike, ids = Counter[str](), []
    # Two results with no date may be of different nights, unless the whole file is the same.
    whole = digest(*(repr(x.played) for x in typed if isinstance(x.played, GameResult)))
    for played, day, _ in typed:
        told = (
            (played.start, played.events)
            if isinstance(played, rules.Game)
            else (played, day or whole)
        )
        content = digest(club.id, club.origin, repr(told), str(day))
        alike[content] += 1
        ids.append(digest(content, str(alike[content])))
    return ids


async def _matched(
    tx: Transaction, ids: list[str], facts: list[_Facts], kept: dict[str, Summary], known: set[int]
) -> list[Summary]:
    """Takes the games that the file has out of `kept`, and adds their numbers to `known`."""
    matched = {at: kept.pop(each) for at, each in enumerate(ids) if each in kept}
    by_outcome: dict[tuple[object, ...], list[str]] = defaultdict(list)
    for game in kept.values():
        players, king = frozenset(map(_key, game.players)), _key(game.king) if game.king else ""
        for day, deals in ((game.row.date, game.deals), (None, game.deals), (game.row.date, None)):
            by_outcome[day, players, king, deals].append(game.id)
    for at, mine in enumerate(facts):
        alike = by_outcome[*mine[:3], len(mine.deals) if mine.deals or not mine.king else None]
        for game_id in (x for x in alike if at not in matched and at not in known and x in kept):
            if mine.is_told_by(await _stored_facts(tx, kept[game_id])):
                matched[at] = kept.pop(game_id)
    known.update(matched)
    return list(matched.values())


async def _mended(
    tx: Transaction, new: list[_Facts], matched: list[Summary], unmatched: Iterable[Summary]
) -> tuple[list[Summary], bool]:
    """The imported games that the file lacks, and has something like in their place."""
    imports: dict[str, list[Summary]] = defaultdict(list)
    for game in sorted(unmatched, key=lambda game: -game.row.added_at):
        if game.row.import_id:
            imports[game.row.import_id].append(game)
    found, is_sure, days = list[Summary](), False, {mine.date for mine in new}
    for import_id, missing in imports.items():
        is_same_file = sum(game.row.import_id == import_id for game in matched) >= len(missing)
        close = [x for x in missing if is_same_file or not new[1:] or days & {None, x.row.date}]
        for game in close[: _MOST_COMPARED if new else 0]:
            old = await _stored_facts(tx, game)
            likenesses = [_likeness(old, each, is_same_file) for each in new[:_MOST_COMPARED]]
            if best := max(likenesses, default=0):
                found, is_sure = [*found, game], is_sure or best >= _MOSTLY_ALIKE
                del new[likenesses.index(best)]
    return found, is_sure


def _likeness(old: _Facts, new: _Facts, is_same_file: bool) -> float:
    """0 if it is another game.

    A matching date and players is weak evidence, unless the rest of the file matches too.
    """
    if len(old.players & new.players) * 2 < len(old.players | new.players):
        return 0
    if new.date not in (None, old.date):  # Only the date may have been mended.
        return float(old[1:] == new[1:] and (is_same_file or len(old.deals) > 5))
    if is_same_file and bool(old.deals) == bool(new.deals):
        return 1 + SequenceMatcher(None, old.deals, new.deals).ratio()
    alike = SequenceMatcher(None, old.deals, new.deals).ratio() if old.deals and new.deals else 0
    return alike if alike >= _MOSTLY_ALIKE else 0.1 * (new.date == old.date)


def _repeated_as_results(typed: Sequence[Typed], facts: Sequence[_Facts]) -> set[int]:
    """A workbook may list the results of the games that its other tabs hold."""
    sheets, repeated = Counter((each.date, each.king) for each in facts if each.deals), set()
    for at, each in enumerate(facts):
        if (
            isinstance(typed[at].played, GameResult)
            and each.date
            and sheets[each.date, each.king] > 0
        ):
            sheets[each.date, each.king] -= 1
            repeated.add(at)
    return repeated


def _key(player: Seated) -> str:
    return player.person.id if player.person else name_key(player.name)


async def _stored_facts(tx: Transaction, game: Summary) -> _Facts:
    keys, row = {player.score.name: _key(player) for player in game.players}, game.row
    if isinstance(row, Result):
        return _told(row.result, row.date, keys)
    assert isinstance(row, GameRow)
    return _told((await storage.load(tx, row)).game, row.date, keys)


def _facts(typed: Typed, roster: Roster[ClubPerson]) -> _Facts:
    names = typed.names
    ids = [person.id if person else None for person in (roster.find(name, names) for name in names)]
    people = zip(names, roster.at_table(ids), strict=True)
    return _told(typed.played, typed.date, {name: x.id for name, x in people if x})


def _told(played: rules.Game | GameResult, day: date | None, people: dict[str, str]) -> _Facts:
    def key(name: str) -> str:
        return people.get(name) or name_key(name)

    if isinstance(played, GameResult):
        totals = dict(zip(map(key, played.players), played.totals, strict=False))
        return _Facts(day, frozenset(map(key, played.players)), key(played.king), (), totals)
    sheet = played.sheet
    keys = {player.id: key(player.name) for player in sheet.players}
    deals = tuple((keys[deal.player], deal.sips) for deal in sheet.deals)
    totals = {keys[player.id]: player.total for player in sheet.players}
    return _Facts(day, frozenset(totals), keys[sheet.king.id] if sheet.king else "", deals, totals)
