"""Founding a club, its name and seasons, and deleting it."""

from turtleking.clubs import clubs, groups, history, seasons
from turtleking.games import erasing, filing
from turtleking.games.tournament_games import together_with
from turtleking.rules.names import clean_name, name_key
from turtleking.screens import forms
from turtleking.screens.frame.parts import edits
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Club, GameRow, Played
from turtleking.store.keys import digest, new_secret


async def new_club(request: Request) -> Response:
    own = await clubs.own(request.tx)
    return request.page(
        "club/settings/found.html",
        form_id=request.text("id") or new_secret(),
        coming=len(await _coming(request)),
        games=(await history.count(request.tx, club=own.id)).total() if own else 0,
        groups=await history.groups_of(request.tx, own) if own else {},
    )


async def found(request: Request) -> Response:
    """The games of a `group` come along, or a `game` with its table's others, or `everything`."""
    tx, name = request.tx, clean_name(request.text("club_name"))
    club_id = digest(forms.secret(request), "club", request.key)
    if not await tx.find(Club, look=club_id):  # The same form sent twice makes one club.
        coming, own = await _coming(request), await clubs.own(tx)
        if own and request.text("bring") == "everything":
            tx.update(await clubs.edit(tx, own, name=name, language=request.language), look=club_id)
        else:
            club = await clubs.found(tx, name, club_id, language=request.language)
            for group in {row.group for row in coming if row.group}:
                club = await groups.set_closed(tx, club, group, not (own and own.open_group(group)))
            for row in coming:
                await filing.edit(tx, row, club=club_id)
    return redirect(f"/c/{club_id}" + ("" if request.site.on_phone else "/links"))


async def form(request: Request, club: Club) -> Response:
    filled = edits.filled_in(request, _fields(request, club))
    return filled.club_page("club/settings/settings.html", club)


async def save(request: Request, club: Club) -> Response:
    edits.check(request, shown := _fields(request, club))
    request = edits.filled_in(request, shown)
    name, start = request.text("club_name"), forms.day(request, "season_start") or club.season_start
    months = request.number("season_months")
    if (start, months) == (shown["season_start"], club.season_months):
        start = club.season_start
    fields = {"season_start": start, "season_months": months, "language": request.text("previews")}
    await clubs.edit(request.tx, club, name=name, **fields)
    return redirect(f"/c/{club.look}")


async def delete(request: Request, club: Club) -> Response:
    await clubs.edit(request.tx, club, erase_at=request.tx.now)
    return redirect("/more")


async def bring_back(request: Request, club: Club) -> Response:
    await clubs.edit(request.tx, club, erase_at=None)
    return redirect(f"/c/{club.look}")


def _fields(request: Request, club: Club) -> dict[str, object]:
    first = seasons.season_of(club, forms.today(request)).first
    shown = {"club_name": club.name, "season_start": first, "season_months": club.season_months}
    return shown | {"previews": club.language or request.language}


async def _coming(request: Request) -> list[Played]:
    """Only from the user's own club."""
    tx, group = request.tx, request.text("bring").removeprefix("group:") or request.text("group")
    if (own := await clubs.own(tx)) is None:
        return []
    if game := await tx.get(GameRow, request.text("game")):
        if game.tournament and game.club == own.id:
            return await together_with(tx, game)
        return list(await tx.find(GameRow, table=game.table, club=own.id, erase_at=None))
    rows = await erasing.all_played(tx, club=own.id, erase_at=None) if group else []
    return [row for row in rows if name_key(row.group or "") == name_key(group)]
