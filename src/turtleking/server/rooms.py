"""Who is watching what. A watcher gets the newest revision, never a queue of them."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from turtleking.games.errors import UnknownGame
from turtleking.screens.errors import TooFast
from turtleking.screens.render_cache import RenderCache, public_state, records_of
from turtleking.store import Record, Transaction
from turtleking.store.errors import Conflict, Unavailable
from turtleking.tables.addresses import shown_at
from turtleking.tournaments import storage as tournaments
from turtleking.tournaments.stored_tournament import Live, StoredTournament

MOST_SOCKETS = 20_000
MOST_PER_GAME = 500
MOST_PER_ADDRESS = 1000


def _revisions(shown: Live) -> dict[tuple[type, str], int]:
    return {(type(record), record.id): record.revision for record in records_of(shown)}


def _is_older(new: Live, old: Live) -> bool:
    known = _revisions(old)
    return any(revision < known.get(key, 0) for key, revision in _revisions(new).items())


def _key(shown: Live) -> tuple[str, bool]:
    """A tournament and its lobby have one id."""
    return shown.id, isinstance(shown, StoredTournament)


class Room:
    """It is listed in `by_record` under the id of each record that it shows.

    `watchers` gives, for each one's event, the phone whose secrets it is shown. None is for a TV.
    """

    def __init__(self, shown: Live, by_record: dict[str, set["Room"]]) -> None:
        self.shown, self.gone, self._by_record = shown, False, by_record
        self.watchers: dict[asyncio.Event, str | None] = {}
        self.cache = RenderCache()
        self._show(shown)

    async def reload(self, tx: Transaction, changed: Collection[str] = ()) -> None:
        """`changed` are the ids of the records that have been written, if those are known."""
        old = self.shown
        try:
            new = await self._read(changed, tx)
            # A part of it has been overtaken by another change, so neither has the whole truth.
            while _is_older(new, old := self.shown):
                new = await tx.db.run(partial(self._read, ()))
                if self.shown is old:
                    break
        except UnknownGame:
            self.gone = True
        else:
            if self.watchers:
                self.unlist()
                self._show(new)
        writes = sum(_revisions(self.shown).values()) - sum(_revisions(old).values())
        is_secret = writes == 1 and tx.device and public_state(self.shown) == public_state(old)
        for event, phone in self.watchers.items() if writes or self.gone else ():
            # With 200 guessers, waking all for each guess would take seconds of every deal.
            if not is_secret or phone in (tx.device, None):
                event.set()

    async def _read(self, changed: Collection[str], tx: Transaction) -> Live:
        if isinstance(self.shown, StoredTournament):
            return await tournaments.after(tx, self.shown, changed)
        return await shown_at(tx, self.shown.id)

    def unlist(self) -> None:
        for key in {record.id for record in records_of(self.shown)}:
            self._by_record[key].remove(self)
            if not self._by_record[key]:
                del self._by_record[key]

    def _show(self, shown: Live) -> None:
        self.shown = shown
        for record in records_of(shown):
            self._by_record[record.id].add(self)


class Rooms:
    def __init__(self) -> None:
        self._rooms: dict[tuple[str, bool], Room] = {}
        self._by_record: dict[str, set[Room]] = defaultdict(set)
        self._by_address: Counter[str | None] = Counter()
        self._sockets = 0

    def records(self) -> list[Record]:
        return [record for room in self._rooms.values() for record in records_of(room.shown)]

    def tournaments(self) -> list[StoredTournament]:
        return [x.shown for x in self._rooms.values() if isinstance(x.shown, StoredTournament)]

    def showing(self, ids: Iterable[str]) -> set[Room]:
        return {room for each in ids for room in self._by_record.get(each, ())}

    async def hear(self, tx: Transaction, written: Sequence[Record]) -> None:
        """The transaction has usually read all that is needed. A failure here undoes no write."""
        ids = {record.id for record in written}
        for room in self.showing(ids):
            with suppress(Unavailable, Conflict):
                await room.reload(tx, ids)

    def cache_of(self, shown: Live) -> RenderCache:
        """Shared with the watchers, if there are any."""
        room = self._rooms.get(_key(shown))
        return room.cache.at(shown) if room else RenderCache()

    def rendered(self, shown: Live, kind: Hashable, draw: Callable[[], str]) -> str:
        return self.cache_of(shown).until_change(kind, draw)

    @contextmanager
    def enter(
        self, shown: Live, address: str | None, phone: str | None = None
    ) -> Iterator[tuple[Room, asyncio.Event]]:
        """Its room, and an event that is set when it changes. `None` is not counted."""
        room = self._rooms.get(_key(shown))
        is_crowded = address is not None and self._by_address[address] >= MOST_PER_ADDRESS
        is_full = room and len(room.watchers) >= MOST_PER_GAME
        if is_crowded or is_full or self._sockets >= MOST_SOCKETS:
            raise TooFast
        room = self._rooms[_key(shown)] = room or Room(shown, self._by_record)
        room.watchers[changed := asyncio.Event()] = phone
        room.gone = False
        self._count(address, 1)
        try:
            yield room, changed
        finally:
            self._count(address, -1)
            del room.watchers[changed]
            if not room.watchers:
                room.unlist()
                del self._rooms[_key(shown)]

    def _count(self, address: str | None, step: int) -> None:
        self._sockets += step
        self._by_address[address] += step
        if not self._by_address[address]:
            del self._by_address[address]
