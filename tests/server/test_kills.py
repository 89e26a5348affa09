"""`kill -9` in the middle of a large change leaves all of it or nothing."""

import asyncio
import signal
from contextlib import closing

import httpx
import pytest

from tests.servers import Server, with_python
from tests.stored_games import HOST, Visitor
from turtleking import rules
from turtleking.clubs import clubs
from turtleking.games import starting
from turtleking.sql.backup import all_rows
from turtleking.sql.store import open_store
from turtleking.store import Database

GAMES = 300
COOKIE = {"Cookie": "device=host"}
# When half of the games have been sent to the database, in however many commits.
DIES_HALFWAY = f"""
import os, signal
from turtleking.sql import queries
from turtleking.store import GameRow
sent = 0
def commit(db, writes, plain=queries.commit):
    global sent
    games = [write for write in writes if type(write.record) is GameRow]
    if sent + len(games) > {GAMES // 2}:
        later = {{id(write) for write in games[{GAMES // 2} - sent :]}}
        plain(db, [write for write in writes if id(write) not in later])
        os.kill(os.getpid(), signal.SIGKILL)
    sent += len(games)
    plain(db, writes)
queries.commit = commit
"""
FOUNDING = {"club_name": "Sommerhuset", "bring": "group:Skagen", "id": "f" * 32}


async def with_many_games(db):
    async def start(tx):
        club, game = await clubs.own_or_new(tx), rules.start(["Anna", "Bo"])
        for _ in range(GAMES):
            await starting.start(tx, club, game, group="Skagen")

    await db.run(start, HOST)


async def backup_of_a_club(db):
    await with_many_games(db)
    await Visitor(db).post("/clubs/new", **FOUNDING)
    club = next(club for club in await db.run(clubs.of_user, HOST) if club.name)
    return (await Visitor(db).get(f"/c/{club.look}/backup.json")).body


def all_or_nothing(database, path, **request):
    def rows():
        with closing(open_store(database)) as store:
            return [row for row in all_rows(store.engine) if row.table != "installation"]

    before = rows()
    with Server(database, command=with_python(DIES_HALFWAY)) as server:
        with pytest.raises(httpx.TransportError):
            server.http.post(path, headers=COOKIE, **request)
        assert server.process.wait(30) == -signal.SIGKILL
    assert rows() == before
    with Server(database) as server:
        assert server.http.post(path, headers=COOKIE, **request).status_code < 400
    after = rows()
    (club,) = (x["id"] for table, x in after if table == "clubs" and x["name"] == "Sommerhuset")
    assert [x["club"] for table, x in after if table == "games"] == [club] * GAMES


def test_while_a_club_is_founded_with_many_games(database):
    with closing(open_store(database)) as store:
        asyncio.run(with_many_games(Database(store)))
    all_or_nothing(database, "/clubs/new", data=FOUNDING)


def test_while_a_clubs_backup_is_imported(database, tmp_path):
    with closing(open_store(f"sqlite:///{tmp_path}/elsewhere.db")) as store:
        backup = asyncio.run(backup_of_a_club(Database(store)))
    all_or_nothing(database, "/files", files={"file": backup})
