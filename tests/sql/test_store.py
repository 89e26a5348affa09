import asyncio
import threading
from unittest.mock import Mock

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect

from tests.store_contract import POND, StoreContract, add, edited, found, ids, new, next_line, row
from turtleking.sql import capacity, queries
from turtleking.sql.schema import metadata
from turtleking.store import Club, GameRow, Query, Seen, Table
from turtleking.store.errors import Conflict


@pytest.fixture
def store(either):
    return either


class TestSql(StoreContract):
    pass


def test_the_migrations_give_the_schema(store):
    with store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        # Alembic does not compare primary keys.
        keys = inspect(connection).get_multi_pk_constraint()
    for table in metadata.sorted_tables:
        assert keys[None, table.name]["constrained_columns"] == table.primary_key.columns.keys()


def at_once(store, writes):
    return asyncio.gather(*(store.commit([each]) for each in writes), return_exceptions=True)


async def test_waiting_writes_share_one_commit(with_club, monkeypatch):
    monkeypatch.setattr(queries, "commit", commit := Mock(wraps=queries.commit))
    assert await at_once(with_club, [new(str(number)) for number in range(50)]) == [None] * 50
    assert commit.call_count == 1
    assert len(await found(with_club)) == 50


async def test_a_write_at_fault_fails_alone(with_club):
    writes = [new(str(number)) for number in range(20)]
    writes[3], writes[17] = next_line("gone"), new("half a character \ud800")
    writes[9] = new("9", club="gone")
    ends = await at_once(with_club, writes)
    assert [(at, type(end)) for at, end in enumerate(ends) if end] == [
        (3, Conflict),
        (9, Conflict),
        (17, UnicodeEncodeError),
    ]
    assert len(await found(with_club)) == 17


async def test_a_writer_who_gives_up_leaves_the_others_unharmed(with_club):
    impatient, patient = (asyncio.create_task(with_club.commit([new(game)])) for game in "ab")
    await asyncio.sleep(0)
    impatient.cancel()
    await patient
    assert "b" in await ids(with_club)


async def test_past_capacity_it_refuses_and_then_recovers(with_club, monkeypatch):
    monkeypatch.setattr(capacity, "MOST_WAITING", 2)
    ends = await at_once(with_club, map(new, "abc"))
    assert [end and end.code for end in ends] == [None, None, "busy"]
    reads = await asyncio.gather(*(ids(with_club) for _ in range(3)), return_exceptions=True)
    assert (reads[:2], reads[2].code) == (["ab", "ab"], "busy")
    await with_club.commit([new("c")])
    assert await ids(with_club) == "abc"


async def test_a_table_never_waits_behind_long_reads(with_club, monkeypatch):
    def find(db, query, plain=queries.find):
        assert "club" not in query.where or done.wait(30)
        return plain(db, query)

    done = threading.Event()
    monkeypatch.setattr(queries, "find", find)
    long = asyncio.gather(*(with_club.find([Query(GameRow, {"club": "pond"})]) for _ in range(9)))
    await with_club.commit([new()])
    assert await with_club.find([Query(GameRow, {"id": row().id})]) == [[row()]]
    done.set()
    await long


async def test_thousands_of_games_go_in_one_commit_and_are_checked_in_one_call(
    with_club, monkeypatch
):
    monkeypatch.setattr(queries, "_IDS_AT_ONCE", 700)
    games = [f"{number:040}" for number in range(3000)]
    await with_club.commit([new(game, revision=2**41) for game in games])
    gone = Seen(GameRow, "gone", 1)
    assert await with_club.stale([*(Seen(GameRow, x, 2**41) for x in games), gone]) == [gone]


@pytest.mark.parametrize(
    "stale", [Seen(Club, "pond", 1), Seen(GameRow, "a", 0), Seen(Table, "a", 1)], ids=str
)
async def test_a_commit_holds_only_if_what_it_has_seen_still_does(with_club, stale):
    await with_club.commit([edited(POND, name="Pond")])
    await add(with_club, row())
    true = [Seen(Club, "pond", 2), Seen(GameRow, "a", 1), Seen(Table, "a", 0)]
    with pytest.raises(Conflict):
        await with_club.commit([new("b"), *true, stale])
    await with_club.commit([new("c"), *true])
    assert await ids(with_club) == "ac"
