"""The host's list of everyone in a lobby or a tournament, and a pasted list of more."""

from dataclasses import replace
from typing import Any, NamedTuple

from turtleking.people.name_list import names_in
from turtleking.rules.errors import Refusal, translatable
from turtleking.rules.names import name_key
from turtleking.screens.language import explain
from turtleking.screens.party.door.hosts_page import hosts_page
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Arrival
from turtleking.tables.addresses import Lobby, Place
from turtleking.tables.door import Door, NameInUse
from turtleking.tournaments import hosting
from turtleking.tournaments.door import TournamentDoor, door_at
from turtleking.tournaments.stored_tournament import StoredTournament

_LONGEST_LIST = 50_000  # Characters.
_HERE_ALREADY = translatable(
    "Already here, or twice on the list. If it is someone else, add a letter to the name."
)


class Guest(NamedTuple):
    arrival: Arrival
    entrant: int | None = None
    table: int | None = None
    has_left: bool = False


async def everyone(request: Request, place: Place) -> Response | None:
    if not isinstance(place, Lobby):
        return None
    door = await door_at(request.tx, place, request.phone)
    guests = {each.name: Guest(each) for each in door.party.arriving}
    if isinstance(door, TournamentDoor):
        guests |= {each.arrival.name: each for each in _entrants(door.stored)}
    wanted = name_key(request.text("find"))
    found = [each for each in guests.values() if wanted in name_key(each.arrival.name)]
    found.sort(key=lambda guest: name_key(guest.arrival.name))
    context = {"guests": found, "back": hosts_page(place), "in_tournament": bool(place.tournament)}
    return request.place_page("party/guests/guests.html", place, None, **context)


async def act(request: Request, place: Place) -> Response:
    door = await _door(request, place)
    if request.text("returns") and isinstance(door, TournamentDoor):
        door.take_in_again(request.number("returns"))
    else:
        await door.turn_away(request.text("remove"))
    return redirect(f"/g/{place.id}/guests")


async def names_form(request: Request, place: Place) -> Response | None:
    return _names_page(request, place) if isinstance(place, Lobby) else None


async def preview(request: Request, place: Place) -> Response:
    new, refused = (await _door(request, place)).sorted_out(_pasted(request))
    return _names_page(request, place, new, refused, is_preview=True)


async def add_names(request: Request, place: Place) -> Response:
    """Those that cannot be added stay in the field, to be mended."""
    door = await _door(request, place)
    new, refused = door.sorted_out(_pasted(request))
    if not (new or refused):
        raise Refusal(translatable("There are no names in the list."))
    await door.add_without_phones(new)
    if not refused:
        return redirect(hosts_page(place))
    rest = replace(request, fields={"names": ["\n".join(name for name, _ in refused)]})
    return _names_page(rest, place, new, refused)


async def _door(request: Request, place: Place) -> Door:
    if not isinstance(place, Lobby):
        raise Refusal(translatable("The game has begun. Change who plays under Players."))
    return await door_at(request.tx, place, request.phone)


def _pasted(request: Request) -> list[str]:
    if len(request.text("names")) > _LONGEST_LIST:
        raise Refusal(translatable("That list is too long. Paste only the names."))
    return names_in(request.text("names"))


def _names_page(
    request: Request,
    place: Place,
    new: list[str] | None = None,
    refused: list[tuple[str, Refusal]] | None = None,
    is_preview: bool = False,
) -> Response:
    by_cause: dict[str, list[str]] = {}
    for name, refusal in refused or ():
        cause = Refusal(_HERE_ALREADY) if isinstance(refusal, NameInUse) else refusal
        by_cause.setdefault(explain(cause, request.language), []).append(name)
    context: dict[str, Any] = {"new": new, "refused": by_cause, "is_preview": is_preview}
    context |= {"back": hosts_page(place), "path": f"/g/{place.id}/names"}
    return request.place_page("party/guests/paste.html", place, None, **context)


def _entrants(stored: StoredTournament) -> list[Guest]:
    tables = {id: number for number, table in hosting.seats_now(stored).items() for id in table}
    here = set(stored.here)
    return [
        Guest(arrival, id, tables.get(id), id not in here)
        for id, arrival in stored.arrivals.items()
    ]
