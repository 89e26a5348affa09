"""Coming to a party and leaving it."""

from dataclasses import replace

from turtleking.access.rights import NotKeeper, Right
from turtleking.formats.codec import wrong_value
from turtleking.games.players import roster_of
from turtleking.games.stored_game import StoredGame
from turtleking.people.turtles import Taken, Turtle
from turtleking.rules import Temper
from turtleking.rules.errors import translatable
from turtleking.screens import forms
from turtleking.screens.frame.parts.bot_names import bot_names
from turtleking.screens.party.door.hosts_page import hosts_page
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Arrival
from turtleking.store.keys import new_secret
from turtleking.tables import asking, seats, takeover
from turtleking.tables.addresses import Lobby, Place
from turtleking.tables.door import Door, NameInUse, remembered
from turtleking.tables.guests import namesake
from turtleking.tournaments import storage as tournaments
from turtleking.tournaments.door import TournamentDoor, TournamentIsOver, door_at
from turtleking.tournaments.whereabouts import own_game

_FOR_KEEPERS = ("remove", "lock", "unlock", "bot", "take-back")
_ASKS = translatable("%(name)s is waiting for your yes. Open the host’s screen from the menu.")
_PLAYS = translatable("Your table is playing. Go back to it.")


async def form(request: Request, place: Place) -> Response | None:
    """A name and a turtle: the phone's own, or with `other`, those of someone with no phone."""
    try:
        door = await _door_to_come_to(request, place)
    except TournamentIsOver:
        return None
    if door is None or (isinstance(door, TournamentDoor) and request.text("change")):
        return None
    is_own = not request.text("other")
    path, other = f"/g/{place.id}/join", namesake(door.place, request.text("name").strip())
    is_new = is_own and not (door.has_come or door.player)
    if is_new and isinstance(request.problem, NameInUse) and other and not other.bot:
        template, look = "party/door/is_that_you.html", door.turtle_of(other).look
        return request.place_page(template, place, path=path, name=other.name, look=look)
    known = await remembered(request.tx) if is_own else None
    # Guests who scan at the same moment are offered different turtles.
    offered = known.turtle if known else Taken(door.turtles()).new_for(new_secret())
    return request.place_page(
        "party/door/arrive.html",
        place,
        path=path,
        name=request.text("name", known.name if known else ""),
        offered=forms.turtle(request.text("offered", offered.look)).look,
        back=hosts_page(place) if request.text("other") else f"/g/{place.id}",
        takes_list=not (is_own or door.game),
        why_full=door.why_full if is_new or not is_own else None,
        is_locked=door.party.locked and not (door.has_come or request.phone.keeps),
        free_seats=seats.vacant(door.game)
        if door.game and is_new and not door.was_removed()
        else [],
    )


async def arrive(request: Request, place: Place) -> Response | None:
    if request.text("other") and not request.phone.keeps:
        raise NotKeeper
    door = await _door_to_come_to(request, place)
    if door and request.text("claim"):
        await asking.claim(request.tx, door, request.text("name"))
    elif door:
        phone = None if request.text("other") else request.key
        await door.arrive(Arrival(request.text("name"), await _turtle(request, place), phone))
    return redirect(hosts_page(place)) if request.text("other") else None


async def act(request: Request, place: Place) -> None:
    door, action = await door_at(request.tx, place, request.phone), request.text("do")
    if action in _FOR_KEEPERS and not request.phone.keeps:
        raise NotKeeper
    match action:
        case "leave":
            await door.leave()
        case "return":
            await door.come_back()
        case "remove":
            await door.turn_away(request.text("name"))
        case "lock" | "unlock":
            await door.lock(action == "lock")
        case "bot":
            await door.arrive(_bot(door))
        case "take-over":
            await takeover.take_over(request.tx, door)
        case "take-back":
            await takeover.take_back(request.tx, door, Right.FILE in request.may)
        case "yes" | "no":
            await asking.answer(request.tx, door, request.text("asking"), action == "yes")
        case "ok":
            await door.just_watch()
        case _:
            raise wrong_value("do")


async def here(request: Request, place: Place) -> Response:
    """Every POST from a keeper shows that they are there.

    The answer tells a tournament's host what their page does not: a game knows nothing of the door,
    and a page that is `elsewhere` nothing of the host's own game.
    """
    party, text = place.table.party, ""
    if isinstance(place, Lobby) and place.tournament and party:
        if request.text("elsewhere"):
            plays = own_game(await tournaments.get(request.tx, place.id), request.key)
            text = request.translate(_PLAYS) if plays else ""
        elif party.asking:
            text = request.translate(_ASKS) % {"name": party.asking[0].name}
    return Response(text, 200 if text else 204, media_type="text/plain")


async def _door_to_come_to(request: Request, place: Place) -> Door | None:
    if place.table.party is None or (isinstance(place, StoredGame) and place.rematch):
        return None
    door = await door_at(request.tx, place, request.phone)
    if door.has_come and not (request.text("other") or request.text("change")):
        return None
    door.check_not_closed()
    return door


async def _turtle(request: Request, place: Place) -> Turtle:
    """One that was left as it was offered is not chosen, and gives way to the person's own."""
    turtle = forms.picked_turtle(request)
    if turtle.look != request.text("offered"):
        return replace(turtle, chosen=request.tx.now)
    known = None if request.text("other") else await remembered(request.tx)
    if known and known.turtle.look == turtle.look:
        return known.turtle
    roster = await roster_of(request.tx, place.club)
    person = roster.find(request.text("name"))
    return roster.counted_as(person).turtle if person else turtle


def _bot(door: Door) -> Arrival:
    """The tempers take turns."""
    arriving, seated = door.party.arriving, door.game.names.values() if door.game else ()
    (name,) = bot_names(1, [*seated, *(each.name for each in arriving)])
    temper = list(Temper)[(sum(bool(each.bot) for each in arriving) - 1) % len(Temper)]
    return Arrival(name, Taken(door.turtles()).new_for(name), bot=temper)
