"""Draws the screens that follow a tournament as it is played, for a request or for a socket.

Its games have ordinary pages that do not read its record, so one table's end redraws no other.
"""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any, Protocol

from turtleking.access.rights import Right
from turtleking.screens.party.door import notices
from turtleking.screens.regions import Page, Regions
from turtleking.screens.request import Request, Response, redirect
from turtleking.screens.tournament.host import screen as host
from turtleking.screens.tournament.phone import screen as phone
from turtleking.screens.tournament.tv import screen as tv
from turtleking.tournaments.stored_tournament import StoredTournament


class Screen(Protocol):
    def elsewhere(self, request: Request, stored: StoredTournament, view: str) -> str | None:
        """The path at which the asker belongs instead, such as their table's game."""

    def kind(self, request: Request, stored: StoredTournament, view: str) -> Hashable:
        """All that `draw` knows of who is looking, beside their rights and language."""

    def draw(
        self, request: Request, stored: StoredTournament, context: dict[str, Any], regions: Regions
    ) -> Page: ...


# By what follows /t/ID in the address.
SCREENS: dict[str, Screen] = {
    "": phone,
    "/standings": phone,
    "/host": host,
    "/tv": tv,
    "/stage": tv,
}


def elsewhere(request: Request, stored: StoredTournament, view: str) -> str | None:
    return SCREENS[view].elsewhere(request, stored, view)


def page(request: Request, stored: StoredTournament, view: str) -> Response:
    if path := elsewhere(request, stored, view):
        return redirect(path)
    return Response(_draw(request, stored, view, "frame/frame.html").html)


def without_frame(request: Request, stored: StoredTournament, view: str) -> Page:
    """Viewers of the same kind share it."""

    def draw() -> Page:
        bare = replace(request, path=f"/t/{stored.id}{view}", fields={})
        return _draw(bare, stored, view, "frame/bare.html")

    own = SCREENS[view].kind(request, stored, view), notices.kind(request, stored.lobby)
    kind = view, request.language, request.site, request.may, own
    return request.cache_of(stored).until_change(kind, draw)


def _draw(request: Request, stored: StoredTournament, view: str, layout: str) -> Page:
    """Templates get the tournament's row, and never its games, which hold the cards."""
    root, regions = request.site.root, request.regions_of(stored.lobby)
    regions.attributes["page"]["data-revision"] = stored.revision
    regions.add(notices.regions(request, stored.lobby, view))
    context = request.about(stored.lobby) | request.in_club(stored.club)
    context |= {"layout": layout, "view": view, "keeper": Right.KEEP in request.may}
    context |= {"here": f"{root}/t/{stored.id}", "door": f"{root}/g/{stored.id}"}
    context |= {"tournament": stored.row, "stage": stored.stage, "scripts": "", "awake": True}
    return SCREENS[view].draw(request, stored, context, regions)
