"""TVs that wait for a table, or have been given one."""

from turtleking.games.stored_game import IDLE_SECONDS
from turtleking.store import GameRow, Pairing, Table, Transaction
from turtleking.store.keys import new_id
from turtleking.tables import codes
from turtleking.tables.addresses import Lobby, Place


async def new(tx: Transaction) -> Pairing:
    return tx.add(Pairing(id=new_id(), code=await codes.unused(tx), erase_at=tx.now + IDLE_SECONDS))


def show(tx: Transaction, pairing: Pairing, address: str) -> Pairing:
    return tx.update(pairing, show=address, erase_at=tx.now + IDLE_SECONDS)


async def addresses_shown(tx: Transaction, among: set[str]) -> set[str | None]:
    return {pairing.show for pairing in await tx.find(Pairing, show=among)}


async def move(tx: Transaction, old: Place, to: Place) -> None:
    """A TV may have been paired at any of its table's games."""
    games = {row.id for row in await tx.find(GameRow, table=old.table.id)}
    if paired := await tx.find(Pairing, show=games | {old.table.id}):
        for pairing in paired:
            show(tx, pairing, to.id)
        # The TVs watch the table, and ask where they belong when it changes.
        tx.update(old.table)
        if final := await _final_table(tx, old):
            tx.update(final)


async def _final_table(tx: Transaction, place: Place) -> Table | None:
    rounds = place.tournament.rounds if isinstance(place, Lobby) and place.tournament else ()
    final = next((each.tables[0] for each in rounds if each.is_final), None)
    return await tx.get(Table, final.game) if final else None
