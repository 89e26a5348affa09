"""What the host is told of each table. None of it holds a card."""

from typing import NamedTuple

from turtleking.formats.tournament import Entrant
from turtleking.tournaments import hosting
from turtleking.tournaments.stored_tournament import RoundTable, StoredTournament
from turtleking.tournaments.whereabouts import sips_left


class SheetRow(NamedTuple):
    """`touched` is when something was last recorded. One that `is_stopped` has had time called."""

    game: str
    round: int
    number: int
    is_final: bool
    players: tuple[str, ...]
    still_in: int
    deals: int
    touched: float
    is_paused: bool
    is_stopped: bool
    king: str | None


def sheet_row(table: RoundTable) -> SheetRow:
    row, sheet = table.game.row, table.game.sheet
    return SheetRow(
        game=row.id,
        round=table.round,
        number=table.number,
        is_final=table.is_final,
        players=tuple(player.name for player in sheet.players),
        still_in=len(sheet.still_in),
        deals=row.deals,
        touched=table.game.touched,
        is_paused=_is_paused(table),
        is_stopped=row.over and not sheet.king,
        king=sheet.king.name if sheet.king else None,
    )


def slowest_first(stored: StoredTournament) -> list[RoundTable]:
    """Of those that still play. One that stands still comes before any that moves."""
    return sorted(stored.unfinished, key=lambda table: (not _is_paused(table), -sips_left(table)))


def seated(stored: StoredTournament) -> dict[int, tuple[Entrant, ...]]:
    tables = hosting.seats_now(stored).items()
    return {number: tuple(stored.entrants[id] for id in table) for number, table in tables}


def _is_paused(table: RoundTable) -> bool:
    """A corrected game that the app deals has no countdown, and waits for someone to deal."""
    row = table.game.row
    if row.over or row.deal or not row.mode.app_deals:
        return False
    return row.countdown is None or row.countdown.ends is None
