"""The way that a table plays, and which phone holds whose cards."""

from dataclasses import replace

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
    text = translatable("One phone, one hand: this one can change seats between deals.")


class BotsNeedCards(Refusal):
    code = "bots_need_cards"
    text = translatable("Bots only play when the app deals. Let them leave first, under Players.")


def vacant(table: Table) -> list[Player]:
    """The people still in who lack a phone, where each should have one."""
    if not table.state.way.own_phones:
        return []
    return [player for player in table.people if player.id not in table.state.seats.values()]


def may_free(table: Table, key: str) -> list[Player]:
    seats = table.state.seats if table.state.way.own_phones else {}
    taken = seats.values() if table.is_keeper(key) else [seats.get(key)]
    return [player for player in table.game.sheet.players if player.id in taken]


async def choose_way(games: Games, game_id: str, key: str, way: Way) -> Table:
    """A deal in progress is called off, unplayed."""

    def edit(table: Table) -> Table:
        table.check_keeper(key)
        if not way.app_deals and any(player.bot for player in table.game.sheet.still_in):
            raise BotsNeedCards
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
        deal = table.state.deal
        if deal and (deal.unseated | seats).get(key, player) != player:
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
        staying = {phone: at for phone, at in seats.items() if at != player}
        if deal := table.state.deal:
            leaving = dict.fromkeys(seats.keys() - staying.keys(), player)
            deal = replace(deal, unseated=deal.unseated | leaving)
        return table.with_state(seats=staying, deal=deal)

    return await games.change(game_id, edit)
