"""The front page, the page with all the rest, and the language switch."""

import re
from dataclasses import replace
from datetime import timedelta
from typing import Any, NamedTuple

from turtleking.access.rights import EVENING_SECONDS, role_in
from turtleking.clubs import clubs, history, listing
from turtleking.clubs.checkpoints import totals_of
from turtleking.clubs.scores import score_for
from turtleking.games.stored_game import IDLE_SECONDS, StoredGame, local_day
from turtleking.games.summary import Summary, in_order
from turtleking.screens.language import choose_language
from turtleking.screens.request import Request, Response
from turtleking.store import Between, Club, GameRow, Grant, Role, Table, Tournament, Transaction
from turtleking.tables import lobby
from turtleking.tables.addresses import Lobby, Place

_UNFINISHED, _FINISHED, _CLUBS = 10, 5, 100
_IN_PLAY, _CLUBS_SEARCHED = 2, 3
_TOURNAMENTS = 5
_DAYS_TO_CROWN = 4  # After so long with no game, an open group is likely to be over.
_OWN_PAGE = re.compile(r"(/[A-Za-z0-9_-]+)+")


class _AtParty(NamedTuple):
    name: str
    look: str


class _Tonight(NamedTuple):
    """A tournament, which has a `line` once it has begun."""

    id: str
    name: str
    line: Summary | None


async def home(request: Request) -> Response:
    tx, mine = request.tx, (await clubs.of_user(request.tx))[:_CLUBS]
    attended = await listing.attended(tx, _TOURNAMENTS)
    recent, tonight = await _recent_games(tx, mine, attended), await _tonight(tx, attended)
    played = [game for game in recent if not game.whole]
    only_sat = await tx.count(Grant, "table", user=await tx.user(), role=Role.PLAYER)
    own = {club.id for club in mine}
    kept = [x for x in played if x.row.club in own or getattr(x.row, "table", "") not in only_sat]
    kept = [game for game in kept if not game.row.copy]
    tomorrow = local_day(tx.now) + timedelta(days=1)
    # Another member may have kept the club's last game.
    for club in (each for each in mine[:_CLUBS_SEARCHED] if each.name):
        latest = await history.latest(
            tx, 3, club=club.id, date=Between(most=tomorrow), tournament=None
        )
        kept += [game for game in latest if game.over and not game.row.copy]
    kept = [game for game in kept if game.row.date <= tomorrow or not game.over]
    in_play = [x for x in played if not x.over and x.row.touched > tx.now - IDLE_SECONDS]
    last = max(kept, key=lambda game: (game in in_play, in_order(game.row)), default=None)
    party = await lobby.attended(tx)
    is_tournament = isinstance(party, Lobby) and party.tournament
    if is_tournament or (party and last and party.id == last.id):
        party = None
    elif party and last and (last.over or last not in in_play) and _is_later(party, last):
        last = None  # Its button would start a game away from the guests.
    shown = next((x for x in mine if last and x.id == last.row.club), None)
    score = score_for(await totals_of(tx, shown), last.row, tx.now) if shown and last else None
    lines = [x for x in recent if x.whole and not (last and in_order(x.row) < in_order(last.row))]
    others = [game for game in in_play if game is not last and not (party and game.id == party.id)]
    return request.page(
        "home/front/home.html",
        is_new=not (recent or party or tonight or any(club.name for club in mine)),
        last=last,
        party=party and {"id": party.id, "players": _players(party)},
        tonight=tonight,
        club=shown,
        named=next((club for club in (shown, *mine) if club and club.name), None),
        score=score,
        waits_for_champion=score and score.group and (tomorrow - score.last).days > _DAYS_TO_CROWN,
        names=[("name", player.name) for player in last.players] if last else [],
        others=([] if tonight else lines[:1]) + others[:_IN_PLAY],
    )


async def more(request: Request) -> Response:
    tx, mine = request.tx, (await clubs.of_user(request.tx))[:_CLUBS]
    played = await _recent_games(tx, mine, await listing.attended(tx, _TOURNAMENTS))
    deleted = await clubs.of_user(tx, deleted=True)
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


async def _tonight(tx: Transaction, attended: list[Tournament]) -> _Tonight | None:
    """Each round that begins renews its lobby's code."""
    if not attended:
        return None
    lately = Between(least=tx.now - EVENING_SECONDS)
    by_id = {each.id: each for each in attended}
    lobbies = await tx.find(Table, ("code_drawn",), 1, id=set(by_id), code_drawn=lately)
    for row in (by_id[each.id] for each in lobbies):
        lines = await listing.lines_of(tx, [row])
        if lines or not row.rounds:  # Otherwise it has been deleted.
            return _Tonight(row.id, row.name, lines[0] if lines else None)
    return None


def _is_later(party: Place, game: Summary) -> bool:
    touched = party.touched if isinstance(party, StoredGame) else party.table.code_drawn
    return touched >= game.row.touched


def _players(party: Place) -> list[_AtParty]:
    if isinstance(party, StoredGame):
        return [_AtParty(player.name, party.turtles[player.id].look) for player in party.staying]
    arriving = party.table.party.arriving if party.table.party else ()
    return [_AtParty(each.name, each.turtle.look) for each in arriving]


async def _recent_games(
    tx: Transaction, mine: list[Club], attended: list[Tournament]
) -> list[Summary]:
    """The user's own, those that they have started in named clubs, and those at others' tables.

    A tournament is one line. A guest is not shown a game's note.
    """
    own: dict[str, Any] = {"club": {club.id for club in mine if not club.name}}
    started = {"club": {club.id for club in mine if club.name}, "added_by": await tx.user()}
    rows, played = (await history.at_others_tables(tx, Role.PLAYER))[:_CLUBS], []
    kept = (
        {row.id for row in await history.at_others_tables(tx)} if any(x.note for x in rows) else ()
    )
    rows = [row if row.id in kept else replace(row, note="") for row in rows]
    for where in (each for each in (own, started) if each["club"]):
        rows += await tx.find(
            GameRow, ("touched",), _UNFINISHED, over=False, erase_at=None, tournament=None, **where
        )
        played += await listing.latest(tx, _UNFINISHED + _FINISHED, **where)
    played += await listing.lines_of(tx, attended)
    by_id = {game.id: game for game in await history.summaries(tx, rows) + played}
    return sorted(by_id.values(), key=lambda game: in_order(game.row), reverse=True)
