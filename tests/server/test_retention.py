"""What is left in the database when the operator's retention period has passed."""

from contextlib import closing

import pytest

from tests.family import link_in
from tests.stored_games import row_of
from turtleking.clubs import checkpoints, clubs, phones
from turtleking.games import erasing
from turtleking.server.retention import erase_idle
from turtleking.sql.backup import all_rows
from turtleking.sql.store import open_store
from turtleking.store import KINDS, Device, Installation
from turtleking.store.keys import key_of

DAY = 24 * 3600


@pytest.fixture
def store(database):
    with closing(open_store(database)) as store:
        yield store


async def tidy(db, days=30):
    while await db.run(erasing.erase_some_that_are_due):
        pass
    await erase_idle(db, since=db.now() - days * DAY)


def everything(db):
    return list(all_rows(db.store.engine))


async def second_phone(family, first, second):
    """It takes over, and the first is signed out."""
    await family.post(second, "/bring", link=link_in(await family.post(first, "/phones"), "phone"))

    async def sign_out(tx):
        await phones.sign_out(tx, await tx.get(Device, key_of(first)))

    await family.db.run(sign_out, key_of(second))


async def test_no_row_is_left_once_all_is_idle(family, room, db, clock, monkeypatch):
    monkeypatch.setattr(erasing, "AT_ONCE", 2)
    await room.started()
    await room.to_the_next_round()
    games = [await family.play() for _ in range(3)] + [await family.play(club="mine")]
    await family.enter()
    await family.post("owner", await family.person("Anna"), new_name="Gunvor")
    await family.post("owner", f"/g/{games[0]}/delete")
    shared = await family.post("member", f"/g/{games[3]}/share", do="invite")
    await family.post("guest", f"/g/{games[3]}/keep", link=link_in(shared, "keeper"))
    await second_phone(family, "owner", "new")
    await family.phone("host").post("/party")
    await family.phone("tv").get("/tv")
    monkeypatch.setattr(checkpoints, "FAR", 2)
    await family.sees("visitor")
    tables = {kind.name for record, kind in KINDS.items() if record is not Installation}
    assert {row.table for row in everything(db)} == {*tables, "events"}
    for _ in ("the deleted game leaves a tombstone", "which goes in its turn"):
        clock.now += 31 * DAY
        await tidy(db)
    assert everything(db) == []


async def test_a_club_that_still_plays_keeps_its_whole_line_of_kings(family, db, clock):
    await family.play("Anna Bo")
    await family.enter("Bo Carl")
    long_game = await family.start("Carl Dorte", limit=6)
    clock.now += 29 * DAY
    await family.post("member", f"/g/{long_game}/deals", player=1, outcome="turtle", version=1)
    clock.now += 29 * DAY
    before = everything(db)
    await tidy(db)
    assert everything(db) == before


async def test_an_erased_game_leaves_no_name_in_a_club_that_lives_on(family, db, clock):
    old = await family.play("Gunvor Bo", club="mine")
    gunvor = (await row_of(db, old)).people["gunvor"]
    await family.post("member", f"/c/mine/people/{gunvor}", new_name="Gudrun")
    await family.post("member", f"/g/{old}/label", note="Gunvor spilt the jug")
    await family.enter("Thorkild Bo", club="mine")
    assert all(name in str(everything(db)) for name in ("Gudrun", "spilt", "Thorkild"))
    clock.now += 31 * DAY
    recent = await family.play("Anna Bo", club="mine")
    await tidy(db)
    left = str(everything(db)).casefold()
    assert [name for name in ("gunvor", "gudrun", "thorkild", gunvor) if name in left] == []
    assert (await row_of(db, recent)).king == "Anna"


async def test_a_signed_out_phone_stays_out(family, db, clock):
    await second_phone(family, "owner", "new")
    clock.now += 31 * DAY
    await family.play()
    await tidy(db)
    assert await db.run(clubs.of_user, key_of("owner")) == []
    assert await db.run(clubs.of_user, key_of("new"))
