"""What the host can do to a tournament. Each action names its round, so that none hits the next."""

from dataclasses import replace

from turtleking import rules
from turtleking.games import commands
from turtleking.games.errors import UnknownGame
from turtleking.rules.errors import Refusal, translatable
from turtleking.rules.tournament.seating import Seating, swapped
from turtleking.store import Transaction
from turtleking.tournaments import next_round, rounds
from turtleking.tournaments.stored_tournament import StoredTournament


class RoundHasBegun(Refusal):
    text = translatable("Too late: that round has begun, and keeps its seats.")


def seats_now(stored: StoredTournament) -> dict[int, tuple[int, ...]]:
    """The entrants at each table's number: in the coming round, or else in the one begun last."""
    if coming := stored.next_round:
        return dict(enumerate(coming.seating, 1))
    return {table.number: table.entrants for table in stored.latest_tables}


def pause(tx: Transaction, stored: StoredTournament, number: int | None) -> None:
    """During a heat, it holds the break that follows."""
    if stored.has_final or not _is_coming(stored, number):
        raise Refusal(translatable("Too late to pause: that round has begun."))
    waiting = next_round.waiting(stored.row.next_round)
    rounds.save(tx, stored, is_paused=True, is_idle=False, next_round=waiting)


def go_on(tx: Transaction, stored: StoredTournament, number: int | None) -> None:
    if stored.row.is_paused and _is_coming(stored, number):
        coming = stored.next_round
        soon = replace(coming, begins=tx.now + next_round.NOTICE) if coming else None
        rounds.save(
            tx, stored, is_paused=False, is_idle=False, next_round=soon or stored.row.next_round
        )


async def start_now(tx: Transaction, stored: StoredTournament, number: int) -> None:
    """It ends a pause too, or the room would stand still again after this round."""
    if _is_coming(stored, number):
        rounds.save(tx, stored, is_paused=False, is_idle=False)
    await rounds.begin(tx, stored.id, number)


def swap(tx: Transaction, stored: StoredTournament, number: int, seats: dict[int, int]) -> None:
    """`seats` gives the two entrants' tables as the host saw them, so that two taps swap once."""
    coming = stored.next_round
    if coming is None or not _is_coming(stored, number):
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
    if stranded := _without_phone(stored, seating) - _without_phone(stored, coming.seating):
        text = translatable("Table %(number)s would have no phone to play on.")
        raise Refusal(text, number=min(stranded))
    rounds.save(tx, stored, next_round=replace(coming, seating=seating, begins=begins))


async def call_time(tx: Transaction, stored: StoredTournament, game_id: str) -> None:
    """The table's places freeze, and nobody there is king. It can be undone on the sheet."""
    if (game := stored.games.get(game_id)) is None:
        raise UnknownGame
    if not game.row.over:
        await commands.save_form(tx, game, [rules.EndGame()], game.game.version)


def _is_coming(stored: StoredTournament, number: int | None) -> bool:
    return number in (None, len(stored.row.rounds) + 1)


def _without_phone(stored: StoredTournament, seating: Seating) -> set[int]:
    """The numbers of the tables that need a phone and have none."""
    if stored.row.mode.sheet_only:
        return set()
    with_phone = set(stored.phones.values())
    return {
        number
        for number, table in enumerate(seating, 1)
        if with_phone.isdisjoint(table) and not all(stored.entrants[id].bot for id in table)
    }
