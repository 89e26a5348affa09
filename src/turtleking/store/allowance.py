"""How many bytes an asker may still store today. Every commit takes its share, or is refused."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from turtleking.store.errors import AllowanceUsedUp
from turtleking.store.protocol import Write, differences
from turtleking.store.records.clubs import Change, Checkpoint, ClubVersion
from turtleking.store.records.record import Record, Tombstone

# What a database needs beside the values, such as for indexes and half-filled pages.
_BYTES_A_RECORD = 300
_BYTES_AN_ENTRY = 100
_FREE: tuple[type[Record], ...] = (ClubVersion, Checkpoint)


@dataclass(slots=True)
class Allowance:
    left: int
    renewed_at: float

    def check(self, size: int) -> None:
        if size > max(0, self.left):
            raise AllowanceUsedUp(self.renewed_at - time.time())


# A server sets it for each request, so that no way of storing can leave it out.
current: ContextVar[Allowance | None] = ContextVar("allowance", default=None)


@contextmanager
def spent_on(writes: Sequence[Write]) -> Iterator[None]:
    """The bytes are taken first, so that commits which run together cannot share the last."""
    if (allowance := current.get()) is None:
        yield
        return
    size = sum(map(_growth, writes))
    if size > allowance.left and not _only_deletes(writes):
        allowance.check(size)
    allowance.left -= size
    try:
        yield
    except Exception:
        allowance.left += size
        raise


def check_room_for(writes: Sequence[Write]) -> None:
    """For writes that will be committed in several parts."""
    if allowance := current.get():
        allowance.check(sum(map(_growth, writes)))


def _growth(write: Write) -> int:
    """An estimate. What shrinks gives nothing back, since a database's file does not shrink."""
    before, after, _, entries = write
    if after is None or isinstance(after, _FREE):
        return 0
    logged = sum(_BYTES_AN_ENTRY + _size(entry.command_id + entry.event) for entry in entries)
    if before is None:
        return logged + _BYTES_A_RECORD + _size(tuple(vars(after).values()))
    grown = (
        _difference(getattr(before, name), new)
        for name, new in differences(before, after).items()
        if name != "scores" and not isinstance(new, int | float)  # Scores grow less than the log.
    )
    return logged + max(0, sum(grown))


def _difference(old: object, new: object) -> int:
    """Items that are the same are not measured. A guess among 200 then takes 5 ms and not 8."""
    if isinstance(old, tuple) and isinstance(new, tuple):
        same = set(map(id, old)) & set(map(id, new))
        old, new = ([x for x in items if id(x) not in same] for items in (old, new))
    return _size(new) - _size(old)


def _size(value: object) -> int:
    return len(ascii(value))


def _only_deletes(writes: Sequence[Write]) -> bool:
    """Deleting is noted in the club, which takes a few bytes, but it must stay possible."""
    new = (write.after for write in writes if write.before is None)
    return (
        any(map(_deletes, writes))
        and all(isinstance(record, (Change, Tombstone, *_FREE)) for record in new)
        and not any(write.entries for write in writes)
    )


def _deletes(write: Write) -> bool:
    was_due, is_due = (getattr(x, "erase_at", None) for x in (write.before, write.after))
    return write.after is None or bool(write.before and is_due and not was_due)
