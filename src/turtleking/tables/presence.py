"""Whether anyone who can run a party's table is there. Pages hear of it only when it changes."""

from dataclasses import replace

from turtleking.access.rights import EVENING_SECONDS
from turtleking.store import Presence, Table, Transaction

AWAY_SECONDS = 60
_FRESH_SECONDS = 8  # A keeper's page calls every ten seconds, so that a tap need not write.


async def note(tx: Transaction, table_id: str, is_host: bool) -> None:
    """A keeper has been heard from. One who `is_host` keeps the table in their own right."""
    table = await tx.get(Table, table_id)
    if table is None or table.party is None:
        return
    presence = await tx.get(Presence, table_id) or Presence(id=table_id)
    if tx.now >= (presence.host_seen if is_host else presence.seen) + _FRESH_SECONDS:
        tx.update(presence, seen=tx.now, host_seen=tx.now if is_host else presence.host_seen)
    if table.party.host_is_away:
        tx.update(table, party=replace(table.party, host_is_away=False))


async def away_from(tx: Transaction, table_id: str) -> float:
    """When the host counts as away. After a restart, their phone gets a minute to call again."""
    presence = await tx.get(Presence, table_id)
    return max(presence.seen if presence else 0, tx.db.started) + AWAY_SECONDS


async def evening_ends(tx: Transaction, table_id: str) -> float:
    """It goes by the host alone, so that guests cannot keep an evening going for days."""
    presence = await tx.get(Presence, table_id)
    return (presence.host_seen if presence else 0) + EVENING_SECONDS


async def is_away(tx: Transaction, table: Table) -> bool:
    return bool(table.party and table.party.host_is_away) or tx.now >= await away_from(tx, table.id)


async def tell_if_away(tx: Transaction, table_id: str) -> None:
    table = await tx.get(Table, table_id)
    if table and table.party and not table.party.host_is_away and await is_away(tx, table):
        # Written so as to conflict with a keeper who calls at this moment.
        tx.update(await tx.get(Presence, table_id) or Presence(id=table_id))
        tx.update(table, party=replace(table.party, host_is_away=True))
