"""Keeping score: start a game, and run commands on it."""

from dataclasses import replace

from turtleking import rules
from turtleking.games import codes
from turtleking.games.games import Games
from turtleking.games.keys import digest, new_secret
from turtleking.games.state import State
from turtleking.games.store import Conflict
from turtleking.games.table import Table, new_table
from turtleking.rules.names import name_key


async def start(games: Games, game: rules.Game, state: State, game_id: str | None = None) -> Table:
    """Store a new game. Starting the same `game_id` again gives the game that is there."""
    table = new_table(game_id or digest(new_secret()), game.start, state, games.now())
    try:
        return (await games.save([(None, table)]))[0]
    except Conflict:
        return await games.table(table.id)


async def rematch(
    games: Games, old: Table, key: str, game: rules.Game, state: State, game_id: str
) -> Table:
    """Start the game that follows `old`, with its keepers, group and seats, and point to it."""
    old.check_keeper(key)
    ids = {name_key(player.name): player.id for player in game.sheet.players if not player.bot}
    moved = {player.id: ids.get(name_key(player.name)) for player in old.game.sheet.players}
    state = replace(
        state,
        hosts=old.state.hosts,
        guests=old.state.guests,
        label=replace(state.label, group=old.state.label.group),
        seats={phone: new for phone, seat in old.state.seats.items() if (new := moved.get(seat))},
    )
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
