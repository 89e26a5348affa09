"""The migration from schema 0001 is all or nothing, and says how it is getting on."""

import json
import multiprocessing
import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import Engine, event

from tests.postgres import waiting_for_locks
from tests.releases.frozen import (
    EXPECTED,
    GAMES,
    MERGED,
    check_games,
    fill_at_schema_0001,
    games_shown,
    installation,
    old_rows,
    rows_at_schema_0001,
)
from tests.servers import eventually, turtleking
from turtleking.sql.engines import connect, writing
from turtleking.sql.store import open_store


def migrate_until(url, statement):
    """Kills its own process before a statement that starts so, or else before the commit."""

    @event.listens_for(Engine, "before_cursor_execute")
    def before(_db, cursor, sql, *_):
        if sql == "BEGIN IMMEDIATE":  # So that SQLite writes to its files long before the commit.
            cursor.execute("PRAGMA cache_size = 1")
        if statement and sql.strip().startswith(statement):
            os.kill(os.getpid(), signal.SIGKILL)

    event.listen(Engine, "commit", lambda _: statement or os.kill(os.getpid(), signal.SIGKILL))
    open_store(url)


@pytest.mark.parametrize("way", ["games.db", "games.db in postgresql"])
async def test_a_killed_migration_leaves_the_old_data_whole(old_database, then):
    before = rows_at_schema_0001(old_database)
    for statement in (
        *("SELECT key, text FROM notes", "DROP TABLE notes", "ALTER TABLE games RENAME"),
        *("CREATE TABLE users", "INSERT INTO games", "INSERT INTO grants", "INSERT INTO events"),
        *("DROP TABLE old_events", "DROP TABLE old_games", "UPDATE alembic_version", None),
    ):
        forks = multiprocessing.get_context("forkserver")
        process = forks.Process(target=migrate_until, args=(old_database, statement))
        process.start()
        process.join()
        assert process.exitcode == -signal.SIGKILL, statement
        assert rows_at_schema_0001(old_database) == before, statement
    async with installation(old_database, then) as server:
        assert await check_games(server.db, EXPECTED["games"], MERGED) == EXPECTED["games"].keys()


@pytest.mark.parametrize("way", ["games.db in postgresql"])
async def test_what_an_old_server_is_writing_is_waited_for(old_database, then):
    old_server = connect(old_database)
    with ThreadPoolExecutor(2) as threads:
        with writing(old_server) as db:
            note = "UPDATE games SET state = replace(state, 'Bo spildte', 'Anna spildte')"
            db.exec_driver_sql(note)
            new_servers = [threads.submit(open_store, old_database) for _ in range(2)]
            eventually(lambda: len(waiting_for_locks(old_database)) == 2)
        for starting in new_servers:
            starting.result().close()
    old_server.dispose()
    async with installation(old_database, then) as server:
        assert "Anna spildte" in (await games_shown(server.db))["chain 1"]["note"]


def test_a_large_one_shows_progress_apart_from_the_output(tmp_path):
    rows, game = old_rows(tmp_path), GAMES["original of the copy"]
    (row,) = (each for each in rows["games"] if each["id"] == game)
    log = [entry for entry in rows["events"] if entry["game_id"] == game]
    games = [row | {"id": f"{number:020}"} for number in range(2500)]
    events = [entry | {"game_id": each["id"]} for each in games for entry in log]
    url = f"sqlite:///{tmp_path}/games.db"
    fill_at_schema_0001(url, {"games": games, "events": events, "keepers": [], "notes": []})

    done = turtleking("games", "--json", "--database", url)
    assert len(json.loads(done.stdout)) == 2500
    assert done.stderr.splitlines() == [
        f"Upgrading: {step} {number} of 2500 games"
        for step in ("read", "stored")
        for number in (1000, 2000, 2500)
    ]
    assert turtleking("games", "--json", "--database", url).stderr == ""
