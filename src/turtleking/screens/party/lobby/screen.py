"""A lobby on a phone. Each arrival wakes every guest, so all that they share is drawn once."""

from functools import partial
from typing import Any

from turtleking.screens.regions import Page, Regions
from turtleking.screens.render import macros
from turtleking.screens.request import Request
from turtleking.store import Arrival
from turtleking.tables.addresses import Lobby


def own_arrival(request: Request, lobby: Lobby) -> Arrival | None:
    return lobby.table.party.arrival_of(request.key) if lobby.table.party else None


def draw(request: Request, lobby: Lobby, view: str, context: dict[str, Any]) -> Page:
    me = own_arrival(request, lobby)
    context |= {"view": view, "scripts": "party/lobby/lobby", "has_come": me is not None}
    if request.phone.keeps:
        return _draw("party/lobby/lobby.html", request, lobby, context | {"awake": True, "me": me})
    cache = request.cache_of(lobby)
    key = Lobby, view, context["layout"], request.language, request.site, request.may, bool(me)
    context |= {"awake": bool(me), "screen": "lobby"}
    shared = cache.until_change(
        key, partial(_draw, "party/lobby/waiting.html", request, lobby, context)
    )
    regions = Regions().add(shared.regions)
    if me:
        own = macros(request.language, "party/lobby/parts.html")["own_arrival"]
        here, look = f"{request.site.root}/g/{lobby.id}", me.turtle.look
        regions.elements["own-arrival"] = cache.once(own, here, me.name, look)
        regions.lists["arrivals"] = [x for x in regions.lists["arrivals"] if x != f"arrival-{look}"]
        regions.elements.pop(f"arrival-{look}", None)
    return Page(shared.layout, regions)


def _draw(template: str, request: Request, lobby: Lobby, context: dict[str, Any]) -> Page:
    context |= request.about(lobby) | request.in_club(lobby.club)
    return request.draw(template, context, request.regions_of(lobby))
