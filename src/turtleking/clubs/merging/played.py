"""Merges a game or a result."""

from dataclasses import replace
from enum import StrEnum
from typing import Any, TypeVar

from turtleking.access.rights import Right, allowed, require
from turtleking.clubs.merging import logs
from turtleking.clubs.merging.fields import (
    check_new_id,
    check_table,
    check_times,
    checked_dates,
    later,
)
from turtleking.formats.codec import values_of, wrong_value
from turtleking.formats.document import Label, SavedGame, SavedResult
from turtleking.formats.tournament import InTournament, game_ids
from turtleking.games import filing, players, results, starting, storage, taps
from turtleking.games.errors import NotOnServer, UnknownGame
from turtleking.games.log import replayed
from turtleking.games.stored_game import StoredGame
from turtleking.rules.events import DealInserted, DealRecorded, Redone, Undone
from turtleking.rules.game import first_names
from turtleking.store import Club, GameRow, Played, Result, Table, Tournament, Transaction
from turtleking.store.keys import ID, digest
from turtleking.store.records.origin import own_id

P = TypeVar("P", bound=Played)

# A game has `DIVERGED` if its two logs have gone different ways, or do not meet.
Outcome = StrEnum("Outcome", "ADDED UPDATED UNCHANGED DIVERGED")


def hidden_id(club_id: str) -> str:
    """What a keeper who is no member knows the club by. Its id may be the right to look."""
    return digest("hidden", club_id)


async def merge_result(tx: Transaction, saved: SavedResult, from_server: bool = False) -> Outcome:
    theirs = _fields(saved, Result)
    if row := await tx.get(Result, saved.id):
        after = await _with_later_fields(tx, row, theirs, from_server)
        return Outcome.UNCHANGED if after == row else Outcome.UPDATED
    if from_server:
        tx.add(Result(**theirs))
        return Outcome.ADDED
    club, fields = await _club_for(tx, saved), await _new_fields(tx, saved)
    result = filing.cleaned({"result": saved.result})["result"]
    row = await results.enter(tx, club, saved.id, result, is_another=saved.is_another, **fields)
    if not (saved.import_id or tx.is_import):
        await results.check_is_new(tx, club, row)
    await filing.edit(tx, row, erase_at=saved.erase_at)
    return Outcome.ADDED


async def merge_game(tx: Transaction, saved: SavedGame, from_server: bool = False) -> Outcome:
    if not (from_server or tx.is_import):  # A phone's clock may be fast.
        saved = replace(saved, log=tuple(replace(x, at=min(x.at, tx.now)) for x in saved.log))
    theirs = _fields(saved, GameRow) | {"mode": saved.way}
    if (row := await tx.get(GameRow, saved.id)) is None:
        if saved.since or not saved.log:
            raise NotOnServer
        await (_add_as_it_is(tx, saved, theirs) if from_server else _start(tx, saved))
        return Outcome.ADDED
    await require(tx, Right.FILE, row)
    before, join = await storage.load(tx, row), logs.pulled if from_server else logs.pushed
    joined = await tx.db.in_thread(lambda: join(before, saved))
    has_seen_all = joined is not None and len(joined.log) <= saved.since + len(saved.log)
    if saved.erase_at and not (from_server or has_seen_all):
        # A deletion was meant for the game as its maker saw it.
        theirs["changed_at"] = saved.changed_at | {"erase_at": 0}
    if row.mode.coached:
        theirs["erase_at"] = row.erase_at
    theirs["mode"] = replace(saved.way, coached=row.mode.coached)
    after = await storage.load(tx, await _with_later_fields(tx, row, theirs, from_server))
    if joined is None:
        return Outcome.DIVERGED
    stored = replace(after, log=joined.log, game=joined.game)
    if joined.game != before.game or after.row.mode != row.mode:
        if storage.is_deleted(row) and storage.is_deleted(after.row) and not from_server:
            raise UnknownGame
        stored = stored.with_row(deal=None, countdown=None)
    stored = _with_notes(stored.with_turtles(saved.turtles), saved)
    if not from_server:
        stored = await storage.save(tx, stored.changed_by(tx.device, before))
    elif stored != after:  # The server's turtles are no edit of the phone's, so they get no date.
        tx.update((await storage.write(tx, after, stored)).row, changed_at=after.row.changed_at)
    return Outcome.UNCHANGED if stored == before else Outcome.UPDATED


def _fields(saved: SavedGame | SavedResult, kind: type) -> dict[str, Any]:
    return values_of(saved, kind) | values_of(saved.label, Label)


