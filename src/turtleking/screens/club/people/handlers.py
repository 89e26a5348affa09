"""A club's people, and one of them."""

from typing import Any

from turtleking.clubs import clubs, people
from turtleking.clubs.history import history_of
from turtleking.people.turtles import chosen_after
from turtleking.rules.names import name_key
from turtleking.screens import forms
from turtleking.screens.frame.parts.period import period_of
from turtleking.screens.frame.parts.roster import recent_people
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Club, ClubPerson

_OFFERED = 20


async def everyone(request: Request, club: Club) -> Response:
    """Those of the user's other clubs are added in one tap, with their turtles."""
    history = await history_of(request.tx, club)
    others = [x for x in await _elsewhere(request, club) if not history.roster.find(x.name)]
    return request.club_page(
        "club/people/people.html", club, history=history, others=others[:_OFFERED]
    )


async def add(request: Request, club: Club) -> Response:
    club, name = club if club.revision else await clubs.own_or_new(request.tx), request.text("name")
    known = (
        x.turtle for x in await _elsewhere(request, club) if name_key(x.name) == name_key(name)
    )
    await people.add(request.tx, club, name, next(known, None))
    return redirect(f"/c/{club.look}/people")


async def person(request: Request, club: Club, person_id: str) -> Response:
    history, found = (
        await history_of(request.tx, club),
        await people.get(request.tx, club, person_id),
    )
    found = found if found in history.people else history.roster.counted_as(found)
    period, roster = await period_of(request, club), history.roster
    met = {found.id, *(x.person.id for x in history.standings.head_to_head(found))}
    standings = history.standings_for(period.where) if period.query else history.standings
    return request.club_page(
        "club/people/person.html",
        club,
        history=history,
        period=period,
        person=found,
        tally=standings.tally(found),
        rivals=standings.head_to_head(found),
        spellings=[
            x for x in roster.by_id.values() if x is not found and roster.counted_as(x) is found
        ],
        never_met=[each for each in history.people if each.id not in met],
        has_played=any(x.person is found for game in history.played for x in game.players),
    )


async def edit(request: Request, club: Club, person_id: str) -> Response:
    """`merge` and `part` name the other person, who is the one that changes."""
    tx, other = request.tx, request.text("part") or request.text("merge")
    changed = await people.get(tx, club, other or person_id)
    fields: dict[str, Any] = {"name": request.text("new_name")}
    if other:
        fields = {"merged_into": None if request.text("part") else person_id}
    elif request.text("colour"):
        fields = {"turtle": chosen_after(forms.picked_turtle(request), changed.turtle, tx.now)}
    elif request.text("retired"):
        fields = {"retired": request.text("retired") == "yes"}
    elif request.text("remove"):
        fields = {"added": False}
    await people.edit(tx, club, changed, **fields)
    return redirect(f"/c/{club.look}/people" + ("" if "added" in fields else f"/{person_id}"))


async def _elsewhere(request: Request, club: Club) -> list[ClubPerson]:
    return await recent_people(
        request.tx, [x for x in await clubs.of_user(request.tx) if x.id != club.id]
    )
