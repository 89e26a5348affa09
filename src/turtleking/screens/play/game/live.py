"""Draws the screens that follow a game as it is played, for a request or for a socket."""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from markupsafe import Markup

from turtleking.games import taps
from turtleking.games.stored_game import StoredGame
from turtleking.screens.frame.parts import changes
from turtleking.screens.frame.parts.qr import draw_qr, link_to
from turtleking.screens.play.game.standings import standings_of
from turtleking.screens.play.sheet.rows import rows_of
from turtleking.screens.play.taps.outcomes import outcomes_of
from turtleking.screens.regions import Page
from turtleking.screens.render import render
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


def page(request: Request, shown: Shown, view: str) -> Response:
    return Response(_draw(request, shown, view, "frame/frame.html").html)


def without_frame(request: Request, shown: Shown, view: str) -> Page:
    """Viewers of the same kind share it."""

    def draw() -> Page:
        bare = replace(request, path=f"/g/{shown.id}{view}", fields={})
        return _draw(bare, shown, view, "frame/bare.html")

    return request.cache_of(shown).until_change(_kind(request, shown, view), draw)


def answer(request: Request, stored: StoredGame, has: str) -> str:
    """For a phone with no socket that has changed the game, and `has` the page with that tag."""
    old = request.cache_of(stored).before_change(_kind(request, stored, ""))
    new = without_frame(request, stored, "")
    return new.update_from(old) if old and old.tag == has else new.html


def _kind(request: Request, shown: Shown, view: str) -> Hashable:
    """All that `_draw` may know of who is looking."""
    return view, request.language, request.site, _viewer(request, shown), request.may


def _draw(request: Request, shown: Shown, view: str, layout: str) -> Page:
    # The whole room sees the TV, whoever's browser it is.
    viewer = Viewer() if view == "/tv" else _viewer(request, shown)
    context: dict[str, Any] = {"layout": layout, "view": view, "viewer": viewer}
    if view == "/tv" or not isinstance(shown, StoredGame):
        code = shown.code if isinstance(shown, Pairing) else shown.table.code
        address = request.site.address
        context |= {"code": code, "qr": address and code and _draw_qr(link_to(shown, address))}
    if isinstance(shown, StoredGame):
        context |= _game(request, shown, view, viewer)
        return request.draw(_template(request, shown, view), context)
    context |= {"seen": 0, "scripts": ["party/lobby/lobby"]}
    if isinstance(shown, Lobby):
        context |= request.public_context(shown) | request.own_context(shown) | {"next_id": None}
        return request.draw(f"party/lobby/{'lobby_tv' if view else 'lobby'}.html", context)
    context |= {"shown_id": shown.id, "revision": shown.revision, "next_id": shown.show}
    # When a TV has waited too long, it gets a new code at /tv.
    return request.draw("party/lobby/lobby_tv.html", context | {"path": "/tv", "party": None})


def _game(request: Request, stored: StoredGame, view: str, viewer: Viewer) -> dict[str, Any]:
    cache, sheet, mode = request.cache_of(stored), stored.sheet, stored.mode
    public = cache.until_change((view, request.site), partial(_public, request, stored, view))

    def for_all(template: str, **choices: Hashable) -> Markup:
        """A part that is given nothing secret, and so is drawn once for all who see it."""
        key = template, view, request.language, request.site, *choices.items()
        draw = partial(render, template, request.language, public | choices)
        return Markup(cache.until_change(key, draw))

    # Nothing ever comes between the keeper of a plain sheet and the next tap.
    is_guest = viewer.me is not None and not viewer.keeper
    has_scenes = view == "/tv" or (view == "" and (is_guest or not mode.sheet_only))
    scripts = {
        "play/scenes/scenes": has_scenes,
        "play/finish/story": sheet.over and view == "",
        "play/dealt_game/felt": not (sheet.over or mode.sheet_only),
    }
    own = request.own_context(stored) | ({} if mode.sheet_only else _dealt_game(stored, viewer))
    return (
        public
        | own
        | {
            "for_all": for_all,
            "has_scenes": has_scenes,
            "scripts": [script for script, is_needed in scripts.items() if is_needed],
            "outcomes": outcomes_of(stored.game) if viewer.keeper and view == "" else None,
        }
    )


def _public(request: Request, stored: StoredGame, view: str) -> dict[str, Any]:
    sheet, context = stored.sheet, request.public_context(stored)
    hidden_deals = 0 if view == "/sheet" else max(0, len(sheet.deals) - _DEALS_IN_VIEW)
    standings = standings_of(sheet, context["looks"])
    return context | {
        "standings": standings,
        "columns": [standing.player for standing in standings],
        "player_ids": tuple(player.id for player in sheet.players),
        "rows": rows_of(sheet, context["looks"], hidden_deals, context["unconfirmed_from"]),
        "view": view,
        "next_id": stored.rematch,
        "seen": taps.before_recent_taps(stored),
        "scenes": None if stored.row.deal else scenes_of(stored),
        "last": changes.last_change(stored),
        "counted_once": list(taps.counted_once(stored).values()),
        "earlier_kings": rematches.earlier_kings(stored) if view == "/tv" or sheet.over else [],
        "hidden_deals": hidden_deals,
    }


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
