"""A large import is stored in short commits."""

from contextlib import closing

import pytest

from tests.importing import backup_of, take_in, undo
from tests.stored_games import Visitor, history_of, words
from turtleking.games import erasing, players
from turtleking.imports import parts
from turtleking.sql.store import open_store
from turtleking.store import Club, Database, allowance
from turtleking.store.errors import StorageFull

SHEETS = "".join(f"2026-01-0{day}\nAnna;Gæst {day}\n1;\n;2\n\n" for day in range(1, 8))


@pytest.fixture(autouse=True)
def short_commits(monkeypatch):
    monkeypatch.setattr(parts, "GAMES_AT_ONCE", 2)


@pytest.fixture(params=["sheets", "backup"])
async def bring_in(request, db, tmp_path, clock):
    if request.param == "sheets":
        return lambda: take_in(Visitor(db), SHEETS)
    with closing(open_store(f"sqlite:///{tmp_path}/other.db")) as other:
        await take_in(phone := Visitor(Database(other, clock)), SHEETS)
        backup = await backup_of(phone)
    return lambda: Visitor(db).post("/files", upload=backup)


def before_each_part(monkeypatch, happen):
    add, sizes = parts._add, []

    async def add_after(new, people, tx):
        await happen(len(sizes))
        sizes.append(len(new))
        await add(new, people, tx)

    monkeypatch.setattr(parts, "_add", add_after)
    return sizes


async def cut_off(bring_in, db):
    async def fail(done):
        if done == 2:
            raise StorageFull

    with pytest.MonkeyPatch.context() as patch:
        before_each_part(patch, fail)
        assert (await bring_in()).status == 503
    assert len((await history_of(db)).played) == 4


async def test_importing_again_completes_one_that_was_cut_off(bring_in, db):
    await cut_off(bring_in, db)
    said = words(await bring_in())
    assert "3 games are new here." in said
    assert "4 games were here already." in said
    assert [game.deals for game in (await history_of(db)).played] == [2] * 7


async def test_undo_takes_back_one_that_was_cut_off(bring_in, db):
    await cut_off(bring_in, db)
    await undo(Visitor(db), await Visitor(db).get("/files"))
    assert (await history_of(db)).played == []


async def test_people_who_are_tidied_away_between_two_commits_come_back(bring_in, db, monkeypatch):
    async def sweep(tx):
        for club in await tx.find(Club):
            await erasing.sweep(tx, club, set())

    sizes = before_each_part(monkeypatch, lambda _: db.run(sweep))
    await bring_in()
    assert sizes == [2, 2, 2, 1]
    assert all(x.person for game in (await history_of(db)).played for x in game.players)


async def test_one_that_the_allowance_has_no_room_for_leaves_nothing(bring_in, db, clock):
    allowance.current.set(allowance.Allowance(12_000, clock.now))
    assert (await bring_in()).status == 429
    assert await db.run(lambda tx: tx.find(Club)) == []


async def test_one_that_overfills_a_club_leaves_nothing(family, monkeypatch):
    monkeypatch.setattr(players, "MOST_GAMES", 6)
    page = await take_in(family.phone("owner"), SHEETS, club=family.id)
    assert "A club holds at most" in words(page)
    assert (await family.history()).played == []
