"""Results without deals, from a phone to the server and on to another phone."""

from datetime import date

import pytest

from tests.family import Family
from tests.stored_games import row_of
from tests.sync.table import Keeper, come_to_rest
from turtleking.games import results
from turtleking.rules.game_result import GameResult
from turtleking.store import Club
from turtleking.store.keys import new_id
from turtleking.sync.messages import KEY

IN_ORDER = GameResult(("Anna", "Bo", "Carl"), "Bo", order=(3, 1, 2))
KING_OUT = GameResult(("Anna", "Bo"), "Bo", (7, 6), 6)  # Earlier releases took this.


@pytest.mark.parametrize("result", [IN_ORDER, KING_OUT])
async def test_a_result_arrives_whole(new_store, on_server, clock, result):
    family = await Family(on_server, clock).found()
    member, owner = (Keeper(name, new_store(), on_server) for name in ("member", "owner"))
    await member.sync()

    async def enter(tx):
        (club,) = await tx.find(Club, look=family.id)
        return await results.enter(tx, club, new_id(), result, date=date(2026, 10, 17))

    entered = await member.db.run(enter, KEY)
    await come_to_rest(member, owner)
    assert [(await row_of(db, entered.id)).result for db in (on_server, owner.db)] == [result] * 2
