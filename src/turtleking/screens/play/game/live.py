"""Renders the screens that follow a game as it is played, for a request or for a socket."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from turtleking.games import taps
from turtleking.games.stored_game import StoredGame
from turtleking.screens.frame.parts import changes
from turtleking.screens.frame.parts.qr import draw_qr, link_to
from turtleking.screens.request import Request, Response
from turtleking.store import Pairing
from turtleking.tables import rematches, seats
from turtleking.tables.addresses import Lobby, Shown
from turtleking.tables.dealing.deal_view import Viewer, players_on, view_of_deal, viewer_of
from turtleking.tables.dealing.scenes import scenes_of

# What follows /g/ID in the address of each live screen.
VIEWS = ("", "/sheet", "/tv")

# A tap stays quick in the longest game because older deals are a link away.
_DEALS_IN_VIEW = 40

# The TV is drawn again at every deal. No link here holds a secret, so they may stay in memory.
_draw_qr = lru_cache(256)(draw_qr)


def page(request: Request, shown: Shown, view: str, **context: Any) -> Response:
    # The whole room sees the TV, whoever's browser it is.
    viewer = Viewer() if view == "/tv" else _viewer(request, shown)
    context |= {"view": view, "viewer": viewer}
    if view == "/tv" or not isinstance(shown, StoredGame):
        code = shown.code if isinstance(shown, Pairing) else shown.table.code
        address = request.site.address
        context |= {"code": code, "qr": address and code and _draw_qr(link_to(shown, address))}
    if isinstance(shown, StoredGame):
        return _game_page(request, shown, **context)
    context |= {"seen": 0, "scripts": ["party/lobby/lobby"]}
    template = "party/lobby/lobby_tv.html" if view else "party/lobby/lobby.html"
    if isinstance(shown, Lobby):
        return request.place_page(template, shown, next_id=None, **context)
    context |= {"shown_id": shown.id, "revision": shown.revision, "next_id": shown.show}
    # When a TV has waited too long, it gets a new code at /tv.
    return request.page("party/lobby/lobby_tv.html", path="/tv", party=None, **context)


def _game_page(request: Request, stored: StoredGame, **context: Any) -> Response:
    view, viewer, sheet = context["view"], context["viewer"], stored.sheet
    # Nothing ever comes between the keeper of a plain sheet and the next tap.
    is_guest = viewer.me is not None and not viewer.keeper
    has_scenes = view == "/tv" or (view == "" and (is_guest or not stored.mode.sheet_only))
    scripts = {
        "play/scenes/scenes": has_scenes,
        "play/finish/story": sheet.over and view == "",
        "play/dealt_game/felt": not (sheet.over or stored.mode.sheet_only),
    }
    return request.game_page(
        _template(request, stored, view),
        stored,
        next_id=stored.rematch,
        seen=taps.before_recent_taps(stored),
        scripts=[script for script, is_needed in scripts.items() if is_needed],
        scenes=scenes_of(stored) if has_scenes and not stored.row.deal else None,
        last=changes.last_change(stored),
        counted_once=list(taps.counted_once(stored).values()),
        earlier_kings=rematches.earlier_kings(stored) if view == "/tv" or sheet.over else [],
        hidden_deals=0 if view == "/sheet" else max(0, len(sheet.deals) - _DEALS_IN_VIEW),
        **context | ({} if stored.mode.sheet_only else _dealt_game(stored, viewer)),
    )


def update(request: Request, shown: Shown, view: str) -> str:
    """A page without its frame. `kind` is all that `page` may know of who is looking."""

    def render() -> str:
        bare = replace(request, path=f"/g/{shown.id}{view}", fields={})
        return str(page(bare, shown, view, layout="frame/bare.html").body)

    kind = (view, request.language, request.site, _viewer(request, shown), request.may)
    return request.page_cache(shown, kind, render) if request.page_cache else render()


def _viewer(request: Request, shown: Shown) -> Viewer:
    if isinstance(shown, StoredGame):
        return viewer_of(shown, request.phone)
    party = shown.table.party if isinstance(shown, Lobby) else None
    arrival = party.arrival_of(request.key) if party else None
    return Viewer(request.phone.keeps, arriving=arrival.name if arrival else None)


def _template(request: Request, stored: StoredGame, view: str) -> str:
    if view:
        return "party/tv/tv.html" if view == "/tv" else "play/sheet/sheet.html"
    if stored.game.sheet.over:
        return "play/finish/finish.html"
    if stored.mode.sheet_only:
        return "play/game/play.html"
    if request.site.is_replica and stored.mode.own_phones:
        return "home/offline/phones_need_server.html"
    return "play/dealt_game/felt.html"


def _dealt_game(stored: StoredGame, viewer: Viewer) -> dict[str, Any]:
    """The dealer's phone offers no seats during a deal, when those who lack one borrow it.

    At a party, the door offers them.
    """
    vacant = [] if stored.party else seats.vacant(stored)
    return {
        "deal": view_of_deal(stored, viewer),
        "free_seats": vacant,
        "seats_on_offer": vacant if viewer.seat is None and not viewer.dealer else [],
        "shouters": players_on(stored, viewer),
    }
