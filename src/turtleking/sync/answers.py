"""The phone's side: takes in the server's answer, and puts the phone's own tail after it."""

from dataclasses import replace
from typing import Any

from turtleking.access import grants
from turtleking.access.rights import NotKeeper
from turtleking.clubs.merging import Outcome, logs, merge
from turtleking.formats.document import Document, SavedClub, SavedGame, SavedResult
from turtleking.games import erasing, storage, taps
from turtleking.games.errors import NotOnServer, UnknownGame
from turtleking.games.merge.proposal import Proposal, propose
from turtleking.games.players import roster_of
from turtleking.games.stored_game import StoredGame
from turtleking.people.turtles import Turtles
from turtleking.rules.game import first_names
from turtleking.store import (
    Club,
    ClubPerson,
    GameRow,
    Grant,
    Played,
    Refused,
    Replica,
    Role,
    Table,
    Transaction,
)
from turtleking.store.errors import NewerRelease
from turtleking.sync.messages import KEY, Answer
from turtleking.sync.status import NOT_KEPT, has_unsent, replica_of


async def take_club(tx: Transaction, saved: SavedClub) -> None:
    await merge(tx, Document(clubs=(saved,)), from_server=True)
    club, theirs = await tx.get(Club, saved.id), {person.id: person for person in saved.people}
    assert club
    people = (await roster_of(tx, club)).by_id.values()
    is_ahead = any(x.changed_at != getattr(theirs.get(x.id), "changed_at", {}) for x in people)
    replica = Replica(saved.revision, changed_at=None if is_ahead else saved.changed_at)
    if saved.role and replica != club.replica:
        await grants.give(tx, tx.update(club, replica=replica), Role(saved.role))


async def drop_edits(tx: Transaction, club: Club) -> None:
    """The server has refused them, so what it has comes to hold."""
    for person in await tx.find(ClubPerson, club=club.id):
        tx.update(person, changed_at={})
    tx.remember(tx.update(club, changed_at={}), None)


async def take_played(
    tx: Transaction, saved: SavedGame | SavedResult, from_page: bool = False
) -> bool:
    """Gives False if the phone lacks the part of the log that is left out."""
    row = await storage.find_played(tx, saved.id)
    if await tx.get(Club, saved.club) is None:
        tx.add(Club(id=saved.club, origin="", look=saved.club))
    if isinstance(saved, SavedResult):
        await merge(tx, Document(results=(saved,)), from_server=True)
        return await _confirm(tx, saved, Replica(saved.revision, 0, saved.changed_at))
    mine = await storage.load(tx, row) if isinstance(row, GameRow) else None
    theirs = logs.as_sent(mine, saved) if mine else None
    if theirs is None and (mine or saved.since):
        return False
    if mine and theirs:
        shared, old = logs.in_common(mine, theirs), replica_of(mine.row)
        if not shared or (old.version and mine.began != theirs.began):
            return await refuse(tx, mine.row, Refused(NotKeeper.code))
        if mine.row.erase_at and shared < len(theirs.log):
            # A deletion was meant for the game as the phone had it.
            dates = {name: at for name, at in mine.row.changed_at.items() if name != "erase_at"}
            tx.update(mine.row, changed_at=dates)
    outcome = (await merge(tx, Document(games=(saved,)), from_server=True))[saved.id]
    await _follow_table(tx, saved)
    if outcome is Outcome.DIVERGED:
        mine = await stored_game(tx, saved.id)
        proposed = proposal(mine, saved, tx.now)
        if not await agree(tx, mine, saved, proposed):
            tx.update(mine.row, replica=replace(replica_of(mine.row), unmerged=saved, refused=None))
        return True
    return await _confirm(tx, saved, _confirmed(saved), from_page)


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
    return await _confirm(tx, saved, _confirmed(saved))


async def refuse(tx: Transaction, record: Any, refused: Refused) -> bool:
    is_practice = isinstance(record, GameRow) and record.mode.coached
    if refused.code == NotOnServer.code and is_practice:
        await erasing.erase(tx, [record])  # Practice is erased after some hours.
    elif refused.code in NOT_KEPT or (has_unsent(record) and refused.code != NewerRelease.code):
        replica = replace(replica_of(record), refused=refused, unmerged=None)
        if replica != record.replica:
            tx.update(record, replica=replica)
    return True


async def take_away(tx: Transaction, record: Club | Played, answer: Answer) -> None:
    """Only a tombstone takes something off the phone, and not even that if it has unsent changes."""
    if isinstance(record, Club):
        rows = await erasing.all_played(tx, club=record.id)
        await erasing.erase(tx, [row for row in rows if not has_unsent(row)])
        tx.delete(*await tx.find(Grant, club=record.id))
        if any(map(has_unsent, rows)):
            await refuse(tx, record, answer.refused[record.id])
        else:
            await erasing.erase_club(tx, record)
    elif has_unsent(record) and record.erase_at is None:
        refused = answer.refused.get(record.id)
        is_shut_out = refused and refused.code in NOT_KEPT and refused.code != NotOnServer.code
        await refuse(tx, record, refused if refused and is_shut_out else Refused(UnknownGame.code))
    else:
        await erasing.erase(tx, [record])


async def stored_game(tx: Transaction, game_id: str) -> StoredGame:
    """Deleted or not."""
    if (row := await tx.get(GameRow, game_id)) is None:
        raise UnknownGame
    return await storage.load(tx, row)


def _confirmed(saved: SavedGame) -> Replica:
    return Replica(saved.revision, saved.since + len(saved.log), saved.changed_at)


async def _confirm(
    tx: Transaction, saved: SavedGame | SavedResult, replica: Replica, from_page: bool = False
) -> bool:
    """A page does not say who may remove the game, so one that is new to the phone is pulled too."""
    row = await storage.find_played(tx, saved.id)
    assert row
    added_by = row.added_by if from_page else KEY if saved.may_remove else ""
    if (row.replica, row.added_by) != (replica, added_by):
        tx.update(row, replica=replica, added_by=added_by, added_at=tx.now)
    return True


async def _follow_table(tx: Transaction, saved: SavedGame) -> None:
    """A rematch that the phone has yet to send stays its table's current game."""
    row, table = await tx.get(GameRow, saved.id), await tx.get(Table, saved.table)
    assert row
    if row.table != saved.table:
        row = tx.update(row, table=saved.table)
    current = await tx.get(GameRow, table.game) if table else None
    is_unsent = current and current.id != saved.id and not replica_of(current).version
    if (table.game if table else row.id) != saved.current and not is_unsent:
        tx.remember(tx.update(table or storage.blank_table(row), game=saved.current), None)
    elif table is None and row.rematch_of:
        tx.add(storage.blank_table(row))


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
