"""Stored games as a backup."""

import json
from collections.abc import Iterable
from contextlib import suppress

from turtleking.formats.backup import Backup, SavedGame, SavedLine
from turtleking.formats.codec import load
from turtleking.games import spellings
from turtleking.games.games import Games
from turtleking.games.state import State


async def backup_of(games: Games, key: str | None, only: str | None = None) -> Backup:
    """The games of one keeper or of all, or `only` one of them."""
    heads = await games.store.heads(key)
    saved, keepers = [], set[str]()
    for head in reversed(heads):
        # Read past the cache: nothing is replayed, and the games in play stay in it.
        wanted = head.erase_at is None and only in (None, head.id)
        if wanted and (stored := await games.store.read(head.id)):
            state = load(State, json.loads(stored[0].state))
            log = tuple(
                SavedLine(line.at, json.loads(line.event), line.command_id, line.fingerprint)
                for line in stored[1]
            )
            saved.append(SavedGame(head.id, log, state.label, state.way))
            keepers |= state.keepers
    merges = {} if only else await _merges(games, [key] if key else sorted(keepers))
    return Backup(tuple(saved), merges)


async def _merges(games: Games, keys: Iterable[str]) -> spellings.Merged:
    merges: spellings.Merged = {}
    for key in keys:
        if theirs := await spellings.merged(games, key):
            # Many keepers together may have more than one import can take. The games matter more.
            with suppress(spellings.TooManyMerges):
                merges = spellings.joined(merges, theirs)
    return merges
