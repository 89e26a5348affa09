"""Undoes a change in a club's list. The undo is a change too, with the same rights as any."""

from typing import Any, get_type_hints

from turtleking import rules
from turtleking.access.rights import NotMember, Right, allowed, require
from turtleking.clubs import clubs, history, people
from turtleking.formats.codec import load
from turtleking.games import filing, storage
from turtleking.games.errors import StaleVersion
from turtleking.games.players import roster_of
from turtleking.rules.audit import check_next
from turtleking.rules.errors import translatable
from turtleking.rules.events import Event, Redone, Undone
from turtleking.store import KINDS, Change, Club, ClubPerson, Edit, GameRow, Transaction, long_work
from turtleking.store.changes import LISTED
from turtleking.store.keys import ID, digest

_KINDS = {kind.name: of_type for of_type, kind in KINDS.items()}
_FIELD_TYPES = {name: get_type_hints(kind) for name, kind in _KINDS.items() if kind in LISTED}


class ChangedSince(StaleVersion):
    text = translatable("That has been changed again since. Undo the later change first.")


async def with_id(tx: Transaction, change_id: str) -> list[Change]:
    return await tx.find(Change, id=change_id) if ID.fullmatch(change_id) else []


async def undo(tx: Transaction, changes: list[Change]) -> None:
    """`changes` are those of one transaction. Undoing them twice is the same as once."""
    clubs_by_id = {x.id: x for x in await tx.find(Club, id={change.club for change in changes})}
    for club in clubs_by_id.values():
        if Right.MEMBER not in await allowed(tx, club):
            text = translatable(
                "That also changed a club that you are not in, so you cannot undo it."
            )
            raise NotMember(text)
    edits = [edit for change in changes if not change.undone for edit in change.edits]
    long_work.begin(sum(len(edit.ids) for edit in edits) > long_work.MOST_GAMES)
    for edit in (each for each in edits if each.kind in ("games", "results")):
        await tx.read_ahead(_KINDS[edit.kind], edit.ids)
    for change in (each for each in changes if not each.undone):
        if change.is_import and tx.now >= change.at + filing.KEPT_SECONDS:
            raise ChangedSince  # The games that it replaced have been erased.
        tx.update(change, undone=True)
        club = clubs_by_id[change.club]
        # The last edit is undone first, but the club's own waits until its games are gone.
        for edit in sorted(change.edits, key=lambda edit: edit.kind != "clubs")[::-1]:
            for record_id in long_work.steps(edit.ids):
                if record := await edited(tx, club, edit, record_id):
                    await _put_back(tx, club, record, edit)


async def edited(tx: Transaction, club: Club, edit: Edit, record_id: str) -> Any:
    if _KINDS[edit.kind] is ClubPerson:
        return (await roster_of(tx, club)).by_id.get(record_id)
    return await tx.get(_KINDS[edit.kind], record_id)


async def _put_back(tx: Transaction, club: Club, record: Any, edit: Edit) -> None:
    if edit.before is None:
        fields: dict[str, Any] = {"added": False} if type(record) is ClubPerson else {"erase_at": 0}
    else:
        names = edit.before.keys() - {"version", "over"}
        types = _FIELD_TYPES[edit.kind]
        # Loaded before they are compared, since an earlier release stored fewer fields.
        fields, made = (
            {x: load(types[x], to[x]) for x in names} for to in (edit.before, edit.after)
        )
        if any(getattr(record, name) not in (made[name], fields[name]) for name in names):
            raise ChangedSince
        if "version" in edit.before:
            record = await _rewound(tx, record, edit)
    if isinstance(record, Club):
        # An imported club stays if games have been played there since.
        if edit.before or not await history.count(tx, club=club.id):
            await clubs.edit(tx, record, **fields)
    elif isinstance(record, ClubPerson):
        await people.edit(tx, club, record, **fields)
    else:
        await filing.edit(tx, record, **fields)


async def _rewound(tx: Transaction, row: GameRow, edit: Edit) -> GameRow:
    """Restores the sheet. If the change reopened the game, the deals since are undone too."""
    assert edit.before
    await require(tx, Right.KEEP, row)
    stored = await storage.load(tx, row)
    start, events = stored.game.start, stored.game.events
    wanted = rules.replay(start, events[: edit.before["version"] - 1]).in_force
    made = rules.replay(start, events[: edit.after["version"] - 1]).in_force
    if edit.after.get("over", True) and stored.game.in_force not in (made, wanted):
        raise ChangedSince
    while (game := stored.game).in_force != wanted:
        event: Event = Undone()
        if game.in_force == wanted[: len(game.in_force)]:
            event = wanted[len(game.in_force)]
            event = Redone() if game.undone[-1:] == (event,) else event
        check_next(game, event)
        stored = stored.append(event, digest(tx.id, str(game.version)), tx.now)
    return (await storage.save(tx, stored)).row
