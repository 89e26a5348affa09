"""A tournament for the whole room. The stage is the same, with the host's buttons."""

from collections.abc import Hashable
from typing import Any

from turtleking.screens.frame.parts.qr import draw_qr, link_to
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
    drawing, address = Drawing(request, stored), request.site.address
    context |= {"keeper": context["view"] == "/stage", "scripts": _SCRIPTS, "screen": "tv"}
    regions.attributes["page"]["data-table-revision"] = stored.table.revision
    if stored.stage in (Stage.OVER, Stage.STOPPED):
        context |= {"result": result_of(stored), "poster": poster(request, stored)}
        context["qr"] = address and drawing.cache.once(draw_qr, f"{address}/t/{stored.id}")
        context["scripts"] += " frame/parts/poster"
        return request.draw("tournament/tv/end/end.html", context, regions)
    is_open = address and stored.table.code and not context["party"].locked
    link = link_to(stored.lobby, address) if address and is_open else None
    context["qr"] = link and drawing.cache.once(draw_qr, link)
    regions.add(heat(drawing, stored), between_rounds(drawing, stored))
    return request.draw("tournament/tv/rounds.html", context, regions)
