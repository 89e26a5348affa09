"""Restores a backup. A file gives no right over what another keeps, and never overwrites a log."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from turtleking.access.rights import Right, allowed
from turtleking.clubs import clubs
from turtleking.clubs.merging import Outcome, merge
from turtleking.formats.backup import WITHOUT_TOURNAMENTS, open_backup, stand_in
from turtleking.formats.codec import load, wrong_value
from turtleking.formats.document import Document, SavedClub, SavedGame, SavedResult
from turtleking.formats.log import MadeByNewerVersion, load_event
from turtleking.games import filing, storage
from turtleking.games.erasing import all_played
from turtleking.games.log import entry_name, shared_length
from turtleking.games.players import ClubIsFull
from turtleking.imports import tournaments
from turtleking.imports.parts import CHECKED
from turtleking.rules.errors import Refusal, translatable
from turtleking.rules.names import name_key
from turtleking.store import (
    Club,
    GameRow,
    Pairing,
    Played,
    Result,
    Table,
    Tombstone,
    Transaction,
    long_work,
)
from turtleking.store.errors import Unavailable
from turtleking.store.keys import new_id
from turtleking.store.records.origin import origin, own_id

RESTORED, COPIED = "restored", "copied"

Saved = SavedGame | SavedResult


class BadGame(Refusal):
    text = translatable("Game %(number)s in the backup cannot be right, so nothing was imported.")

    def __init__(self, number: int, cause: Refusal) -> None:
        super().__init__(number=number)
        self.hints = (cause,)


def read_backup(raw: bytes, any_size: bool = False) -> Document:
    version, data = open_backup(raw, any_size)
    if version >= WITHOUT_TOURNAMENTS:
        return load(Document, data)
    from turtleking.migrations.backups import upgraded  # Few files need it.

    return upgraded(data)


async def restore(tx: Transaction, document: Document) -> tuple[Counter[str], list[Club]]:
    """Gives how many games had each `Outcome` or were `RESTORED` or `COPIED`, and their clubs."""
    tx.is_import, played = True, document.played
    into = await _clubs_for(tx, document.clubs)
    # The importer's games that the file may have under another id. A copy began at the same moment.
    alike: dict[object, list[str]] = defaultdict(list)
    club_ids = {club.id for club in (*await clubs.of_user(tx), *into.values())}
    for row in (own := await all_played(tx, club=club_ids)):
        alike[row.origin].append(row.id)
        if row.copy and isinstance(row, GameRow):
            alike[row.began].append(row.id)
    taken = {saved.id for saved in played}
    targets = await tournaments.targets(tx, document, into, own)
    target_of = {game.id: target for target in targets for game in target.games}
    outcomes, ids_here = dict[str, str](), dict[str, str]()
    # A new game's id is looked for among all these. One by one, that took half of the time.
    for kind in (Club, GameRow, Result, Table, Pairing, Tombstone):
        await tx.read_ahead(kind, [saved.id for saved in played])
    for number, saved in enumerate(long_work.steps(played, end=CHECKED), 1):
        try:
            if saved.id in outcomes or saved.club not in into:
                raise wrong_value("id" if saved.id in outcomes else "club")
            saved = _plain(saved, into[saved.club], target_of.get(saved.id))
            copies = alike[saved.log[0].at] if isinstance(saved, SavedGame) else []
            ids = [saved.id, *(x for x in alike[origin(saved.id)] + copies if x not in taken)]
            kept = await _kept(tx, ids)
            outcomes[saved.id], ids_here[saved.id] = await _restore(tx, saved, kept, taken)
        except (MadeByNewerVersion, Unavailable, ClubIsFull):
            raise
        except Refusal as cause:
            raise BadGame(number, cause) from None
    for target in targets:
        unseated = await tournaments.restore(tx, target, ids_here)
        for id in (game.id for game in target.games if ids_here[game.id] in unseated):
            if outcomes[id] in (Outcome.ADDED, RESTORED) and (
                new := await tx.get(GameRow, ids_here[id])
            ):
                tx.update(new, copy=True)  # The stored tournament has gone another way.
                outcomes[id] = COPIED
    return Counter(outcomes.values()), list({club.id: club for club in into.values()}.values())


async def _clubs_for(tx: Transaction, in_file: Sequence[SavedClub]) -> dict[str, Club]:
    """For each, the importer's club of that origin, or their own, or a new one with new links.

    A file of a whole server has several users' own clubs, and those stay apart. It may also have
    both a club and one restored from it, which share their origin.
    """
    keeps_apart, into, taken = sum(not saved.name for saved in in_file) > 1, {}, set()
    own: Club | None = None
    origins = {saved.origin for saved in in_file if saved.origin}
    found = {each: await tx.find(Club, ("used_at",), origin=each) for each in origins}
    for saved in in_file:
        club = None
        for each in sorted(found.get(saved.origin, ()), key=lambda x: stand_in(x.id) != saved.id):
            needed = Right.MEMBER if each.erase_at is None else Right.OWNER
            if club is None and each.id not in taken and needed in await allowed(tx, each):
                club = await clubs.edit(tx, each, erase_at=None)
        if club is None and not (saved.name or (keeps_apart and saved.origin)):
            club = own = own or await clubs.own_or_new(tx)
        taken.add(club_id := club.id if club else new_id())
        dates = _without(saved.changed_at, "erase_at")
        here = replace(saved, id=club_id, look=club_id, erase_at=None, changed_at=dates)
        await merge(tx, Document(clubs=(here,)))
        (into[saved.id],) = await tx.get_each((Club, club_id))
    return into


def _plain(saved: Saved, club: Club, target: tournaments.Target | None) -> Saved:
    """Without what only a phone's push may say."""
    dates = _without(saved.changed_at, "club", "erase_at")
    people = {name_key(name): person for name, person in saved.people.items()}
    saved = replace(saved, club=club.id, people=people, erase_at=None, changed_at=dates)
    if isinstance(saved, SavedResult):
        return saved
    if saved.since or not saved.log:
        raise wrong_value("log")
    if target and saved.tournament:
        saved = replace(
            saved, club=target.club.id, tournament=replace(saved.tournament, id=target.id)
        )
    return replace(saved, rematch_of=None, way=replace(saved.way, coached=False))


