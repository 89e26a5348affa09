"""The rules, and the odds."""

from typing import NamedTuple

from turtleking.rules import HouseRules
from turtleking.rules.dealing.cards import worth
from turtleking.rules.dealing.odds import chances_of_losing
from turtleking.screens import forms
from turtleking.screens.request import Request, Response

_USUAL_TABLE = 4


class Odds(NamedTuple):
    players: int
    rules: HouseRules
    chances: dict[int, float]


async def rules(request: Request) -> Response:
    return request.page("home/how_to_play/rules.html", odds=_odds(request))


async def odds(request: Request) -> Response:
    return request.page("home/how_to_play/odds_preview.html", odds=_odds(request))


def _odds(request: Request) -> Odds:
    agreed = HouseRules().changed(forms.house_rules(request))
    players = min(max(2, request.maybe_number("players") or _USUAL_TABLE), agreed.most_players)
    chances = chances_of_losing(players, agreed)
    lowest_first = sorted(chances, key=lambda rank: worth(rank, agreed))
    return Odds(players, agreed, {rank: chances[rank] for rank in lowest_first})
