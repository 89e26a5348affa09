"""What else can be done with a game."""

from turtleking.games.stored_game import StoredGame
from turtleking.screens.request import Request, Response
from turtleking.tables import seats
from turtleking.tables.dealing.deal_view import viewer_of


async def menu(request: Request, stored: StoredGame) -> Response:
    seated, viewer = seats.may_free(stored, request.phone), viewer_of(stored, request.phone)
    return request.game_page("play/menu/menu.html", stored, seated=seated, viewer=viewer)
