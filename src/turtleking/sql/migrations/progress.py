"""Tells the operator how a long migration is getting on."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_STEP = 1000


def with_progress(doing: str, games: Iterable[T], total: int) -> Iterator[T]:
    """A few games are done in a moment, and nothing is said of them."""
    for done, game in enumerate(games, 1):
        yield game
        if total >= _STEP and (done % _STEP == 0 or done == total):
            print(f"Upgrading: {doing} {done} of {total} games", file=sys.stderr, flush=True)
