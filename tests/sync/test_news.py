"""A phone is told of a club's finished games only when they have changed."""

from functools import partial

from tests.family import Family
from tests.stored_games import get, history_of, run
from tests.sync.table import Keeper
from turtleking.rules import RecordDeal
from turtleking.store.keys import key_of
from turtleking.sync import server
from turtleking.sync.messages import KEY, Known


async def test_finished_games_are_listed_only_after_a_change(on_server, new_store, clock):
    async def news(stamps):
        return await on_server.run(partial(server.news, Known(stamps)), key_of("member"))

    family = await Family(on_server, clock).found()
    finished, going_on = await family.play(), await family.start(limit=6)
    await (phone := Keeper("member", new_store(), on_server)).sync()
    first = await news({})
    assert list(first.finished[family.id]) == [finished]

    await run(on_server, await get(on_server, going_on), RecordDeal(1, "turtle"))
    second = await news(first.stamps)
    assert second.finished == {}
    assert second.listing.played[going_on] != first.listing.played[going_on]

    await family.post("owner", f"/g/{finished}/label", date="2026-10-17", note="Rain")
    assert list((await news(first.stamps)).finished) == [family.id]
    await phone.sync()
    played = (await history_of(phone.db, KEY, family.id)).played
    assert [(game.row.note, game.deals) for game in played] == [("Rain", 2), ("", 1)]
