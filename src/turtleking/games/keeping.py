"""Keeping score: start a game, run commands on it, list a keeper's games."""

from dataclasses import replace

from turtleking import rules
from turtleking.games import codes
from turtleking.games.games import Games
from turtleking.games.keys import digest, new_secret
from turtleking.games.state import State
from turtleking.games.store import Conflict
from turtleking.games.summary import Summary, load_summary
from turtleking.games.table import Table, new_table


async def start(games: Games, game: rules.Game, state: State, game_id: str | None = None) -> Table:
    """Store a new game. Starting the same `game_id` again gives the game that is there."""
    table = new_table(game_id or digest(new_secret()), game.start, state, games.now())
    try:
        return (await games.save([(None, table)]))[0]
    except Conflict:
        return await games.table(table.id)


async def rematch(games: Games, old: Table, key: str, game: rules.Game, game_id: str) -> Table:
    """Start the game that follows `old`, with the same keepers, and point `old` to it."""
    old.check_keeper(key)
    state = State(hosts=old.state.hosts, guests=old.state.guests)
    table = await start(games, game, state, game_id)
    await games.change(old.id, lambda old: old.with_state(rematch=table.id))
    return table


async def run(
    games: Games, game_id: str, key: str, command: rules.Command, command_id: str, version: int
) -> Table:
    """Run a command exactly once, on the version that its sender saw."""

    def edit(table: Table) -> Table:
        table.check_keeper(key)
        now = games.now()
        return codes.without_expired(table, now).run(command, digest(command_id), version, now)

    return await games.change(game_id, edit)


async def summaries(games: Games, key: str | None) -> list[Summary]:
    """The games of one keeper, or of all, the last played first."""
    heads = [head for head in await games.store.heads(key) if head.erase_at is None]
    return [load_summary(head.summary) or await _rebuild_summary(games, head.id) for head in heads]


async def _rebuild_summary(games: Games, game_id: str) -> Summary:
    # Storing a copy of the table writes its summary anew.
    return (await games.change(game_id, replace)).summary