def _without(dates: dict[str, float], *names: str) -> dict[str, float]:
    return {name: at for name, at in dates.items() if name not in names}


async def _kept(tx: Transaction, ids: list[str]) -> list[Played]:
    """Those that the importer keeps, in a club that is not deleted."""
    rows = await tx.get_each(*((kind, each) for each in ids for kind in (GameRow, Result)))
    kept = [row for row in rows if row and Right.FILE in await allowed(tx, row)]
    return [row for row in kept if (await storage.club_of(tx, row)).erase_at is None]


async def _restore(
    tx: Transaction, saved: Saved, kept: list[Played], taken: set[str]
) -> tuple[str, str]:
    """Gives its outcome and its id here. A stored game stands for one at most, and is `taken`."""
    for row in sorted(kept, key=lambda x: (storage.is_deleted(x), x.club != saved.club)):
        if same := await _continuing(tx, row, saved):
            taken.add(row.id)
            return await _update(tx, row, same), row.id
    club, outcome = await tx.get(Club, saved.club), Outcome.ADDED.value
    if club and await tx.get(Tombstone, saved.id) and Right.OWNER not in await allowed(tx, club):
        return Outcome.UNCHANGED, ""  # An owner has erased it, and a member cannot bring it back.
    if any(origin(row.id) == origin(saved.id) for row in kept):
        label, outcome = replace(saved.label, copy=True), COPIED
        saved = replace(saved, id=new_id(), label=label, changed_at={})
    elif any(await tx.get_each((GameRow, saved.id), (Result, saved.id), (Table, saved.id))):
        saved, outcome = replace(saved, id=own_id(new_id(), saved.id)), RESTORED
    await _merge(tx, saved)
    return outcome, saved.id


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
    here, there = await tx.get_each((Club, row.club), (Club, saved.club))
    if may_remove and there.name and not here.name:
        row = await filing.edit(tx, row, club=saved.club, copy=saved.label.copy)
    outcome = await _merge(tx, replace(saved, id=row.id, club=row.club))
    return outcome if row == before else Outcome.UPDATED


async def _merge(tx: Transaction, saved: Saved) -> Outcome:
    if isinstance(saved, SavedGame):
        return (await merge(tx, Document(games=(saved,))))[saved.id]
    return (await merge(tx, Document(results=(saved,))))[saved.id]
