"""Two stores on one database, as two processes have."""

import asyncio
from collections import Counter
from contextlib import closing
from unittest.mock import Mock

import pytest
from sqlalchemy import event

from tests.store_contract import POND, add, found, new, next_line, row
from tests.stored_games import GUEST, HOST, get, let_keep, run, seated
from turtleking.access import grants
from turtleking.access.rights import NotKeeper, Right, require
from turtleking.games import commands, erasing, storage
from turtleking.games.errors import UnknownGame
from turtleking.rules import RecordDeal
from turtleking.sql import engines, queries
from turtleking.sql.store import open_store
from turtleking.store import Database, Grant, Table
from turtleking.store.errors import Conflict
from turtleking.tables import codes

LONGER = {"revision": 2, "version": 2}


@pytest.fixture
def here(either):
    return Database(either)


@pytest.fixture
def elsewhere(rival):
    return Database(rival)


async def keep(db, game_id, key, deal_id):
    """Records a deal on the latest version, as a route would."""

    async def work(tx):
        await require(tx, Right.KEEP, (stored := await storage.get(tx, game_id)).row)
        return await commands.run(tx, stored, RecordDeal(1, "turtle"), deal_id, stored.game.version)

    return await db.run(work, key, lock=game_id)


async def shut_out(db, stored):
    async def end(tx):
        table = await tx.get(Table, stored.table.id)
        await grants.end(tx, table, await tx.find(Grant, user=GUEST))

    await db.run(end, HOST)


async def test_of_two_writes_to_each_of_many_games_exactly_one_wins(with_club, rival):
    games = [str(number) for number in range(40)]
    await with_club.commit([new(game) for game in games])
    # In opposite orders, which would deadlock if rows were locked as they come.
    tries = [(with_club, x, "one") for x in games] + [(rival, x, "other") for x in games[::-1]]
    ends = await asyncio.gather(
        *(store.commit([next_line(game, text)]) for store, game, text in tries),
        return_exceptions=True,
    )
    assert Counter(map(type, ends)) == {type(None): 40, Conflict: 40}
    for (_, game, text), end in zip(tries, ends, strict=True):
        assert ((await rival.log(row(game, **LONGER)))[1].event == text) == (end is None)


async def test_no_change_is_lost_between_two_caches(here, elsewhere):
    both, stored = (here, elsewhere), await seated(here, limit=30)
    await asyncio.gather(*(keep(both[x % 2], stored.id, HOST, str(x)) for x in range(20)))
    for db in both:
        assert len((await get(db, stored.id)).sheet.deals) == 20


async def test_a_deal_at_a_known_table_takes_one_trip(here, monkeypatch):
    stored, reads = await seated(here), []
    await keep(here, stored.id, HOST, "first")
    event.listen(here.store.engine, "engine_connect", reads.append)
    monkeypatch.setattr(queries, "commit", commit := Mock(wraps=queries.commit))
    await keep(here, stored.id, HOST, "second")
    assert (len(reads), commit.call_count) == (0, 1)


@pytest.mark.parametrize("next_deal", ["first", "second"], ids=["a repeat", "a new deal"])
async def test_the_cache_masks_no_right_given_or_taken_elsewhere(here, elsewhere, next_deal):
    stored = await seated(here)
    with pytest.raises(NotKeeper):
        await keep(here, stored.id, GUEST, "first")
    await let_keep(elsewhere, stored.id)
    await keep(here, stored.id, GUEST, "first")
    await shut_out(elsewhere, stored)
    with pytest.raises(NotKeeper):
        await keep(here, stored.id, GUEST, next_deal)
    assert len((await get(here, stored.id)).sheet.deals) == 1


async def test_the_cache_masks_no_erasure(here, elsewhere):
    stored = await run(here, await seated(here), RecordDeal(1, "turtle"))
    await elsewhere.run(lambda tx: erasing.erase(tx, [stored.row]))
    with pytest.raises(UnknownGame):
        await run(here, stored, RecordDeal(1, "turtle"))


async def test_a_code_drawn_twice_at_once_goes_to_one_table(here, elsewhere, monkeypatch):
    first, second = await seated(here), await seated(elsewhere)
    drawn = iter(["ACDEFH", "ACDEFH", "JKMNPR"])

    async def draw(tx):
        if (code := next(drawn)) == "ACDEFH" and tx.db is elsewhere:
            await here.run(lambda tx: codes.with_code(tx, first))
        return code

    monkeypatch.setattr(codes, "unused", draw)
    await elsewhere.run(lambda tx: codes.with_code(tx, second))
    tables = await found(here.store, Table)
    assert {x.game: x.code for x in tables} == {first.id: "ACDEFH", second.id: "JKMNPR"}


async def test_a_read_that_a_write_overtakes_is_still_of_one_moment(here, elsewhere):
    stored, log = await seated(elsewhere), here.store.log

    async def overtaken(game):
        del here.store.log
        await run(elsewhere, stored, RecordDeal(1, "turtle"))
        return await log(game)

    here.store.log = overtaken
    read = await get(here, stored.id)
    assert (read.row.version, len(read.log)) == (2, 2)


async def test_a_process_that_stalls_in_a_write_loses_its_locks(postgres, monkeypatch):
    url = postgres.new_database()
    with closing(open_store(url)) as store, closing(open_store(url)) as stalled:
        await add(store, POND)
        await store.commit([new()])
        monkeypatch.setattr(engines, "ABANDONED_MS", 1000)
        with stalled.engine.connect() as db:
            db.exec_driver_sql("BEGIN")
            monkeypatch.undo()
            queries.commit(db.connection.driver_connection, [next_line(event="stalled")])
            await asyncio.wait_for(store.commit([next_line(event="went on")]), 30)
            db.invalidate()
        assert (await store.log(row(**LONGER)))[1].event == "went on"
