"""Each fault strikes while tables play. `Load` checks that nothing is lost or doubled."""

import json
import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from tests.load import Load
from tests.postgres import Postgres, holding, listeners, sql, waiting_for_locks
from tests.servers import Server, eventually, is_listening, together, with_python
from turtleking.sql.migrate import MIGRATION_LOCK


def test_kill_9_of_the_only_server(own_server):
    with Load(own_server) as load:
        for _ in range(2):
            own_server.kill()
            load.meets("no answer")
            own_server.start()
            load.goes_on()


def test_kill_9_of_one_of_two_servers(two_servers):
    with Load(*two_servers) as load:
        two_servers[0].kill()
        load.goes_on()
        two_servers[0].start()
        load.goes_on()


def test_a_database_crash():
    with Postgres() as postgres:
        database = postgres.new_database()
        with together(Server(database), Server(database)) as servers, Load(*servers) as load:
            postgres.crash()
            load.meets("unavailable")
            assert servers[0].http.get("/healthz").status_code == 503
            postgres.start()
            load.goes_on()


def test_what_was_played_while_nobody_listened_reaches_the_watchers(postgres, two_servers):
    database = two_servers[0].database
    name, admin = database.rpartition("/")[2], postgres.url("postgres")
    eventually(lambda: len(listeners(database)) == 2)
    with Load(*two_servers) as load:
        dropped = listeners(database)
        sql(admin, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        for pid in dropped:
            sql(admin, "SELECT pg_terminate_backend(%s, 30000)", pid)
        load.goes_on()
        load.rest()
        assert not load.watchers_are_right()
        sql(admin, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")
def test_a_full_disk(own_server, tmp_path):
    process, no_limit = psutil.Process(own_server.process.pid), psutil.RLIM_INFINITY
    with Load(own_server) as load:
        process.rlimit(psutil.RLIMIT_FSIZE, (4096, no_limit))
        load.meets("storage_full")
        assert own_server.http.get(load.tables[0].stored.path).is_success
        process.rlimit(psutil.RLIMIT_FSIZE, (no_limit, no_limit))
        load.goes_on()


# Otherwise the kernel would take megabytes off the server's hands before it noticed anything.
SMALL_BUFFERS = """
import socket
from turtleking.server import network
def listen(*address, plain=network.listen):
    listener = plain(*address)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    return listener
network.listen = listen
"""


def test_a_watcher_that_does_not_read_holds_nobody_up_and_gets_no_backlog(tmp_path):
    server = Server(tmp_path / "games.db", command=with_python(SMALL_BUFFERS))
    with server, Load(server) as load, socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        deaf.connect(("127.0.0.1", server.port))
        table = load.tables[0]
        with server.watch(f"{table.stored.path}/live", sock=deaf, max_queue=1) as watcher:
            load.goes_on(150)
            load.rest()
            sheets = [json.loads(watcher.recv(30))]
            while sheets[-1] != table.sheet:
                sheets.append(json.loads(watcher.recv(30)))
        assert len(sheets) < 100


def test_two_servers_migrate_at_once(postgres):
    database = postgres.new_database()
    lock = holding(database, "SELECT pg_advisory_xact_lock(%s)", MIGRATION_LOCK)
    lock.__enter__()

    def let_go_when_both_have_found_it_empty():
        eventually(lambda: len(waiting_for_locks(database)) == 2, 60)
        lock.__exit__(None, None, None)

    servers = Server(database), Server(database)
    with together(*servers, meanwhile=let_go_when_both_have_found_it_empty), Load(*servers):
        assert len(sql(database, "SELECT * FROM alembic_version")) == 1


def test_sigterm_finishes_what_is_in_hand(two_servers):
    one, other = two_servers
    game = one.new_game()
    with Load(one, other) as load, ThreadPoolExecutor() as threads:
        with holding(one.database, "SELECT FROM games WHERE id = %s FOR UPDATE", game.id):
            in_hand = threads.submit(game.deal, 2)
            blocked = "SELECT pid FROM pg_locks WHERE NOT granted AND locktype = 'transactionid'"
            eventually(lambda: sql(one.database, blocked))
            one.process.terminate()
            eventually(lambda: not is_listening(one.port))
            assert not in_hand.done()
        assert in_hand.result().json() == other.http.get(game.path).json()
        one.process.wait(30)
        load.goes_on()
        one.start()
    assert "ERROR" not in one.log


def test_past_capacity_it_answers_503_and_recovers(tmp_path):
    small = with_python("from turtleking.sql import capacity; capacity.MOST_WAITING = 3")
    with Server(tmp_path / "games.db", command=small) as server, Load(server) as load:
        with closing(sqlite3.connect(tmp_path / "games.db", timeout=60)) as stall:
            stall.execute("BEGIN IMMEDIATE")
            load.meets("busy")
        load.goes_on()


def test_past_its_rate_it_answers_429_and_recovers(tmp_path):
    slow = "from turtleking.server import rates; rates.REQUESTS = rates.parse('12 per second')"
    with Server(tmp_path / "games.db", command=with_python(slow)) as server, Load(server) as load:
        load.meets("too_fast")
        load.goes_on(2)
