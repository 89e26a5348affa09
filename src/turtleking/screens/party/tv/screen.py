"""What a TV shows: a pairing's code, a lobby or a game. A stage has the host's buttons too."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from turtleking.games.stored_game import StoredGame
from turtleking.screens.party.tv.game.screen import draw_game
from turtleking.screens.party.tv.reactions.regions import reactions
from turtleking.screens.regions import Page, Regions
from turtleking.screens.request import Request
from turtleking.store import Pairing, Table
from turtleking.tables.addresses import Lobby, Place, Shown
from turtleking.tables.dealing.deal_view import Viewer, players_on, viewer_of

VIEWS = ("/tv", "/stage")
_LOBBY = "party/lobby/lobby_tv.html"


def is_stage(request: Request, place: Place) -> bool:
    """Whether the whole room sees the asker's screen."""
    return _is_stage_of(request, place.table)


async def is_stage_now(request: Request, place: Place) -> bool:
    """The same, but a tournament's final is played on the stage of its lobby."""
    where = place.row.tournament if isinstance(place, StoredGame) else None
    if where and where.is_final and request.phone.keeps:
        return _is_stage_of(request, await request.tx.get(Table, where.id))
    return is_stage(request, place)


def _is_stage_of(request: Request, table: Table | None) -> bool:
    party = table and table.party
    return bool(party and party.stage == request.key and request.phone.keeps)


def kind(request: Request, shown: Shown) -> Hashable:
    """What `draw` goes by, beside the asker's rights and what all may know of the game."""
    if not isinstance(shown, StoredGame):
        return None
    return shown.row.reactions, _playing_here(request, shown)


def draw(request: Request, shown: Shown, view: str, context: dict[str, Any]) -> Page:
    keeper = view == "/stage" and request.phone.keeps
    context |= {"view": view, "keeper": keeper, "viewer": Viewer(keeper), "awake": True}
    if isinstance(shown, Pairing):
        return _waiting(request, shown, context)
    if isinstance(shown, Lobby):
        page = _lobby(request, shown, context)
    else:
        page = _game(request, shown, context)
    # A TV that is moved to another table hears of it by this. See pairing/pairing.js.
    page.regions.attributes["page"]["data-table-revision"] = shown.table.revision
    return page


def _waiting(request: Request, pairing: Pairing, context: dict[str, Any]) -> Page:
    # When a TV has waited too long, it gets a new code at /tv.
    context |= {"shown_id": pairing.id, "path": "/tv", "party": None}
    context["scripts"] = "party/lobby/lobby party/tv/pairing/pairing"
    data: dict[str, object] = {"data-revision": pairing.revision}
    data["data-rematch"] = pairing.show and f"/g/{pairing.show}/tv"
    return request.draw(_LOBBY, context, Regions(attributes={"page": data}))


def _lobby(request: Request, lobby: Lobby, context: dict[str, Any]) -> Page:
    context |= request.about(lobby) | request.in_club(lobby.club)
    context["scripts"] = "party/lobby/lobby party/tv/pairing/pairing"
    return request.draw(_LOBBY, context, request.regions_of(lobby))


def _game(request: Request, stored: StoredGame, context: dict[str, Any]) -> Page:
    """A reaction draws nothing but itself."""
    here = _playing_here(request, stored) if context["keeper"] else ()
    key = context["view"], context["layout"], request.language, request.site
    new = partial(draw_game, request, stored, context | {"playing_here": here})
    page = request.cache_of(stored).until_change((key, request.may, request.score, here), new)
    return Page(page.layout, Regions().add(page.regions, reactions(request, stored)))


def _playing_here(request: Request, stored: StoredGame) -> tuple[int, ...]:
    """Those who have no other screen than this keeper's to peek and shout on.

    Between deals it is the one of them who has a verdict to read.
    """
    if not request.phone.keeps:
        return ()
    viewer = viewer_of(stored, request.phone)
    if stored.row.deal is None:
        return (viewer.verdict.player,) if viewer.verdict else ()
    return tuple(player.id for player in players_on(stored, viewer))
