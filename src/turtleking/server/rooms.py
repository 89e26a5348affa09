"""Who is watching what. A watcher gets the newest revision, never a queue of them."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from turtleking.games.errors import UnknownGame
from turtleking.games.stored_game import StoredGame
from turtleking.screens.errors import TooFast
from turtleking.store import Pairing, Record, Transaction
from turtleking.store.errors import Conflict, Unavailable
from turtleking.tables.addresses import Shown, shown_at

MOST_SOCKETS = 20_000
MOST_PER_GAME = 500
MOST_PER_ADDRESS = 1000


def _records(shown: Shown) -> list[Record]:
    if isinstance(shown, Pairing):
        return [shown]
    return [shown.table, shown.club, *([shown.row] if isinstance(shown, StoredGame) else [])]


def _revisions(shown: Shown) -> list[int]:
    return [record.revision for record in _records(shown)]


class Room:
    """`records` are those that what it shows is made of, by whose ids it is in `by_record`."""

    def __init__(self, shown: Shown, by_record: dict[str, set["Room"]]) -> None:
        self.gone = False
        self.watchers: set[asyncio.Event] = set()
        self.records: list[Record] = []
        self._by_record = by_record
        self._show(shown)

    def rendered(self, kind: Hashable, draw: Callable[[], str]) -> str:
        """Each revision is drawn once for each kind of viewer."""
        if kind not in self._rendered:
            self._rendered[kind] = draw()
        return self._rendered[kind]

    async def reload(self, tx: Transaction) -> None:
        """A secret wakes nobody, and of two reloads at once the older is passed over."""
        try:
            new, old = await shown_at(tx, self.shown.id), self.shown
        except UnknownGame:
            self.gone = True
        else:
            stored = {(type(x), x.id): x.revision for x in self.records}
            is_older = any(x.revision < stored.get((type(x), x.id), 0) for x in _records(new))
            if (is_older and new.revision <= old.revision) or not self.watchers:
                return
            self._show(new)
            if (new.revision, _revisions(new)[:2]) == (old.revision, _revisions(old)[:2]):
                return
        for changed in self.watchers:
            changed.set()

    def unlist(self) -> None:
        for key in {record.id for record in self.records}:
            self._by_record[key].remove(self)
            if not self._by_record[key]:
                del self._by_record[key]

    def _show(self, shown: Shown) -> None:
        self.unlist()
        self.shown, self.records, self._rendered = shown, _records(shown), dict[Hashable, str]()
        for record in self.records:
            self._by_record[record.id].add(self)


class Rooms:
    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}
        self._by_record: dict[str, set[Room]] = defaultdict(set)
        self._by_address: Counter[str | None] = Counter()
        self._sockets = 0

    def all(self) -> list[Room]:
        return list(self._rooms.values())

    def showing(self, ids: Iterable[str]) -> set[Room]:
        return {room for each in ids for room in self._by_record.get(each, ())}

    async def hear(self, tx: Transaction, written: Sequence[Record]) -> None:
        """The transaction has usually read all that is needed. If it fails, the write still holds."""
        for room in self.showing(record.id for record in written):
            with suppress(Unavailable, Conflict):
                await room.reload(tx)

    def rendered(self, shown: Shown, kind: Hashable, draw: Callable[[], str]) -> str:
        """Shared with the watchers, if there are any."""
        room = self._rooms.get(shown.id)
        is_same = room and _revisions(room.shown) == _revisions(shown)
        return room.rendered(kind, draw) if room and is_same else draw()

    @contextmanager
    def enter(self, shown: Shown, address: str | None) -> Iterator[tuple[Room, asyncio.Event]]:
        """Its room, and an event that is set when it changes. `None` is not counted."""
        room = self._rooms.get(shown.id)
        crowded = address is not None and self._by_address[address] >= MOST_PER_ADDRESS
        if (
            crowded
            or (room and len(room.watchers) >= MOST_PER_GAME)
            or self._sockets >= MOST_SOCKETS
        ):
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
