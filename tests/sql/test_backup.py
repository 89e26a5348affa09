import io
import json
import subprocess
from contextlib import closing

import pytest
from alembic.command import upgrade
from alembic.config import Config

from tests.dealt_game import ONE_PHONE, DealtGame
from tests.load import Load
from tests.servers import COMMAND, Server, turtleking
from tests.store_contract import POND, add, found, new, next_line, one_of_each_kind, row
from tests.stored_games import get
from turtleking.rules import Refusal
from turtleking.sql import backup
from turtleking.sql.backup_file import Row, read_rows, to_lines
from turtleking.sql.engines import connect, writing
from turtleking.sql.migrations.dumps import schema_of
from turtleking.sql.store import open_store
from turtleking.store import Club, Database, Table


def dumped(store):
    return "".join(f"{line}\n" for line in to_lines(backup.all_rows(store.engine)))


def restore(store, text, encoding="utf-8"):
    backup.restore(store.engine, read_rows(io.BufferedReader(io.BytesIO(text.encode(encoding)))))


def test_a_running_sqlite_installation_moves_to_postgresql(own_server, postgres, tmp_path):
    file, database, phone = tmp_path / "backup.jsonl", postgres.new_database(), own_server.http
    game = own_server.new_game("Åse🐢 Bo")
    game.deal(2)
    phone.get("/")
    page = phone.post("/new", data={"name": ["Gunvor", "Bo"]}).headers["Location"]
    with Load(own_server) as load:
        answered = {table.stored.path: table.game.version for table in load.tables}
        assert turtleking("dump", file, "--database", own_server.database).returncode == 0
    assert file.stat().st_mode & 0o077 == 0
    assert game.token not in file.read_text()

    assert turtleking("restore", file, "--database", database).returncode == 0
    with Server(database) as moved:
        assert moved.http.get(game.path).json() == game.sheet()
        for path, version in answered.items():
            assert moved.http.get(path).json()["version"] >= version
        game.server, moved.http.cookies = moved, phone.cookies
        assert game.deal(1).json()["version"] == 3
        assert "Gunvor" in moved.http.get("/").text
        tap = {"player": 1, "outcome": "turtle", "version": 1}
        assert moved.http.post(f"{page}/deals", data=tap).status_code == 303


async def test_a_dump_can_be_piped_into_a_restore(with_club, database, tmp_path):
    await add(with_club, *(records := one_of_each_kind()))
    await with_club.commit([new()])
    copy = f"sqlite:///{tmp_path}/copy.db"
    text = turtleking("dump", "-", "--database", database).stdout
    subprocess.run([COMMAND, "restore", "-", "--database", copy], input=text.encode(), check=True)
    with closing(open_store(copy)) as store:
        assert [(await found(store, type(x), id=x.id))[0] for x in records] == records
        assert await store.log(row()) == await with_club.log(row())
        assert dumped(store) == text


async def test_a_dump_is_of_one_moment(with_club):
    await with_club.commit([new()])
    before, rows = list(backup.all_rows(with_club.engine)), backup.all_rows(with_club.engine)
    first = next(rows)
    await with_club.commit([next_line(), new("b")])
    assert [first, *rows] == before


async def test_a_dump_holds_no_unseen_card(db, clock, tmp_path):
    await (game := DealtGame(db, clock)).start(ONE_PHONE)
    assert game.stored.row.deal.hands
    text = dumped(db.store)
    assert "hands" not in text
    with closing(open_store(f"sqlite:///{tmp_path}/copy.db")) as store:
        restore(store, text)
        restored = await get(Database(store), game.stored.id)
    assert restored.row == game.stored.with_row(deal=None, revision=restored.row.revision).row
    assert restored.revision > game.stored.revision


@pytest.mark.parametrize("moment", ["deal", "break"])
async def test_a_tournament_goes_on_from_a_dump(room, tmp_path, moment):
    await room.started()
    await room.to_the_next_round()
    await (await room.table(1)).to_the_next_deal()
    assert (await room.stored()).latest_tables[0].game.row.deal
    before = await room.finish() if moment == "break" else await room.stored()
    with closing(open_store(f"sqlite:///{tmp_path}/copy.db")) as store:
        restore(store, dumped(room.db.store))
        room.db = Database(store, room.clock)
        room.clock.now += 600
        after = await room.advance()
        assert (after.row.rounds, after.phones) == (before.row.rounds, before.phones)
        if moment == "break":
            assert after.next_round.seating == before.next_round.seating
        else:  # Nobody at the table is a keeper, so it has to deal again by itself.
            await (table := await room.table(1)).wait_until(room.clock.now)
            await table.to_the_next_deal()
            assert (await table.stored()).row.deal.hands
            await room.finish()
        assert (await room.to_the_end("Bo")).champion.name == "Bo"


