"""Puts together a game for the whole room. A stage too is drawn from what all may know."""

from collections.abc import Hashable
from typing import Any

from markupsafe import Markup

from turtleking.games import taps
from turtleking.games.stored_game import StoredGame
from turtleking.screens.frame.parts.changes import last_change
from turtleking.screens.party.tv.game.onlookers import onlookers
from turtleking.screens.party.tv.game.players import Players
from turtleking.screens.play.finish.score import score_to_tell
from turtleking.screens.play.game import regions as around
from turtleking.screens.regions import Page
from turtleking.screens.render import macros, render
from turtleking.screens.request import Request
from turtleking.tables import rematches, seats
from turtleking.tables.dealing.deal_view import view_of_deal
from turtleking.tables.dealing.scenes import scenes_of
from turtleking.tables.guessing.scores import guess_scores, room_guessed

_MACROS = ("play/game/regions.html", "party/tv/game/regions.html")


def draw_game(request: Request, stored: StoredGame, context: dict[str, Any]) -> Page:
    sheet, cache, drawn = stored.sheet, request.cache_of(stored), macros(request.language, *_MACROS)
    keeper, deal = context["keeper"], view_of_deal(stored, context["viewer"])
    last, people = last_change(stored), [stored.person_of(player) for player in sheet.players]
    context = context | request.about(stored) | request.in_club(stored.club)
    context |= {
        "scripts": _scripts(stored, keeper),
        "deal": deal,
        "last": last,
        "scenes": None if deal else scenes_of(stored),
        "free_seats": [] if stored.party or stored.row.tournament else seats.vacant(stored),
        "counted_once": list(taps.counted_once(stored).values()),
        "tonight": rematches.crowns_tonight(stored),
        "score": score_to_tell(request, [x.id for x in people if x], is_tv=True),
    }

    def draw(macro: str, *values: Hashable) -> str:
        return cache.once(drawn[macro], *values)

    def for_all(template: str) -> str:
        return Markup(render(template, request.language, context))

    regions = request.regions_of(stored)
    regions.add(around.top(draw, sheet, not (stored.mode.sheet_only or deal)))
    regions.attributes["page"] |= around.page_data(stored, context["view"], keeper)
    if where := stored.row.tournament:
        regions.attributes["page"]["data-tournament"] = where.id
    regions.elements["said"] = around.said(drawn["said"], stored, last)
    regions.elements["last-scenes"] = for_all("play/scenes/scenes.html")
    if keeper:
        regions.add(around.keepers_bar(draw, stored, context["here"], for_all))
    if not sheet.over:
        scores = guess_scores(stored)
        shares = room_guessed(stored, scores)
        players = Players(draw, stored, deal, shares)
        regions.add(players.regions({king.name: crowns for king, crowns in context["tonight"]}))
        regions.add(onlookers(draw, stored, players.shown, scores))
        if keeper:
            players.add_buttons(regions, context["here"], context["playing_here"])
        context["has_guesses"] = bool(shares)
        context["were_right"] = [score.guesser for score in scores if score.gained]
    return request.draw("party/tv/game/tv.html", context, regions)


def _scripts(stored: StoredGame, keeper: bool) -> str:
    scripts = ["play/scenes/scenes", "party/tv/reactions/reactions"]
    scripts.append("party/tv/stage/peek" if keeper else "party/tv/pairing/pairing")
    if not (stored.mode.sheet_only or stored.sheet.over):
        scripts.append("play/dealt_game/felt")
    return " ".join(scripts)
