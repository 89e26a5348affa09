"""What a route declares, and how the names in its path are loaded and guarded."""

from collections.abc import Awaitable, Callable
from enum import Enum
from functools import partial
from typing import Any, NamedTuple

from turtleking.access.rights import Guarded, Right, allowed
from turtleking.clubs import clubs
from turtleking.games import storage
from turtleking.games.stored_game import StoredGame
from turtleking.screens.request import Response
from turtleking.store import Club, Played, Transaction
from turtleking.tables import addresses
from turtleking.tournaments import storage as tournaments
from turtleking.tournaments.stored_tournament import StoredTournament

Handler = Callable[..., Awaitable[Response | None]]


class Rate(Enum):
    """How often one address may ask. `WRONG_CODES` counts only the requests that find nothing."""

    NEW_GAMES = "600 per minute"
    NEW_TOURNAMENTS = "120 per minute"
    WRONG_CODES = "300 per 10 minutes"
    AT_DOORS = "1000 per minute"
    UPLOADS = "60 per 5 minutes"
    PREVIEWS = "300 per minute"


class Route(NamedTuple):
    """`show` answers a GET and `act` a POST, each in one transaction.

    Both get the request, and for each `{name}` in the path what `LOADERS` makes of it.
    The asker `needs` a right to that, and `to_act` one more. The `rate` counts the POSTs, if any.
    If a handler returns nothing, the answer is the game's own page.
    If `act` is refused, nothing is stored, and `show` draws the form again with the refusal.
    A page that `is_look` is behind a club's link to look, so a crowd may open it at once.
    """

    path: str
    show: Handler | None = None
    act: Handler | None = None
    needs: Right = Right.NONE
    to_act: Right = Right.NONE
    rate: Rate | None = None
    needs_server: bool = False
    takes_file: bool = False
    is_look: bool = False


LOADERS: dict[str, Callable[[Transaction, str], Awaitable[Any]]] = {
    "stored": storage.get,
    "row": storage.get_played,
    "place": addresses.place_at,
    "current": addresses.current_at,
    "shown": addresses.shown_at,
    "anything": addresses.anything_at,
    "tournament": tournaments.get,
    "club": clubs.at_address,
    "named_club": clubs.named_at,
    "deleted_club": partial(clubs.at_address, deleted=True),
}


def guarded(loaded: object) -> Guarded | None:
    """The record that rights to it are about."""
    if isinstance(loaded, StoredGame):
        return loaded.row
    if isinstance(loaded, addresses.Lobby | StoredTournament):
        return loaded.table
    return loaded if isinstance(loaded, Club | Played) else None


async def rights_to(loaded: object, tx: Transaction) -> Right:
    return await allowed(tx, record) if (record := guarded(loaded)) else Right.NONE
