"""A tournament for the whole room. The stage is the same, with the host's buttons."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from turtleking.screens.frame.parts.qr import draw_public_qr, link_to
from turtleking.screens.regions import Page, Regions
from turtleking.screens.request import Request
from turtleking.screens.tournament.poster.result import poster, result_of
from turtleking.screens.tournament.tv.between.rounds import between_rounds
from turtleking.screens.tournament.tv.drawing import Drawing
from turtleking.screens.tournament.tv.heat.heat import heat
from turtleking.tournaments.stored_tournament import Stage, StoredTournament

_SCRIPTS = "tournament/countdown tournament/tv/directing party/tv/pairing/pairing"


def elsewhere(request: Request, stored: StoredTournament, view: str) -> str | None:
    if view == "/stage" and not request.phone.keeps:
        return f"/t/{stored.id}/tv"
    if stored.stage is Stage.FINAL and stored.final:
        return f"/g/{stored.final.game.id}{view}"
    return None


def kind(request: Request, stored: StoredTournament, view: str) -> Hashable:
    return None


def draw(
    request: Request, stored: StoredTournament, context: dict[str, Any], regions: Regions
) -> Page:
    context |= {"keeper": context["view"] == "/stage", "scripts": _SCRIPTS, "screen": "tv"}
    # A TV that is moved to another table hears of it by this. See pairing.js.
    regions.attributes["page"]["data-table-revision"] = stored.table.revision
    if stored.stage in (Stage.OVER, Stage.STOPPED):
        return _end(request, stored, context, regions)
    drawing = Drawing(request, stored)
    # No deal changes the layout.
    key = context["view"], context["layout"], request.site, stored.revision, stored.stage
    layout = drawing.kept(key, partial(_layout, request, stored, context))
    regions.add(layout.regions, heat(drawing, stored), between_rounds(drawing, stored))
    return Page(layout.layout, regions)


def _layout(request: Request, stored: StoredTournament, context: dict[str, Any]) -> Page:
    address, is_open = request.site.address, stored.table.code and not context["party"].locked
    context["qr"] = address and is_open and draw_public_qr(link_to(stored.lobby, address))
    return request.draw("tournament/tv/rounds.html", context, Regions())


def _end(
    request: Request, stored: StoredTournament, context: dict[str, Any], regions: Regions
) -> Page:
    address = request.site.address
    context |= {"result": result_of(stored), "poster": poster(request, stored)}
    context["qr"] = address and draw_public_qr(f"{address}/t/{stored.id}")
    context["scripts"] += " frame/parts/poster"
    return request.draw("tournament/tv/end/end.html", context, regions)