@pytest.fixture
async def text(tmp_path):
    with closing(open_store(f"sqlite:///{tmp_path}/source.db")) as source:
        await add(source, POND)
        await source.commit([new("a"), new("b")])
        return dumped(source)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_dump_that_windows_has_saved_is_restored(store, text, encoding):
    restore(store, text.replace("\n", "\r\n"), encoding)
    assert dumped(store) == text


def with_a_row_twice(text):
    rows = list(read_rows(io.BufferedReader(io.BytesIO(text.encode()))))
    return "\n".join(to_lines([*rows, rows[-1]]))


DAMAGE = {
    "not a backup": [lambda _: "", lambda _: json.dumps({"games": []}), lambda _: "[" * 100_000],
    "not a backup as": [lambda text: text.replace('"version": 6}', '"version": "3"}', 1)],
    "newer": [lambda text: text.replace('"version": 6}', '"version": 7}', 1)],
    "cut short": [lambda text: text[:300], lambda text: text[: text.rindex("{")]],
    "damaged": [lambda text: text.replace('"revision": 1', '"revision": "1"'), with_a_row_twice],
    "changed": [lambda text: text.replace("pond", "lake"), lambda text: text * 2],
}


async def test_a_bad_backup_is_refused_with_the_cause_and_restores_nothing(either, text):
    for cause, harms in DAMAGE.items():
        for harm in harms:
            with pytest.raises(Refusal, match=cause):
                restore(either, harm(text))
            assert await found(either, Club) == []


async def test_nothing_is_overwritten(store, text, tmp_path):
    await add(store, POND)
    await store.commit([new("mine")])
    file, database = tmp_path / "backup.jsonl", f"sqlite:///{tmp_path}/games.db"
    file.write_text(text)
    for command, cause in (("restore", "already holds games"), ("dump", "already there")):
        run = turtleking(command, file, "--database", database)
        assert (run.returncode, run.stderr.count("\n")) == (1, 1)
        assert cause in run.stderr
    assert (file.read_text(), len(await found(store))) == (text, 1)


def test_a_mistyped_database_gives_no_empty_backup(tmp_path):
    run = turtleking("dump", tmp_path / "backup", "--database", f"sqlite:///{tmp_path}/gaems.db")
    assert "There is no database" in run.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("version", [2, 3, 4, 5])
async def test_an_older_dump_and_database_get_the_columns_added_since(store, tmp_path, version):
    await add(store, POND)
    await store.commit([new()])
    await add(store, lobby := Table(id="t", revision=1, club="pond", host="h"))
    lacking = {
        ("games", "tournament"),
        ("games", "first_ended"),
        ("tables", "heats"),
        ("tables", "tournament_limit"),
    }
    lacking |= {("games", x) for x in ("guessers", "reactions", "verdicts") if version < 5}
    lacking |= {("clubs", "closed_groups"), ("clubs", "language")} if version < 4 else set()
    lacking |= {("games", "origin")} if version == 2 else set()
    rows = [
        Row(table, {x: value for x, value in values.items() if (table, x) not in lacking})
        for table, values in backup.all_rows(store.engine)
    ]
    text = "\n".join(to_lines(rows)).replace('"version": 6}', f'"version": {version}}}', 1)
    with writing(connect(f"sqlite:///{tmp_path}/old.db")) as old:
        config = Config(attributes={"connection": old})
        config.set_main_option("script_location", "turtleking.sql:migrations")
        upgrade(config, f"{version:04}")
        for table, values in rows:
            old.execute(schema_of(version).tables[table].insert(), values)
    old.engine.dispose()
    for name in ("old", "new"):
        with closing(open_store(f"sqlite:///{tmp_path}/{name}.db")) as opened:
            if name == "new":
                restore(opened, text)
            assert await found(opened, origin=row().origin) == [row()]
            assert await found(opened, Table) == [lobby]
