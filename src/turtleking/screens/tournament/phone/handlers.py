"""The phone's pages."""

from turtleking.games import storage
from turtleking.screens.request import Request, Response
from turtleking.screens.tournament import live
from turtleking.tables.guessing.guesses import known_guesser
from turtleking.tournaments import guessing, whereabouts
from turtleking.tournaments.stored_tournament import StoredTournament


async def page(request: Request, stored: StoredTournament) -> Response:
    response = live.page(request, stored, "")
    game = whereabouts.game_to_guess_at(stored, request.key)
    if game and response.location == f"/g/{game.id}/guess" and request.key in stored.phones:
        # The game's page knows nothing of the tournament, so the game is told who is coming.
        # That is one write for all of them, since every phone at the table hears of it.
        coming = [stored.phones[request.key], *whereabouts.sent_to(stored, game)]
        told = guessing.with_visitors(stored, game, coming)
        if known_guesser(told, request.key) != known_guesser(game, request.key):
            await storage.save(request.tx, told)
    return response


async def standings(request: Request, stored: StoredTournament) -> Response:
    return live.page(request, stored, "/standings")
