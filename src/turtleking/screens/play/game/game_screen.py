"""Puts together a live screen of a game, from what all may see and what is the viewer's own."""

from collections.abc import Hashable
from functools import cached_property, partial
from typing import Any

from markupsafe import Markup

from turtleking.access.rights import Right
from turtleking.games import taps
from turtleking.games.stored_game import StoredGame
from turtleking.screens.frame.parts.changes import last_change
from turtleking.screens.play.finish.score import score_to_tell
from turtleking.screens.play.game import regions as around
from turtleking.screens.play.sheet import regions as on_sheet
from turtleking.screens.regions import Page, Regions
from turtleking.screens.render import macros, render
from turtleking.screens.request import Request
from turtleking.tables import seats
from turtleking.tables.dealing.deal_view import Viewer, players_on, view_of_deal
from turtleking.tables.dealing.scenes import scenes_of

_PLAY, _FELT = "play/game/play.html", "play/dealt_game/felt.html"
# A tap stays quick in the longest game because older deals are a link away.
_DEALS_IN_VIEW = 40


class GameScreen:
    """One revision of a game, in one view and language. All who watch it share one of these."""

    macro_files: tuple[str, ...] = ("play/game/regions.html", "play/sheet/regions.html")

    def __init__(self, request: Request, stored: StoredGame, view: str) -> None:
        self._stored, self._view, self._language = stored, view, request.language
        self._cache, self._template = request.cache_of(stored), self._chosen_template(request)
        self._macros = macros(request.language, *self.macro_files)
        self._about, self._last = request.about(stored), last_change(stored)
        self._here: str = self._about["here"]
        self._looks: dict[int, str] = self._about["looks"]
        self._mid_deal = stored.row.deal is not None
        self._seats = around.seats_of(stored.sheet, self._looks)

    def draw(self, request: Request, viewer: Viewer, **more: Any) -> Page:
        stored, sheet, is_main = self._stored, self._stored.sheet, self._view != "/sheet"
        is_dealt, is_guest = not stored.mode.sheet_only, viewer.me is not None and not viewer.keeper
        # Nothing ever comes between the keeper of a plain sheet and the next tap.
        # The keeper of a plain sheet gets no scenes, so that a deal stays one tap.
        has_scenes = is_main and (is_guest or is_dealt)
        scripts = {
            "play/scenes/scenes": has_scenes,
            "frame/parts/poster": sheet.over and is_main and not stored.row.tournament,
            "play/dealt_game/felt": is_dealt and not sheet.over,
        }
        is_playing = viewer.keeper or viewer.seat or viewer.arriving
        own = {
            "viewer": viewer,
            "keeper": viewer.keeper,
            "has_scenes": has_scenes,
            "scripts": " ".join(script for script, is_needed in scripts.items() if is_needed),
            "awake": bool((is_playing and not sheet.over) or stored.row.tournament),
            "in_tournament": stored.row.tournament,
        } | more
        regions = self._regions(request, viewer, bool(own["has_scenes"]))
        if self._template == _PLAY:
            return Page(self._play_layout(request, own), regions)
        dealt = _dealt_game(stored, viewer)
        if self._template == _FELT:
            regions.attributes["felt"] = {"hidden": "" if dealt["pouring"] else None}
        context = self._public | request.in_club(stored.club) | dealt | own
        if sheet.over:
            people = [x.id for player in sheet.players if (x := stored.person_of(player))]
            context["score"] = score_to_tell(request, people, is_tv=False)
            context["asks_for_name"] = request.asks_for_name
        return request.draw(self._template, context, regions)

    def _chosen_template(self, request: Request) -> str:
        if self._view == "/sheet":
            return "play/sheet/sheet.html"
        if self._stored.game.sheet.over:
            return "play/finish/finish.html"
        if self._stored.mode.sheet_only:
            return _PLAY
        if request.site.is_replica and self._stored.mode.own_phones:
            return "home/offline/phones_need_server.html"
        return _FELT

    @property
    def _shows_sheet(self) -> bool:
        return self._template != _FELT

    def _play_layout(self, request: Request, own: dict[str, Any]) -> str:
        """It is given nothing that a deal changes, so a deal draws only its regions."""
        values = own | {name: self._about[name] for name in ("site", "root", "here", "shown_id")}
        values |= {"screen": "play", "path": request.path, "view": self._view, "seats": self._seats}
        values |= {"limit": self._stored.sheet.rules.limit}
        values |= {"at_party": bool(self._stored.party or self._stored.row.tournament)}
        values |= {"picks_turtles": Right.FILE in request.may}
        return self._cache.once(_render_values, _PLAY, self._language, *values.items())

    def _regions(self, request: Request, viewer: Viewer, has_scenes: bool) -> Regions:
        stored = self._stored
        regions = request.regions_of(stored).add(self._public_regions)
        regions.attributes["page"] |= around.page_data(stored, self._view, viewer.keeper)
        if self._shows_sheet:
            rows = partial(self._rows, viewer.keeper)
            regions.add(self._cache.until_change((self, viewer.keeper), rows))
        if viewer.keeper and self._view != "/sheet":
            regions.add(self._keepers_regions())
        if has_scenes:
            regions.elements["last-scenes"] = self._for_all("play/scenes/scenes.html")
        if self._template == _PLAY and not viewer.keeper:
            context = stored.party and self._public | {"viewer": viewer, "keeper": False}
            seat = render("party/door/own_seat.html", self._language, context) if context else ""
            regions.add(Regions.of_list("seat-at-party", {"own-seat": seat} if seat else {}))
        if self._template == _PLAY and viewer.keeper and not stored.game.events:
            regions.elements["said"] = self._macros["said"](None, False, {}, None, asks=True)
        return regions

    @cached_property
    def _public_regions(self) -> Regions:
        sheet, mode, looks, last = self._stored.sheet, self._stored.mode, self._looks, self._last
        regions = around.top(self._draw, sheet, not (mode.sheet_only or self._mid_deal))
        regions.elements["said"] = around.said(self._macros["said"], self._stored, last)
        if self._template in (_PLAY, _FELT):
            regions.add(around.standings(self._draw, sheet, looks))
        if self._shows_sheet:
            regions.add(on_sheet.columns(self._draw, sheet, looks))
        return regions

    def _rows(self, is_keeper: bool) -> Regions:
        sheet, unconfirmed = self._stored.sheet, self._about["unconfirmed_from"]
        hidden = 0 if self._view == "/sheet" else max(0, len(sheet.deals) - _DEALS_IN_VIEW)
        return on_sheet.rows(
            self._draw, sheet, self._looks, hidden, self._here, is_keeper, unconfirmed
        )

    def _keepers_regions(self) -> Regions:
        regions = around.keepers_bar(self._draw, self._stored, self._here, self._for_all)
        if self._template == _PLAY:
            regions.add(around.buttons(self._draw, self._stored.sheet, self._here))
            is_noted = regions.lists["counted-once"]
            regions.attributes["under-sheet"] = {
                "class": "under-counted-once" if is_noted else None
            }
        return regions

    @cached_property
    def _public(self) -> dict[str, Any]:
        """For the templates. It is the same for every viewer, and so holds no secret."""
        stored = self._about["stored"]
        return self._about | {
            "view": self._view,
            "last": self._last,
            "seats": self._seats,
            "limit": stored.sheet.rules.limit,
            "scenes": None if self._mid_deal else scenes_of(stored),
            "counted_once": list(taps.counted_once(stored).values()),
            "for_all": self._for_all,
            "once": self._cache.once,
        }

    def _for_all(self, template: str) -> str:
        draw = partial(render, template, self._language, self._public)
        return Markup(self._cache.until_change((self, template), draw))

    def _draw(self, macro: str, *values: Hashable) -> str:
        return self._cache.once(self._macros[macro], *values)


def _render_values(template: str, language: str, *values: tuple[str, Any]) -> str:
    return render(template, language, dict(values))


def _dealt_game(stored: StoredGame, viewer: Viewer) -> dict[str, Any]:
    """The dealer's phone offers no seats during a deal, when those who lack one borrow it.

    At a party or a tournament, the door offers them.
    """
    vacant = [] if stored.party or stored.row.tournament else seats.vacant(stored)
    deal = view_of_deal(stored, viewer)
    return {
        "deal": deal,
        "pouring": bool(deal and deal.pouring),
        "free_seats": vacant,
        "seats_on_offer": vacant if viewer.seat is None and not viewer.dealer else [],
        "shouters": players_on(stored, viewer),
    }
