"""Which fields people edit. Edits to them are dated, and go into their club's list of changes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from turtleking.formats.codec import dump
from turtleking.formats.json_text import to_json
from turtleking.store.protocol import Write
from turtleking.store.records.access import Grant, grant_id
from turtleking.store.records.clubs import Change, Club, ClubPerson, Edit
from turtleking.store.records.games import GameRow, Result
from turtleking.store.records.kinds import KINDS

if TYPE_CHECKING:
    from turtleking.store.transaction import Transaction

_LABEL = ("erase_at", "club", "date", "group", "note", "order", "copy")
LISTED: dict[type, tuple[str, ...]] = {
    Club: ("erase_at", "name", "season_start", "season_months", "closed_groups"),
    ClubPerson: ("name", "merged_into", "retired", "added", "turtle"),
    GameRow: _LABEL,
    Result: (*_LABEL, "result"),
}
DATED = LISTED | {
    Club: (*LISTED[Club], "language"),
    GameRow: (*_LABEL, "mode", "turtles", "counted_once"),
}
# Each member of these is dated by itself, so that two phones can each close a group while apart.
SETS = ("closed_groups",)


def dated(record: Any, fields: Mapping[str, Any], now: float) -> dict[str, float]:
    """An edit is dated later than the one that it replaces, even if a fast clock dated that."""
    edited = []
    for name in (each for each in DATED.get(type(record), ()) if each in fields):
        old, new = getattr(record, name), fields[name]
        if name in SETS:
            edited += [f"{name} {member}" for member in set(old) ^ set(new)]
        elif new != old:
            edited.append(name)
    return {name: max(now, record.changed_at.get(name, 0) + 0.001) for name in edited}


async def note(tx: "Transaction") -> None:
    """Adds a `Change` to each club in which the transaction has edited something."""
    by_club: dict[str, dict[str, tuple[Edit, list[str]]]] = defaultdict(dict)
    for write in tx.writes:
        for club, edit in _edits(write, tx.is_import):
            alike = by_club[club].setdefault(to_json(dump(edit)), (edit, []))
            alike[1].append(write.record.id)
    for club, alike_edits in by_club.items():
        if await tx.get(Club, club):
            edits = tuple(replace(edit, ids=tuple(ids)) for edit, ids in alike_edits.values())
            grant = await tx.get(Grant, grant_id(user := await tx.user(), club))
            change = Change(id=tx.id, club=club, at=tx.now, user=user, edits=edits)
            tx.update(change, person=grant and grant.person, is_import=tx.is_import)


def _edits(write: Write, is_import: bool) -> Iterator[tuple[str, Edit]]:
    before: Any = write.before
    after: Any = write.after
    # A user's own club is not listed, and nor is giving it a name, which cannot be undone.
    if type(after) not in LISTED or (type(after) is Club and not (before or after).name):
        return
    kind, clubs = KINDS[type(after)].name, {getattr(x, "club", x.id) for x in (before, after) if x}
    if before is None:
        if after.added if type(after) is ClubPerson else is_import or type(after) is Result:
            yield clubs.pop(), Edit(kind, (), None, {})
        return
    # Play is in the game's own list. Only what changes a finished game concerns the club.
    names = (*LISTED[type(after)], *(("version", "over") if getattr(before, "over", 0) else ()))
    if changed := [name for name in names if getattr(before, name) != getattr(after, name)]:
        old, new = ({name: dump(getattr(x, name)) for name in changed} for x in (before, after))
        yield from ((club, Edit(kind, (), old, new)) for club in clubs)
