"""A guest runs the table while the host is away, until the host takes it back."""

from dataclasses import replace

from turtleking.access.rights import EVENING_SECONDS, NotAllowed, NotHost, host_is_member
from turtleking.games.stored_game import StoredGame
from turtleking.rules.errors import Refusal, translatable
from turtleking.store import StandIn, Transaction
from turtleking.tables import presence, seats
from turtleking.tables.addresses import Place
from turtleking.tables.dealing.actions import without_leaver
from turtleking.tables.door import Door
from turtleking.tables.guests import seated_phones


class EveningIsOver(NotAllowed):
    text = translatable("That party is over. Only its host can change it now.")


class HostIsHere(Refusal):
    text = translatable("Someone is already running the table.")


def is_tonight(place: Place, now: float) -> bool:
    if isinstance(place, StoredGame):
        return now < place.touched + EVENING_SECONDS
    return not place.tournament or now < place.table.code_drawn + EVENING_SECONDS


async def stand_in(tx: Transaction, door: Door, phone: str) -> StandIn:
    began = door.game.began if door.game else 0
    return StandIn(phone, began, await presence.evening_ends(tx, door.table.id))


async def check_host_is_away(tx: Transaction, door: Door) -> None:
    """It lets a guest do what is otherwise for the host."""
    is_over = tx.now >= await presence.evening_ends(tx, door.table.id)
    if is_over or not await host_is_member(tx, door.table):
        raise EveningIsOver
    if not await presence.is_away(tx, door.table):
        raise HostIsHere


async def take_over(tx: Transaction, door: Door) -> None:
    """Of two guests who tap at once, the second finds that someone is there again."""
    if door.phone.keeps:
        return
    if door.phone.key not in seated_phones(door.place):
        raise seats.NotAtTable
    await check_host_is_away(tx, door)
    await door.save(_dealing_here(tx, door), stand_in=await stand_in(tx, door, door.phone.key))
    await presence.note(tx, door.table.id, is_host=False)


async def take_back(tx: Transaction, door: Door, is_in_own_right: bool) -> None:
    """The browser that the host began in can also take it from the one that they moved to."""
    party, key = door.party, door.phone.key
    if not (is_in_own_right or (party.moved_host and party.moved_host.phone == key)):
        raise NotHost
    moved_host = None if is_in_own_right and not party.stand_in else party.moved_host
    turned_away = tuple(replace(x, is_told=x.is_told or x.phone == key) for x in party.turned_away)
    game = _dealing_here(tx, door)
    await door.save(game, stand_in=None, moved_host=moved_host, turned_away=turned_away)


def _dealing_here(tx: Transaction, door: Door) -> StoredGame | None:
    return door.game and without_leaver(seats.with_dealer(door.game, door.phone.key), tx)
