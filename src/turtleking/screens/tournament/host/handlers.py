"""The host's pages."""

from turtleking.access.rights import NotKeeper
from turtleking.formats.codec import wrong_value
from turtleking.screens.request import Request, Response, redirect
from turtleking.screens.tournament import live
from turtleking.tournaments import hosting, rounds
from turtleking.tournaments.stored_tournament import StoredTournament


async def page(request: Request, stored: StoredTournament) -> Response:
    return live.page(request, stored, "/host")


async def act(request: Request, stored: StoredTournament) -> Response:
    tx, action, view = request.tx, request.text("do"), request.text("view")
    wakes_room = action == "go-on" and request.key in stored.phones and stored.row.is_idle
    if not (request.phone.keeps or wakes_room):
        raise NotKeeper
    if view not in live.SCREENS:
        raise wrong_value("view")
    match action:
        case "pause":
            hosting.pause(tx, stored)
        case "go-on":
            hosting.go_on(tx, stored)
        case "start":
            await rounds.begin(tx, stored.id, request.number("round"))
        case _:
            raise wrong_value("do")
    return redirect(f"/t/{stored.id}{view}")
