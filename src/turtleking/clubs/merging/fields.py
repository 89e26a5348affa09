"""Which of two edits to a field holds, and the checks of times and ids that are sent."""

from typing import Any

from turtleking.formats.codec import wrong_value
from turtleking.store import Club, GameRow, Pairing, Result, Table, Transaction
from turtleking.store.changes import DATED
from turtleking.store.keys import ID

_YEAR_3000 = 32_503_680_000


def later(here: Any, theirs: dict[str, Any], from_server: bool) -> dict[str, Any]:
    """Those of `theirs` that were edited later, and the new dates. The server wins a tie."""
    own, dates = here.changed_at, theirs["changed_at"]
    check_times(*() if from_server else dates.values())
    names = [
        name
        for name in DATED[type(here)]
        if dates.get(name, 0) > own.get(name, 0)
        or (from_server and dates.get(name, 0) == own.get(name, 0))
    ]
    new_dates = own | {name: dates[name] for name in names if name in dates}
    return {name: theirs[name] for name in names} | {"changed_at": new_dates}


def checked_dates(kind: type, dates: dict[str, float]) -> dict[str, float]:
    check_times(*dates.values())
    return {name: at for name, at in dates.items() if name in DATED[kind]}


def check_times(*times: float) -> None:
    if not all(0 <= at < _YEAR_3000 for at in times):
        raise wrong_value("at")


async def check_new_id(tx: Transaction, key: str) -> None:
    """Addresses, grants and tombstones go by the id alone, whatever its kind."""
    kinds = (Club, GameRow, Result, Table, Pairing)
    if not ID.fullmatch(key) or any(await tx.get_each(*((kind, key) for kind in kinds))):
        raise wrong_value("id")
