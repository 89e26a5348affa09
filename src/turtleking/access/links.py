"""Links that give a role. Only the hash of a link's secret is stored."""

from turtleking.access import grants
from turtleking.access.rights import NotAllowed
from turtleking.rules.errors import Refusal, translatable
from turtleking.store import Between, Club, Grant, Link, Record, Role, Table, Transaction
from turtleking.store.keys import key_of

MOST_LINKS = 1000  # To one club or table. As many users can come in by them.


class DeadLink(NotAllowed):
    text = translatable("This link no longer works. Ask for a new one.")


async def make(tx: Transaction, place: Club | Table, role: Role, secret: str) -> None:
    """A club has one link to join for each member's phone, so only a table's need a limit."""
    if await tx.get(Link, key_of(secret)) is None:
        if isinstance(place, Table):
            await _check_room(tx, Link, place, role)
        tx.add(Link(id=key_of(secret), role=role, **grants.where(place)))
        tx.update(place)


async def find(tx: Transaction, secret: str) -> Link:
    """It is written too, so that it cannot be used at the moment when it is being ended."""
    if link := await tx.get(Link, key_of(secret)):
        return tx.update(link)
    raise DeadLink


async def use(tx: Transaction, link: Link, place: Club | Table) -> None:
    if link.role is not Role.OWNER:  # Only an owner can make room.
        await _check_room(tx, Grant, place, link.role)
    await grants.give(tx, place, link.role, link.id)


async def close(tx: Transaction, place: Club | Table, role: Role) -> None:
    """Ends the links up to that role. Those who came by them stay."""
    tx.delete(*await tx.find(Link, role=Between(most=role), **grants.where(place)))


async def end(tx: Transaction, place: Club | Table, role: Role) -> None:
    """Ends the links up to that role, and the grants that came by one but for the asker's own."""
    await close(tx, place, role)
    user = await tx.user()
    ended = [x for x in await tx.find(Grant, **grants.where(place)) if x.link and x.role <= role]
    await grants.end(tx, place, [grant for grant in ended if grant.user != user])
    for own in (grant for grant in ended if grant.user == user):
        tx.update(own, link=None)


async def _check_room(tx: Transaction, kind: type[Record], at: Club | Table, role: Role) -> None:
    if (await tx.count(kind, "role", **grants.where(at)))[role] >= MOST_LINKS:
        text = translatable("There can be at most %(most)s links and phones. Renew the link first.")
        raise Refusal(text, most=MOST_LINKS)
