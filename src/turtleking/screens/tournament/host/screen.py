"""The host's screen: what the room waits for, and all that can be done about it."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from turtleking.screens.frame.parts.qr import draw_public_qr, link_to
from turtleking.screens.regions import Page, Regions
from turtleking.screens.render import macros
from turtleking.screens.request import Request
from turtleking.screens.tournament.host.tables import seated, sheet_row, slowest_first
from turtleking.tables.guessing.guesses import may_guess
from turtleking.tournaments import whereabouts
from turtleking.tournaments.stored_tournament import RoundTable, StoredTournament

# The other tables are listed by number, so that they keep their places while the host scrolls.
_SLOWEST = 4
_SCRIPTS = "tournament/countdown tournament/host/host"


def elsewhere(request: Request, stored: StoredTournament, view: str) -> str | None:
    """A host who plays is not sent away. host.js takes them to their table as a round begins."""
    return None if request.phone.keeps else f"/t/{stored.id}"


def kind(request: Request, stored: StoredTournament, view: str) -> Hashable:
    return request.key


def draw(
    request: Request, stored: StoredTournament, context: dict[str, Any], regions: Regions
) -> Page:
    cache, parts = request.cache_of(stored), macros(request.language, "tournament/host/parts.html")
    root, begun, address = request.site.root, len(stored.row.rounds), request.site.address

    def rows(name: str, tables: list[RoundTable]) -> Regions:
        row = partial(cache.once, parts["row"], name, root, stored.id, begun)
        return Regions.of_list(name, {f"{name}-{x.game.id}": row(sheet_row(x)) for x in tables})

    playing = slowest_first(stored)
    others = sorted(playing[_SLOWEST:], key=lambda table: (table.round, table.number))
    stopped = [x for x in stored.latest_tables if x.game.row.over and not x.game.row.king]
    regions.add(rows("slowest", playing[:_SLOWEST]), rows("others", others))
    regions.add(rows("stopped", stopped))
    seats = seated(stored) if stored.next_round else {}
    can_swap = len(seats) > 1
    cards = {f"seats-{n}": cache.once(parts["seats"], n, x, can_swap) for n, x in seats.items()}
    regions.add(Regions.of_list("seats", cards))

    own_game = whereabouts.own_game(stored, request.key)
    regions.attributes["page"]["data-own-game"] = own_game and own_game.id
    code, party = stored.table.code, stored.table.party
    me = stored.entrants.get(stored.phones.get(request.key, 0))
    context |= {
        "scripts": _SCRIPTS,
        "own_game": own_game and own_game.id,
        "own_table": can_swap and next((n for n, people in seats.items() if me in people), None),
        "can_guess": _can_guess(request, stored),
        "is_in_room": bool(party and party.arrival_of(request.key)),
        "waits_for": [table.number for table in playing],
        "others": len(others),
        "can_swap": can_swap,
        "began": stored.latest_tables[0].game.began if stored.latest_tables else None,
        "champion": stored.champion,
        "code": code,
        "qr": address and code and draw_public_qr(link_to(stored.lobby, address)),
    }
    return request.draw("tournament/host/host.html", context, regions)


def _can_guess(request: Request, stored: StoredTournament) -> bool:
    game = whereabouts.game_to_guess_at(stored, request.key)
    return game is not None and may_guess(game, request.phone)
