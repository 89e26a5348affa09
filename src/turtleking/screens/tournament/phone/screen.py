"""The phone's screen. A layout is drawn once for many, and each phone adds a few names."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from turtleking.screens.party.tv.screen import is_stage
from turtleking.screens.regions import Page, Regions
from turtleking.screens.render import macros
from turtleking.screens.render_cache import RenderCache
from turtleking.screens.request import Request
from turtleking.screens.tournament.phone.shown import Shown
from turtleking.screens.tournament.poster.result import poster, result_of
from turtleking.tables.guessing.guesses import may_guess
from turtleking.tournaments import whereabouts
from turtleking.tournaments.stored_tournament import Stage, StoredTournament

_MACROS = ("tournament/phone/own.html", "tournament/phone/lists.html")


def elsewhere(request: Request, stored: StoredTournament, view: str) -> str | None:
    if view:
        return None
    if is_stage(request, stored.lobby):
        return f"/t/{stored.id}/stage"
    if game := whereabouts.own_game(stored, request.key):
        return f"/g/{game.id}"
    if request.phone.keeps and request.key not in stored.phones and stored.stage is not Stage.OVER:
        return f"/t/{stored.id}/host"
    if game := whereabouts.game_to_guess_at(stored, request.key):
        return f"/g/{game.id}/guess" if may_guess(game, request.phone) else f"/t/{stored.id}/host"
    return None


def kind(request: Request, stored: StoredTournament, view: str) -> Hashable:
    return _shown(request.cache_of(stored), stored).entrant_on(request.key)


def draw(
    request: Request, stored: StoredTournament, context: dict[str, Any], regions: Regions
) -> Page:
    cache, drawn = request.cache_of(stored), macros(request.language, *_MACROS)
    shown, view, here = _shown(cache, stored), context["view"], context["here"]
    own = shown.own(entrant) if (entrant := shown.entrant_on(request.key)) else None
    screen = "overview" if view or own is None else "own_place"
    key = screen, view, request.language, request.site, request.may, context["layout"], bool(own)
    draw_shared = partial(
        _shared, request, stored, shown, screen, context | {"has_part": bool(own)}
    )
    shared = cache.until_change(key, draw_shared)
    regions.add(shared.regions)
    if own is None:
        return Page(shared.layout, regions)
    if screen == "overview":
        is_playing = whereabouts.own_game(stored, request.key) is not None
        mine = cache.once(drawn["own_line"], own, stored.stage, is_playing, here)
    else:
        seat = shown.seats.get(own.person.id)
        is_shared = not stored.row.mode.sheet_only
        about = own, stored.stage, seat, shown.finalists, shown.cut, is_shared
        mine = cache.once(drawn["own_part"], *about)
    regions.elements["own"] = mine
    steps = own, stored.stage, context["door"], request.site.root
    regions.elements["own-steps"] = cache.once(drawn["own_steps"], *steps)
    return Page(shared.layout, regions)


def _shown(cache: RenderCache, stored: StoredTournament) -> Shown:
    return cache.until_change(Shown, partial(Shown, stored))


def _shared(
    request: Request, stored: StoredTournament, shown: Shown, screen: str, context: dict[str, Any]
) -> Page:
    is_over, scripts = stored.stage is Stage.OVER, "tournament/countdown tournament/phone/waiting"
    context |= {
        "scripts": f"{scripts} frame/parts/poster" if is_over else scripts,
        "awake": not is_over,
        "result": result_of(stored) if is_over else None,
        "poster": poster(request, stored) if is_over else None,
        "once": request.cache_of(stored).once,
    }
    if screen == "overview":
        context |= {"rounds": shown.rounds, "ranks": shown.ranks, "cut": shown.cut}
    return request.draw(f"tournament/phone/{screen}.html", context, Regions())
