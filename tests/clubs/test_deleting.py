"""A deleted club waits 30 days, and is then erased."""

import re
import sqlite3
from contextlib import closing

from tests.stored_games import let_keep, words
from turtleking.games import erasing
from turtleking.games.filing import KEPT_SECONDS


async def erase_what_is_due(db):
    while await db.run(erasing.erase_some_that_are_due):
        pass


async def test_it_is_gone_for_everyone_and_an_owner_can_bring_it_back(family, db, clock):
    game_id = await family.play()
    assert "Sommerhuset is deleted" in words(await family.post("owner", "/delete"))
    assert "Sommerhuset" not in words(await family.phone("member").get("/"))
    assert "There is no club" in await family.sees("member")
    assert (await family.phone("owner").get(f"/g/{game_id}")).status == 404
    assert (await family.post("cousin", "/join", link=family.links["join"])).status == 403
    clock.now += KEPT_SECONDS - 10
    await erase_what_is_due(db)
    assert (await family.post("member", "/bring-back")).status == 403
    await family.post("owner", "/bring-back")
    clock.now += KEPT_SECONDS
    await erase_what_is_due(db)
    assert "Rematch" in await family.sees("member", f"/g/{game_id}")
    assert (await family.post("cousin", "/join", link=family.links["join"])).status == 200


async def test_after_30_days_nothing_of_it_is_left(family, db, clock, tmp_path, monkeypatch):
    monkeypatch.setattr(erasing, "AT_ONCE", 1)
    first = await family.play()
    await let_keep(db, await family.play(rematch=first))
    await family.post("owner", f"/g/{await family.enter()}/delete")
    await family.edit("Anna", new_name="Annie")
    await family.phone("member").post("/party", club=family.id)
    await family.way_back()
    await family.post("owner", "/delete")
    clock.now += KEPT_SECONDS
    await erase_what_is_due(db)
    assert (await family.post("owner", "/bring-back")).status == 404
    with closing(sqlite3.connect(tmp_path / "games.db")) as file:
        left = set(re.findall(r'INSERT INTO "(\w+)"', "\n".join(file.iterdump())))
    assert left - {"alembic_version", "installation"} == {"users", "devices", "tombstones"}
