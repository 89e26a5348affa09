"""Work that takes long is not done in a process that serves tables.

A server tries all work in its own process. Work that turns out to be long says so before it has
stored anything, and is then done anew by a helper process. Elsewhere it simply goes on.
"""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
Work = Callable[[], Awaitable[T]]

# So many games are read and counted in about 50 ms.
MOST_GAMES = 120


class Server(NamedTuple):
    """`hand_over` has a helper do some work, which must be fit to pickle, as must its result."""

    hand_over: Callable[[Work[Any]], Awaitable[Any]]
    turn: AbstractAsyncContextManager[None]


# A server sets it for each request.
server: ContextVar[Server | None] = ContextVar("server", default=None)
# Is told how much of the work is done, from 0 to 1.
progress: ContextVar[Callable[[float], None]] = ContextVar("progress", default=lambda _: None)
_is_trying = ContextVar("is_trying", default=False)


class _TakesLong(Exception):
    pass


async def run(work: Work[T], in_turn: bool = False) -> T:
    """What a crowd may ask for at once is done `in_turn`, so that a tap waits for one at most."""
    if (here := server.get()) is None:
        return await work()
    token = _is_trying.set(True)
    try:
        async with here.turn if in_turn else nullcontext():
            return await work()
    except _TakesLong:
        pass
    finally:
        _is_trying.reset(token)
    result: T = await here.hand_over(work)
    return result


def must_be_short() -> bool:
    return _is_trying.get()


def begin(if_long: bool = True) -> None:
    """Says that long work follows."""
    if if_long and must_be_short():
        raise _TakesLong


def steps(items: Sequence[T], start: float = 0, end: float = 1) -> Iterator[T]:
    """Goes through the items, and reports that as this part of the whole work."""
    for done, item in enumerate(items):
        report(done / len(items), start, end)
        yield item


def report(done: float, start: float = 0, end: float = 1) -> None:
    progress.get()(start + (end - start) * done)
