"""What each player did in one game."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from turtleking.rules.sheet import Deal, Player, Sheet
from turtleking.rules.steps import Outcome, StepKind


class PlayerStats(NamedTuple):
    """`deals` counts those that the player was in."""

    player: Player
    deals: int
    shouts: int
    showdowns: int


def player_stats(sheet: Sheet) -> list[PlayerStats]:
    drinks = Counter((deal.player, deal.outcome) for deal in sheet.deals)
    missed: Counter[int] = Counter()
    for move in sheet.moves:
        # A leaver misses the rest of the game, and gets back what is left on returning.
        rest = len(sheet.deals) - move.after_deal
        by_kind = {StepKind.JOIN: move.after_deal, StepKind.LEAVE: rest, StepKind.RETURN: -rest}
        missed[move.player] += by_kind[move.kind]
    played = {x.id: (x.out_on_deal or len(sheet.deals)) - missed[x.id] for x in sheet.players}
    return [
        PlayerStats(x, played[x.id], drinks[x.id, Outcome.TURTLE], drinks[x.id, Outcome.SHOWDOWN])
        for x in sheet.players
    ]


def deals_with_players(sheet: Sheet) -> Iterator[tuple[Deal, frozenset[int]]]:
    playing = {player.id for player in sheet.players if player.joined_after_deal is None}
    for deal in sheet.deals:
        for move in (move for move in sheet.moves if move.after_deal == deal.number - 1):
            (playing.remove if move.kind is StepKind.LEAVE else playing.add)(move.player)
        yield deal, frozenset(playing)
        if sheet.player(deal.player).out_on_deal == deal.number:
            playing.remove(deal.player)
