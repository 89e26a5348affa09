"""The running score that a crowning shows."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from turtleking.access.rights import Right
from turtleking.clubs import groups
from turtleking.clubs.checkpoints import totals_of
from turtleking.clubs.scores import RunningScore, score_for
from turtleking.games import storage
from turtleking.games.stored_game import StoredGame
from turtleking.rules import Refusal
from turtleking.screens.request import Request
from turtleking.store import Transaction, long_work


async def with_score(request: Request, shown: object) -> Request:
    """It is read after the game is stored, and a crowning is still shown if that fails."""
    score, asks_for_name = None, False
    if isinstance(shown, StoredGame) and shown.row.over and not shown.row.mode.coached:
        read = partial(_read, shown.id, Right.MEMBER in request.may)
        with suppress(Refusal):
            score, asks_for_name = await long_work.run(partial(request.db.run, read))
    if (score, asks_for_name) == (request.score, request.asks_for_name):
        return request
    return replace(request, score=score, asks_for_name=asks_for_name)


async def _read(game_id: str, is_member: bool, tx: Transaction) -> tuple[RunningScore | None, bool]:
    row = await storage.get_played(tx, game_id)
    totals = await totals_of(tx, await storage.club_of(tx, row))
    asks_for_name = is_member and await groups.may_be_a_holiday(tx, row)
    return score_for(totals, row, tx.now), asks_for_name
