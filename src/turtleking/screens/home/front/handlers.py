"""The front page, the page with all the rest, and the language switch."""

import re
from datetime import timedelta
from typing import Any

from turtleking.access.rights import role_in
from turtleking.clubs import clubs, history
from turtleking.clubs.checkpoints import totals_of
from turtleking.clubs.scores import score_for
from turtleking.games.stored_game import IDLE_SECONDS, local_day
from turtleking.games.summary import Summary, in_order
from turtleking.screens.language import choose_language
from turtleking.screens.request import Request, Response
from turtleking.store import Between, Club, GameRow, Grant, Role, Transaction

_UNFINISHED, _FINISHED, _CLUBS = 10, 5, 100
_IN_PLAY, _CLUBS_SEARCHED = 2, 3
_DAYS_TO_CROWN = 4  # After so long with no game, an open group is likely to be over.
_OWN_PAGE = re.compile(r"(/[A-Za-z0-9_-]+)+")


async def home(request: Request) -> Response:
    tx, mine = request.tx, (await clubs.of_user(request.tx))[:_CLUBS]
    played = await _recent_games(tx, mine)
    only_sat = await tx.count(Grant, "table", user=await tx.user(), role=Role.PLAYER)
    kept = [x for x in played if not (x.row.copy or getattr(x.row, "table", "") in only_sat)]
    tomorrow = local_day(tx.now) + timedelta(days=1)
    # Another member may have kept the club's last game.
    for club in (each for each in mine[:_CLUBS_SEARCHED] if each.name):
        latest = await history.latest(tx, 3, club=club.id, date=Between(most=tomorrow))
        kept += [game for game in latest if game.over and not game.row.copy]
    kept = [game for game in kept if game.row.date <= tomorrow or not game.over]
    in_play = [x for x in played if not x.over and x.row.touched > tx.now - IDLE_SECONDS]
    last = max(kept, key=lambda game: (game in in_play, in_order(game.row)), default=None)
    shown = next((x for x in mine if last and x.id == last.row.club), None)
    score = score_for(await totals_of(tx, shown), last.row, tx.now) if shown and last else None
    return request.page(
        "home/front/home.html",
        is_new=not (played or any(club.name for club in mine)),
        last=last,
        club=shown,
        named=next((club for club in (shown, *mine) if club and club.name), None),
        score=score,
        waits_for_champion=score and score.group and (tomorrow - score.last).days > _DAYS_TO_CROWN,
        names=[("name", player.name) for player in last.players] if last else [],
        in_play=[game for game in in_play if game is not last][:_IN_PLAY],
    )


async def more(request: Request) -> Response:
    tx, mine = request.tx, (await clubs.of_user(request.tx))[:_CLUBS]
    played, deleted = await _recent_games(tx, mine), await clubs.of_user(tx, deleted=True)
    unfinished = sorted((x for x in played if not x.over), key=lambda game: -game.row.touched)
    return request.page(
        "home/front/more.html",
        clubs=[club for club in mine if club.name],
        has_own=clubs.own_among(mine) is not None,
        deleted_clubs=[club for club in deleted if await role_in(tx, club.id) is Role.OWNER],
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
