"""The running score that a crowning shows."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

from turtleking.access.rights import Right
from turtleking.clubs import groups
from turtleking.clubs.checkpoints import totals_of
from turtleking.clubs.scores import RunningScore, score_for
from turtleking.clubs.series import Leader
from turtleking.games import storage
from turtleking.games.stored_game import StoredGame
from turtleking.rules import Refusal
from turtleking.screens.request import Request
from turtleking.store import Played, Result, Transaction, long_work
from turtleking.tables.addresses import Shown


async def with_score(request: Request, shown: Shown | Played) -> Request:
    """It is read after the game is stored, and a crowning is still shown if that fails."""
    score, asks_for_name = None, False
    row = shown.row if isinstance(shown, StoredGame) else None
    is_crowning = row and row.over and not (row.mode.coached or row.tournament)
    if is_crowning or isinstance(shown, Result):
        read = partial(_read, shown.id, Right.MEMBER in request.may)
        with suppress(Refusal):
            score, asks_for_name = await long_work.run(partial(request.db.run, read))
    if (score, asks_for_name) == (request.score, request.asks_for_name):
        return request
    return replace(request, score=score, asks_for_name=asks_for_name)


async def _read(game_id: str, is_member: bool, tx: Transaction) -> tuple[RunningScore | None, bool]:
    row = await storage.get_played(tx, game_id)
    totals = await totals_of(tx, await storage.club_of(tx, row))
    # The name is asked for once, at the first game of the second evening.
    evenings = await groups.evenings_in_a_row(tx, row) if is_member else []
    return score_for(totals, row, tx.now), evenings[1:2] == [row.id]


def score_to_tell(request: Request, at_table: Collection[str], is_tv: bool) -> RunningScore | None:
    """Only members are told the names of those in the club who are not `at_table`."""
    if (score := request.score) and (is_tv or Right.MEMBER not in request.may):
        leaders = (x if x.id in at_table else Leader("", "", "") for x in score.lead.leaders)
        return score._replace(lead=score.lead._replace(leaders=tuple(leaders)))
    return score
