"""Which game a phone belongs at just now."""

from turtleking.games.stored_game import StoredGame
from turtleking.rules import Status
from turtleking.tournaments.stored_tournament import RoundTable, StoredTournament


def own_game(stored: StoredTournament, phone: str) -> StoredGame | None:
    """Also for one who is out, since they guess at their own table for as long as it plays."""
    table = stored.table_of(stored.phones.get(phone))
    if table is None or table.game.row.over:
        return None
    player = table.game.player_of(phone)
    return table.game if player and player.status is not Status.LEFT else None


def game_to_guess_at(stored: StoredTournament, phone: str) -> StoredGame | None:
    """People from one table go to the same, and the room spreads over those with most left."""
    entrant = stored.phones.get(phone)
    playing = [table for table in stored.latest_tables if not table.game.row.over]
    if entrant not in stored.here or not playing:
        return None
    own, slowest = stored.table_of(entrant), sorted(playing, key=sips_left, reverse=True)
    slowest = slowest[: (len(slowest) + 1) // 2]
    return slowest[(own.number if own else 0) % len(slowest)].game


def sips_left(table: RoundTable) -> int:
    """The fewest that can end its game."""
    sheet = table.game.game.sheet
    return sum(sorted(sheet.rules.limit - player.total for player in sheet.still_in)[:-1])
