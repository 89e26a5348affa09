"""The way that a table plays, and which phone holds whose cards."""

from turtleking.games.games import Games
from turtleking.games.table import Table
from turtleking.rules.errors import Refusal, translatable
from turtleking.rules.way import Way


class SeatTaken(Refusal):
    code = "seat_taken"
    text = translatable("That seat is taken. The keeper can give it to a new phone.")


class SeatedAlready(Refusal):
    code = "seated_already"
    text = translatable("This phone has a seat. It can change seats between deals.")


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
