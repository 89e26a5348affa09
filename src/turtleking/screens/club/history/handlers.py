"""A club's games: the list, the deleted, one game's label, and several at once."""

from itertools import groupby
from math import ceil
from typing import Any

from turtleking.access.rights import FRESH_SECONDS, Right, require
from turtleking.clubs import clubs, groups, history, listing, undoing
from turtleking.formats.codec import wrong_value
from turtleking.games import erasing, filing, storage
from turtleking.games.errors import StaleVersion, UnknownGame
from turtleking.games.summary import Summary
from turtleking.games.tournament_games import together_with, tournament_of
from turtleking.rules import Malformed
from turtleking.rules.errors import translatable
from turtleking.screens import forms
from turtleking.screens.errors import NeedsServer
from turtleking.screens.frame.parts import edits
from turtleking.screens.frame.parts.period import period_of
from turtleking.screens.request import Request, Response, redirect
from turtleking.store import Between, Club, Played, Transaction

_PER_PAGE = 50
_DAY = 24 * 3600


async def games(request: Request, club: Club) -> Response:
    tx, deleted = request.tx, await _deleted(request, club)
    fresh_after = tx.now + filing.KEPT_SECONDS - FRESH_SECONDS
    by_moment = groupby(deleted, _erase_at)
    together = [list(some) for erase_at, some in by_moment if erase_at > fresh_after]
    elsewhere = [] if club.name or request.fields else await history.at_others_tables(tx)
    attended = [] if club.name or request.fields else await listing.attended(tx, _PER_PAGE)
    return request.club_page(
        "club/history/history.html",
        club,
        named=[] if club.name else [each for each in await clubs.of_user(tx) if each.name],
        has_deleted=bool(deleted),
        just_deleted=[some for some in together if len(some) <= _PER_PAGE],
        elsewhere=await history.summaries(tx, elsewhere[:_PER_PAGE]),
        attended=await listing.lines_of(tx, (x for x in attended if x.club != club.id)),
        **await _listed(request, club),
    )


async def deleted(request: Request, club: Club) -> Response:
    found, older = request.paged(await _deleted(request, club), _PER_PAGE)
    shown = [(game, ceil((_erase_at(game) - request.tx.now) / _DAY)) for game in found]
    return request.club_page("club/history/deleted.html", club, shown=shown, older=older)


async def select(request: Request, club: Club, moved: int = 0) -> Response:
    """If games have just been `moved`, it offers to undo that."""
    others = [each for each in await clubs.of_user(request.tx) if each.name and each.id != club.id]
    listed = await _listed(request, club)
    return request.club_page(
        "club/history/select.html", club, moved=moved, change=request.tx.id, clubs=others, **listed
    )


async def act_on_selected(request: Request, club: Club) -> Response:
    tx, action, tournaments = request.tx, request.text("do"), set(request.texts("tournament"))
    ids = tournaments | set(request.texts("game"))
    if action == "undo":
        await undoing.undo(tx, await undoing.with_id(tx, request.text("change")))
        return await select(request, club)
    if not 0 < len(ids) <= _PER_PAGE:
        raise Malformed(translatable("Tick the games first."))
    rows = [await storage.find_played(tx, game_id) for game_id in sorted(ids)]
    selected = [row for row in rows if row and row.club == club.id]
    if len(selected) < len(ids):
        raise UnknownGame
    is_move = action in ("to_group", "to_club")
    selected = await _with_tournaments(tx, selected, tournaments, is_move)
    if action == "erase":
        await _erase(request, selected)
        return redirect(f"/c/{club.look}/deleted")
    for row in selected:
        await _act_on(request, row, action)
    if is_move:
        return await select(request, club, len(selected))
    return redirect(f"/c/{club.look}/games")


async def label(request: Request, row: Played) -> Response:
    tx, is_member = request.tx, Right.MEMBER in request.may
    club = await storage.club_of(tx, row)
    return await edits.filled_in(request, _label_fields(row)).played_page(
        "club/history/label.html",
        row,
        groups=await history.groups_of(tx, club) if is_member else {},
        same_day=await history.of_day(tx, club.id, row.date)
        if is_member and not tournament_of(row)
        else [],
    )


