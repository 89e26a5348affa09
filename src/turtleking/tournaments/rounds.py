"""Moves a tournament on from round to round."""

from dataclasses import replace
from typing import Any

from turtleking import rules
from turtleking.formats.tournament import InTournament, Round, Seats
from turtleking.games import starting
from turtleking.rules.dealing.between_deals import COUNTDOWN, Countdown
from turtleking.rules.errors import Refusal, translatable
from turtleking.store import Table, Transaction
from turtleking.store.keys import new_id
from turtleking.tournaments import entrants, guessing, next_round, storage
from turtleking.tournaments.stored_tournament import Stage, StoredTournament


class RoundNotReady(Refusal):
    code = "round_not_ready"
    text = translatable("That round cannot begin until every game before it is over.")


class NoSuchRound(Refusal):
    code = "no_such_round"
    text = translatable("The tournament has no round %(number)s.")


async def advance(tx: Transaction, tournament_id: str) -> StoredTournament:
    """Does whatever is due. Any process may, at any time, and doing it again changes nothing."""
    stored = await _up_to_date(tx, tournament_id)
    coming = stored.next_round
    if coming and coming.begins is not None and tx.now >= coming.begins:
        return await _begin(tx, stored)
    return stored


async def begin(tx: Transaction, tournament_id: str, number: int) -> StoredTournament:
    """At once. It names its round, so that asking twice begins one."""
    stored = await _up_to_date(tx, tournament_id)
    begun = len(stored.row.rounds)
    if 1 <= number <= begun:
        return stored
    if stored.has_final or not 1 <= number <= stored.row.heats + 1:
        raise NoSuchRound(number=number)
    if stored.stage is Stage.STOPPED:
        raise NoSuchRound(
            translatable("Too few are left for a final, so the tournament has ended.")
        )
    if number > begun + 1 or stored.stage is not Stage.BREAK:
        raise RoundNotReady
    return await _begin(tx, stored)


def save(tx: Transaction, stored: StoredTournament, **changes: Any) -> StoredTournament:
    if replace(stored.row, **changes) == stored.row:
        return stored
    return replace(stored, row=tx.update(stored.row, **changes))


async def _up_to_date(tx: Transaction, tournament_id: str) -> StoredTournament:
    stored = entrants.with_present_names(tx, await storage.get(tx, tournament_id))
    if not stored.has_final:
        stored = save(tx, stored, entrants=entrants.with_arrivals(stored))
    if await entrants.follow_door(tx, stored):
        stored = await storage.get(tx, tournament_id)
    if stored.stage is not Stage.BREAK:
        return save(tx, stored, next_round=next_round.waiting(stored.row.next_round))
    if stored.row.next_round is None and not stored.row.is_paused and next_round.was_idle(stored):
        stored = save(tx, stored, is_paused=True, is_idle=True)
    coming = next_round.seated(stored, tx.db.random)
    coming = replace(coming, begins=next_round.begins(stored, coming, tx.now))
    return save(tx, stored, next_round=coming)


async def _begin(tx: Transaction, stored: StoredTournament) -> StoredTournament:
    coming, number = stored.next_round, len(stored.row.rounds) + 1
    assert coming
    points, tables = guessing.guess_points(stored), []
    for at, people in enumerate(coming.seating, 1):
        where = InTournament(stored.id, number, at, coming.is_final)
        guessers = guessing.first_guessers(stored, people, coming.is_final, points)
        tables.append(await _start_game(tx, stored, where, people, guessers=guessers))
    begun = Round(tuple(tables), coming.is_final, coming.cut if coming.is_final else ())
    tx.update(stored.row, rounds=(*stored.row.rounds, begun), next_round=None)
    tx.update(stored.table, code_drawn=tx.now)
    return await storage.get(tx, stored.id)


async def _start_game(
    tx: Transaction,
    stored: StoredTournament,
    where: InTournament,
    people: tuple[int, ...],
    **fields: Any,
) -> Seats:
    row, seated, game_id = stored.row, [stored.entrants[id] for id in people], new_id()
    bots = {each.name: each.bot for each in seated if each.bot}
    game = rules.start([each.name for each in seated], row.rules, bots)
    phones = (stored.arrivals[id].phone for id in people)
    seats = {phone: seat for seat, phone in enumerate(phones, 1) if phone}
    table = Table(id=game_id, club=row.club, host=stored.table.host, game=game_id, seats=seats)
    dealer = next(iter(seats), None)
    fields |= {
        "tournament": where,
        "group": row.name,
        "date": row.date,
        "order": tx.now + where.table / 1000,
        "added_by": stored.table.host,
        "mode": row.mode,
        "countdown": Countdown(tx.now + COUNTDOWN, dealer) if row.mode.app_deals else None,
        "turtles": tuple(each.turtle for each in seated),
    }
    await starting.start(tx, stored.club, game, game_id, table=tx.add(table), **fields)
    return Seats(game_id, people)
