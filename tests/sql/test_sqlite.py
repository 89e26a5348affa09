import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import create_engine

from tests.store_contract import POND, add, new, next_line, row
from turtleking.sql.migrate import migrate
from turtleking.sql.store import SqlStore, open_store
from turtleking.store import Write
from turtleking.store.errors import NewerRelease, StorageReadOnly


def test_commits_are_set_to_survive_a_power_cut(store):
    with store.engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2


def test_a_database_from_a_newer_release_is_refused_untouched(store, tmp_path):
    store.close()
    file = tmp_path / "games.db"
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    before = file.read_bytes()
    with pytest.raises(NewerRelease):
        open_store(f"sqlite:///{file}")
    assert file.read_bytes() == before


async def test_a_read_only_database_is_read_but_not_written(store, tmp_path):
    await add(store, POND)
    await store.commit([new()])
    # File permissions do not bind root, so the file is opened as SQLite would open a locked one.
    engine = create_engine(f"sqlite:///file:{tmp_path}/games.db?mode=ro&uri=true")
    migrate(engine)
    with closing(SqlStore(engine)) as read_only:
        with pytest.raises(StorageReadOnly):
            await read_only.commit([next_line()])
        assert len(await read_only.log(row())) == 1


async def test_an_erased_game_leaves_no_trace_in_the_files(store, tmp_path):
    def files():
        return b"".join(file.read_bytes() for file in tmp_path.iterdir())

    await add(store, POND)
    await store.commit([new()])
    assert "Åse".encode() in files()
    await store.commit([Write(row(), None)])
    assert "Åse".encode() not in files()


async def test_a_long_read_holds_up_an_erasure_but_no_other_write(store, tmp_path):
    await add(store, POND)
    await store.commit([new()])
    with closing(sqlite3.connect(tmp_path / "games.db")) as reader:
        reader.executescript("BEGIN; SELECT * FROM games;")
        erasing = asyncio.create_task(store.commit([Write(row(), None)]))
        for game in "bcdef":
            await store.commit([new(game)])
        assert not erasing.done()
    await erasing


async def test_a_write_waits_for_the_lock_of_another_process(store, tmp_path):
    await add(store, POND)
    with closing(sqlite3.connect(tmp_path / "games.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        writing = asyncio.create_task(store.commit([new()]))
        await asyncio.wait([writing], timeout=0.2)
    await writing
