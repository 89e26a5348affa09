"""When a game was played, as far as its log can tell."""

from datetime import UTC, datetime

from turtleking.games.stored_game import StoredGame, local_day
from turtleking.rules.events import DealRecorded, GameEnded, PlayerWithdrew

_LONGEST_SITTING = 12 * 3600


def hours_of(stored: StoredGame) -> tuple[float, float] | None:
    """When play began and ended. None for a game that was entered afterwards, or put aside."""
    # Two events may be equal, and one of them undone.
    in_force = set(map(id, stored.game.in_force))
    played = [
        entry.at
        for entry, event in zip(stored.log[1:], stored.game.events, strict=True)
        if id(event) in in_force and isinstance(event, DealRecorded | PlayerWithdrew | GameEnded)
    ]
    if played and 0 < played[-1] - stored.began <= _LONGEST_SITTING and _began_on_its_day(stored):
        return stored.began, played[-1]
    return None


def _began_on_its_day(stored: StoredGame) -> bool:
    if "date" in stored.row.changed_at:
        return stored.row.date == local_day(stored.began)
    # The phone gave the date, and it may be in another time zone than this machine.
    return abs(stored.row.date - datetime.fromtimestamp(stored.began, UTC).date()).days <= 1
