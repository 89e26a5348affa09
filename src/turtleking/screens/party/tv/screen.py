"""What a TV shows: a pairing's code, a lobby or a game."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from turtleking.games.stored_game import StoredGame
from turtleking.screens.play.game.game_screen import GameScreen
from turtleking.screens.regions import Page, Regions
from turtleking.screens.request import Request
from turtleking.store import Pairing
from turtleking.tables.addresses import Lobby, Shown
from turtleking.tables.dealing.deal_view import Viewer

VIEWS = ("/tv",)


def kind(request: Request, shown: Shown) -> Hashable:
    """What `draw` goes by, beside the asker's rights and what all may know of the game."""
    return shown.row.reactions if isinstance(shown, StoredGame) else None


def draw(request: Request, shown: Shown, view: str, context: dict[str, Any]) -> Page:
    if isinstance(shown, StoredGame):
        key, new = (view, request.language, request.site), partial(GameScreen, request, shown, view)
        return request.cache_of(shown).until_change(key, new).draw(request, Viewer(), **context)
    context |= {"view": view, "viewer": Viewer(), "awake": True, "scripts": "party/lobby/lobby"}
    if isinstance(shown, Lobby):
        context |= request.about(shown) | request.in_club(shown.club)
        return request.draw("party/lobby/lobby_tv.html", context, request.regions_of(shown))
    assert isinstance(shown, Pairing)
    # When a TV has waited too long, it gets a new code at /tv.
    context |= {"shown_id": shown.id, "path": "/tv", "party": None}
    data: dict[str, object] = {"data-revision": shown.revision}
    data["data-rematch"] = shown.show and f"/g/{shown.show}/tv"
    return request.draw("party/lobby/lobby_tv.html", context, Regions(attributes={"page": data}))
