"""Moves on each tournament that someone is watching. One that nobody watches waits."""

import asyncio
import logging
from collections.abc import Hashable
from functools import partial

from turtleking.rules import Refusal
from turtleking.server.rooms import Rooms
from turtleking.store import Database
from turtleking.tournaments import rounds
from turtleking.tournaments.stored_tournament import StoredTournament

log = logging.getLogger(__name__)

_EVERY_SECONDS = 0.5


async def time_rounds(db: Database, rooms: Rooms) -> None:
    done: dict[str, Hashable] = {}
    while True:
        watched = rooms.tournaments()
        done = {stored.id: done.get(stored.id) for stored in watched}
        for stored in watched:
            if (state := _state(stored, db.now())) != done[stored.id]:
                try:
                    await db.run(partial(rounds.advance, tournament_id=stored.id), lock=stored.id)
                except Refusal:
                    continue  # Such as a database that is busy. It is tried again.
                except Exception:
                    # One tournament must not stop the rounds of all the others.
                    log.exception("A tournament could not go on.")
                done[stored.id] = state
        moments = (_begins(stored) for stored in rooms.tournaments())
        waits = (wait for moment in moments if moment and (wait := moment - db.now()) > 0)
        await asyncio.sleep(min([_EVERY_SECONDS, *waits]))


def _state(stored: StoredTournament, now: float) -> Hashable:
    """Nothing is due while this stays the same, as it does through the deals of a heat."""
    versions = () if stored.unfinished else [game.row.version for game in stored.games.values()]
    is_time = (begins := _begins(stored)) is not None and now >= begins
    return stored.row.revision, stored.table.revision, sum(versions), is_time


def _begins(stored: StoredTournament) -> float | None:
    return stored.row.next_round.begins if stored.row.next_round else None
