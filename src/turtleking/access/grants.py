"""Giving roles, and ending them."""

from typing import Any

from turtleking.rules.errors import Refusal, translatable
from turtleking.store import Club, Table, Tombstone, Transaction
from turtleking.store.records.access import Device, Grant, Role, User, grant_id


def where(place: Club | Table) -> dict[str, Any]:
    """The field by which a grant or a link refers to it."""
    return {"club" if isinstance(place, Club) else "table": place.id}


async def stored_user(tx: Transaction, device: str = "") -> User:
    """A device's, or else the asker's. One is stored with the first thing that they are given."""
    known = await tx.get(Device, device := device or tx.device)
    if user := await tx.get(User, known.user if known else device):
        return user
    tx.add(Device(id=device, user=device, since=tx.now))
    return tx.add(User(id=device, since=tx.now))


async def give(
    tx: Transaction, place: Club | Table, role: Role, link: str | None = None, device: str = ""
) -> None:
    """To the device's user or else the asker, unless they have that much already."""
    user = (await stored_user(tx, device)).id
    new = Grant(
        id=grant_id(user, place.id), user=user, role=Role.NONE, since=tx.now, **where(place)
    )
    if (grant := await tx.get(Grant, new.id) or new).role < role:
        tx.update(grant, role=role, link=link)
        tx.update(place)


async def end(tx: Transaction, place: Club | Table, grants: list[Grant]) -> None:
    """On all of each user's phones. A club's games then leave those phones."""
    tx.delete(*grants)
    place = tx.update(place)
    for grant in grants:
        if grant.club:
            await leave_tombstone(tx, grant.id, place.revision)


async def remove_member(tx: Transaction, club: Club, user: str) -> None:
    members = await tx.find(Grant, club=club.id)
    if [grant.user for grant in members if grant.role is Role.OWNER] == [user]:
        text = translatable("You are the only owner. Make a member an owner, or delete the club.")
        raise Refusal(text)
    await end(tx, club, [grant for grant in members if grant.user == user])


async def leave_tombstone(tx: Transaction, key: str, revision: int) -> None:
    old = await tx.get(Tombstone, key)
    tx.update(old or Tombstone(id=key, last_revision=revision), last_revision=revision)
