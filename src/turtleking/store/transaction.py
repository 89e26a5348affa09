"""One change, whatever it touches. Nothing is stored until it is committed."""

from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from turtleking.store import allowance, changes, club_versions
from turtleking.store.errors import Conflict
from turtleking.store.keys import new_id
from turtleking.store.protocol import CheckingStore, Query, Seen, Write
from turtleking.store.records.access import Device, Role
from turtleking.store.records.games import GameRow, LogEntry
from turtleking.store.records.record import Record

if TYPE_CHECKING:
    from turtleking.store.database import Database

R = TypeVar("R", bound=Record)
Key = tuple[type[Record], str]

_LONGEST_ID = 200
_IDS_AT_ONCE = 5000


class Remembered(NamedTuple):
    """Something that was worked out from a record at one revision, such as a replayed log."""

    revision: int
    value: Any
    weight: int


class Transaction:
    """It sees its own writes. Each write names the revision that was read.

    `checks` are run before the commit, once for each name, and may refuse it.
    Work that checks several records also writes their club, so that racing writers conflict.
    If it `is_listed`, its edits go into their clubs' lists of changes.
    `last_loaded` is a game, which can be used again while its records are the same objects.
    If it `trusts_cache`, it gets records from `db.last_seen`, and the commit checks them.
    """

    def __init__(self, db: "Database", now: float, device: str, role: Role) -> None:
        self.db, self.now, self.device, self.role = db, now, device, role
        self.has_token, self.is_listed, self.is_import = False, bool(device), False
        self.checks: dict[str, Callable[[], Awaitable[None]]] = {}
        self.trusts_cache = False
        self.last_loaded: Any = None
        self._trusted: list[Seen] = []
        self._read: dict[Key, Any] = {}
        self._writes: dict[type, dict[str, Write]] = defaultdict(dict)
        self._remembered: dict[Key, Remembered] = {}

    @cached_property
    def id(self) -> str:
        return new_id()

    async def user(self) -> str:
        """A device that has never been stored is a new user, whose id is the device's."""
        device = await self.get(Device, self.device) if self.device else None
        return device.user if device else self.device

    async def get(self, kind: type[R], key: str | None) -> R | None:
        if write := self._writes[kind].get(key or ""):
            return cast("R | None", write.after)
        if (wanted := (kind, key or "")) not in self._read and self._must_read(wanted):
            await self._fetch([wanted])
        record: R | None = self._read.get(wanted)
        return record

    async def get_each(self, *wanted: tuple[type[Record], str | None]) -> list[Any]:
        """Each by its kind and id, in one trip to the store."""
        keys = [(kind, key or "") for kind, key in wanted]
        if unread := [key for key in keys if key not in self._read and self._must_read(key)]:
            await self._fetch(unread)
        return [
            write.after if (write := self._writes[kind].get(key)) else self._read.get((kind, key))
            for kind, key in keys
        ]

    async def read_ahead(self, kind: type[Record], ids: Sequence[str]) -> None:
        """Reads many in a few trips, so that `get` needs none for them."""
        ids = [each for each in ids if len(each) <= _LONGEST_ID and each.isprintable()]
        for start in range(0, len(ids), _IDS_AT_ONCE):
            await self.find(kind, id=set(ids[start : start + _IDS_AT_ONCE]))
        for each in ids:
            self._read.setdefault((kind, each), None)

    async def _fetch(self, keys: list[Key]) -> None:
        found = await self.db.store.find([Query(kind, {"id": key}) for kind, key in keys])
        for key, records in zip(keys, found, strict=True):
            self._read[key] = self.db.last_seen[key] = records[0] if records else None

    def _must_read(self, key: Key) -> bool:
        if self.trusts_cache and key in self.db.last_seen:
            record = self._read[key] = self.db.last_seen[key]
            self._trusted.append(Seen(*key, record.revision if record else 0))
            return False
        # No id has an unprintable character, and a database may refuse to look for one.
        return 0 < len(key[1]) <= _LONGEST_ID and key[1].isprintable()

    async def find(
        self, kind: type[R], latest_by: tuple[str, ...] = (), limit: int | None = None, **where: Any
    ) -> list[R]:
        query, writes = Query(kind, where, latest_by, limit), self._writes[kind]
        # Each write may take a record out of those that are found.
        (found,) = await self.db.store.find([query._replace(limit=limit and limit + len(writes))])
        for record in found:
            self._read.setdefault((kind, record.key), record)
        if not writes:
            return found
        written: list[Any] = [write.after for write in writes.values() if write.after]
        return query.chosen([each for each in found if each.key not in writes] + written)

    async def count(self, kind: type[Record], by: str, **where: Any) -> Counter[Any]:
        counts = await self.db.store.count(query := Query(kind, where), by)
        for before, after, *_ in self._writes[kind].values():
            for record, step in ((before, -1), (after, 1)):
                if record and query.matches(record):
                    counts[getattr(record, by)] += step
        return +counts

    async def log(self, game: GameRow) -> tuple[LogEntry, ...]:
        """As it is stored. One that this transaction has written is remembered by its writer."""
        write = self._writes[GameRow].get(game.id)
        return tuple(await self.db.store.log(cast(GameRow, write.before) if write else game))

    def update(self, record: R, **fields: Any) -> R:
        """Writes the record, a new one too, even with no `fields`. Those that differ are dated."""
        earlier = self._writes[type(record)].get(record.key)
        before = earlier.before if earlier else record if record.revision else None
        latest: Any = earlier.after if earlier and earlier.after else record
        if "changed_at" not in fields and (dates := changes.dated(latest, fields, self.now)):
            fields["changed_at"] = latest.changed_at | dates
        # Counting from the clock keeps revisions rising when an erased game is imported again.
        fields["revision"] = before.revision + 1 if before else int(self.now * 1000)
        after: R = replace(latest, **fields)
        write = earlier._replace(after=after) if earlier else Write(before, after)
        self._writes[type(record)][record.key] = write
        return after

    def add(self, record: R) -> R:
        return self.update(replace(record, revision=0))

    def delete(self, *records: Record) -> None:
        for record in records:
            earlier = self._writes[type(record)].pop(record.key, None)
            if before := earlier.before if earlier else record.revision and record:
                self._writes[type(record)][record.key] = Write(before, None)

    def write_log(self, game: GameRow, log: Sequence[LogEntry], kept: int) -> None:
        """For a game that has just been updated. The first `kept` entries are as they were."""
        write = self._writes[GameRow][game.id]
        kept = kept if write.kept is None else min(kept, write.kept)
        self._writes[GameRow][game.id] = write._replace(kept=kept, entries=log[kept:])

    def remember(self, record: Record, value: Any, weight: int = 10) -> None:
        """What is worked out from an uncommitted record is shared only after the commit."""
        self.last_loaded = None
        self._keep(record, value, weight)

    def _keep(self, record: Record, value: Any, weight: int) -> None:
        key, remembered = (type(record), record.key), Remembered(record.revision, value, weight)
        self._remembered[key] = remembered
        if record.key not in self._writes[type(record)] and weight <= self.db.cache.maxsize:
            self.db.cache[key] = remembered
            if isinstance(record, GameRow):
                for listener in self.db.game_listeners:
                    listener(record)

    def recall(self, record: Record) -> Any:
        """What was remembered for the record, as this transaction read it or has written it."""
        key, write = (type(record), record.key), self._writes[type(record)].get(record.key)
        own = self._remembered.get(key)
        if own and (write or own.revision == record.revision):
            return own.value
        read, cached = write.before if write else record, self.db.cache.get(key)
        if not (cached and read and cached.revision == read.revision):
            return None
        self._remembered[key] = cached
        return cached.value

    @property
    def writes(self) -> list[Write]:
        return [write for of_kind in self._writes.values() for write in of_kind.values()]

    async def check_trusted(self) -> None:
        """Raises `Conflict` if anything that came from the cache was out of date."""
        if self._trusted and await cast(CheckingStore, self.db.store).stale(self._end_trust()):
            raise Conflict

    def _end_trust(self) -> list[Any]:
        trusted, self._trusted, self.trusts_cache = self._trusted, [], False
        return trusted

    async def run_checks(self) -> None:
        while self.checks:
            await self.checks.popitem()[1]()

    async def commit(self) -> None:
        await self.run_checks()
        if not self.writes:
            await self.check_trusted()
            return
        if self.is_listed:
            await changes.note(self)
        await club_versions.note(self)
        writes = self.writes
        with allowance.spent_on(writes):
            await self.db.store.commit(writes + self._end_trust())
        self._writes.clear()
        for write in writes:
            key = type(write.record), write.record.key
            self._read[key] = write.after
            if key in self.db.last_seen:
                self.db.last_seen[key] = write.after
            self.db.cache.pop(key, None)
            if (remembered := self._remembered.pop(key, None)) and write.after:
                self._keep(write.after, remembered.value, remembered.weight)
        for listener in self.db.listeners:
            await listener(self, [write.record for write in writes])
