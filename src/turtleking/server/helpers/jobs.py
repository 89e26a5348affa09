"""What passes between a server and its helper, pickled, through a pipe of their own."""

import pickle
from typing import Any, BinaryIO, NamedTuple

from turtleking.rules import Refusal
from turtleking.server.rooms import Rooms
from turtleking.store import Database
from turtleking.store.allowance import Allowance
from turtleking.store.long_work import Work


class Job(NamedTuple):
    """`now` is by the server's clock."""

    work: Work[Any]
    now: float
    allowance: Allowance | None


class Done(NamedTuple):
    """`allowance` is what the job has left of it."""

    result: Any
    refusal: Refusal | None
    allowance: Allowance | None


class _Pickler(pickle.Pickler):
    def persistent_id(self, value: object) -> type | None:
        """Where the work refers to the server's database or rooms, it will get the helper's."""
        return type(value) if isinstance(value, Database | Rooms) else None

    def reducer_override(self, value: object) -> Any:
        """An exception is otherwise made anew from arguments, which a refusal does not keep."""
        if isinstance(value, Refusal):
            return _blank, (type(value),), vars(value)
        return NotImplemented


def _blank(kind: type[Refusal]) -> Refusal:
    return kind.__new__(kind)


def dump(message: Job | Done | float, file: BinaryIO) -> None:
    _Pickler(file).dump(message)
    file.flush()


def load(file: BinaryIO, db: Database) -> Job:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, kind: type) -> object:
            return db if kind is Database else Rooms()

    job: Job = Unpickler(file).load()
    return job
