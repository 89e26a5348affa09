"""One user's phones: adding one by a link, which brings everything, and signing one out."""

from dataclasses import replace

from turtleking.access import grants
from turtleking.clubs import clubs
from turtleking.clubs.merging.club import merge_people
from turtleking.games import erasing, tournament_games
from turtleking.games.players import roster_of
from turtleking.store import (
    Change,
    Club,
    Device,
    Grant,
    Link,
    Table,
    Tournament,
    Transaction,
    User,
    grant_id,
)
from turtleking.store.keys import key_of, new_id, new_secret

# The user that the commands act as. A phone that opens its link takes over what it has.
MACHINE = "machine"


async def new_link(tx: Transaction, user: User, is_only: bool = True) -> str:
    """Gives its secret. If it `is_only`, the user's earlier links stop working."""
    tx.delete(*await tx.find(Link, user=user.id) if is_only else ())
    tx.add(Link(id=key_of(secret := new_secret()), user=user.id))
    return secret


async def sign_in(tx: Transaction, link: Link) -> None:
    """The asker and the link's user become one user, with all that each of them had."""
    own, other = await grants.stored_user(tx), await tx.get(User, link.user)
    assert other
    if own.id == other.id:
        return
    old, new = (other, own) if other.id == MACHINE else (own, other)
    tx.is_listed = False
    old_clubs = [club for club in await clubs.of_user(tx, old.id) if not club.name]
    new_clubs = [club for club in await clubs.of_user(tx, new.id) if not club.name]
    if len(old_clubs) == 1 and new_clubs:
        await absorb(tx, old_clubs[0], new_clubs[0])
    for grant in await tx.find(Grant, user=old.id):
        moved = replace(grant, id=grant_id(new.id, grant.club or grant.table or ""), user=new.id)
        held = await tx.get(Grant, moved.id) or tx.add(moved)
        best = max(held, grant, key=lambda each: each.role)
        tx.update(held, role=best.role, link=best.link, person=held.person or grant.person)
        tx.delete(grant)
    club_ids = {grant.club for grant in await tx.find(Grant, user=new.id, table=None)}
    for row in await erasing.all_played(tx, club=club_ids, added_by=old.id):
        tx.update(row, added_by=new.id)
    for kind in (Device, Link, Change):
        for record in await tx.find(kind, user=old.id):
            if record.id != MACHINE:
                tx.update(record, user=new.id)
    for hosted in await tx.find(Table, host=old.id):
        tx.update(hosted, host=new.id)
    tx.update(old)
    tx.update(new, answers=old.answers | new.answers)


async def sign_out(tx: Transaction, device: Device) -> None:
    """It becomes a new user's, and forgets the clubs. The links for new phones stop working."""
    for club in await clubs.of_user(tx):
        await grants.leave_tombstone(tx, grant_id(device.id, club.id), tx.update(club).revision)
    kept = await tx.find(Grant, user=device.user, club=None)
    for table in await tx.find(Table, id={grant.table for grant in kept}):
        tx.update(table)  # So that its open pages ask for their rights again.
    tx.delete(*await tx.find(Link, user=device.user))
    tx.update(device, user=tx.add(User(id=new_id(), since=tx.now)).id, since=tx.now)


async def absorb(tx: Transaction, old: Club, new: Club) -> None:
    """Makes one of two clubs that are both a user's own."""
    await merge_people(tx, new, list((await roster_of(tx, old)).by_id.values()))
    tx.update(new, closed_groups=tuple(sorted({*old.closed_groups, *new.closed_groups})))
    for row in await erasing.all_played(tx, club=old.id):
        tx.update(row, club=new.id, changed_at=row.changed_at)
    for table in await tx.find(Table, club=old.id):
        tx.update(table, club=new.id)
    for tournament in await tx.find(Tournament, club=old.id):
        await tournament_games.move(tx, tournament, new.id)
    for change in await tx.find(Change, club=old.id):
        tx.add(replace(change, club=new.id))
    await erasing.erase_club(tx, old, on_purpose=False)
