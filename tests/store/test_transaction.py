import pytest

from tests.store_contract import POND, add, ids, row
from turtleking.store import GameRow
from turtleking.store.errors import Conflict, Unavailable


@pytest.fixture(autouse=True)
async def three_games(store):
    await add(store, POND, *(row(game, order=order) for order, game in enumerate("abc")))


async def test_it_finds_and_counts_its_own_writes(db):
    async def work(tx):
        tx.delete(await tx.get(GameRow, "c"))
        assert [game.id for game in await tx.find(GameRow, ("order",), 1)] == ["b"]
        tx.update(await tx.get(GameRow, "a"), group="Skagen")
        tx.add(row("d", order=9, group="Skagen"))
        in_group = await tx.find(GameRow, ("order",), group="Skagen")
        assert [game.id for game in in_group] == ["d", "a"]
        assert await tx.count(GameRow, "group") == {"Skagen": 2, None: 1}

    await db.run(work)
    assert await ids(db.store) == "abd"


async def test_work_that_raises_stores_nothing(db):
    async def work(tx):
        tx.delete(await tx.get(GameRow, "a"))
        raise LookupError

    with pytest.raises(LookupError):
        await db.run(work, lock="a")
    assert await ids(db.store) == "abc"


async def test_work_that_always_conflicts_is_given_up(db):
    async def work(_):
        raise Conflict

    with pytest.raises(Unavailable):
        await db.run(work)


async def test_what_cannot_be_an_id_is_neither_looked_for_nor_cached(db):
    for text in (None, "", "\0", "\ud800", "x" * 10_000):
        assert await db.run(lambda tx, text=text: tx.get(GameRow, text), lock="a") is None
    assert not db.last_seen
