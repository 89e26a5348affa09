from tests.party import REAL_CARDS, game_of
from tests.stored_games import Visitor, get, run, seated, words
from turtleking.games.stored_game import IDLE_SECONDS
from turtleking.rules import RecordDeal
from turtleking.screens.frame.parts.qr import link_to

SHOUT = RecordDeal(1, "turtle")


async def shared(db):
    stored = await seated(db)
    await Visitor(db).get(f"/g/{stored.id}/share")
    return await get(db, stored.id)


async def typed(db, code):
    return await Visitor(db, "watcher").get(f"/j?code={code}")


async def test_a_code_is_found_in_any_case_and_with_spaces(db):
    stored = await shared(db)
    code = stored.table.code
    assert game_of(await typed(db, f" {code[:3].lower()} {code[3:]}")) == stored.id


async def test_a_qr_link_lasts_as_long_as_its_code(db, clock, party):
    await party.started(**REAL_CARDS)
    link = link_to(await party.stored(), "")
    assert game_of(await party.phone("Bo").get(link)) == party.id
    clock.now += IDLE_SECONDS + 1
    assert "No game has that code" in words(await party.phone("Bo").get(link))


async def test_a_code_lives_while_the_game_does_and_never_comes_back(db, clock):
    stored = await shared(db)
    code = stored.table.code
    clock.now += IDLE_SECONDS - 1
    stored = await run(db, stored, SHOUT)
    clock.now += IDLE_SECONDS - 1
    assert game_of(await typed(db, code)) == stored.id
    clock.now += 2
    for _ in ("idle", "played again"):
        assert "No game has that code" in words(await typed(db, code))
        stored = await run(db, stored, SHOUT)
