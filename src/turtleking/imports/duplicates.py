"""Which of a file's games are here already, and which earlier ones the file seems to mend."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from difflib import SequenceMatcher
from itertools import islice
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
from turtleking.store import Club, ClubPerson, Result, Transaction
from turtleking.store.keys import digest
from turtleking.store.records.origin import origin

_MOSTLY_ALIKE = 0.7
_MOST_IMPORTS = 20
_MOST_COMPARED = 30  # So many of the file's games of one date, with each stored game.


class Typed(NamedTuple):
    played: rules.Game | GameResult
    date: date | None
    group: str | None

    @property
    def names(self) -> Sequence[str]:
        if isinstance(self.played, GameResult):
            return self.played.players
        return [player.name for player in self.played.sheet.players if not player.bot]


def typed_as(reading: Reading, day: date | None, group: str | None) -> Typed:
    """A `day` or a `group` that is given holds, whatever the sheet says."""
    played = reading.result or reading.game
    assert played
    return Typed(played, day or reading.date, group or reading.group)


class Plan(NamedTuple):
    """A file's `games`. Those at the positions in `known` are here already.

    With `is_sure`, more than a date and some names tells that the file mends the `earlier` games.
    """

    games: Sequence[Typed]
    known: set[int]
    earlier: list[Summary]
    is_sure: bool


class _Facts(NamedTuple):
    """A game as one club knows it. Each player is a person's id, or else a name."""

    date: date | None
    players: frozenset[str]
    king: str
    deals: tuple[tuple[str, int], ...]
    totals: frozenset[tuple[str, int]]

    def tellings(self) -> set["_Facts"]:
        """How a file may tell it: in full, with no date, or as a result with or without totals."""
        result = self._replace(deals=())
        as_result = {result, result._replace(totals=frozenset())} if self.king else set()
        return as_result | ({self, self._replace(date=None)} if self.is_sheet else set())

    @property
    def is_sheet(self) -> bool:
        return bool(self.deals or not self.king)


async def plan_for(tx: Transaction, games: Sequence[Typed], clubs: Iterable[Club]) -> Plan:
    """Compares with these clubs' games. Each stored game stands for one of the file's at most."""
    known, names = _repeated_as_results(games), {name for game in games for name in game.names}
    origins = {origin(each): at for at, each in enumerate(fingerprints(games))}
    compared = []
    for club in clubs:
        roster = await roster_of(tx, club)
        if any(map(roster.find, names)):
            facts = [_typed_facts(game, roster) for game in games]
            stored = (await latest(tx, club=club.id))[::-1]
            matched = {origins[key]: each for each in stored if (key := origin(each.id)) in origins}
            known |= matched.keys()
            others = [each for each in stored if origin(each.id) not in origins]
            matched |= await _matched(tx, _unknown(facts, known), others)
            known |= matched.keys()
            compared.append((facts, list(matched.values()), others))
    mended = []
    for facts, found, others in compared:
        mended += await _mended(tx, _unknown(facts, known), found, others)
    is_sure = any(likeness >= _MOSTLY_ALIKE for _, likeness in mended)
    return Plan(games, known, [game for game, _ in mended], is_sure)


def fingerprints(games: Sequence[Typed]) -> list[str]:
    """An imported game's id holds one, so the game is known again after a correction or a move."""
    alike, found = Counter[str](), []
    # Two results with no date may be of different nights, unless the whole file is the same.
    whole = digest(*(repr(played) for played, *_ in games if isinstance(played, GameResult)))
    for played, day, _ in games:
        if isinstance(played, GameResult):
            content = digest(repr(played), str(day or whole))
        else:
            content = digest(repr((played.start, played.events)), str(day))
        alike[content] += 1
        found.append(digest(content, str(alike[content])))
    return found


def _unknown(facts: list[_Facts], known: set[int]) -> dict[int, _Facts]:
    return {at: each for at, each in enumerate(facts) if at not in known}


async def _matched(
    tx: Transaction, new: dict[int, _Facts], stored: list[Summary]
) -> dict[int, Summary]:
    """The stored games that the file tells too, by their position in it."""
    waiting: dict[_Facts, list[int]] = defaultdict(list)
    for at, facts in reversed(new.items()):
        waiting[facts].append(at)
    tables, matched = {facts[:2] for facts in waiting}, {}
    for game in stored:
        players = frozenset(map(_key, game.players))
        if tables & {(game.row.date, players), (None, players)}:  # Only then is its log read.
            told = [each for each in (await _stored_facts(tx, game)).tellings() if waiting[each]]
            if told:
                fullest = max(told, key=lambda x: (x.is_sheet, bool(x.date), bool(x.totals)))
                matched[waiting[fullest].pop()] = game
    return matched


