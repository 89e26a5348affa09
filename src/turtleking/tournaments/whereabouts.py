"""Which game a phone belongs at just now."""

from turtleking.games.stored_game import StoredGame
from turtleking.rules import Status
from turtleking.tournaments.stored_tournament import RoundTable, StoredTournament


def own_game(stored: StoredTournament, phone: str) -> StoredGame | None:
    """Also for one who is out, since they guess at their own table for as long as it plays.

    An earlier round's game that a correction has opened again needs only those who are still in.
    A phone that has been lent belongs at that table.
    """
    for table in reversed(stored.unfinished):
        if phone == table.game.dealer and not table.game.seats:
            return table.game
        if phone in table.game.seats and (player := table.game.player_of(phone)):
            is_latest = table.round == len(stored.row.rounds)
            if player.status is Status.IN or (is_latest and player.status is Status.OUT):
                return table.game
    return None


def game_to_guess_at(stored: StoredTournament, phone: str) -> StoredGame | None:
    """Someone who comes during the final is no entrant, but guesses like the rest."""
    if not stored.unfinished:
        return None
    if (entrant := stored.phones.get(phone)) is None:
        has_come = stored.table.party and stored.table.party.arrival_of(phone)
        final = stored.final if has_come else None
        return final.game if final and not final.game.row.over else None
    slowest = _slowest(stored) if entrant in stored.here else []
    return _chosen(slowest, stored.table_of(entrant)) if slowest else None


def sent_to(stored: StoredTournament, game: StoredGame) -> list[int]:
    """All those with a phone and no table that plays, who would now go to guess at that game."""
    slowest, with_phone = _slowest(stored), set(stored.phones.values())
    tables = {id: table for table in stored.latest_tables for id in table.entrants}
    free = (id for id in stored.here if id not in tables or tables[id].game.row.over)
    return [id for id in free if id in with_phone and _chosen(slowest, tables.get(id)) is game]


def _slowest(stored: StoredTournament) -> list[RoundTable]:
    playing = [table for table in stored.latest_tables if not table.game.row.over]
    return sorted(playing, key=sips_left, reverse=True)[: (len(playing) + 1) // 2]


def _chosen(slowest: list[RoundTable], own: RoundTable | None) -> StoredGame:
    """People from one table go to the same, and the room spreads over those with most left."""
    return slowest[(own.number if own else 0) % len(slowest)].game


def sips_left(table: RoundTable) -> int:
    """The fewest that can end its game."""
    sheet = table.game.game.sheet
    return sum(sorted(sheet.rules.limit - player.total for player in sheet.still_in)[:-1])
