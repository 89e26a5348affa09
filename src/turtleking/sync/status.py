"""The phone's side: what it has that the server has not confirmed."""

from enum import StrEnum

from turtleking.access.rights import NotKeeper, NotMember
from turtleking.games.errors import NotOnServer
from turtleking.games.stored_game import StoredGame
from turtleking.store import Club, Played, Replica

Synced = Club | Played

# The server lacks it, or has it for other phones only.
NOT_KEPT = (NotOnServer.code, NotKeeper.code, NotMember.code)


class Saved(StrEnum):
    """A game that is `ONLY_HERE` may be the last copy, and waits to be put back on the server."""

    EVERYWHERE = "everywhere"
    ON_PHONE = "on-phone"
    NEEDS_ATTENTION = "needs-attention"
    ONLY_HERE = "only-here"


def replica_of(record: Synced) -> Replica:
    return record.replica or Replica()


def how_saved(record: Synced) -> Saved:
    replica = replica_of(record)
    if replica.refused and isinstance(record, Club):
        # Of any other club, the person is asked only about the games.
        is_lost = replica.refused.code == NotOnServer.code and record.erase_at is None
        return Saved.ONLY_HERE if is_lost and record.name else Saved.EVERYWHERE
    if replica.refused and replica.refused.code in NOT_KEPT:
        # Nobody misses a deleted game, so it waits out its time.
        return Saved.ONLY_HERE if record.erase_at is None else Saved.EVERYWHERE
    if replica.unmerged or replica.refused:
        return Saved.NEEDS_ATTENTION
    return Saved.ON_PHONE if has_unsent(record) else Saved.EVERYWHERE


def has_unsent(record: Synced) -> bool:
    """A club with no origin stands for one that the phone is no member of, and is never sent."""
    if isinstance(record, Club) and not record.origin:
        return False
    replica = replica_of(record)
    return (
        record.changed_at != replica.changed_at or getattr(record, "version", 0) > replica.version
    )


def first_unconfirmed_deal(stored: StoredGame) -> int | None:
    unsent = stored.game.events[max(1, replica_of(stored.row).version) - 1 :]
    return min(filter(None, (getattr(event, "deal", None) for event in unsent)), default=None)
