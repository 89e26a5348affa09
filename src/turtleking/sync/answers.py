"""The phone's side: takes in the server's answer, and puts the phone's own tail after it."""

from collections.abc import Sequence
from dataclasses import replace

from turtleking.access import grants
from turtleking.access.rights import NotKeeper
from turtleking.clubs.merging import logs
from turtleking.clubs.merging.club import merge_club
from turtleking.clubs.merging.played import Outcome, merge_game, merge_result
from turtleking.formats.codec import values_of
from turtleking.formats.document import SavedClub, SavedGame, SavedResult
from turtleking.games import erasing, starting, storage, taps
from turtleking.games.errors import NotOnServer, UnknownGame
from turtleking.games.merge.proposal import Proposal, propose
from turtleking.games.players import roster_of, update_person
from turtleking.games.stored_game import StoredGame
from turtleking.people.roster import Roster
from turtleking.people.turtles import Turtles
from turtleking.rules.game import first_names
from turtleking.store import Change, Club, ClubPerson, GameRow, Played, Table, Transaction
from turtleking.store.errors import NewerRelease
from turtleking.store.records.access import Grant, Role
from turtleking.store.records.record import Refused, Replica
from turtleking.sync.messages import KEY, Answer, find
from turtleking.sync.status import NOT_KEPT, Synced, has_unsent, replica_of


async def take_club(tx: Transaction, saved: SavedClub, refused: Refused | None) -> None:
    old = await tx.get(Club, saved.id)
    if old and refused and refused.code != NewerRelease.code:  # The phone's edits are dropped.
        for person in await tx.find(ClubPerson, club=old.id):
            tx.update(person, changed_at={})
        tx.remember(tx.update(old, changed_at={}), None)
    club = await merge_club(tx, saved, from_server=True)
    if not saved.role:
        return
    is_ahead, theirs = False, Roster(saved.people)
    for person in (await roster_of(tx, club)).by_id.values():
        if known := theirs.by_id.get(person.id):
            is_ahead |= person.changed_at != known.changed_at
        elif person.changed_at:  # Someone whose last game the server has erased is not sent again.
            is_ahead |= person.added or bool(old and has_unsent(old))
        elif not person.merged_into and (twin := theirs.named(person.name)):
            await update_person(tx, club, person, merged_into=twin.id, changed_at={})
    replica = Replica(saved.revision, changed_at=None if is_ahead else saved.changed_at)
    tx.delete(*await tx.find(Grant, club=club.id))
    await grants.give(tx, tx.update(club, replica=replica), Role(saved.role))


async def take(tx: Transaction, answer: Answer, key: str, asked_with: Replica | None) -> None:
    """What the answer says of one id. It is passed over if a newer answer has come meanwhile."""
    record, refused = await find(tx, key), answer.refused.get(key)
    if (record and record.replica) != asked_with:
        return
    if record and 0 < replica_of(record).revision <= answer.erased.get(key, 0):
        await _take_away(tx, record, refused)
    elif record and refused:
        await _refuse(tx, record, refused)
    elif saved := next((each for each in answer.document.played if each.id == key), None):
        await take_played(tx, saved)


async def take_played(tx: Transaction, saved: SavedGame | SavedResult) -> bool:
    """Gives False if the phone lacks the part of the log that is left out."""
    if await tx.get(Club, saved.club) is None:
        tx.add(Club(id=saved.club, origin="", look=saved.club))
    if isinstance(saved, SavedResult):
        await merge_result(tx, saved, from_server=True)
        return await _confirm(tx, saved)
    if row := await tx.get(GameRow, saved.id):
        mine = await storage.load(tx, row)
        if (theirs := logs.as_sent(mine, saved)) is None:
            return False
        shared = logs.in_common(mine, theirs)
        if not shared or (replica_of(row).version and mine.began != theirs.began):
            await _refuse(tx, row, Refused(NotKeeper.code))  # Another game has got its id.
            return True
        if row.erase_at and shared < len(theirs.log):
            # A deletion was meant for the game as the phone had it.
            tx.update(
                row, changed_at={x: at for x, at in row.changed_at.items() if x != "erase_at"}
            )
    elif saved.since:
        return False
    outcome = await merge_game(tx, saved, from_server=True)
    row = await _follow_table(tx, saved)
    if outcome is not Outcome.DIVERGED:
        return await _confirm(tx, saved)
    mine = await storage.load(tx, row)
    if not await agree(tx, mine, saved, proposal(mine, saved, tx.now)):
        _wait(tx, row, unmerged=saved)
    return True


def proposal(mine: StoredGame, saved: SavedGame, now: float, apart: bool = False) -> Proposal:
    theirs = logs.as_sent(mine, saved)
    assert theirs
    return propose(mine, theirs, logs.in_common(mine, theirs), now, apart)


