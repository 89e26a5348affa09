import asyncio

import pytest

from tests.stored_games import HOST, get, run, seated
from tests.stories import totals
from turtleking.games import commands, errors, storage
from turtleking.rules import RecordDeal, Undo
from turtleking.store import Database
from turtleking.store.errors import Unavailable

SHOUT = RecordDeal(1, "turtle")


async def send(db, game_id, *command_with_id_and_version):
    async def work(tx):
        return await commands.run(tx, await storage.get(tx, game_id), *command_with_id_and_version)

    return await db.run(work, HOST)


async def test_a_repeated_command_changes_nothing_even_after_its_undo(db):
    stored = await seated(db)
    stored = await send(db, stored.id, SHOUT, "one", 1)
    await run(db, stored, Undo())
    stored = await send(db, stored.id, SHOUT, "one", 99)
    assert (stored.game.version, stored.game.sheet.deals) == (3, ())


async def test_an_id_is_for_one_command_only(db):
    stored = await seated(db)
    await send(db, stored.id, SHOUT, "one", 1)
    with pytest.raises(errors.ReusedId):
        await send(db, stored.id, RecordDeal(2, "turtle"), "one", 2)


async def test_two_processes_take_turns_on_one_game(db, store):
    other = Database(store)
    stored = await seated(db)
    for process in (db, other, db, other):
        stored = await run(process, stored, SHOUT)
    assert totals((await get(db, stored.id)).game)["Anna"] == 4


async def test_of_two_processes_on_one_version_one_is_stale(db, store):
    stored = await seated(db)
    racing = (run(process, stored, SHOUT) for process in (db, Database(store)))
    ends = await asyncio.gather(*racing, return_exceptions=True)
    assert sum(isinstance(end, errors.StaleVersion) for end in ends) == 1


async def test_listeners_hear_nothing_of_a_write_that_failed(db, store):
    stored, heard = await seated(db), []
    db.game_listeners.append(heard.append)
    with store.engine.connect() as connection:
        connection.exec_driver_sql("DROP TABLE events")
    with pytest.raises(Unavailable):
        await run(db, stored, SHOUT)
    assert heard == []
    assert (await get(db, stored.id)).game.version == 1


async def test_a_game_has_a_limit_on_changes(db, monkeypatch):
    monkeypatch.setattr("turtleking.games.stored_game.MOST_CHANGES", 2)
    stored = await run(db, await seated(db), SHOUT, Undo())
    with pytest.raises(errors.TooManyChanges):
        await run(db, stored, SHOUT)
