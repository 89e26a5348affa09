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
    following = {
        "deal": len(sheet.deals) + 1,
        "outs": len(sheet.still_in) - 1,  # So many must go out for the game to end.
        "undo": _undone(game),
    }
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


def _undone(game: rules.Game) -> tuple[int, int, int] | None:
    """If undo would take back a deal: its player, their total without it, and the outs to go."""
    if not (game.in_force and isinstance(deal := game.in_force[-1], DealRecorded)):
        return None
    player = game.player(deal.player)
    outs = len(game.sheet.still_in) - (player.status is rules.Status.IN)
    return player.id, player.total - deal.outcome.sips, outs
