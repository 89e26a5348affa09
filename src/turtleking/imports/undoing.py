"""Finds an import in the clubs' lists of changes, and undoes it."""

from typing import NamedTuple

from turtleking.clubs import undoing
from turtleking.games.filing import KEPT_SECONDS
from turtleking.rules.errors import Refusal, translatable
from turtleking.store import Change, Transaction


class Import(NamedTuple):
    """It has one change in each club that it touched."""

    changes: list[Change]
    added: int
    replaced: int
    moved: int
    club: str  # Where to look afterwards: the one that any moved games came from.


async def find(tx: Transaction, import_id: str | None = None) -> Import | None:
    """Without an id, the asker's last. After 30 days, the games that it replaced are gone."""
    if import_id is None:
        where = {"user": await tx.user(), "is_import": True, "undone": False}
        last = await tx.find(Change, ("at", "revision"), 1, **where)
        import_id = last[0].id if last else ""
    found = await undoing.with_id(tx, import_id)
    changes = [each for each in found if not each.undone and tx.now < each.at + KEPT_SECONDS]
    edits = [edit for each in changes for edit in each.edits if edit.kind in ("games", "results")]
    added = sum(len(edit.ids) for edit in edits if edit.before is None)
    replaced = sum(len(edit.ids) for edit in edits if edit.after.get("erase_at"))
    moved = {id: x.before["club"] for x in edits if x.before and "club" in x.before for id in x.ids}
    club = next(iter(moved.values()), changes[0].club if changes else "")
    return Import(changes, added, replaced, len(moved), club) if changes else None


async def undo(tx: Transaction, import_id: str | None = None) -> Import:
    if (found := await find(tx, import_id)) is None:
        text = translatable("That import cannot be undone now. Delete its games under All games.")
        raise Refusal(text)
    await undoing.undo(tx, found.changes)
    return found
