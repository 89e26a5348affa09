"""A throw-away PostgreSQL, as a process on a loopback port."""

import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg

from tests.programs import need
from tests.servers import eventually, free_port, has_ended


def _programs():
    """Debian keeps the server's programs off the PATH."""
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    return Path(need("initdb", os.pathsep.join([os.environ["PATH"], *debian]))).parent


def sql(url, statement, *values):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else None


@contextmanager
def holding(url, statement, *values):
    """Keep the locks that a statement takes."""
    with psycopg.connect(url) as connection:
        connection.execute(statement, values or None)
        yield


def waiting_for_locks(url):
    return _backends(url, "wait_event_type = 'Lock'")


def listeners(url):
    return _backends(url, "query = 'LISTEN turtleking' AND state = 'idle'")


def _backends(url, condition):
    query = f"SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND {condition}"
    return {pid for (pid,) in sql(url, query)}


class Postgres:
    def __enter__(self):
        self._programs, self._port = _programs(), free_port()
        # PostgreSQL refuses to run as root, and pytest's folders are closed to other users.
        self._folder = Path(tempfile.mkdtemp(prefix="turtleking-postgres-"))
        self._options = {"cwd": self._folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:
            shutil.chown(self._folder, "nobody")
            self._options["user"] = "nobody"
        setup = ["--username=turtle", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run([self._programs / "initdb", *setup, "data"], check=True, **self._options)
        self.start()
        return self

    def __exit__(self, *_):
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()
        shutil.rmtree(self._folder)

    def start(self):
        command = [self._programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-k", ""]
        with (self._folder / "log").open("a") as log:
            command += ["-p", str(self._port)]
            self.process = subprocess.Popen(command, stderr=log, **self._options)
        eventually(self._is_up, 120)

    def crash(self):
        """Kill every one of its processes, so that the next start has to recover."""
        postmaster = psutil.Process(self.process.pid)
        postmaster.suspend()
        children = postmaster.children()
        for process in (*children, postmaster):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        eventually(lambda: all(map(has_ended, children)))

    def new_database(self):
        name = f"games_{uuid.uuid4().hex}"
        sql(self.url("postgres"), f"CREATE DATABASE {name}")
        return self.url(name)

    def url(self, name):
        return f"postgresql://turtle@127.0.0.1:{self._port}/{name}"

    def _is_up(self):
        assert self.process.poll() is None, (self._folder / "log").read_text()
        with suppress(psycopg.OperationalError):
            return sql(self.url("postgres"), "SELECT 1")
        return False
