"""Runs the `turtleking` command in a process that is forked with its libraries already imported.

Importing them is most of a start. test_packaging.py runs the installed command itself.
"""

import multiprocessing
import os
import subprocess
import sys
import time
from functools import partial

from turtleking.cli import main
from turtleking.server import lifespan
from turtleking.store import Database

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        *("tests.forked", "turtleking.server.run", "turtleking.formats.sheets"),
        *("openpyxl", "psycopg", "rich.console", "sqlalchemy.dialects.postgresql.psycopg"),
        *("alembic.command", "alembic.config", "tests.preloaded"),
    ]
)


def _run(arguments, environment, output, errors, skipped):
    lifespan.Database = partial(Database, clock=lambda: time.time() + skipped.value)
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, path in ((1, output), (2, errors)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), descriptor)
    if encoding := environment.get("PYTHONIOENCODING"):  # Python reads it only when it starts.
        sys.stdout.reconfigure(encoding=encoding)
        sys.stderr.reconfigure(encoding=encoding)
    sys.argv = ["turtleking", *arguments]
    main()


class Forked:
    """As much of `subprocess.Popen` as the tests use. It writes to the two named files."""

    def __init__(self, arguments, output, errors, **environment):
        given = (list(map(str, arguments)), os.environ | environment, output.name, errors.name)
        # By so many seconds a server's clock is ahead.
        self.skipped = _FORKS.RawValue("d")
        process = self._process = _FORKS.Process(target=_run, args=(*given, self.skipped))
        process.start()
        self.pid, self.terminate, self.kill = process.pid, process.terminate, process.kill

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired("turtleking", timeout)
        return self.returncode

    def send_signal(self, signal):
        os.kill(self.pid, signal)
