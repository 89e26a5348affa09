"""Tells that two stored games are one game, restored from a backup under another id.

A restored game's id ends in a hash of the id that the game first had. So it is known again in
any later backup or list, and the first id, which is a right to watch, cannot be read from it.
"""

from functools import lru_cache

from turtleking.store.keys import digest

_ORIGIN_LENGTH = 12
_MARK = "-"  # No other id that the app makes has one.


@lru_cache(4096)  # It is asked at each change to a row.
def origin(game_id: str) -> str:
    _, mark, found = game_id.partition(_MARK)
    return found if mark and len(found) == _ORIGIN_LENGTH else digest(game_id)[:_ORIGIN_LENGTH]


def own_id(key: str, game_id: str) -> str:
    """The id of one keeper's own copy of that game. The key makes it unguessable."""
    return f"{digest(key, game_id)}{_MARK}{origin(game_id)}"
