"""The front page and the language switch."""

import re
from typing import Any

from turtleking.access.rights import role_in
from turtleking.clubs import clubs, history
from turtleking.games.summary import in_order
from turtleking.screens.language import choose_language
from turtleking.screens.request import Request, Response
from turtleking.store import Between, GameRow, Grant, Role

_UNFINISHED, _FINISHED, _CLUBS = 10, 5, 100
_OWN_PAGE = re.compile(r"(/[A-Za-z0-9_-]+)+")


async def home(request: Request) -> Response:
    """It lists the user's own games, and of their named clubs' those that they have started."""
    tx, mine = request.tx, (await clubs.of_user(request.tx))[:_CLUBS]
    own = next((club for club in mine if not club.name), None)
    wheres: list[dict[str, Any]] = [{"club": {club.id for club in mine if not club.name}}]
    wheres += [{"club": {club.id for club in mine if club.name}, "added_by": await tx.user()}]
    played = await history.summaries(tx, (await history.at_others_tables(tx, Role.PLAYER))[:_CLUBS])
    only_sat = {x.table for x in await tx.find(Grant, user=await tx.user(), role=Role.PLAYER)}
    guest_at = {x.id for x in played if getattr(x.row, "table", None) in only_sat}
    for where in (each for each in wheres if each["club"]):
        open_rows = await tx.find(
            GameRow, ("touched",), _UNFINISHED, over=False, erase_at=None, **where
        )
        played += await history.summaries(tx, open_rows)
        played += await history.latest(tx, _UNFINISHED + _FINISHED, **where)
    played = sorted({x.id: x for x in played}.values(), key=lambda x: in_order(x.row), reverse=True)
    counted = [game for game in played if not (game.row.copy or game.id in guest_at)]
    kings = (x.king for x in counted if own and x.row.club == own.id and x.king and x.king.person)
    deleted = await clubs.of_user(tx, deleted=True)
    return request.page(
        "home/front/home.html",
        last=next((game for game in counted if not game.only_result), None),
        clubs=[club for club in mine if club is not own],
        deleted_clubs=[club for club in deleted if await role_in(tx, club.id) is Role.OWNER],
        king=next(kings, None),
        any_kept=bool(played)
        or (own is not None and bool(await history.count(tx, club=own.id, erase_at=Between()))),
        unfinished=sorted((x for x in played if not x.over), key=lambda x: -x.row.touched)[
            :_UNFINISHED
        ],
        finished=[game for game in played if game.over][:_FINISHED],
    )


async def switch_language(request: Request) -> Response:
    back = request.text("back")
    language = choose_language(request.text("language"), request.language)
    return Response(
        status=303, location=back if _OWN_PAGE.fullmatch(back) else "/", language=language
    )
