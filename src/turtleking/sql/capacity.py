"""Past its capacity the store refuses at once, so that no queue grows without end."""

from turtleking.rules.errors import translatable
from turtleking.store.errors import Unavailable

MOST_WAITING = 500


class Busy(Unavailable):
    code = "busy"
    text = translatable("The server is very busy just now. Try again in a moment.")


class Capacity:
    """Counts those who are inside its `with` block."""

    def __init__(self) -> None:
        self._waiting = 0

    def __enter__(self) -> None:
        if self._waiting >= MOST_WAITING:
            raise Busy
        self._waiting += 1

    def __exit__(self, *_: object) -> None:
        self._waiting -= 1
