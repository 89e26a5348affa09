"""Group commit: the writes that wait for the disk share one transaction."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from turtleking.store import Seen, Write
from turtleking.store.errors import Unavailable

Writes = Sequence[Write | Seen]
_Waiting = tuple[Writes, asyncio.Future[None]]


class Writer:
    """`commit` stores all that it is given, or nothing."""

    def __init__(self, commit: Callable[[Writes], Awaitable[None]]) -> None:
        self._commit = commit
        self._queue: list[_Waiting] = []
        self._working: asyncio.Task[None] | None = None

    def write(self, writes: Writes) -> Awaitable[None]:
        outcome = asyncio.get_running_loop().create_future()
        self._queue.append((writes, outcome))
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())
        return outcome

    async def _work(self) -> None:
        while self._queue:
            group, self._queue = self._queue, []
            await self._settle(group)

    async def _settle(self, group: list[_Waiting]) -> None:
        try:
            await self._commit([write for writes, _ in group for write in writes])
        except Exception as error:
            if len(group) == 1 or isinstance(error, Unavailable):
                _answer(group, error)
            else:
                # One write is at fault, and must not fail the others. Halving finds it.
                await self._settle(group[: len(group) // 2])
                await self._settle(group[len(group) // 2 :])
        else:
            _answer(group, None)


def _answer(group: list[_Waiting], error: Exception | None) -> None:
    for outcome in (outcome for _, outcome in group if not outcome.cancelled()):
        if error:
            outcome.set_exception(error)
        else:
            outcome.set_result(None)
