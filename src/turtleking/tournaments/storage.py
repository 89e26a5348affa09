"""Reads a stored tournament."""

from collections.abc import Collection
from dataclasses import replace

from turtleking.games import storage
from turtleking.games.errors import UnknownGame
from turtleking.games.stored_game import StoredGame
from turtleking.rules.errors import translatable
from turtleking.store import Club, GameRow, Table, Tournament, Transaction
from turtleking.tournaments.stored_tournament import StoredTournament


class UnknownTournament(UnknownGame):
    code = "unknown_tournament"
    text = translatable("There is no tournament at this address. It may have been deleted.")


async def get(tx: Transaction, tournament_id: str) -> StoredTournament:
    """While none of its records has changed it is the same object, with all it has worked out."""
    row, table = await tx.get_each((Tournament, tournament_id), (Table, tournament_id))
    club = row and await tx.get(Club, row.club)
    if not (club and table) or club.erase_at is not None:
        raise UnknownTournament
    ids = [seats.game for each in row.rounds for seats in each.tables]
    rows = [x for x in await tx.get_each(*((GameRow, id) for id in ids)) if _counts(x, row)]
    if ids and not rows:
        raise UnknownTournament
    tables = await tx.get_each(*((Table, game.table) for game in rows))
    last: StoredTournament | None = tx.recall(row)
    known, games = last.games if last and last.club == club else {}, {}
    for game, its_table in zip(rows, tables, strict=True):
        old = known.get(game.id)
        is_same = old and old.row == game and old.table == its_table
        games[game.id] = old if old and is_same else await storage.load(tx, game)
    if last and (last.row, last.table, last.club, last.games) == (row, table, club, games):
        return last
    stored = StoredTournament(row, table, club, games)
    if not tx.writes:
        tx.remember(row, stored, 10 + 20 * len(games))
    return stored


async def after(
    tx: Transaction, stored: StoredTournament, changed: Collection[str]
) -> StoredTournament:
    """After the records with these ids have changed. A deal at one table reads no other."""
    if stored.id in changed or stored.club.id in changed or not changed:
        return await get(tx, stored.id)
    games: dict[str, StoredGame] = {}
    for game_id in stored.games.keys() & set(changed):
        if not ((row := await tx.get(GameRow, game_id)) and _counts(row, stored.row)):
            return await get(tx, stored.id)
        games[game_id] = await storage.load(tx, row)
    return replace(stored, games={**stored.games, **games})


def _counts(game: GameRow | None, tournament: Tournament) -> bool:
    return game is not None and game.erase_at is None and game.club == tournament.club
