"""Draws the screens that follow a game as it is played, for a request or for a socket."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import Any

from turtleking.games.stored_game import StoredGame
from turtleking.screens.frame.parts.qr import draw_public_qr, link_to
from turtleking.screens.party.door import notices
from turtleking.screens.party.lobby import screen as lobby
from turtleking.screens.party.tv import screen as tv
from turtleking.screens.play.finish.score import with_score
from turtleking.screens.play.game.game_screen import GameScreen
from turtleking.screens.play.guessing.screen import GuessingScreen, own_guess
from turtleking.screens.regions import Page
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Pairing
from turtleking.tables.addresses import Lobby, Place, Shown
from turtleking.tables.dealing.deal_view import viewer_of

# What follows /g/ID in the address of each live screen.
VIEWS = ("", "/sheet", "/guess", *tv.VIEWS)


def elsewhere(shown: Shown, view: str) -> str | None:
    """A lobby that has become a tournament sends its phones and TVs on."""
    if isinstance(shown, Lobby) and shown.tournament:
        return f"/t/{shown.id}{view if view in tv.VIEWS else ''}"
    return None


async def page(request: Request, shown: Shown, view: str) -> Response:
    if path := elsewhere(shown, view):
        return redirect(path)
    return Response(_draw(await with_score(request, shown), shown, view, "frame/frame.html").html)


def without_frame(request: Request, shown: Shown, view: str) -> Page:
    """Viewers of the same kind share it."""

    def draw() -> Page:
        bare = replace(request, path=f"/g/{shown.id}{view}", fields={})
        return _draw(bare, shown, view, "frame/bare.html")

    return request.cache_of(shown).until_change(_kind(request, shown, view), draw)


async def answer(request: Request, stored: StoredGame, has: str) -> str:
    """For a phone with no socket that has changed the game, and `has` the page with that tag."""
    request = await with_score(request, stored)
    view = "/stage" if await tv.is_stage_now(request, stored) else ""
    old = request.cache_of(stored).before_change(_kind(request, stored, view))
    new = without_frame(request, stored, view)
    return new.update_from(old) if old and old.tag == has else new.html


def _kind(request: Request, shown: Shown, view: str) -> Hashable:
    """All that `_draw` may know of who is looking."""
    club = request.may, request.score, request.asks_for_name
    own = tv.kind(request, shown) if view in tv.VIEWS else _viewer(request, shown)
    guess = own_guess(shown, request.phone, view) if isinstance(shown, StoredGame) else None
    at_door = None if isinstance(shown, Pairing) else notices.kind(request, shown)
    return view, request.language, request.site, club, own, guess, at_door


def _draw(request: Request, shown: Shown, view: str, layout: str) -> Page:
    context: dict[str, Any] = {"layout": layout}
    if view in tv.VIEWS or not isinstance(shown, StoredGame):
        code = shown.code if isinstance(shown, Pairing) else shown.table.code
        address = request.site.address
        context |= {
            "code": code,
            "qr": address and code and draw_public_qr(link_to(shown, address)),
        }
    if isinstance(shown, Pairing):
        return tv.draw(request, shown, "/tv", context)
    page = (tv.draw if view in tv.VIEWS else _draw_for_phone)(request, shown, view, context)
    page.regions.add(notices.regions(request, shown, view))
    if isinstance(shown, Lobby) and shown.table.party:
        page.regions.attributes["page"]["data-guests"] = len(shown.table.party.arriving)
    return page


def _draw_for_phone(request: Request, place: Place, view: str, context: dict[str, Any]) -> Page:
    if isinstance(place, Lobby):
        return lobby.draw(request, place, view, context)
    viewer = viewer_of(place, request.phone)
    cache, key = request.cache_of(place), (view, request.language, request.site)
    if guess := own_guess(place, request.phone, view):
        new = partial(GuessingScreen, request, place, view)
        guessing = cache.until_change((GuessingScreen, key), new)
        return guessing.draw_for(request, viewer, guess, context["layout"])
    screen = cache.until_change(key, partial(GameScreen, request, place, view))
    return screen.draw(request, viewer, **context)


def _viewer(request: Request, shown: Shown) -> Hashable:
    if isinstance(shown, StoredGame):
        return viewer_of(shown, request.phone)
    return lobby.own_arrival(request, shown) if isinstance(shown, Lobby) else None
