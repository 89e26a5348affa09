"""`kill -9` in the middle of a large change leaves nothing, or for an import whole games."""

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
# A helper process does the work, and takes its server with it.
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
        for process in (int(os.environ["SERVER"]), os.getpid()):
            os.kill(process, signal.SIGKILL)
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


def rows(database):
    with closing(open_store(database)) as store:
        return [row for row in all_rows(store.engine) if row.table != "installation"]


def killed_halfway(database, folder, path, **request):
    (folder / "sitecustomize.py").write_text(DIES_HALFWAY)
    in_helpers = (
        f"import os; os.environ.update(PYTHONPATH={str(folder)!r}, SERVER=str(os.getpid()))"
    )
    with Server(database, command=with_python(f"{in_helpers}\n{DIES_HALFWAY}")) as server:
        with pytest.raises(httpx.TransportError):
            server.http.post(path, headers=COOKIE, **request)
        assert server.process.wait(30) == -signal.SIGKILL
    return rows(database)


def completed_by(database, path, **request):
    with Server(database) as server:
        assert server.http.post(path, headers=COOKIE, **request).status_code < 400
    after = rows(database)
    (club,) = (x["id"] for table, x in after if table == "clubs" and x["name"] == "Sommerhuset")
    assert [x["club"] for table, x in after if table == "games"] == [club] * GAMES


def test_while_a_club_is_founded_with_many_games(database, tmp_path):
    with closing(open_store(database)) as store:
        asyncio.run(with_many_games(Database(store)))
    before = rows(database)
    assert killed_halfway(database, tmp_path, "/clubs/new", data=FOUNDING) == before
    completed_by(database, "/clubs/new", data=FOUNDING)


def test_while_a_clubs_backup_is_imported(database, tmp_path):
    with closing(open_store(f"sqlite:///{tmp_path}/elsewhere.db")) as store:
        backup = asyncio.run(backup_of_a_club(Database(store)))
    left = killed_halfway(database, tmp_path, "/files", files={"file": backup})
    games = {x["id"] for table, x in left if table == "games"}
    assert 0 < len(games) < GAMES // 2
    assert games == {x["game_id"] for table, x in left if table == "events"}
    completed_by(database, "/files", files={"file": backup})
