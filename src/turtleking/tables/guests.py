"""Who is at a party, in its lobby or during a game."""

from turtleking import rules
from turtleking.games import arrivals
from turtleking.games.stored_game import StoredGame
from turtleking.rules.names import name_key
from turtleking.store import Arrival, TurnedAway
from turtleking.tables.addresses import Place


def namesake(place: Place, name: str) -> rules.Player | Arrival | None:
    """Who has that name here, or had it when they sat down."""
    here: list[rules.Player | Arrival] = [*place.table.party.arriving] if place.table.party else []
    if isinstance(place, StoredGame):
        here = [*place.sheet.players, *place.game.sheet.players, *here]
    return next((each for each in here if name_key(each.name) == name_key(name)), None)


def phone_of(place: Place, known: rules.Player | Arrival) -> str | None:
    if isinstance(known, Arrival):
        return known.phone
    return next((phone for phone, seat in place.table.seats.items() if seat == known.id), None)


def seated_phones(place: Place) -> dict[str, str]:
    """Each with its player's name. Those who are out count, but not those who have left."""
    if not isinstance(place, StoredGame):
        arriving = place.table.party.arriving if place.table.party else ()
        return {each.phone: each.name for each in arriving if each.phone}
    names = {player.id: player.name for player in place.staying}
    return {phone: names[seat] for phone, seat in place.seats.items() if seat in names}


def turned_away(place: Place) -> tuple[TurnedAway, ...]:
    if isinstance(place, StoredGame):
        return arrivals.turned_away(place)
    return place.table.party.turned_away if place.table.party else ()
