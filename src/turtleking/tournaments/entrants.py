"""Keeps the entrants, and the games that they are in, in step with the door."""

from dataclasses import replace

from turtleking import rules
from turtleking.formats.tournament import Entrant
from turtleking.games import commands, storage
from turtleking.games.stored_game import StoredGame
from turtleking.rules.errors import NameTaken
from turtleking.rules.names import name_key
from turtleking.store import Transaction
from turtleking.store.keys import digest
from turtleking.tables import seats
from turtleking.tournaments.stored_tournament import RoundTable, StoredTournament


def with_arrivals(stored: StoredTournament) -> tuple[Entrant, ...]:
    """Someone who has left keeps their results, and has them again under the same name."""
    row, at_door = stored.row, stored.table.party.arriving if stored.table.party else ()
    played = row.seated | {hand.player for hand in (row.next_round.cut if row.next_round else ())}
    kept = [each for each in row.entrants if each.id in played or each.id in stored.arrivals]
    names = {name_key(each.name) for each in kept}
    new = (arrival for arrival in at_door if name_key(arrival.name) not in names)
    first = max((each.id for each in row.entrants), default=0) + 1
    return (*kept, *(Entrant(id, x.name, x.turtle, x.bot) for id, x in enumerate(new, first)))


def with_present_names(tx: Transaction, stored: StoredTournament) -> StoredTournament:
    """A name that has been mended on a sheet, or in the club, is then the door's too."""
    present, party = tuple(stored.entrants.values()), stored.table.party
    if present == stored.row.entrants or party is None:
        return stored
    new = {name_key(each.name): stored.entrants[each.id].name for each in stored.row.entrants}
    arriving, left = (
        tuple(replace(each, name=new.get(name_key(each.name), each.name)) for each in listed)
        for listed in (party.arriving, party.left)
    )
    table = tx.update(stored.table, party=replace(party, arriving=arriving, left=left))
    return replace(stored, row=tx.update(stored.row, entrants=present), table=table)


async def rename(tx: Transaction, stored: StoredTournament, game_id: str, player: int) -> None:
    """A player's new name on that sheet goes on their others, so that a club counts one person."""
    table = next((each for each in stored.tables if each.game.id == game_id), None)
    if table is None or (id := table.entrant(player)) is None:
        return
    name = table.game.game.player(player).name
    if any(name_key(x.name) == name_key(name) and x.id != id for x in stored.entrants.values()):
        raise NameTaken(name=name)
    for other in stored.tables:
        if seated := other.player(id):
            renaming = rules.RenamePlayer(seated.id, name)
            await commands.save_form(tx, other.game, [renaming], other.game.game.version)


async def follow_door(tx: Transaction, stored: StoredTournament) -> bool:
    """Leavers leave their game, and a seat follows its owner's new phone. True if any has."""
    games = ((table.game, _in_step(stored, table, tx.now)) for table in stored.unfinished)
    changed = [after for before, after in games if after is not before]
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
        # A game that has been over is open for a correction, which must not find them gone.
        elif arrival is None and not game.row.has_been_over:
            game = _without(game, player, now)
    return game


def _without(game: StoredGame, player: rules.Player, now: float) -> StoredGame:
    """A leaver is placed last, so calling off the deal gains them nothing."""
    phone, version = game.phone_of(player.id), game.game.version
    if player.status is rules.Status.IN and not game.game.sheet.over:
        command_id = digest(game.id, "left", str(version))
        game = game.run(rules.WithdrawPlayer(player.id), command_id, version, now)
    staying = {key: seat for key, seat in game.seats.items() if key != phone}
    if phone and phone == game.dealer:
        game = seats.with_dealer(game, next(iter(staying), None))
    return game.with_table(seats=staying)


def come_back(tx: Transaction, stored: StoredTournament, entrant: int) -> None:
    """For one whom a keeper has marked on a sheet as having left."""
    party, own = stored.table.party, stored.arrivals.get(entrant)
    if party and own and entrant not in stored.here:
        arriving = tuple(replace(x, came=tx.now) if x is own else x for x in party.arriving)
        tx.update(stored.table, party=replace(party, arriving=arriving))