async def _mended(
    tx: Transaction, new: dict[int, _Facts], matched: list[Summary], stored: list[Summary]
) -> list[tuple[Summary, float]]:
    """The imported games that the file lacks, with the likeness of what it has in their place."""
    imports: dict[str, list[Summary]] = defaultdict(list)
    matched_ids = {game.id for game in matched}
    for game in sorted(stored, key=lambda game: -game.row.added_at):
        if game.row.import_id and game.id not in matched_ids:
            imports[game.row.import_id].append(game)
    # By its date, and by all but its date.
    index: dict[object, dict[int, _Facts]] = defaultdict(dict)
    for at, facts in new.items():
        index[facts.date][at] = index[facts[1:]][at] = facts
    found, matches = [], Counter(game.row.import_id for game in matched)
    for import_id, missing in islice(imports.items(), _MOST_IMPORTS if new else 0):
        is_same_file = matches[import_id] >= len(missing)
        for game in missing:
            if is_same_file or len(new) == 1 or index[game.row.date] or index[None]:
                old = await _stored_facts(tx, game)
                keys = (old.date, None, old[1:])
                close = [at for key in keys for at in islice(index[key], _MOST_COMPARED)]
                likeness = {at: _likeness(old, new[at], is_same_file) for at in close}
                if any(likeness.values()):
                    at = max(likeness, key=likeness.__getitem__)
                    del index[new[at].date][at], index[new[at][1:]][at]
                    found.append((game, likeness[at]))
    return found


def _likeness(old: _Facts, new: _Facts, is_same_file: bool) -> float:
    """0 if it is another game.

    A matching date and players is weak evidence, unless the rest of the file matches too.
    """
    if len(old.players & new.players) * 2 < len(old.players | new.players):
        return 0
    if new.date not in (None, old.date):  # Only the date may have been mended.
        return float(is_same_file or len(old.deals) > 5)
    alike = SequenceMatcher(None, old.deals, new.deals).ratio() if old.deals else 0
    if is_same_file and bool(old.deals) == bool(new.deals):
        return 1 + alike
    return alike if alike >= _MOSTLY_ALIKE else 0.1 * (new.date == old.date)


def _repeated_as_results(games: Sequence[Typed]) -> set[int]:
    """A workbook may list the results of the games that its other tabs hold."""
    facts = [_typed_facts(game, Roster()) for game in games]
    sheets, repeated = Counter((each.date, each.king) for each in facts if each.deals), set()
    for at, each in enumerate(facts):
        if each.date and not each.is_sheet and sheets[each.date, each.king] > 0:
            sheets[each.date, each.king] -= 1
            repeated.add(at)
    return repeated


def _key(player: Seated) -> str:
    return player.person.id if player.person else name_key(player.name)


async def _stored_facts(tx: Transaction, game: Summary) -> _Facts:
    keys, row = {player.score.name: _key(player) for player in game.players}, game.row
    if isinstance(row, Result):
        return _facts(row.result, row.date, keys)
    return _facts((await storage.get(tx, row.id)).game, row.date, keys)


def _typed_facts(game: Typed, roster: Roster[ClubPerson]) -> _Facts:
    names = game.names
    found = (roster.find(name, names) for name in names)
    people = roster.at_table([person.id if person else None for person in found])
    keys = {name: person.id for name, person in zip(names, people, strict=True) if person}
    return _facts(game.played, game.date, keys)


def _facts(played: rules.Game | GameResult, day: date | None, people: dict[str, str]) -> _Facts:
    def key(name: str) -> str:
        return people.get(name) or name_key(name)

    if isinstance(played, GameResult):
        totals = frozenset(zip(map(key, played.players), played.totals, strict=False))
        return _Facts(day, frozenset(map(key, played.players)), key(played.king), (), totals)
    sheet = played.sheet
    keys = {player.id: key(player.name) for player in sheet.players}
    deals = tuple((keys[deal.player], deal.sips) for deal in sheet.deals)
    totals = frozenset((keys[player.id], player.total) for player in sheet.players)
    king = keys[sheet.king.id] if sheet.king else ""
    return _Facts(day, frozenset(keys.values()), king, deals, totals)
