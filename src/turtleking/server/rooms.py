"""Who is watching what. A watcher gets the newest revision, never a queue of them."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from turtleking.games.errors import UnknownGame
from turtleking.screens.errors import TooFast
from turtleking.screens.render_cache import RenderCache, records_of
from turtleking.store import Record, Transaction
from turtleking.store.errors import Conflict, Unavailable
from turtleking.tables.addresses import Shown, shown_at

MOST_SOCKETS = 20_000
MOST_PER_GAME = 500
MOST_PER_ADDRESS = 1000


def _revisions(shown: Shown) -> dict[type, int]:
    return {type(record): record.revision for record in records_of(shown)}


def _is_older(new: Shown, old: Shown) -> bool:
    known = _revisions(old)
    return any(revision < known.get(kind, 0) for kind, revision in _revisions(new).items())


class Room:
    """It is listed in `by_record` under the id of each record that it shows."""

    def __init__(self, shown: Shown, by_record: dict[str, set["Room"]]) -> None:
        self.shown, self.gone, self._by_record = shown, False, by_record
        self.watchers: set[asyncio.Event] = set()
        self.cache = RenderCache()
        self._show(shown)

    async def reload(self, tx: Transaction) -> None:
        old = self.shown
        try:
            new = await shown_at(tx, old.id)
            # A part of it has been overtaken by another change, so neither has the whole truth.
            while _is_older(new, old := self.shown):
                new = await tx.db.run(partial(shown_at, address=old.id))
                if self.shown is old:
                    break
        except UnknownGame:
            self.gone = True
        else:
            if self.watchers:
                self.unlist()
                self._show(new)
        if self.gone or _revisions(self.shown) != _revisions(old):
            for changed in self.watchers:
                changed.set()

    def unlist(self) -> None:
        for key in {record.id for record in records_of(self.shown)}:
            self._by_record[key].remove(self)
            if not self._by_record[key]:
                del self._by_record[key]

    def _show(self, shown: Shown) -> None:
        self.shown = shown
        for record in records_of(shown):
            self._by_record[record.id].add(self)


class Rooms:
    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}
        self._by_record: dict[str, set[Room]] = defaultdict(set)
        self._by_address: Counter[str | None] = Counter()
        self._sockets = 0

    def records(self) -> list[Record]:
        return [record for room in self._rooms.values() for record in records_of(room.shown)]

    def showing(self, ids: Iterable[str]) -> set[Room]:
        return {room for each in ids for room in self._by_record.get(each, ())}

    async def hear(self, tx: Transaction, written: Sequence[Record]) -> None:
        """The transaction has usually read all that is needed. A failure here undoes no write."""
        for room in self.showing(record.id for record in written):
            with suppress(Unavailable, Conflict):
                await room.reload(tx)

    def cache_of(self, shown: Shown) -> RenderCache:
        """Shared with the watchers, if there are any."""
        room = self._rooms.get(shown.id)
        return room.cache.at(shown) if room else RenderCache()

    def rendered(self, shown: Shown, kind: Hashable, draw: Callable[[], str]) -> str:
        return self.cache_of(shown).until_change(kind, draw)

    @contextmanager
    def enter(self, shown: Shown, address: str | None) -> Iterator[tuple[Room, asyncio.Event]]:
        """Its room, and an event that is set when it changes. `None` is not counted."""
        room = self._rooms.get(shown.id)
        is_crowded = address is not None and self._by_address[address] >= MOST_PER_ADDRESS
        is_full = room and len(room.watchers) >= MOST_PER_GAME
        if is_crowded or is_full or self._sockets >= MOST_SOCKETS:
            raise TooFast
        room = self._rooms[shown.id] = room or Room(shown, self._by_record)
        room.watchers.add(changed := asyncio.Event())
        room.gone = False
        self._count(address, 1)
        try:
            yield room, changed
        finally:
            self._count(address, -1)
            room.watchers.remove(changed)
            if not room.watchers:
                room.unlist()
                del self._rooms[shown.id]

    def _count(self, address: str | None, step: int) -> None:
        self._sockets += step
        self._by_address[address] += step
        if not self._by_address[address]:
            del self._by_address[address]
