"""What has been drawn of one game or lobby, so that nothing is drawn twice."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from turtleking.games.stored_game import StoredGame
from turtleking.store import GameRow, Pairing, Record
from turtleking.tournaments.stored_tournament import Live, StoredTournament

T = TypeVar("T")
_SECRETS_KEPT = 100


def records_of(shown: Live) -> list[Record]:
    if isinstance(shown, Pairing):
        return [shown]
    if isinstance(shown, StoredTournament):
        return [shown.table, shown.club, shown.row, *(game.row for game in shown.games.values())]
    return [shown.table, shown.club, *([shown.row] if isinstance(shown, StoredGame) else [])]


def public_state(shown: Live) -> list[tuple[str, int]]:
    """A secret, such as a guess, leaves it as it is."""
    records = records_of(shown)
    return [(x.id, x.public_revision if type(x) is GameRow else x.revision) for x in records]


class RenderCache:
    """It holds what was used since the last change, and in the change before that."""

    def __init__(self) -> None:
        self._shown: Live | None = None
        self._state: list[tuple[str, int]] = []
        self._now: dict[Hashable, Any] = {}
        self._before: dict[Hashable, Any] = {}

    def at(self, shown: Live) -> "RenderCache":
        """A secret, such as a guess, is no change: it is part of who is looking."""
        if shown is self._shown:
            return self
        self._shown, state = shown, public_state(shown)
        if isinstance(shown, StoredGame):
            # Or what is drawn for each secret would pile up while the game is paused.
            state.append(("", shown.row.secret_writes // _SECRETS_KEPT))
        if state != self._state:
            self._state, self._before, self._now = state, self._now, {}
        return self

    def until_change(self, key: Hashable, draw: Callable[[], T]) -> T:
        """The `key` must hold all that `draw` knows of who is looking."""
        if key not in self._now:
            self._now[key] = draw()
        drawn: T = self._now[key]
        return drawn

    def once(self, macro: Callable[..., str], *values: Hashable) -> str:
        """A macro is drawn again only when its values have changed."""
        key = macro, values
        if (html := self._now.get(key)) is None:
            html = self._now[key] = self._before.get(key) or macro(*values)
        return html

    def before_change(self, key: Hashable) -> Any:
        return self._before.get(key)
