"""Guesses across a tournament's games. A game is told who its guessers are, and their points."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from turtleking.games import storage
from turtleking.games.stored_game import StoredGame
from turtleking.rules import Status
from turtleking.rules.errors import translatable
from turtleking.rules.names import name_key
from turtleking.store import GameRow, Guesser, Table, Tournament, Transaction
from turtleking.tables.guessing import guesses
from turtleking.tables.guessing.scores import guess_scores
from turtleking.tournaments.stored_tournament import StoredTournament


def guess_points(stored: StoredTournament, but: str | None = None) -> dict[int, int]:
    """Of the entrants who have any, the most first. It can leave out one game."""
    points = Counter[int]()
    for table in (each for each in stored.tables if each.game.id != but):
        for guesser, total, *_ in guess_scores(table.game):
            if entrant := table.entrant(guesser.player) if guesser.player else guesser.entrant:
                points[entrant] += total - guesser.elsewhere
    return {id: won for id, won in points.most_common() if won and id in stored.entrants}


def best_guessers(points: Mapping[int, int]) -> list[int]:
    most = max(points.values(), default=0)
    return [id for id in points if points[id] == most]


def first_guessers(
    stored: StoredTournament, seated: tuple[int, ...], is_final: bool, points: Mapping[int, int]
) -> tuple[Guesser, ...]:
    """For a game that begins. The final has the whole room, so that its ranks are the room's."""
    people = [id for id in seated if id in points]
    if is_final:
        people = list(dict.fromkeys([*stored.phones.values(), *points]))
    seats = {id: seat for seat, id in enumerate(seated, 1)}
    return tuple(replace(_guesser(stored, id, points), player=seats.get(id)) for id in people)


def with_visitors(stored: StoredTournament, game: StoredGame, ids: Collection[int]) -> StoredGame:
    """Those entrants come to guess at the game, and bring their points from the other games."""
    points = guess_points(stored, but=game.id)
    return _with_guessers(game, [_guesser(stored, id, points) for id in ids])


async def with_asker(tx: Transaction, game: StoredGame) -> StoredGame:
    """The game, knowing which entrant guesses on the asker's phone. A whole room may ask at once.

    One who is still in at their own table is refused.
    """
    where, at = game.row.tournament, guesses.number_of(game, tx.device)
    known = None if at is None else game.row.guessers[at]
    if where is None or tx.device in game.seats or (known and known.entrant and where.is_final):
        return game
    row, lobby = await tx.get_each((Tournament, where.id), (Table, where.id))
    if not (row and lobby and lobby.party and (arrival := lobby.party.arrival_of(tx.device))):
        return game
    key = name_key(arrival.name)
    entrant = next((each for each in row.entrants if name_key(each.name) == key), None)
    if entrant is None:
        return game
    if await _is_playing(tx, row, entrant.id):
        raise guesses.CannotGuess(translatable("You are still in at your own table."))
    known = next((each for each in game.row.guessers if each.entrant == entrant.id), None)
    new = Guesser(tx.device, entrant.turtle, entrant.name, entrant=entrant.id)
    return _with_guessers(game, [replace(known or new, phone=tx.device)])


async def is_free_entrant(tx: Transaction, game: StoredGame) -> bool:
    """Whether the asker is in the game's tournament, and not still in at another table."""
    guesser = guesses.known_guesser(await with_asker(tx, game), tx.device)
    return bool(guesser and guesser.entrant)


async def _is_playing(tx: Transaction, row: Tournament, entrant: int) -> bool:
    own = next((seats for seats in row.rounds[-1].tables if entrant in seats.entrants), None)
    if own is None or (game := await tx.get(GameRow, own.game)) is None or game.over:
        return False
    seat, players = own.entrants.index(entrant) + 1, (await storage.load(tx, game)).sheet.players
    return any(each.id == seat and each.status is Status.IN for each in players)


def _guesser(stored: StoredTournament, id: int, points: Mapping[int, int]) -> Guesser:
    entrant, arrival = stored.entrants[id], stored.arrivals.get(id)
    phone = (arrival and arrival.phone) or ""
    return Guesser(phone, entrant.turtle, entrant.name, entrant=id, elsewhere=points.get(id, 0))


def _with_guessers(game: StoredGame, coming: list[Guesser]) -> StoredGame:
    """An entrant has one set of guesses at a game, whichever phone they are on."""
    new, guessers = {each.entrant: each for each in coming}, []
    for old in game.row.guessers:
        same = new.pop(old.entrant, None)
        guessers.append(replace(same, player=old.player, guesses=old.guesses) if same else old)
    return game.with_row(guessers=(*guessers, *new.values()))
