"""Which of two edits to a field holds, and the checks of times and ids that are sent."""

from typing import Any

from turtleking.formats.codec import wrong_value
from turtleking.formats.tournament import InTournament
from turtleking.rules.tournament.sizes import HEATS, MOST_PEOPLE, table_sizes
from turtleking.store import Club, GameRow, Pairing, Result, Table, Transaction
from turtleking.store.changes import DATED, SETS
from turtleking.store.keys import ID

MOST_TABLES = len(table_sizes(MOST_PEOPLE))
_YEAR_3000 = 32_503_680_000


def later(here: Any, theirs: dict[str, Any], from_server: bool) -> dict[str, Any]:
    """Those of `theirs` that were edited later, and the new dates. The server wins a tie."""
    own, dates = here.changed_at, theirs["changed_at"]
    check_times(*() if from_server else dates.values())

    def wins(name: str) -> bool:
        at, own_at = dates.get(name, 0), own.get(name, 0)
        return at > own_at or (from_server and at == own_at)

    fields: dict[str, Any] = {}
    for name in DATED[type(here)]:
        if name in SETS:
            kept = (x for x in getattr(here, name) if not wins(f"{name} {x}"))
            fields[name] = tuple(sorted({*kept, *(x for x in theirs[name] if wins(f"{name} {x}"))}))
        elif wins(name):
            fields[name] = theirs[name]
    new_dates = {x: at for x, at in dates.items() if _is_dated(type(here), x) and wins(x)}
    return fields | {"changed_at": own | new_dates}


def checked_dates(kind: type, dates: dict[str, float]) -> dict[str, float]:
    check_times(*dates.values())
    return {name: at for name, at in dates.items() if _is_dated(kind, name)}


def _is_dated(kind: type, name: str) -> bool:
    field, _, member = name.partition(" ")
    return field in DATED[kind] and bool(member) == (field in SETS)


def check_times(*times: float) -> None:
    if not all(0 <= at < _YEAR_3000 for at in times):
        raise wrong_value("at")


def check_table(where: InTournament) -> None:
    is_in_range = 1 <= where.round <= HEATS[-1] + where.is_final and 1 <= where.table <= MOST_TABLES
    if not (is_in_range and ID.fullmatch(where.id)):
        raise wrong_value("tournament")


async def check_new_id(tx: Transaction, key: str) -> None:
    """Addresses, grants and tombstones go by the id alone, whatever its kind."""
    kinds = (Club, GameRow, Result, Table, Pairing)
    if not ID.fullmatch(key) or any(await tx.get_each(*((kind, key) for kind in kinds))):
        raise wrong_value("id")
