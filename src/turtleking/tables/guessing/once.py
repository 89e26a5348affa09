"""Work that a whole room of guessers asks for, and that is done once."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from turtleking.games.stored_game import StoredGame

T = TypeVar("T")


def once_per_game(work: Callable[[StoredGame], T]) -> Callable[[StoredGame], T]:
    """As `cached_property` does. A stored game never changes, so the answer stays true."""

    @wraps(work)
    def cached(stored: StoredGame) -> T:
        if work.__name__ not in (kept := vars(stored)):
            kept[work.__name__] = work(stored)
        answer: T = kept[work.__name__]
        return answer

    return cached
