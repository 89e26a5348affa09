"""What else can be done with a game."""

from typing import Any

from turtleking.access.rights import Right, allowed
from turtleking.games.agreed import may_decide
from turtleking.games.stored_game import StoredGame
from turtleking.screens.party.tv.screen import is_stage_now
from turtleking.screens.request import Request, Response
from turtleking.store import Table
from turtleking.tables import seats
from turtleking.tables.dealing.deal_view import viewer_of


async def menu(request: Request, stored: StoredGame) -> Response:
    seated, viewer = seats.may_free(stored, request.phone), viewer_of(stored, request.phone)
    context: dict[str, Any] = {
        "seated": seated,
        "viewer": viewer,
        "is_stage": await is_stage_now(request, stored),
        "may_decide": request.phone.keeps and await may_decide(request.tx, stored),
    }
    if where := stored.row.tournament:
        # A phone's engine has the game and not its lobby, and only a keeper has the engine.
        lobby = await request.tx.get(Table, where.id)
        keeps_lobby = lobby and Right.KEEP in await allowed(request.tx, lobby)
        context["is_host"] = keeps_lobby or request.site.on_phone
        context["is_entrant"] = lobby and lobby.party and lobby.party.arrival_of(request.key)
    # The whole room sees the stage's menu, and a note is not for guests.
    shown = stored.with_row(note="") if context["is_stage"] else stored
    return request.game_page("play/menu/menu.html", shown, None, **context)
