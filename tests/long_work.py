"""A backup that is long work, and a way to make a helper process take its time."""

import signal
from contextlib import contextmanager
from datetime import date, timedelta

import psutil

from turtleking.formats.backup import write_backup
from turtleking.formats.document import Document, Label, SavedClub, SavedResult
from turtleking.rules.game_result import game_result


def large_backup(games=300):
    """Anna and Bo win by turns."""
    results = (
        SavedResult(
            id=f"{number:020}",
            club="club",
            label=Label(date=date(2025, 1, 1) + timedelta(number)),
            result=game_result(["Anna", "Bo"], "Bo" if number % 2 else "Anna"),
        )
        for number in range(games)
    )
    club = SavedClub(id="club", origin="o" * 20, name="Søen")
    return write_backup(Document((club,), (), tuple(results)))


def helpers_of(server):
    return psutil.Process(server.process.pid).children()


@contextmanager
def stalled(helper):
    helper.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        helper.send_signal(signal.SIGCONT)
