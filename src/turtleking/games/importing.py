"""Stores games from a file, all or none, and never over what is there."""

import asyncio
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum

from turtleking.games import spellings
from turtleking.games.errors import UnknownGame
from turtleking.games.games import Games
from turtleking.games.keys import digest
from turtleking.games.store import Conflict
from turtleking.games.table import Table


class Fate(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    ANOTHERS = "anothers"
    COPIED = "copied"


# What becomes of an arrival, the stored game if there is one, and the game to store.
Plan = tuple[Fate, Table | None, Table]


async def take_in(
    games: Games,
    arriving: Iterable[Table],
    key: str,
    merges: spellings.Merged | None = None,
    as_owner: bool = False,
) -> Counter[Fate]:
    """The machine's owner counts as a keeper of every game."""
    all_merges = spellings.joined(await spellings.merged(games, key), merges or {})
    arrivals = []
    for arrival in arriving:
        arrivals.append(arrival)
        if len(arrivals) % 20 == 0:
            await asyncio.sleep(0)  # Tables in play go on while a long file is checked.
    while True:
        plans = [await _plan(games, arrival, key, as_owner) for arrival in arrivals]
        # A file may hold both a game and the copy that an earlier import made of it. That copy
        # may have been played on, so the longer of the two is stored.
        plans.sort(key=lambda plan: len(plan[2].lines))
        changes = {after.id: (before, after) for _, before, after in plans if after is not before}
        with suppress(Conflict):
            if changes:
                await games.save(list(changes.values()))
            break
    await spellings.keep(games, key, all_merges)
    return Counter(fate for fate, _, _ in plans)


async def _plan(games: Games, arrival: Table, key: str, as_owner: bool) -> Plan:
    try:
        stored = await games.table(arrival.id, deleted_too=True)
    except UnknownGame:
        return Fate.ADDED, None, arrival
    keeper = as_owner or stored.is_keeper(key)
    if _begins_with(stored, arrival) and not keeper:
        return Fate.ANOTHERS, stored, stored
    if keeper and (_begins_with(stored, arrival) or _begins_with(arrival, stored)):
        updated = _updated(stored, arrival)
        return Fate.UNCHANGED if updated is stored else Fate.UPDATED, stored, updated
    copy = arrival.with_state(label=replace(arrival.state.label, copy=True, edited=0))
    copy_id = digest(key, arrival.id, *(line.event for line in arrival.lines))
    fate, before, after = await _plan(games, replace(copy, id=copy_id), key, as_owner)
    return Fate.COPIED if fate is Fate.ADDED else fate, before, after


def _begins_with(table: Table, other: Table) -> bool:
    game, shorter = table.game, other.game
    return game.start == shorter.start and game.events[: len(shorter.events)] == shorter.events


def _updated(stored: Table, arrival: Table) -> Table:
    table = stored.with_state(erase_at=None)
    if arrival.state.label.edited > stored.state.label.edited:
        table = table.with_state(label=arrival.state.label)
    if later := arrival.lines[len(stored.lines) :]:
        table = replace(table, game=arrival.game, lines=stored.lines + later).with_state(deal=None)
    return table