async def agree(tx: Transaction, mine: StoredGame, saved: SavedGame, proposed: Proposal) -> bool:
    """Stores the merged sheet, unless a person must be asked or the rules forbid it."""
    if not (proposed.is_certain and isinstance(merged := proposed.outcome, StoredGame)):
        return False
    own_turtles, once = _own_turtles(mine, merged), proposed.counted_once
    merged = merged.with_row(turtles=saved.turtles, counted_once=saved.counted_once)
    merged = taps.remember(merged.with_turtles(own_turtles), saved.unlogged_taps)
    known = {"", *merged.row.unlogged_taps} - once.keys()
    ids = [entry.command_id for entry in mine.log[1:] if entry.command_id not in known]
    merged = taps.with_outcomes(merged, ids, once).with_row(deal=None, countdown=None)
    await storage.save(tx, merged)
    return await _confirm(tx, saved)


async def forget(tx: Transaction, rows: Sequence[Played]) -> None:
    """Takes them off the phone. A table whose rematch goes is back at the game before."""
    await erasing.erase(tx, rows)
    for table in {row.table for row in rows if isinstance(row, GameRow)}:
        await starting.follow_latest(tx, table)


async def _refuse(tx: Transaction, record: Synced, refused: Refused) -> None:
    if refused.code == NotOnServer.code and isinstance(record, GameRow) and record.mode.coached:
        await forget(tx, [record])  # Practice is erased after some hours.
    elif refused.code in NOT_KEPT or (has_unsent(record) and refused.code != NewerRelease.code):
        _wait(tx, record, refused=refused)


def _wait(
    tx: Transaction,
    record: Synced,
    refused: Refused | None = None,
    unmerged: SavedGame | None = None,
) -> None:
    """The same again is not written, since a person's choice holds only for the revision shown."""
    replica = replace(replica_of(record), refused=refused, unmerged=unmerged)
    if replica != record.replica:
        tx.update(record, replica=replica)


async def _take_away(tx: Transaction, record: Synced, refused: Refused | None) -> None:
    """Only a tombstone takes something off the phone, and never with unsent changes."""
    if isinstance(record, Club):
        await _forget_club(tx, record)
    elif has_unsent(record) and record.erase_at is None:
        is_shut_out = refused and refused.code == NotKeeper.code
        _wait(tx, record, Refused(NotKeeper.code if is_shut_out else UnknownGame.code))
    else:
        await forget(tx, [record])


async def _forget_club(tx: Transaction, club: Club) -> None:
    """Games with unsent changes stay, with their own people, in a club with no name or origin."""
    rows = await erasing.all_played(tx, club=club.id)
    await forget(tx, [row for row in rows if not has_unsent(row)])
    if not (unsent := list(filter(has_unsent, rows))):
        await erasing.erase_club(tx, club)
        return
    playing = {person for row in unsent for person in row.people.values()}
    tx.delete(*(x for x in await tx.find(ClubPerson, club=club.id) if x.id not in playing))
    tx.delete(*await tx.find(Grant, club=club.id), *await tx.find(Change, club=club.id))
    blank = values_of(Club(id=club.id, origin="", look=club.id), Club)
    tx.remember(tx.update(club, **blank), None)


async def _confirm(tx: Transaction, saved: SavedGame | SavedResult) -> bool:
    """What the phone `may_remove` is stored as if it had just added it."""
    row = await storage.find_played(tx, saved.id)
    assert row
    version = saved.since + len(saved.log) if isinstance(saved, SavedGame) else 0
    replica = Replica(saved.revision, version, saved.changed_at)
    added_by = KEY if saved.may_remove else ""
    if (row.replica, row.added_by) != (replica, added_by):
        tx.update(row, replica=replica, added_by=added_by, added_at=tx.now)
    return True


async def _follow_table(tx: Transaction, saved: SavedGame) -> GameRow:
    """A rematch that the phone has yet to send stays its table's current game."""
    row, table = await tx.get(GameRow, saved.id), await tx.get(Table, saved.table)
    assert row
    if row.table != saved.table:
        row = tx.update(row, table=saved.table)
    table = table or storage.blank_table(row)
    current = await tx.get(GameRow, table.game)
    is_unsent = current and current.id != saved.id and not replica_of(current).version
    game = table.game if is_unsent else saved.current
    if (table.game, table.club) != (game, row.club) or (row.rematch_of and not table.revision):
        tx.remember(tx.update(table, game=game, club=row.club), None)
    return row


def _own_turtles(mine: StoredGame, merged: StoredGame) -> Turtles:
    """The phone's, in the merged game's order. A latecomer may have got another id there."""
    own = dict(enumerate(mine.row.turtles, 1))
    by_name = {player.name: own.get(player.id) for player in mine.game.sheet.players}
    by_name |= {name: own.get(player) for player, name in first_names(mine.game).items()}
    founders = len(merged.game.start.names)
    return tuple(
        own.get(player) if player <= founders else by_name.get(name)
        for player, name in first_names(merged.game).items()
    )
