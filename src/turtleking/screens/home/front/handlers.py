"""The front page and the language switch."""

import re
from typing import Any

from turtleking.access.rights import role_in
from turtleking.clubs import clubs, history
from turtleking.games.summary import Summary, in_order
from turtleking.screens.language import choose_language
from turtleking.screens.request import Request, Response
from turtleking.store import Between, Club, GameRow, Grant, Role, Transaction

_UNFINISHED, _FINISHED, _CLUBS = 10, 5, 100
_OWN_PAGE = re.compile(r"(/[A-Za-z0-9_-]+)+")


async def home(request: Request) -> Response:
    tx, mine = request.tx, await clubs.of_user(request.tx)
    own, played = clubs.own_among(mine), await _recent_games(tx, mine[:_CLUBS])
    only_sat = await tx.count(Grant, "table", user=await tx.user(), role=Role.PLAYER)
    counted = [x for x in played if not (x.row.copy or getattr(x.row, "table", "") in only_sat)]
    # Whoever plays only in a named club must not be led to an empty hall of fame.
    has_own_games = own and any(game.row.club == own.id for game in played)
    famed = own if has_own_games else next((club for club in mine if club.name), None)
    latest = [game for game in played if own and game.row.club == own.id]
    if famed and not has_own_games:
        latest = await history.latest(tx, _FINISHED + _UNFINISHED, club=famed.id)
    kings = (x.king for x in latest if x.king and x.king.person and not x.row.copy)
    unfinished = sorted((x for x in played if not x.over), key=lambda game: -game.row.touched)
    deleted = await clubs.of_user(tx, deleted=True)
    return request.page(
        "home/front/home.html",
        last=next((game for game in counted if not game.only_result), None),
        clubs=[club for club in mine[:_CLUBS] if club != own],
        deleted_clubs=[club for club in deleted if await role_in(tx, club.id) is Role.OWNER],
        famed=famed.look if famed and famed.name else clubs.OWN,
        king=next(kings, None),
        any_kept=played or (own and await history.count(tx, club=own.id, erase_at=Between())),
        unfinished=unfinished[:_UNFINISHED],
        finished=[game for game in played if game.over][:_FINISHED],
    )


async def switch_language(request: Request) -> Response:
    back = request.text("back")
    back = back if _OWN_PAGE.fullmatch(back) else "/"
    language = choose_language(request.text("language"), request.language)
    return Response(status=303, location=back, language=language)


async def _recent_games(tx: Transaction, mine: list[Club]) -> list[Summary]:
    """The user's own, those that they have started in named clubs, and those at others' tables."""
    own: dict[str, Any] = {"club": {club.id for club in mine if not club.name}}
    started = {"club": {club.id for club in mine if club.name}, "added_by": await tx.user()}
    rows, played = (await history.at_others_tables(tx, Role.PLAYER))[:_CLUBS], []
    for where in (each for each in (own, started) if each["club"]):
        rows += await tx.find(
            GameRow, ("touched",), _UNFINISHED, over=False, erase_at=None, **where
        )
        played += await history.latest(tx, _UNFINISHED + _FINISHED, **where)
    by_id = {game.id: game for game in played + await history.summaries(tx, rows)}
    return sorted(by_id.values(), key=lambda game: in_order(game.row), reverse=True)
