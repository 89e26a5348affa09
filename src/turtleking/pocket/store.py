"""The `Store` on IndexedDB. The work is done by site/store.js, and crosses to it as JSON."""

import json
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from turtleking.games.errors import NewerRelease, StorageBlocked, StorageFull
from turtleking.games.store import Conflict, Head, Line, Write

_FAILURES: dict[str, type[Exception]] = {
    "Conflict": Conflict,
    "QuotaExceededError": StorageFull,
    "VersionError": NewerRelease,
}


class IndexedDbStore:
    def __init__(self, bridge: Callable[[str], Awaitable[str]]) -> None:
        self._bridge = bridge

    async def read(self, game_id: str, known: int | None = None) -> tuple[Head, list[Line]] | None:
        found = await self._call("read", game_id, known)
        return (Head(*found["head"]), [Line(*line) for line in found["lines"]]) if found else None

    async def write(self, writes: Sequence[Write]) -> None:
        await self._call("write", [each._asdict() for each in writes])

    async def heads(self, keeper: str | None) -> list[Head]:
        heads = [Head(*head) for head in await self._call("heads", keeper)]
        return sorted(heads, key=lambda head: (-head.touched, head.id))

    async def find(self, code: str) -> list[str]:
        return list(await self._call("find", code))

    async def erase(self, now: float) -> None:
        await self._call("erase", now)

    async def note(self, key: str) -> str | None:
        text: str | None = await self._call("note", key)
        return text

    async def put_note(self, key: str, text: str | None) -> None:
        await self._call("putNote", key, text)

    async def _call(self, *method_and_arguments: object) -> Any:
        answer = json.loads(await self._bridge(json.dumps(method_and_arguments, default=sorted)))
        if "failure" in answer:
            raise _FAILURES.get(answer["failure"], StorageBlocked)
        return answer.get("value")