async def _with_later_fields(
    tx: Transaction, row: P, theirs: dict[str, Any], from_server: bool
) -> P:
    fields = later(row, theirs, from_server)
    fields.pop("turtles", None)  # They are merged one by one.
    if from_server:
        if fields.get("club", row.club) == theirs["club"]:
            fields["people"] = (row.people if row.club == theirs["club"] else {}) | theirs["people"]
        if "tournament" in theirs:
            fields["tournament"] = theirs["tournament"]
        return row if replace(row, **fields) == row else tx.update(row, **fields)
    is_brought_back = row.erase_at and not fields.get("erase_at", row.erase_at)
    rights = await require(tx, Right.MEMBER if is_brought_back else Right.FILE, row)
    check_times(theirs["order"])
    fields.pop("counted_once", None)  # It is checked against the log.
    if fields.get("copy") and Right.REMOVE not in rights:  # A copy leaves the standings.
        del fields["copy"]
    if fields.get("club") == hidden_id(row.club):
        del fields["club"]
    return await filing.edit(tx, row, **fields)


async def _add_as_it_is(tx: Transaction, saved: SavedGame, theirs: dict[str, Any]) -> None:
    row, log = GameRow(**theirs), logs.entries(saved)
    club, game = await storage.club_of(tx, row), replayed(log)
    table, roster = await tx.get(Table, row.table), await players.roster_of(tx, club)
    stored = StoredGame(row, log, game, table or storage.blank_table(row), club, roster)
    await storage.write(tx, None, stored)


async def _start(tx: Transaction, saved: SavedGame) -> None:
    game, log = await tx.db.in_thread(lambda: logs.audited(saved))
    fields = await _new_fields(tx, saved)
    fields.update(mode=saved.way, turtles=saved.turtles[: len(first_names(game))])
    fields["tournament"] = await _where_played(tx, saved)
    if old := await _game_before(tx, saved):
        stored = await starting.start_after(tx, old, game, saved.id, log, **fields)
    else:
        stored = await starting.start(tx, await _club_for(tx, saved), game, saved.id, log, **fields)
    stored = await storage.save(tx, _with_notes(stored.changed_by(tx.device, None), saved))
    if not saved.way.coached:
        await filing.edit(tx, stored.row, erase_at=saved.erase_at)


async def _where_played(tx: Transaction, saved: SavedGame) -> InTournament | None:
    """A phone cannot add a game to a stored tournament, but may put a lost one back."""
    if (where := saved.tournament) is None:
        return None
    check_table(where)
    if tx.is_import:  # The import has chosen the id.
        return where
    stored, lobby = await tx.get_each((Tournament, where.id), (Table, where.id))
    is_its_own = stored and stored.club == saved.club and saved.id in game_ids(stored.rounds)
    return replace(where, id=own_id(saved.club, where.id)) if lobby and not is_its_own else where


async def _game_before(tx: Transaction, saved: SavedGame) -> StoredGame | None:
    row = await tx.get(GameRow, saved.rematch_of)
    if row is None or (saved.club != row.club and await tx.get(Club, saved.club)):
        return None
    old = await storage.load(tx, row)
    may = Right.FILE in await allowed(tx, row) and await starting.may_go_on(tx, old)
    return old if may and old.club.erase_at is None else None


async def _new_fields(tx: Transaction, saved: SavedGame | SavedResult) -> dict[str, Any]:
    await check_new_id(tx, saved.id)
    if saved.import_id and not ID.fullmatch(saved.import_id):
        raise wrong_value("import_id")
    check_times(saved.label.order)
    kind = GameRow if isinstance(saved, SavedGame) else Result
    return filing.cleaned(values_of(saved.label, Label)) | {
        "changed_at": checked_dates(kind, saved.changed_at),
        "people": {name[:100]: person[:40] for name, person in list(saved.people.items())[:200]},
        "import_id": tx.id if tx.is_import else saved.import_id,
    }


async def _club_for(tx: Transaction, saved: SavedGame | SavedResult) -> Club:
    if (club := await tx.get(Club, saved.club)) is None:
        raise NotOnServer
    await require(tx, Right.MEMBER, club)
    if club.erase_at is not None:
        raise UnknownGame
    return club


def _with_notes(stored: StoredGame, saved: SavedGame) -> StoredGame:
    """What one side has counted once, so that the other keeper is told too."""
    version, note = stored.game.version, saved.counted_once
    unlogged = {tap[:40]: max(1, min(at, version)) for tap, at in saved.unlogged_taps.items()}
    stored = taps.remember(stored, unlogged)
    if note is None or note.version != version:
        return stored
    versions = (stored.row.unlogged_taps.get(tap, 1) for tap in note.taps)
    events = (stored.game.events[at - 2] if at > 1 else None for at in versions)
    is_sound = all(isinstance(x, DealRecorded | DealInserted | Undone | Redone) for x in events)
    return stored.with_row(counted_once=note) if is_sound else stored
