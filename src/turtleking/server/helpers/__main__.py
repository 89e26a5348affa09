"""A helper process. It does one job at a time, and ends when the server closes its input."""

import asyncio
import gc
import logging.config
import os
import pickle
import signal
import sys
import time
from contextlib import closing, suppress
from typing import BinaryIO

from turtleking.rules import Refusal
from turtleking.server import logs
from turtleking.server.helpers import jobs
from turtleking.server.helpers.jobs import Done, Job
from turtleking.sql.store import open_store
from turtleking.store import Database, allowance, long_work
from turtleking.store.errors import Unavailable

_REPORT_SECONDS = 0.2


class Worker:
    def __init__(self, output: BinaryIO) -> None:
        self._output, self._reported, self._clock_ahead = output, 0.0, 0.0

    def now(self) -> float:
        return time.time() + self._clock_ahead

    async def do(self, job: Job) -> None:
        self._clock_ahead = job.now - time.time()
        allowance.current.set(job.allowance)
        long_work.progress.set(self._report)
        try:
            self._tell(Done(await job.work(), None, job.allowance))
        except Refusal as refusal:
            self._tell(Done(None, refusal, job.allowance))
        except Exception:
            logging.getLogger("turtleking").exception("Long work has failed.")
            self._tell(Done(None, Unavailable(), job.allowance))

    def _report(self, done: float) -> None:
        if time.monotonic() > self._reported + _REPORT_SECONDS:
            self._reported = time.monotonic()
            self._tell(done)

    def _tell(self, message: Done | float) -> None:
        try:
            jobs.dump(message, self._output)
        except OSError:  # The server has been killed.
            os._exit(1)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this.
    logging.config.dictConfig(logs.CONFIG)
    gc.set_threshold(50_000)
    given, worker = sys.stdin.buffer, Worker(sys.stdout.buffer)
    sys.stdout = sys.stderr
    with closing(open_store(pickle.load(given))) as store, asyncio.Runner() as runner:
        db = Database(store, worker.now)
        with suppress(EOFError):
            while True:
                runner.run(worker.do(jobs.load(given, db)))


main()
