"""A tail from a phone that still runs a release from before documents."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from turtleking.clubs import clubs
from turtleking.clubs.merging import merge
from turtleking.clubs.merging.fields import check_times
from turtleking.formats.document import CountedOnce, Document, SavedEntry, SavedGame
from turtleking.games.errors import NotOnServer
from turtleking.games.storage import find_played
from turtleking.migrations.backups import OldGame, saved
from turtleking.migrations.labels import OldLabel
from turtleking.people.turtles import Turtles
from turtleking.rules import Refusal
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.store import Club, Database, GameRow, Result, Transaction, load_stored
from turtleking.store.errors import NewerRelease


@dataclass(frozen=True, slots=True)
class OldTail:
    """What is None has not changed."""

    id: str
    since: int = 0
    after: str = ""
    entries: tuple[SavedEntry, ...] = ()
    label: OldLabel | None = None
    way: PlayMode | None = None
    deleted: bool | None = None
    rematch_of: str | None = None
    counted_once: CountedOnce | None = None
    unlogged_taps: dict[str, int] = field(default_factory=dict)
    turtles: Turtles = ()
    label_before: OldLabel | None = None
    club: str | None = None


_TAILS: Any = tuple[OldTail, ...]
_LONGEST = 1000


async def take(db: Database, device: str, data: Any) -> list[Any]:
    """Stores the tail if it can. The phone is told to wait, and keeps it until it is upgraded."""
    tails = load_stored(_TAILS, data)

    async def store(tx: Transaction) -> None:
        if tails[0] != OldTail(tails[0].id, tails[0].since, tails[0].after):
            await merge(tx, await _upgraded(tx, tails[0]))

    with suppress(Refusal):
        if len(tails) == 1 and len(tails[0].entries) <= _LONGEST:
            await db.run(store, device, lock=tails[0].id)
    return [{"refused": {"code": NewerRelease.code}}] * len(tails)


async def _upgraded(tx: Transaction, tail: OldTail) -> Document:
    check_times(*(entry.at for entry in tail.entries))
    label, row = tail.label or OldLabel(), await find_played(tx, tail.id)
    if row is None and (tail.since or not tail.entries):
        raise NotOnServer
    dates = label.edits(tail.label_before, tx.now) if tail.label_before else label.dates()
    dates |= {"mode": tx.now} if tail.way and tail.since else {}
    dates |= {"erase_at": tx.now} if tail.deleted is not None else {}
    if row:  # A label left these out until someone had changed them.
        label = replace(label, date=label.date or row.date, order=label.order or row.order)
    if isinstance(row, Result):
        label = replace(label, result=label.result or row.result)
    before = await tx.get(GameRow, tail.rematch_of)
    known = row or before
    club = await tx.get(Club, known.club if known else tail.club) or await clubs.own_or_new(tx)
    old = OldGame(tail.id, tail.entries, label, tail.way or PlayMode(), tail.turtles)
    new = replace(saved(old, club.id, {}, dates), erase_at=tx.now if tail.deleted else None)
    if not isinstance(new, SavedGame):
        return Document(results=(new,))
    names = ("since", "after", "rematch_of", "counted_once", "unlogged_taps")
    return Document(games=(replace(new, **{name: getattr(tail, name) for name in names}),))
