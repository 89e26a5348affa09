"""The rules, and the odds."""

from turtleking.rules import HouseRules
from turtleking.rules.dealing.odds import chances_of_losing
from turtleking.screens import forms
from turtleking.screens.request import Request, Response

_USUAL_TABLE = 4


async def rules(request: Request) -> Response:
    limit = HouseRules().limit
    return request.page("home/how_to_play/rules.html", odds=_odds(request), usual_limit=limit)


async def odds(request: Request) -> Response:
    return request.page("home/how_to_play/odds_preview.html", odds=_odds(request))


def _odds(request: Request) -> dict[str, object]:
    agreed = HouseRules().changed(forms.house_rules(request))
    players = min(max(2, request.maybe_number("players") or _USUAL_TABLE), agreed.most_players)
    return {"players": players, "rules": agreed, "chances": chances_of_losing(players, agreed)}
