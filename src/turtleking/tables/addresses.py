"""What a live page can show. A lobby has the address that its first game will have."""

from typing import NamedTuple

from turtleking.games import storage
from turtleking.games.errors import HasNoSheet, UnknownGame
from turtleking.games.stored_game import StoredGame
from turtleking.store import Club, GameRow, Pairing, Played, Table, Tournament, Transaction


class Lobby(NamedTuple):
    """A table with an open door and no game yet. A `tournament` keeps its lobby for its door."""

    table: Table
    club: Club
    tournament: Tournament | None = None

    @property
    def id(self) -> str:
        return self.table.id

    @property
    def revision(self) -> int:
        return self.table.revision


Place = StoredGame | Lobby
Shown = Place | Pairing


async def shown_at(tx: Transaction, address: str) -> Shown:
    if await tx.get(GameRow, address) is None:
        if pairing := await tx.get(Pairing, address):
            return pairing
        if (table := await tx.get(Table, address)) and table.game is None:
            return Lobby(table, await storage.club_of(tx, table), await tx.get(Tournament, address))
    return await storage.get(tx, address)


async def anything_at(tx: Transaction, address: str) -> Shown | Played:
    try:
        return await shown_at(tx, address)
    except HasNoSheet:
        return await storage.get_played(tx, address)


async def place_at(tx: Transaction, address: str) -> Place:
    if isinstance(shown := await shown_at(tx, address), Pairing):
        raise UnknownGame
    return shown


async def current_at(tx: Transaction, address: str) -> Place:
    """If the game there is over, the one that its table has gone on to."""
    place = await place_at(tx, address)
    if isinstance(place, StoredGame) and place.rematch and place.sheet.over:
        return await storage.get(tx, place.rematch)
    return place
