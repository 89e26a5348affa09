"""Ends each pour, each countdown and the guessing when its time is up, with nobody asking."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from contextvars import Context

from turtleking.games import storage
from turtleking.games.stored_game import StoredGame
from turtleking.rules import Refusal
from turtleking.rules.dealing.open_deal import PATIENCE, Due, OpenDeal, next_moment
from turtleking.store import Database, GameRow, Transaction
from turtleking.store.errors import Unavailable
from turtleking.tables.dealing.next_deal import counted_down
from turtleking.tables.dealing.pouring import after_peek, interrupted, settled, what_is_due
from turtleking.tables.guessing import guesses

_ABANDONED = 600  # A real jug has no deadline. The next change starts the tending again.
_TICK = 0.25  # Shorter than a shout's grace, so a glass that is said to be full turns on time.


class Timers:
    """It hears of each game that this process writes, or reads for the first time."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._tasks: dict[Hashable, asyncio.Future[None]] = {}
        self._pours: dict[str, OpenDeal | None] = {}
        db.game_listeners.append(self._hear)

    def close(self) -> None:
        self._db.game_listeners.remove(self._hear)
        for task in self._tasks.values():
            task.cancel()

    def _hear(self, row: GameRow) -> None:
        deal = row.deal if row.deal and row.deal.pouring else None
        if deal or row.id in self._pours:
            self._pours[row.id] = deal
            self._once(self._tend_pour, row.id)
        if row.countdown and row.countdown.ends is not None:
            self._once(self._change_at, row.id, row.countdown.ends, counted_down)
        if row.deal and row.deal.peek_ends and not row.deal.pour:
            self._once(self._change_at, row.id, row.deal.peek_ends, after_peek)
        if deal and deal.pour and not deal.guesses_closed and any(x.guesses for x in row.guessers):
            self._once(self._change_at, row.id, deal.pour.half_done, guesses.closed)

    def _once(self, work: Callable[..., Awaitable[None]], *arguments: object) -> None:
        async def run() -> None:
            with suppress(Refusal):
                await work(*arguments)
            del self._tasks[arguments]

        if arguments not in self._tasks:
            # It is nobody's request, so no allowance can stop a pour halfway.
            self._tasks[arguments] = Context().run(asyncio.ensure_future, run())

    async def _change_at(
        self, game_id: str, moment: float, edit: Callable[..., StoredGame]
    ) -> None:
        """Any process may, and the first counts. A countdown that has changed is left as it is."""
        while (left := moment - self._db.now()) > 0:
            await asyncio.sleep(left)
        await self._change(game_id, edit)

    async def _tend_pour(self, game_id: str) -> None:
        db, slept_through = self._db, None

        def settle(stored: StoredGame, tx: Transaction) -> StoredGame:
            if stored.row.deal and stored.row.deal.id == slept_through:
                return interrupted(stored, tx)
            return settled(stored, tx)

        try:
            while deal := self._pours[game_id]:
                asked = db.now()
                if deal.id == slept_through or what_is_due(deal, db, asked) is not Due.NOTHING:
                    with suppress(Unavailable):
                        await self._change(game_id, settle)
                if deal.pour and asked - deal.pour.asked > _ABANDONED:
                    break
                left = next_moment(deal)[0] - db.now()
                await asyncio.sleep(left + 0.001 if 0 <= left < _TICK else _TICK)
                if db.now() - asked > PATIENCE:
                    slept_through = deal.id
        finally:
            del self._pours[game_id]

    async def _change(self, game_id: str, edit: Callable[..., StoredGame]) -> None:
        async def work(tx: Transaction) -> None:
            await storage.save(tx, edit(await storage.get(tx, game_id), tx))

        await self._db.run(work, lock=game_id)
