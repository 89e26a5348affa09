"""Restores a backup. A file gives no right over what another keeps, and never overwrites a log."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from turtleking.access.rights import Right, allowed
from turtleking.clubs import clubs
from turtleking.clubs.merging import Outcome, merge
from turtleking.formats.backup import VERSION, open_backup
from turtleking.formats.codec import load, wrong_value
from turtleking.formats.document import Document, SavedClub, SavedGame, SavedResult
from turtleking.formats.log import MadeByNewerVersion, load_event
from turtleking.games import filing, storage
from turtleking.games.log import entry_name, shared_length
from turtleking.games.origins import origin, own_id
from turtleking.games.players import ClubIsFull
from turtleking.rules.errors import Refusal, translatable
from turtleking.store import Club, GameRow, Played, Result, Table, Tombstone, Transaction
from turtleking.store.errors import Unavailable
from turtleking.store.keys import new_id

RESTORED, COPIED = "restored", "copied"

Saved = SavedGame | SavedResult


class BadGame(Refusal):
    code = "bad_backup"
    text = translatable("Game %(number)s in the backup cannot be right, so nothing was imported.")

    def __init__(self, number: int, cause: Refusal) -> None:
        super().__init__(number=number)
        self.hints = (cause,)


def read_backup(raw: bytes, any_size: bool = False) -> Document:
    version, data = open_backup(raw, any_size)
    if version == VERSION:
        return load(Document, data)
    from turtleking.migrations.backups import upgraded  # Few files need it.

    return upgraded(data)


async def restore(
    tx: Transaction, document: Document, progress: Callable[[int], None] = lambda done: None
) -> tuple[Counter[str], list[Club]]:
    """Gives how many games had each `Outcome` or were `RESTORED` or `COPIED`, and their clubs."""
    tx.is_import, counts, seen = True, Counter[str](), set()
    keeps_apart = sum(not club.name for club in document.clubs) > 1
    into = {saved.id: await _club_for(tx, saved, keeps_apart) for saved in document.clubs}
    kept = _Kept()
    for club in {club.id for club in (*await clubs.of_user(tx), *into.values())}:
        for row in [*await tx.find(GameRow, club=club), *await tx.find(Result, club=club)]:
            kept.add(row)
    for number, saved in enumerate(document.played, 1):
        progress(number)
        try:
            if saved.id in seen or saved.club not in into:
                raise wrong_value("id" if saved.id in seen else "club")
            seen.add(saved.id)
            counts[await _restore(tx, _plain(saved, into[saved.club]), kept)] += 1
        except (MadeByNewerVersion, Unavailable, ClubIsFull):
            raise
        except Refusal as cause:
            raise BadGame(number, cause) from None
    return counts, list({club.id: club for club in into.values()}.values())


class _Kept:
    """The importer's games, by their origin. A marked copy is found by the moment it began."""

    def __init__(self) -> None:
        self._ids: dict[object, list[str]] = defaultdict(list)

    def add(self, row: Played) -> None:
        self._ids[origin(row.id)].append(row.id)
        if row.copy and isinstance(row, GameRow):
            self._ids[row.began].append(row.id)

    def like(self, saved: Saved) -> list[str]:
        began = saved.log[0].at if isinstance(saved, SavedGame) and saved.log else None
        return list(dict.fromkeys([saved.id, *self._ids[origin(saved.id)], *self._ids[began]]))


