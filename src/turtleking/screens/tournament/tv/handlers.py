"""A tournament on the TV, and on the stage."""

from turtleking.screens.request import Request, Response
from turtleking.screens.tournament import live
from turtleking.tournaments.stored_tournament import StoredTournament


async def tv(request: Request, stored: StoredTournament) -> Response:
    return live.page(request, stored, "/tv")


async def stage(request: Request, stored: StoredTournament) -> Response:
    return live.page(request, stored, "/stage")
