"""What else can be done with a game."""

from turtleking.games.stored_game import StoredGame
from turtleking.screens.party.tv.screen import is_stage
from turtleking.screens.request import Request, Response
from turtleking.tables import seats
from turtleking.tables.dealing.deal_view import viewer_of


async def menu(request: Request, stored: StoredGame) -> Response:
    seated, viewer = seats.may_free(stored, request.phone), viewer_of(stored, request.phone)
    context = {"seated": seated, "viewer": viewer, "is_stage": is_stage(request, stored)}
    # The whole room sees the stage's menu, and a note is not for guests.
    shown = stored.with_row(note="") if context["is_stage"] else stored
    return request.game_page("play/menu/menu.html", shown, None, **context)
