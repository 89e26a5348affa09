"""What several processes on one PostgreSQL must agree on."""

import json
from contextlib import closing

import psutil
from sqlalchemy import update

from tests.load import Load
from tests.postgres import listeners
from tests.server.test_live import closed_with
from tests.servers import COMMAND, Server, eventually, has_ended, turtleking
from turtleking.sql.engines import writing
from turtleking.sql.schema import TABLES
from turtleking.sql.store import open_store
from turtleking.store import GameRow


def workers(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "--multiprocessing-fork" in child.cmdline()]


def test_workers_share_the_games_are_replaced_when_killed_and_end_with_their_parent(postgres):
    with Server(postgres.new_database(), "--workers", "2", command=[COMMAND]) as server:
        eventually(lambda: len(listeners(server.database)) == 2, 60)
        with Load(server) as load:
            before = listeners(server.database)
            workers(server)[0].kill()
            load.goes_on()
            eventually(lambda: listeners(server.database) - before, 60)
            load.goes_on()
        orphans = workers(server)
        assert len(orphans) == 2
        server.kill()
        eventually(lambda: all(map(has_ended, orphans)))


def test_several_workers_on_sqlite_are_refused_with_the_reason(tmp_path):
    run = turtleking("serve", "--workers", 2, "--database", f"sqlite:///{tmp_path}/games.db")
    assert run.returncode == 1
    assert "one writer at a time" in run.stderr


def test_wrong_codes_count_on_every_server(two_servers):
    one, other = two_servers
    eventually(lambda: len(listeners(one.database)) == 2)
    assert {one.http.get("/j/ACDEFH").status_code for _ in range(300)} == {404}
    # Word of this deal comes after word of the guesses.
    game = one.new_game()
    with other.watch(f"{game.path}/live") as watcher:
        watcher.recv(10)
        game.deal(1)
        watcher.recv(10)
    assert other.http.get("/j/ACDEFH").status_code == 429


def test_retention_erases_idle_games_and_tells_their_watchers_everywhere(database):
    with Server(database) as server:
        idle, recent = server.new_game(), server.new_game()
        age(database, idle.id, days=31)
        age(database, recent.id, days=29)
        with server.watch(f"{idle.path}/live") as watcher:
            assert json.loads(watcher.recv(10))["id"] == idle.id
            with Server(database, "--retention-days", "30"):
                assert closed_with(watcher) == 4404
        assert idle.deal(1).status_code == 404
        assert recent.deal(1).is_success


def age(database, game_id, days):
    with closing(open_store(database)) as store, writing(store.engine) as db:
        seconds = days * 24 * 3600
        games = TABLES[GameRow]
        older = {name: games.c[name] - seconds for name in ("touched", "added_at")}
        db.execute(update(games).where(games.c.id == game_id).values(older))
