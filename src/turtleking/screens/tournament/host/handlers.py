"""The host's pages, and what the host does there."""

from typing import Any

from turtleking.access.rights import NotAllowed
from turtleking.formats.codec import wrong_value
from turtleking.rules.errors import translatable
from turtleking.rules.names import name_key
from turtleking.screens.request import Request, Response, redirect
from turtleking.screens.tournament import live
from turtleking.screens.tournament.host.tables import seated, sheet_row
from turtleking.tournaments import hosting, rounds
from turtleking.tournaments.stored_tournament import StoredTournament


class NotRunningIt(NotAllowed):
    text = translatable("Only the host of the tournament can do that.")


async def page(request: Request, stored: StoredTournament) -> Response:
    if request.problem:  # The socket would take it off a live page at once.
        raise request.problem
    return live.page(request, stored, "/host")


async def act(request: Request, stored: StoredTournament) -> Response:
    tx, action, view = request.tx, request.text("do"), request.text("view")
    if not (request.phone.keeps or (action == "go-on" and _may_wake(request, stored))):
        raise NotRunningIt
    if view not in live.SCREENS:
        raise wrong_value("view")
    match action:
        case "pause":
            hosting.pause(tx, stored, request.maybe_number("round"))
        case "go-on":
            hosting.go_on(tx, stored, request.maybe_number("round"))
        case "start":
            await hosting.start_now(tx, stored, request.number("round"))
        case "swap":
            seats = {request.number(x): request.number(f"{x}-at") for x in ("one", "other")}
            hosting.swap(tx, stored, request.number("round"), seats)
        case "call-time":
            await hosting.call_time(tx, stored, request.text("game"))
        case _:
            raise wrong_value("do")
    await rounds.advance(tx, stored.id)
    return redirect(f"/t/{stored.id}{view}")


async def sheets(request: Request, stored: StoredTournament) -> Response:
    return _page(request, stored, "sheets", tables=[sheet_row(table) for table in stored.tables])


async def seating(request: Request, stored: StoredTournament) -> Response:
    tables, coming = seated(stored), stored.next_round
    by_name = [(each.name, number) for number, people in tables.items() for each in people]
    return _page(
        request,
        stored,
        "seating",
        tables=tables,
        by_name=sorted(by_name, key=lambda pair: name_key(pair[0])),
        number=len(stored.row.rounds) + bool(coming),
        is_final=coming.is_final if coming else stored.has_final,
    )


def _may_wake(request: Request, stored: StoredTournament) -> bool:
    """Anyone in the room ends a pause that came by itself, and several may tap at once."""
    party, row = stored.table.party, stored.row
    return bool(party and party.arrival_of(request.key)) and (row.is_idle or not row.is_paused)


def _page(request: Request, stored: StoredTournament, name: str, **context: Any) -> Response:
    context |= {"tournament": stored.row, "here": f"{request.site.root}/t/{stored.id}"}
    return request.place_page(f"tournament/host/{name}.html", stored.lobby, None, **context)
