"""The way that a table plays, and which phone holds whose cards."""

from turtleking.games.games import Games
from turtleking.games.table import Table
from turtleking.rules import Player
from turtleking.rules.errors import Refusal, translatable
from turtleking.rules.way import Way


class SeatTaken(Refusal):
    code = "seat_taken"
    text = translatable("That seat is taken. The keeper can give it to a new phone.")


class SeatedAlready(Refusal):
    code = "seated_already"
    text = translatable("This phone has a seat. It can change seats between deals.")


def vacant(table: Table) -> list[Player]:
    """The people still in who lack a phone, where each should have one."""
    state, playing = table.state, table.game.sheet.still_in
    if not state.way.own_phones:
        return []
    return [each for each in playing if not each.bot and each.id not in state.seats.values()]


def may_free(table: Table, key: str) -> list[Player]:
    seats = table.state.seats if table.state.way.own_phones else {}
    taken = seats.values() if table.is_keeper(key) else [seats.get(key)]
    return [player for player in table.game.sheet.players if player.id in taken]


async def choose_way(games: Games, game_id: str, key: str, way: Way) -> Table:
    """A deal in progress is called off, unplayed."""

    def edit(table: Table) -> Table:
        table.check_keeper(key)
        return table if way == table.state.way else table.with_state(way=way, deal=None)

    return await games.change(game_id, edit)


async def take(games: Games, game_id: str, key: str, player: int) -> Table:
    def edit(table: Table) -> Table:
        seats = table.state.seats
        if seats.get(key) == player:
            return table
        if player in seats.values() or table.game.player(player).bot:
            raise SeatTaken
        if not table.state.way.own_phones:
            table.check_keeper(key)
        if key in seats and table.state.deal:
            raise SeatedAlready
        return table.with_state(seats=seats | {key: player})

    return await games.change(game_id, edit)


async def free(games: Games, game_id: str, key: str, player: int) -> Table:
    """The keeper frees any seat, and a player their own. The cards stay with the seat."""

    def edit(table: Table) -> Table:
        seats = table.state.seats
        if seats.get(key) != player:
            table.check_keeper(key)
        elif table.state.deal:
            raise SeatedAlready  # Or one phone could look at two hands.
        return table.with_state(seats={phone: at for phone, at in seats.items() if at != player})

    return await games.change(game_id, edit)
