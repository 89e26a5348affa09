"""The host's side of a lobby: opening it, agreeing on the game, and starting."""

from dataclasses import asdict

from turtleking.screens import forms
from turtleking.screens.frame.parts import edits
from turtleking.screens.frame.parts.roster import chosen_club
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Club
from turtleking.tables import lobby
from turtleking.tables.addresses import Lobby, Place


async def open_table(request: Request) -> Response:
    return redirect(f"/g/{(await lobby.open_table(request.tx, await _club(request))).id}")


async def form(request: Request, place: Place) -> Response:
    if not isinstance(place, Lobby):
        return redirect(f"/g/{place.id}")
    choice = await chosen_club(request, [], place.club.id)
    return _filled_in(request, place).place_page("party/lobby/agree.html", place, choice=choice)


async def agree(request: Request, place: Place) -> Response:
    if isinstance(place, Lobby):
        request, club = _filled_in(request, place), await _club(request)
        lobby.agree(
            request.tx, place.table, forms.house_rules(request), forms.play_mode(request), club
        )
    return redirect(f"/g/{place.id}")


async def start(request: Request, place: Place) -> Response:
    if isinstance(place, Lobby):
        await lobby.start(request.tx, place.table, place.club, forms.day(request, "today"))
    return redirect(f"/g/{place.id}")


def _filled_in(request: Request, place: Lobby) -> Request:
    return edits.filled_in(request, asdict(place.table.rules) | asdict(place.table.mode))


async def _club(request: Request) -> Club | None:
    return (
        await (await chosen_club(request, [])).stored(request.tx) if request.text("club") else None
    )
