"""The front page and the language switch."""

import re

from turtleking.games.history import history
from turtleking.screens.language import choose_language
from turtleking.screens.messages import Response
from turtleking.screens.visit import Visit

_LATEST = 10
_OWN_PAGE = re.compile(r"(/[A-Za-z0-9_-]+)+")


async def home(visit: Visit) -> Response:
    games = (await history(visit.games, visit.key)).games
    return visit.page(
        "home",
        unfinished=[game for game in games if not game.over][:_LATEST],
        finished=[game for game in games if game.over][:_LATEST],
    )


async def switch_language(visit: Visit) -> Response:
    back = visit.text("back")
    language = choose_language(visit.text("language"), visit.request.language)
    return Response(
        status=303, location=back if _OWN_PAGE.fullmatch(back) else "/", language=language
    )
