"""Keeps the entrants, and the games that they are in, in step with the door."""

from dataclasses import replace

from turtleking import rules
from turtleking.formats.tournament import Entrant
from turtleking.games import storage
from turtleking.games.stored_game import StoredGame
from turtleking.rules.names import name_key
from turtleking.store import Transaction
from turtleking.store.keys import digest
from turtleking.tables import seats
from turtleking.tournaments.stored_tournament import RoundTable, StoredTournament


def with_arrivals(stored: StoredTournament) -> tuple[Entrant, ...]:
    """Someone who has left keeps their results, and has them again under the same name."""
    row, at_door = stored.row, stored.table.party.arriving if stored.table.party else ()
    played = {id for each in row.rounds for table in each.tables for id in table.entrants}
    played |= {hand.player for hand in (row.next_round.cut if row.next_round else ())}
    kept = [each for each in row.entrants if each.id in played or each.id in stored.arrivals]
    names = {name_key(each.name) for each in kept}
    new = (arrival for arrival in at_door if name_key(arrival.name) not in names)
    first = max((each.id for each in row.entrants), default=0) + 1
    return (*kept, *(Entrant(id, x.name, x.turtle, x.bot) for id, x in enumerate(new, first)))


async def follow_door(tx: Transaction, stored: StoredTournament) -> bool:
    """Leavers leave their game, and a seat follows its owner's new phone. True if any has."""
    tables = (table for table in stored.unfinished if table.round == len(stored.row.rounds))
    changed = [
        game
        for table in tables
        if not table.game.row.has_been_over
        and (game := _in_step(stored, table, tx.now)) is not table.game
    ]
    for game in changed:
        await storage.save(tx, game)
    return bool(changed)


def _in_step(stored: StoredTournament, table: RoundTable, now: float) -> StoredGame:
    game = table.game
    for id in table.entrants:
        player, arrival = table.player(id), stored.arrivals.get(id)
        if player is None:
            continue
        old = game.phone_of(player.id)
        if arrival and arrival.phone and arrival.phone != old:
            game = seats.moved(game, player.id, arrival.phone)
            if old and old == game.dealer:
                game = seats.with_dealer(game, arrival.phone)
        elif arrival is None:
            game = _without(game, player, now)
    return game


def _without(game: StoredGame, player: rules.Player, now: float) -> StoredGame:
    """A leaver is placed last, so calling off the deal gains them nothing."""
    phone, version = game.phone_of(player.id), game.game.version
    if player.status is rules.Status.IN and not game.game.sheet.over:
        command_id = digest(game.id, "left", str(version))
        game = game.run(rules.WithdrawPlayer(player.id), command_id, version, now)
    staying = {key: seat for key, seat in game.seats.items() if key != phone}
    if phone and phone == game.dealer and staying:
        game = seats.with_dealer(game, next(iter(staying)))
    return game.with_table(seats=staying)


def come_back(tx: Transaction, stored: StoredTournament, entrant: int) -> None:
    """For one whom a keeper has marked on a sheet as having left."""
    party, own = stored.table.party, stored.arrivals.get(entrant)
    if party and own and entrant not in stored.here:
        arriving = tuple(replace(x, came=tx.now) if x is own else x for x in party.arriving)
        tx.update(stored.table, party=replace(party, arriving=arriving))
