"""The phone's side: what a person can do with what the server has not taken."""

from dataclasses import replace
from enum import StrEnum

from turtleking.access.rights import role_in
from turtleking.clubs import clubs, people
from turtleking.clubs.merging import logs
from turtleking.games import erasing, filing, storage
from turtleking.games.errors import NotOnServer
from turtleking.games.players import roster_of
from turtleking.store import Club, GameRow, Played, Result, Role, Transaction
from turtleking.store.keys import new_id
from turtleking.store.records.origin import own_id
from turtleking.sync import answers
from turtleking.sync.messages import KEY
from turtleking.sync.status import Saved, how_saved, replica_of

# `ANOTHER` says that a result is not the one that the club has already.
Choice = StrEnum("Choice", "COPY DROP ANOTHER")


async def decide(tx: Transaction, row: Played, choice: Choice) -> str:
    """Gives the id of the game to go on with."""
    if choice is Choice.ANOTHER and isinstance(row, Result):
        return tx.update(row, is_another=True, replica=None).id
    copy = None
    if choice is Choice.COPY:
        copy = tx.update(await _copy(tx, row, new_id(), await clubs.own_or_new(tx)), copy=True)
    if isinstance(row, GameRow) and (saved := replica_of(row).unmerged):
        mine = await storage.load(tx, row)
        if theirs := logs.as_sent(mine, saved):
            await storage.write(tx, mine, theirs.with_row(deal=None, turtles=saved.turtles))
            await answers.take_played(tx, saved)
    else:  # The next pull brings it again, if it is still this phone's.
        await answers.forget(tx, [row])
    return (copy or row).id


async def only_here(tx: Transaction) -> list[Played]:
    """The last touched first."""
    rows = (row for row in await erasing.all_played(tx) if how_saved(row) is Saved.ONLY_HERE)
    return sorted(rows, key=lambda row: -row.touched)


async def lost_clubs(tx: Transaction) -> list[Club]:
    return [club for club in await tx.find(Club) if how_saved(club) is Saved.ONLY_HERE]


def is_on_server(record: Played | Club) -> bool:
    refused = replica_of(record).refused
    return refused is not None and refused.code != NotOnServer.code


async def is_anothers(tx: Transaction, row: Played) -> bool:
    """Whether the phone only helped to keep it, so that the copy on the server has its keeper."""
    return is_on_server(row) and not await role_in(tx, row.club)


async def remove_others(tx: Transaction) -> None:
    """No last copy goes this way."""
    await answers.forget(tx, [row for row in await only_here(tx) if await is_anothers(tx, row)])


async def put_back(tx: Transaction) -> dict[str, str]:
    """Each becomes one that was born on this phone, which the next push creates.

    What the server has for others gets a new id, as when a backup is imported. So does what is
    another's, since they may come later with more of it. Gives the new ids.
    """
    rows, new_ids, copies = await only_here(tx), {}, {}
    club_ids = {row.club for row in rows} | {club.id for club in await lost_clubs(tx)}
    old_clubs: list[Club] = await tx.get_each(*((Club, each) for each in club_ids))
    for club in old_clubs:
        role, replica = await role_in(tx, club.id), replica_of(club)
        if not role:
            copies[club.id] = await clubs.own_or_new(tx)
        elif not (club.name and replica.refused):  # The server may have lost people too.
            tx.update(club, replica=replace(replica, changed_at=None))
        elif role is Role.OWNER and not is_on_server(club):
            tx.update(club, replica=None)
        else:
            kept = {x: getattr(club, x) for x in clubs.KEPT_BY_COPY}
            copies[club.id] = await clubs.found(tx, club.name, **kept)
            for person in (x for x in (await roster_of(tx, club)).people if x.added):
                await people.add(tx, copies[club.id], person.name, person.turtle)
    for row in rows:
        if row.club in copies or is_on_server(row):
            club = copies.get(row.club) or await storage.club_of(tx, row)
            new_ids[row.id] = (await _copy(tx, row, own_id(new_id(), row.id), club)).id
        else:
            tx.update(row, replica=None)
    await answers.forget(tx, [row for row in rows if row.id in new_ids])
    for club in old_clubs:
        if club.id in copies and not await erasing.all_played(tx, club=club.id):
            await erasing.erase_club(tx, club)
    return new_ids


async def _copy(tx: Transaction, row: Played, copy_id: str, club: Club) -> Played:
    copy = replace(row, id=copy_id, revision=0, replica=None, erase_at=None, added_by=KEY)
    if club.id != row.club:
        copy = replace(copy, club=club.id, **await filing.people_moved(tx, row, club))
    if isinstance(row, GameRow) and isinstance(copy, GameRow):
        copy = replace(copy, table=new_id(), rematch_of=None)
        stored = replace(await storage.load(tx, row), row=copy, table=storage.blank_table(copy))
        return (await storage.write(tx, None, stored)).row
    return tx.add(replace(copy, is_another=True) if isinstance(copy, Result) else copy)
