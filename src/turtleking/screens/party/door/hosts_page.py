"""Where a host goes back to after adding or removing people."""

from turtleking.tables.addresses import Lobby, Place


def hosts_page(place: Place) -> str:
    is_tournament = isinstance(place, Lobby) and place.tournament
    return f"/t/{place.id}/host" if is_tournament else f"/g/{place.id}"
