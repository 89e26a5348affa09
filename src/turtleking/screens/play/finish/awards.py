"""A few things that one player did best, and who guessed best."""

from collections import Counter
from typing import NamedTuple

from turtleking.games.stored_game import StoredGame
from turtleking.rules import Outcome, Player, Sheet
from turtleking.rules.player_stats import deals_with_players
from turtleking.tables.dealing.verdicts import right_shouts
from turtleking.tables.guessing.scores import GuessScore, best_guessers

_MOST = 3
_LEAST = {"right": 2, "nerves": 2, "shouts": 2, "edge": 2, "dry": 3}


class Award(NamedTuple):
    """`nerves`: showdowns got through. `edge`: deals got through at risk. `dry`: deals in a row.

    `right`: shouts with the lowest hand.
    """

    kind: str
    player: Player
    times: int


def awards(stored: StoredGame) -> tuple[list[GuessScore], list[Award]]:
    return best_guessers(stored), for_players(stored.sheet, right_shouts(stored))


def for_players(sheet: Sheet, right: Counter[int]) -> list[Award]:
    """Only for a clear winner, and at most one for each player."""
    found: dict[int, Award] = {}
    for kind, counts in (_counts(sheet) | {"right": right}).items():
        (player, most), (_, second) = [*counts.most_common(2), (0, 0), (0, 0)][:2]
        if most > second and most >= _LEAST[kind]:
            found.setdefault(player, Award(kind, sheet.player(player), most))
    return list(found.values())[:_MOST]


def _counts(sheet: Sheet) -> dict[str, Counter[int]]:
    counts = {kind: Counter[int]() for kind in _LEAST}
    totals, dry = {player.id: player.start for player in sheet.players}, Counter[int]()
    for deal, playing in deals_with_players(sheet):
        for player in playing - {deal.player}:
            dry[player] += 1
            counts["dry"][player] = max(dry[player], counts["dry"][player])
            counts["nerves"][player] += deal.outcome is Outcome.SHOWDOWN
            counts["edge"][player] += totals[player] + Outcome.SHOWDOWN.sips >= sheet.rules.limit
        counts["shouts"][deal.player] += deal.outcome is Outcome.TURTLE
        dry[deal.player] = 0
        totals[deal.player] += deal.sips
    return counts
