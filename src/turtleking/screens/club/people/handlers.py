"""A club's people, and one of them."""

from turtleking.clubs import clubs, people
from turtleking.clubs.checkpoints import totals_of
from turtleking.people.turtles import chosen_after
from turtleking.rules.names import name_key
from turtleking.screens import forms
from turtleking.screens.club.standings.tabs import Tab, asked_for
from turtleking.screens.frame.parts.roster import recent_people
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Club, ClubPerson

_OFFERED = 20


async def everyone(request: Request, club: Club) -> Response:
    """Those of the user's other clubs are added in one tap, with their turtles."""
    totals = await totals_of(request.tx, club)
    others = [x for x in await _elsewhere(request, club) if not totals.roster.find(x.name)]
    return request.club_page(
        "club/people/people.html", club, totals=totals, others=others[:_OFFERED]
    )


async def add(request: Request, club: Club) -> Response:
    club, name = await clubs.stored(request.tx, club), request.text("name")
    turtles = {name_key(x.name): x.turtle for x in await _elsewhere(request, club)}
    await people.add(request.tx, club, name, turtles.get(name_key(name)))
    return redirect(f"/c/{club.look}/people")


async def person(request: Request, club: Club, person_id: str) -> Response:
    totals = await totals_of(request.tx, club)
    found = await people.get(request.tx, club, person_id)
    tab, roster = await asked_for(request, totals) or Tab(), totals.roster
    found = found if found in totals.people else roster.counted_as(found)
    merged = [x for x in roster.by_id.values() if x != found and roster.counted_as(x) == found]
    return request.club_page(
        "club/people/person.html",
        club,
        totals=totals,
        tab=tab,
        standings=(await totals_of(request.tx, club, tab.period(totals))).standings,
        person=found,
        spellings=merged,
        has_played=found.id in totals.seated,
    )


async def edit(request: Request, club: Club, person_id: str) -> Response:
    """The form's `merge` or `part` is the id of the other person."""
    tx, text, person = request.tx, request.text, await people.get(request.tx, club, person_id)
    if text("merge"):
        await people.merge(tx, club, await people.get(tx, club, text("merge")), into=person)
    elif text("part"):
        await people.edit(tx, club, await people.get(tx, club, text("part")), merged_into=None)
    elif text("colour"):
        turtle = chosen_after(forms.picked_turtle(request), person.turtle, tx.now)
        await people.edit(tx, club, person, turtle=turtle)
    elif text("retired"):
        await people.edit(tx, club, person, retired=text("retired") == "yes")
    elif text("remove"):
        await people.edit(tx, club, person, added=False)
        return redirect(f"/c/{club.look}/people")
    else:
        await people.edit(tx, club, person, name=text("new_name"))
    return redirect(f"/c/{club.look}/people/{person_id}")


async def _elsewhere(request: Request, club: Club) -> list[ClubPerson]:
    others = [each for each in await clubs.of_user(request.tx) if each.id != club.id]
    return await recent_people(request.tx, others)
