"""A few things that one player did best, read from the sheet."""

from collections import Counter
from typing import NamedTuple

from turtleking.rules import Outcome, Player, Sheet
from turtleking.rules.player_stats import deals_with_players

_MOST = 3
_LEAST = {"nerves": 2, "shouts": 2, "edge": 2, "dry": 3}


class Award(NamedTuple):
    """`nerves`: showdowns got through. `edge`: deals got through at risk. `dry`: deals in a row."""

    kind: str
    player: Player
    times: int


def awards(sheet: Sheet) -> list[Award]:
    """Only for a clear winner, and at most one for each player."""
    found: dict[int, Award] = {}
    for kind, counts in _counts(sheet).items():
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
