"""Every peek at every table redraws the TV, so what has not changed is kept."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from turtleking.screens.render import macros
from turtleking.screens.request import Request
from turtleking.tournaments.stored_tournament import StoredTournament

T = TypeVar("T")
_MACROS = ("heat/regions.html", "between/regions.html", "leaders.html")


class Drawing:
    def __init__(self, request: Request, stored: StoredTournament) -> None:
        self._cache, self.now = request.cache_of(stored), request.db.now()
        self._macros = macros(request.language, *(f"tournament/tv/{x}" for x in _MACROS))
        self._language = request.language

    def __call__(self, macro: str, *values: Hashable) -> str:
        return self._cache.once(self._macros[macro], *values)

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        """It is made again only when the `key` has changed."""
        key = key, self._language
        return self._cache.until_change(key, lambda: self._cache.before_change(key) or make())
