"""What the host can do to a tournament. Each action names its round, so that none hits the next."""

from dataclasses import replace

from turtleking import rules
from turtleking.games import commands
from turtleking.rules.errors import Refusal, translatable
from turtleking.rules.tournament.seating import swapped
from turtleking.store import Transaction
from turtleking.tournaments import next_round, rounds
from turtleking.tournaments.stored_tournament import StoredTournament


class RoundHasBegun(Refusal):
    text = translatable("Too late: that round has begun, and keeps its seats.")


def pause(tx: Transaction, stored: StoredTournament) -> None:
    """During a heat, it holds the break that follows."""
    rounds.save(tx, stored, is_paused=True, next_round=next_round.waiting(stored.row.next_round))


def go_on(tx: Transaction, stored: StoredTournament) -> None:
    if stored.row.is_paused:
        coming = stored.next_round
        soon = replace(coming, begins=tx.now + next_round.NOTICE) if coming else None
        rounds.save(
            tx, stored, is_paused=False, is_idle=False, next_round=soon or stored.row.next_round
        )


def swap(tx: Transaction, stored: StoredTournament, number: int, seats: dict[int, int]) -> None:
    """`seats` gives the two entrants' tables as the host saw them, so that two taps swap once."""
    coming = stored.next_round
    if coming is None or number != len(stored.row.rounds) + 1:
        raise RoundHasBegun
    table_of = {id: at for at, table in enumerate(coming.seating, 1) for id in table}
    if len(set(seats.values())) != 2 or len(seats) != 2:
        raise Refusal(translatable("Pick two people at different tables."))
    one, other = seats
    if (table_of.get(one), table_of.get(other)) == (seats[other], seats[one]):
        return
    if (table_of.get(one), table_of.get(other)) != (seats[one], seats[other]):
        raise Refusal(translatable("The seats have changed in the meantime. Look at them again."))
    begins = coming.begins and max(coming.begins, tx.now + next_round.NOTICE)
    seating = swapped(coming.seating, one, other)
    rounds.save(tx, stored, next_round=replace(coming, seating=seating, begins=begins))


async def call_time(tx: Transaction, stored: StoredTournament, game_id: str) -> None:
    """The table's places freeze, and nobody there is king. It can be undone on the sheet."""
    game = stored.games.get(game_id)
    if game and not game.row.over:
        await commands.save_form(tx, game, [rules.EndGame()], game.game.version)
