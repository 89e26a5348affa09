"""A file's games and the stored ones, in a form in which they can be compared."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from turtleking import rules
from turtleking.games import storage
from turtleking.games.summary import Seated, Summary
from turtleking.people.roster import Roster
from turtleking.rules.game_result import GameResult
from turtleking.rules.names import name_key
from turtleking.store import ClubPerson, Result, Transaction

Played = rules.Game | GameResult


class Typed(NamedTuple):
    played: Played
    date: date | None
    group: str | None

    @property
    def names(self) -> Sequence[str]:
        if isinstance(self.played, GameResult):
            return self.played.players
        return [player.name for player in self.played.sheet.players if not player.bot]

    @property
    def king(self) -> str | None:
        if isinstance(self.played, GameResult):
            return self.played.king
        return king.name if (king := self.played.sheet.king) else None


class Scores(NamedTuple):
    """Each player is a person's id, or else a name."""

    players: frozenset[str]
    king: str
    deals: tuple[tuple[str, int], ...]
    totals: frozenset[tuple[str, int]]


class Facts(NamedTuple):
    """A game as one club knows it. `by_seat` has its deals or totals, with no names."""

    date: date | None
    scores: Scores
    places: frozenset[tuple[str, int]]
    by_seat: tuple[object, ...]
    played: Played

    @property
    def is_sheet(self) -> bool:
        return not isinstance(self.played, GameResult)


def key_of(player: Seated) -> str:
    return player.person.id if player.person else name_key(player.name)


async def stored_facts(tx: Transaction, game: Summary) -> Facts:
    keys, row = {player.score.name: key_of(player) for player in game.players}, game.row
    played = row.result if isinstance(row, Result) else (await storage.get(tx, row.id)).game
    return _facts(played, row.date, keys)


def typed_facts(game: Typed, roster: Roster[ClubPerson]) -> Facts:
    names = game.names
    found = (roster.find(name, names) for name in names)
    people = roster.at_table([person.id if person else None for person in found])
    keys = {name: person.id for name, person in zip(names, people, strict=True) if person}
    return _facts(game.played, game.date, keys)


def _facts(played: Played, day: date | None, people: dict[str, str]) -> Facts:
    def key(name: str) -> str:
        return people.get(name) or name_key(name)

    if isinstance(played, GameResult):
        players = list(map(key, played.players))
        totals = frozenset(zip(players, played.totals, strict=False))
        places = frozenset(zip(players, played.places if played.has_places else (), strict=False))
        scores = Scores(frozenset(players), key(played.king), (), totals)
        return Facts(day, scores, places, (played.totals, *played.places), played)
    sheet = played.sheet
    keys = {player.id: key(player.name) for player in sheet.players}
    deals = tuple((keys[deal.player], deal.sips) for deal in sheet.deals)
    totals = frozenset((keys[player.id], player.total) for player in sheet.players)
    scores = Scores(
        frozenset(keys.values()), keys[sheet.king.id] if sheet.king else "", deals, totals
    )
    places = frozenset((keys[player.id], player.place) for player in sheet.players)
    return Facts(day, scores, places, tuple((x.player, x.sips) for x in sheet.deals), played)
