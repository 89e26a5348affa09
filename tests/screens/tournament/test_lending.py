"""When the app deals, nobody's hand is played unseen for want of a phone."""

from tests.party import game_of
from tests.screens.tournament.test_own_table import peeks_in_turn, shared_table
from tests.tournament import NAMES
from turtleking.store.keys import key_of


async def test_a_final_with_no_phone_waits_until_someone_in_the_room_lends_theirs(room):
    await (await room.started(12, without_phone=9, heats=1)).to_the_next_round()
    await room.finish(kings=NAMES[3:12])
    await room.to_the_next_round()
    final = await room.table(1)
    await final.to_the_next_deal()
    assert (await final.stored()).row.deal is None
    assert "Lend this phone" in await room.sees("Bo")
    assert (await final.do("Stranger", "lend")).status == 403
    for lender in ("Bo", "Carl"):
        await final.do(lender, "lend")
    await final.to_the_next_deal()
    assert game_of(await room.phone("Bo").get(f"/t/{room.id}")) == final.id
    assert "Pass the phone" in await room.sees("Bo")
    assert "Pass the phone" not in await room.sees("Carl")
    assert len(await peeks_in_turn(final, "Bo")) == 4


async def test_a_shared_phone_that_nobody_uses_gives_way_to_the_next(room):
    table, owner, other, _ = await shared_table(room)
    assert (await table.stored()).dealer == key_of(owner)
    await table.to_the_end_of_the_peek()
    await table.to_the_brim()
    await table.to_the_next_deal()
    assert (await table.stored()).dealer == key_of(other)


async def test_a_host_who_is_adding_people_is_told_that_their_table_plays(room):
    await room.started(8)
    assert (await room.lobby.post("Anna", "here", elsewhere=1)).status == 204
    await room.to_the_next_round()
    assert "Your table is playing" in (await room.lobby.post("Anna", "here", elsewhere=1)).body
