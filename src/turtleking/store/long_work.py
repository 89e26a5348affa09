"""Work that takes long is not done in a process that serves tables.

A server tries all work in its own process. Work that turns out to be long says so before it has
stored anything, and is then done anew by a helper process. Elsewhere it simply goes on.
"""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import Any, TypeVar

from turtleking.store.database import Database

T = TypeVar("T")
Work = Callable[[Database], Awaitable[T]]

# So many games are read and counted in about 50 ms.
MOST_GAMES = 120

# A server sets this for each request. The work and its result must be fit to pickle.
hand_over: ContextVar[Callable[[Work[Any]], Awaitable[Any]] | None] = ContextVar(
    "hand_over", default=None
)
# Is told how much of the work is done, from 0 to 1.
progress: ContextVar[Callable[[float], None]] = ContextVar("progress", default=lambda _: None)
_is_trying = ContextVar("is_trying", default=False)


class _TakesLong(Exception):
    pass


async def run(db: Database, work: Work[T]) -> T:
    if (to_helper := hand_over.get()) is None:
        return await work(db)
    token = _is_trying.set(True)
    try:
        return await work(db)
    except _TakesLong:
        pass
    finally:
        _is_trying.reset(token)
    result: T = await to_helper(work)
    return result


def must_be_short() -> bool:
    return _is_trying.get()


def begin(if_long: bool = True) -> None:
    """Says that long work follows."""
    if if_long and must_be_short():
        raise _TakesLong


def steps(items: Sequence[T], start: float = 0, end: float = 1) -> Iterator[T]:
    """Goes through the items, and reports that as this part of the whole work."""
    report = progress.get()
    for done, item in enumerate(items):
        report(start + (end - start) * done / len(items))
        yield item
    report(end)
