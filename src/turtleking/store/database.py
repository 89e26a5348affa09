"""Runs transactions on a store, and tells listeners of each that is committed."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext, suppress
from random import Random, SystemRandom
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from turtleking.store.errors import Conflict, Unavailable
from turtleking.store.keys import new_secret
from turtleking.store.protocol import CheckingStore, Store
from turtleking.store.records.access import Role
from turtleking.store.records.games import GameRow
from turtleking.store.records.record import Record
from turtleking.store.transaction import Key, Remembered, Transaction

T = TypeVar("T")
Listener = Callable[[Transaction, Sequence[Record]], Awaitable[None]]

_MOST_TRIES = 50
# A table in play needs about 50 entries and 8 records, so 4,000 tables fit.
_CACHED_ENTRIES = 200_000  # Of games' logs. Other things are weighed as so many entries.
_CACHED_RECORDS = 32_000


class Database:
    """One for each process. A pour belongs to the process that started it, by its `name`.

    `thread` runs slow work beside the tables. A phone has none, and no other tables.
    `listeners` hear of each commit, and `game_listeners` of each revision of a game that this
    process comes to know.
    """

    def __init__(
        self,
        store: Store,
        clock: Callable[[], float] = time.time,
        thread: Executor | None = None,
        on_phone: bool = False,
    ) -> None:
        self.store, self.now, self.on_phone, self._thread = store, clock, on_phone, thread
        self.name, self.started = new_secret(), clock()
        self.random: Random = SystemRandom()
        self.listeners: list[Listener] = []
        self.game_listeners: list[Callable[[GameRow], None]] = []
        self.cache = LRUCache[Any, Remembered](_CACHED_ENTRIES, lambda each: each.weight)
        self.last_seen = LRUCache[Key, Record | None](_CACHED_RECORDS)
        self._is_checking = isinstance(store, CheckingStore)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def run(
        self,
        work: Callable[[Transaction], Awaitable[T]],
        device: str = "",
        lock: str = "",
        role: Role = Role.NONE,
    ) -> T:
        """Stores all that `work` changes, or nothing if it raises. A conflict runs it again.

        Work under the same `lock` takes turns in this process, which spares most conflicts.
        `device` is who asks, and `role` is one that they have everywhere.
        """
        now = self.now()
        async with self._locks.setdefault(lock, asyncio.Lock()) if lock else nullcontext():
            for attempt in range(_MOST_TRIES):
                tx = Transaction(self, now, device, role)
                # Work under a lock mostly writes, so the check needs no trip of its own. A deal
                # takes one trip instead of five, and under load 1.6 ms instead of 4.4.
                tx.trusts_cache = self._is_checking and bool(lock) and attempt == 0
                with suppress(Conflict):
                    try:
                        result = await work(tx)
                        await tx.commit()
                    except Exception:
                        await tx.check_trusted()
                        raise
                    return result
        raise Unavailable

    async def in_thread(self, work: Callable[[], T]) -> T:
        if self._thread is None:
            return work()
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)