async def _club_for(tx: Transaction, saved: SavedClub, keeps_apart: bool) -> Club:
    """The importer's club of that origin, or else their own, or a new one with new links."""
    found = await tx.find(Club, ("used_at",), origin=saved.origin) if saved.origin else []
    rights = [(await allowed(tx, club), club) for club in found]
    club = next((club for may, club in rights if Right.MEMBER in may), None)
    if club and club.erase_at is not None:
        is_owner = Right.OWNER in await allowed(tx, club)
        club = await clubs.edit(tx, club, erase_at=None) if is_owner else None
    dates = {name: at for name, at in saved.changed_at.items() if name != "erase_at"}
    if club is None and not (saved.name or (keeps_apart and saved.origin)):
        club, dates = await clubs.own_or_new(tx), {}
    club_id = club.id if club else new_id()
    saved = replace(saved, id=club_id, look=club_id, erase_at=None, changed_at=dates)
    await merge(tx, Document(clubs=(saved,)))
    merged = await tx.get(Club, club_id)
    assert merged
    return merged


def _plain(saved: Any, club: Club) -> Saved:
    """Without what only a phone's push may say."""
    dates = {name: at for name, at in saved.changed_at.items() if name not in ("club", "erase_at")}
    saved = replace(saved, club=club.id, erase_at=None, changed_at=dates)
    if isinstance(saved, SavedGame):
        if saved.since or not saved.log:
            raise wrong_value("log")
        return replace(saved, rematch_of=None, way=replace(saved.way, coached=False))
    return saved  # type: ignore[no-any-return]


async def _restore(tx: Transaction, saved: Saved, kept: _Kept) -> str:
    rows = [await storage.find_played(tx, each) for each in kept.like(saved)]
    mine = [row for row in rows if row and Right.KEEP in await allowed(tx, row)]
    for row in mine:
        if same := await _continuing(tx, row, saved):
            return await _update(tx, row, same)
    club, outcome = await tx.get(Club, saved.club), Outcome.ADDED.value
    if club and await tx.get(Tombstone, saved.id) and Right.OWNER not in await allowed(tx, club):
        return Outcome.UNCHANGED  # An owner has erased it, and a member cannot bring it back.
    if any(origin(row.id) == origin(saved.id) for row in mine):
        label, outcome = replace(saved.label, copy=True), COPIED
        saved = replace(saved, id=new_id(), label=label, changed_at={})
    while await storage.find_played(tx, saved.id) or await tx.get(Table, saved.id):
        saved, outcome = replace(saved, id=own_id(new_id(), saved.id)), RESTORED
    await _merge(tx, saved)
    added = await storage.find_played(tx, saved.id)
    assert added
    kept.add(added)
    return outcome


async def _continuing(tx: Transaction, row: Played, saved: Saved) -> Saved | None:
    """What the file adds to the stored game, if one log is the start of the other."""
    if not (isinstance(row, GameRow) and isinstance(saved, SavedGame)):
        return saved if isinstance(row, Result) and isinstance(saved, SavedResult) else None
    stored = await storage.load(tx, row)
    theirs = [load_event(entry.event) for entry in saved.log]
    shared = shared_length([stored.game.start, *stored.game.events], theirs)
    if shared < min(len(theirs), len(stored.log)):
        return None
    after = entry_name(stored.log, shared) or ""
    return replace(saved, since=shared, after=after, log=saved.log[shared:])


async def _update(tx: Transaction, row: Played, saved: Saved) -> str:
    """A deleted game is brought back, and one in the importer's own club joins the file's."""
    before, may_remove = row, Right.REMOVE in await allowed(tx, row)
    if storage.is_deleted(row):
        if not may_remove:
            return Outcome.UNCHANGED
        row = await filing.edit(tx, row, erase_at=None)
    clubs_of_both: list[Club] = await tx.get_each((Club, row.club), (Club, saved.club))
    if may_remove and clubs_of_both[1].name and not clubs_of_both[0].name:
        row = await filing.edit(tx, row, club=saved.club)
    outcome = await _merge(tx, replace(saved, id=row.id, club=row.club))
    return outcome if row == before else Outcome.UPDATED


async def _merge(tx: Transaction, saved: Saved) -> Outcome:
    document = (
        Document(games=(saved,)) if isinstance(saved, SavedGame) else Document(results=(saved,))
    )
    return (await merge(tx, document))[saved.id]
