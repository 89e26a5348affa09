"""What happens without anyone asking. An edition starts this, and stops it when it ends."""

import asyncio
from contextlib import suppress

from turtleking.games.errors import Unavailable
from turtleking.games.games import Games
from turtleking.games.table import Table


class Chores:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        self._games.listeners.append(self._hear)
        self._erase_at(self._games.now())

    def stop(self) -> None:
        self._games.listeners.remove(self._hear)
        for task in self._tasks:
            task.cancel()

    def _hear(self, table: Table) -> None:
        if table.state.erase_at is not None:
            self._erase_at(table.state.erase_at)

    def _erase_at(self, moment: float) -> None:
        async def erase() -> None:
            await asyncio.sleep(moment - self._games.now())
            with suppress(Unavailable):
                await self._games.store.erase(max(moment, self._games.now()))

        task = asyncio.ensure_future(erase())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
