"""The host's pages."""

from turtleking.screens.request import Request, Response
from turtleking.screens.tournament import live
from turtleking.tournaments.stored_tournament import StoredTournament


async def page(request: Request, stored: StoredTournament) -> Response:
    return live.page(request, stored, "/host")


async def act(request: Request, stored: StoredTournament) -> Response:
    return live.page(request, stored, "/host")
