"""What each of a keeper's buttons would lead to. A page shows it before the answer comes."""

from functools import cache
from typing import NamedTuple

from turtleking import rules
from turtleking.formats.json_text import to_json
from turtleking.rules.events import DealRecorded


class Outcomes(NamedTuple):
    """As JSON, for client/taps/outcomes.js. The `totals` hold for the whole game."""

    totals: str
    next: str


def outcomes_of(game: rules.Game) -> Outcomes:
    sheet = game.sheet
    following = {"deal": len(sheet.deals) + 1, "ends": _last_deals(game), "undo": _undone(game)}
    return Outcomes(_totals(sheet.rules.limit), to_json(following))


@cache
def _totals(limit: int) -> str:
    """For each outcome, its sips, and what it makes of each total that is still in."""
    return to_json(
        {
            outcome: {"sips": outcome.sips, "to": [total + outcome.sips for total in range(limit)]}
            for outcome in rules.Outcome
        }
    )


def _last_deals(game: rules.Game) -> list[str]:
    """The deals that would end the game, as "player:outcome"."""
    still_in, limit = game.sheet.still_in, game.sheet.rules.limit
    return [
        f"{player.id}:{outcome}"
        for player in (still_in if len(still_in) == 2 else ())
        for outcome in rules.Outcome
        if player.total + outcome.sips >= limit
    ]


def _undone(game: rules.Game) -> tuple[int, int] | None:
    """If undo would take back a deal, its player and the total that they would be left with."""
    if not (game.in_force and isinstance(deal := game.in_force[-1], DealRecorded)):
        return None
    return deal.player, game.player(deal.player).total - deal.outcome.sips