async def relabel(request: Request, row: Played) -> Response:
    edits.check(request, _label_fields(row))
    request = edits.filled_in(request, _label_fields(row))
    typed = {"group": request.text("group"), "note": request.text("note")}
    day, copy = forms.played_on(request, before=row.date), row.copy and not request.text("counts")
    edited = await filing.edit(request.tx, row, date=day, copy=copy, **typed)
    # A tournament is one group, on one day.
    if shared := {
        x: getattr(edited, x) for x in ("date", "group") if getattr(edited, x) != getattr(row, x)
    }:
        for each in await together_with(request.tx, edited):
            await filing.edit(request.tx, each, **shared)
    return redirect(f"/g/{row.id}")


async def name_holiday(request: Request, row: Played) -> Response:
    await groups.name_holiday(request.tx, row, request.text("group"))
    club = await storage.club_of(request.tx, row)
    return redirect(f"/c/{club.look}" if request.text("back") == "club" else f"/g/{row.id}")


async def order(request: Request, row: Played) -> Response:
    """The game goes to a `place` in its day, counted from 1."""
    day = [game.row for game in await history.of_day(request.tx, row.club, row.date)]
    wanted = [each for each in day if each.id != row.id]
    wanted.insert(max(0, request.number("place") - 1), row)
    if len(wanted) == len(day):
        await filing.reorder(request.tx, day, wanted)
    return redirect(f"/g/{row.id}/label")


async def delete(request: Request, row: Played) -> Response:
    await filing.delete(request.tx, row)
    club = await storage.club_of(request.tx, row)
    return redirect(f"/c/{club.look}/games" if Right.MEMBER in request.may else "/")


async def _listed(request: Request, club: Club) -> dict[str, Any]:
    period, end = await period_of(request, club), request.skipped + _PER_PAGE
    found = (await history.count(request.tx, club=club.id, **period.chosen.where)).total()
    # A group's list has a tournament's games one by one, so that they can still be found.
    latest = history.latest if period.group else listing.latest
    lines = await latest(request.tx, end + 1, club=club.id, **period.chosen.where)
    shown, older = request.paged(lines, _PER_PAGE)
    return {"period": period, "found": found, "shown": shown, "older": older}


async def _deleted(request: Request, club: Club) -> list[Summary]:
    """Those that can be brought back, the last deleted first."""
    found = await history.latest(request.tx, club=club.id, erase_at=Between(least=request.tx.now))
    waiting = (x for x in found if storage.is_deleted(x.row) and _erase_at(x) > request.tx.now)
    return sorted(
        await listing.deleted_together(request.tx, list(waiting)), key=_erase_at, reverse=True
    )


def _erase_at(game: Summary) -> float:
    return game.row.erase_at or 0


async def _with_tournaments(
    tx: Transaction, rows: list[Played], whole: set[str], is_move: bool
) -> list[Played]:
    """A tournament is always moved whole. A game that is deleted by itself stays so."""
    found: dict[str, Played] = {}
    for row in rows:
        if row.id not in found:
            others = await together_with(tx, row) if is_move or row.id in whole else [row]
            found |= {x.id: x for x in others if is_move or x.erase_at == row.erase_at}
    return list(found.values())


async def _act_on(request: Request, row: Played, action: str) -> None:
    tx = request.tx
    match action:
        case "to_group":
            await filing.edit(tx, row, group=request.text("to_group"))
        case "to_club":
            club = await clubs.at_address(tx, request.text("to_club") or clubs.OWN)
            await filing.edit(tx, row, club=(await clubs.stored(tx, club)).id)
        case "delete":
            await filing.delete(tx, row)
        case "bring-back":
            await filing.bring_back(tx, row)
        case _:
            raise wrong_value("do")


async def _erase(request: Request, rows: list[Played]) -> None:
    """Only what is deleted can be erased, so that it always takes two decisions."""
    if request.site.is_replica:
        raise NeedsServer
    for row in rows:
        await require(request.tx, Right.REMOVE, row)
        if not storage.is_deleted(row):
            text = translatable("That game has been brought back, so nothing was erased.")
            raise StaleVersion(text)
    await erasing.erase(request.tx, rows)


def _label_fields(row: Played) -> dict[str, object]:
    return {"date": row.date, "group": row.group, "note": row.note}
