"""What a later release may add is refused as such, and not as damage."""

import json

import pytest

from tests.stored_games import Visitor, run, seated, words
from turtleking.rules import RecordDeal
from turtleking.store import Database

NEWER = "made by a newer version of Turtle King"
ADDITIONS = [
    ('"outcome":', '"splash":true,"outcome":'),
    ('"deal_recorded"', '"glass_spilt"'),
    ('"ace":"high"', '"ace":"wild"'),
    ('"limit":', '"jokers":2,"limit":'),
]


@pytest.fixture
async def stored(db):
    return await run(db, await seated(db), RecordDeal(1, "turtle"))


@pytest.mark.parametrize(
    ("table", "column", "old", "new"),
    [
        *(("events", "event", *addition) for addition in ADDITIONS),
        ("games", "mode", '"pace":', '"league":null,"pace":'),
    ],
)
async def test_a_stored_game(store, stored, table, column, old, new):
    with store.engine.begin() as db:
        db.exec_driver_sql(f"UPDATE {table} SET {column} = replace({column}, ?, ?)", (old, new))
    page = await Visitor(Database(store)).get(f"/g/{stored.id}")
    assert (page.status, NEWER in words(page)) == (503, True)


@pytest.mark.parametrize(("old", "new"), ADDITIONS)
async def test_a_backup(db, stored, old, new):
    backup = (await Visitor(db).get("/backup.json")).body.decode()
    said = words(await Visitor(db).post("/files", backup.replace(old, new).encode()))
    assert NEWER in said
    assert "cannot be right" not in said


async def test_a_missing_field_is_still_damage(db, stored):
    backup = json.loads((await Visitor(db).get("/backup.json")).body)
    del backup["games"][0]["log"][1]["event"]["outcome"]
    said = words(await Visitor(db).post("/files", json.dumps(backup).encode()))
    assert "“outcome” is missing" in said
