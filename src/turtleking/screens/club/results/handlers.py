"""Entering and correcting a result without deals."""

from dataclasses import replace
from typing import Any

from turtleking.games import filing, results, storage
from turtleking.games.players import roster_of
from turtleking.games.summary import summary_of
from turtleking.rules.game_result import GameResult, check_king_is_in
from turtleking.rules.names import name_key
from turtleking.screens import forms
from turtleking.screens.club.results import form
from turtleking.screens.errors import UnknownPage
from turtleking.screens.frame.parts import edits
from turtleking.screens.frame.parts.roster import (
    ClubChoice,
    Offer,
    chosen_club,
    group_offered,
    offered,
    only,
    unless_declined,
)
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Played, Result
from turtleking.store.keys import digest, new_secret


async def new(request: Request) -> Response:
    fields = await _fields(request, await chosen_club(request, forms.names(request)))
    return request.page("club/results/enter.html", form_id=new_secret(), **fields)


async def enter(request: Request) -> Response:
    tx, result, day = request.tx, form.read(request, {}), forms.played_on(request)
    result_id = digest(forms.secret(request), repr(result), str(day), *map(str, result.order))
    if await tx.get(Result, result_id) is None:
        check_king_is_in(result)
        choice = await chosen_club(request, result.players)
        group = unless_declined(request, await group_offered(request, choice, result.players))
        fields = {"date": day, "group": group, "is_another": bool(request.text("another"))}
        club = await choice.stored(request)
        row = await results.enter(tx, club, result_id, result, **fields)
        await results.check_is_new(tx, club, row)
    return redirect(f"/g/{result_id}")


async def correction(request: Request, row: Played) -> Response:
    request = edits.filled_in(request, form.fields((await _shown(request, row))[0], row.date))
    choice = await only(request, await storage.club_of(request.tx, row))
    fields = await _fields(request, choice)
    return await request.played_page("club/results/enter.html", row, **fields)


async def correct(request: Request, row: Played) -> Response:
    shown, own_names = await _shown(request, row)
    edits.check(request, form.fields(shown, row.date))
    request = edits.filled_in(request, form.fields(shown, row.date))
    changed = {}
    if (typed := form.read(request, {})) != shown:
        check_king_is_in(typed)
        changed["result"] = form.read(request, own_names)
    await filing.edit(request.tx, row, date=forms.played_on(request, row.date), **changed)
    return redirect(f"/g/{row.id}")


async def preview(request: Request) -> Response:
    choice = await chosen_club(request, forms.names(request))
    return request.page("club/results/preview.html", **await _fields(request, choice))


async def _shown(request: Request, row: Played) -> tuple[GameResult, dict[str, str]]:
    """With its people's present names, and for each the name to store, which keeps a merge."""
    if not isinstance(row, Result):
        raise UnknownPage
    roster = await roster_of(request.tx, await storage.club_of(request.tx, row))
    game, result = summary_of(row, roster), row.result
    names = tuple(player.name for player in game.players)
    own = (roster.by_id.get(row.people.get(name_key(typed), "")) for typed in result.players)
    king = names[result.players.index(result.king)]
    own_names = {name: person.name for name, person in zip(names, own, strict=True) if person}
    return replace(result, players=names, king=king), own_names


async def _fields(request: Request, choice: ClubChoice) -> dict[str, Any]:
    names, rows = forms.names(request)[: form.MOST_ROWS], request.texts("name")[: form.MOST_ROWS]
    turtles = {name: choice.roster.turtles_for([name])[0].look for name in names}
    fields: dict[str, Any] = {"names": names, "rows": rows, "turtles": turtles}
    fields["seated"] = [Offer(name, look, is_seated=True) for name, look in turtles.items()]
    fields |= {"total_field": form.total_field, "place_field": form.place_field}
    fields["group"] = await group_offered(request, choice, names)
    return fields | {"choice": choice, "people": await offered(request, choice)}
