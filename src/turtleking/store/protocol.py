"""What a store must do. It keeps records and knows nothing of the game."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any, NamedTuple, Protocol, TypeVar, runtime_checkable

from turtleking.formats.codec import UnknownName, load
from turtleking.store.errors import NewerRelease
from turtleking.store.records.games import GameRow, LogEntry
from turtleking.store.records.record import Record

T = TypeVar("T")
R = TypeVar("R", bound=Record)


class Between(NamedTuple):
    """Both ends are included, and either may be left open. A missing value is never between."""

    least: Any = None
    most: Any = None


class Query(NamedTuple):
    """`where` gives, for a field, its value, a set of values, or `Between`.

    With `latest_by`, records are sorted by those fields and then by id, the greatest first.
    """

    kind: Any
    where: Mapping[str, Any]
    latest_by: tuple[str, ...] = ()
    limit: int | None = None

    def matches(self, record: Record) -> bool:
        return all(_fits(getattr(record, name), wanted) for name, wanted in self.where.items())

    def chosen(self, records: Iterable[R]) -> list[R]:
        found = list(filter(self.matches, records))
        if self.latest_by:
            found.sort(key=attrgetter(*self.latest_by, "id"), reverse=True)
        return found[: self.limit]


def _fits(value: Any, wanted: Any) -> bool:
    if not isinstance(wanted, Between):
        return value in wanted if isinstance(wanted, set) else bool(value == wanted)
    least, most = wanted
    return (
        value is not None and (least is None or least <= value) and (most is None or value <= most)
    )


class Write(NamedTuple):
    """With no `before` the record is new, and with no `after` it is removed.

    A game's log keeps its first `kept` entries, and then gets the `entries`.
    """

    before: Record | None
    after: Record | None
    kept: int | None = None
    entries: Sequence[LogEntry] = ()

    @property
    def record(self) -> Record:
        record = self.after or self.before
        assert record
        return record


def differences(before: Record, after: Record) -> dict[str, Any]:
    """The fields that differ, as they are `after`."""
    old = vars(before)
    return {name: x for name, x in vars(after).items() if x is not old[name] and x != old[name]}


class Seen(NamedTuple):
    """The revision that a record was seen at, or 0 if it was not there."""

    kind: type[Record]
    id: str
    revision: int


class Store(Protocol):
    """Every method raises `Unavailable` when the storage fails."""

    async def find(self, wanted: Sequence[Query]) -> list[list[Any]]:
        """The records for each query."""

    async def count(self, query: Query, by: str) -> Counter[Any]:
        """How many of the query's records have each value of a field."""

    async def log(self, game: GameRow) -> list[LogEntry]:
        """Raises `Conflict` if the game is no longer at that revision."""

    async def commit(self, writes: Sequence[Write]) -> None:
        """Writes all or none, and returns once they are on disk.

        Raises `Conflict` unless each record is still at the revision of its `before`.
        """


@runtime_checkable
class CheckingStore(Protocol):
    """A store that can check records without reading them, so that a process may cache them."""

    async def stale(self, seen: Sequence[Seen]) -> list[Seen]:
        """Those that no longer hold."""

    async def commit(self, writes: Sequence[Write | Seen]) -> None:
        """Also raises `Conflict` if any `Seen` is stale."""


def load_stored(kind: type[T], data: Any) -> T:
    """Stored data only grows, so a field or a choice that is unknown is from a newer release."""
    try:
        return load(kind, data)
    except UnknownName:
        raise NewerRelease from None
