"""The `Store` on IndexedDB. store.js does the work, which crosses to it as JSON."""

import json
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from functools import lru_cache
from typing import Any

from turtleking.formats.codec import dump
from turtleking.formats.json_text import to_json
from turtleking.store import KINDS, Between, GameRow, LogEntry, Query, Record, Write, load_stored
from turtleking.store.errors import Conflict, NewerRelease, StorageBlocked, StorageFull

_FAILURES: dict[str, type[Exception]] = {
    "Conflict": Conflict,
    "QuotaExceededError": StorageFull,
    "VersionError": NewerRelease,
}


class IndexedDbStore:
    def __init__(self, bridge: Callable[[str], Awaitable[str]]) -> None:
        self._bridge, self._is_upgraded = bridge, False

    async def find(self, wanted: Sequence[Query]) -> list[list[Any]]:
        if not self._is_upgraded:
            await self._upgrade()
        found = await self._call("find", searches=[_search(query) for query in wanted])
        return [
            query.chosen(_unpacked(query.kind, each) for each in packed)
            for query, packed in zip(wanted, found, strict=True)
        ]

    async def count(self, query: Query, by: str) -> Counter[Any]:
        return Counter(getattr(record, by) for record in (await self.find([query]))[0])

    async def log(self, game: GameRow) -> list[LogEntry]:
        entries = await self._call("log", key=_key(game), id=game.id, revision=game.revision)
        return [LogEntry._make(entry) for entry in entries]

    async def commit(self, writes: Sequence[Write]) -> None:
        await self._call("commit", writes=[_for_script(write) for write in writes])

    async def _upgrade(self) -> None:
        """What an earlier release has stored is replaced in one commit."""
        old = await self._call("readOld")
        if old["games"] or old["keys"]:
            from turtleking.migrations.indexeddb import upgraded  # It is needed once.

            records, dropped = upgraded(old)
            writes = [_for_script(Write(None, record)) for record in records]
            await self._call("replaceOld", writes=writes, dropped=dropped)
        self._is_upgraded = True

    async def _call(self, method: str, **fields: object) -> Any:
        answer = json.loads(await self._bridge(json.dumps({"method": method, **fields})))
        if "failure" in answer:
            raise _FAILURES.get(answer["failure"], StorageBlocked)
        return answer.get("value")


def _key(record: Record) -> str:
    return f"{KINDS[type(record)].name} {record.key}"


def _search(query: Query) -> dict[str, str]:
    """By the first field that narrows it down. The rest is sorted out in Python."""
    name, indexes = KINDS[query.kind]
    if isinstance(key := query.where.get("id"), str) and query.kind.key is Record.key:
        return {"key": f"{name} {key}"}
    for field in indexes:
        if isinstance(wanted := query.where.get(field), str | Between):
            return {
                "term": f"{name} {field}" + ("" if isinstance(wanted, Between) else f" {wanted}")
            }
    return {"term": name}


def _for_script(write: Write) -> dict[str, object]:
    """A record is indexed by its kind, and by each indexed field that it has, and its value."""
    record, (name, indexes) = write.after, KINDS[type(write.record)]
    values = {
        field: value for field in indexes if (value := getattr(record, field, None)) is not None
    }
    terms = [name, *(f"{name} {x}{end}" for x in values for end in ("", f" {values[x]}"))]
    return {
        "key": _key(write.record),
        "id": write.record.id,
        "expected": write.before and write.before.revision,
        "record": record
        and {"revision": record.revision, "terms": terms, "packed": to_json(dump(record))},
        "kept": 0 if isinstance(write.before, GameRow) and record is None else write.kept,
        "entries": write.entries,
    }


@lru_cache(4096)
def _unpacked(kind: type, packed: str) -> Any:
    return load_stored(kind, json.loads(packed))
