"""The server's side of a helper process, which is there only while it is needed."""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import BinaryIO, TypeVar, cast

from turtleking.server.helpers import jobs
from turtleking.server.helpers.jobs import Done, Job
from turtleking.sql.capacity import Capacity
from turtleking.store import Database, allowance
from turtleking.store.errors import Unavailable
from turtleking.store.long_work import Work

T = TypeVar("T")

IDLE_SECONDS = 120


class Helper:
    """It does one job at a time, which bounds the memory."""

    def __init__(self, db: Database, database_url: str) -> None:
        self._db, self._url = db, database_url
        self._turn, self._capacity = asyncio.Lock(), Capacity()
        self._process: subprocess.Popen[bytes] | None = None
        self._ending: asyncio.TimerHandle | None = None
        self._starting: asyncio.Future[None] | None = None  # The loop does not keep it alive.

    async def run(self, work: Work[T], report: Callable[[float], None]) -> T:
        """The job stores from the asker's allowance. `report` is called in another thread."""
        with self._capacity:
            async with self._turn:
                if self._ending:
                    self._ending.cancel()
                own = allowance.current.get()
                job = Job(work, self._db.now(), own and replace(own))
                try:
                    done = await asyncio.to_thread(self._do, job, report)
                except BaseException:  # Its answer must not be taken for the next job's.
                    self.close()
                    raise
                self._ending = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.close)
        if own and job.allowance and done.allowance:
            own.left -= job.allowance.left - done.allowance.left
        if done.refusal:
            raise done.refusal
        return cast(T, done.result)

    def start_early(self, work: Work[None]) -> None:
        """Starts the process with some `work` that nobody waits for, unless it is there."""

        async def run() -> None:
            with suppress(Unavailable):
                await self.run(work, lambda _: None)

        if not (self._process or self._turn.locked()):
            self._starting = asyncio.ensure_future(run())

    def close(self) -> None:
        """Whatever it has not committed is dropped."""
        process, self._process = self._process, None
        if process:
            process.kill()
            asyncio.get_running_loop().run_in_executor(None, _reap, process)

    def _do(self, job: Job, report: Callable[[float], None]) -> Done:
        try:
            process = self._running()
            jobs.dump(job, cast(BinaryIO, process.stdin))
            while not isinstance(told := pickle.load(cast(BinaryIO, process.stdout)), Done):
                report(told)
        except (OSError, EOFError, pickle.UnpicklingError):  # It may have run out of memory.
            raise Unavailable from None
        return told

    def _running(self) -> "subprocess.Popen[bytes]":
        if self._process is None or self._process.poll() is not None:
            # With -P, nothing is imported from the folder that the server was started in.
            command = [sys.executable, "-P", "-m", "turtleking.server.helpers"]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            # Not as an argument, which all users of the machine can read.
            pickle.dump(self._url, cast(BinaryIO, self._process.stdin))
        return self._process


def _reap(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:
        pass
