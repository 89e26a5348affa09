"""Lists of games in which a tournament is one line."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from turtleking.clubs import history
from turtleking.formats.tournament import InTournament, game_ids
from turtleking.games.summary import Summary, WholeTournament, in_order
from turtleking.games.tournament_games import tournament_of
from turtleking.store import Between, Club, GameRow, Grant, Tournament, Transaction


async def latest(tx: Transaction, limit: int, **where: Any) -> list[Summary]:
    """As `history.latest`. Of a tournament it reads only the last game."""
    found = await history.latest(tx, limit, tournament=None, **where)
    if len(found) == limit:  # So that a large club is not searched to its beginning.
        where["date"] = where.get("date", Between())._replace(least=found[-1].row.date)
    found += await tournaments(tx, limit, **where)
    return sorted(found, key=lambda game: in_order(game.row), reverse=True)[:limit]


async def tournaments(tx: Transaction, limit: int, **where: Any) -> list[Summary]:
    """Those with a game that fits, the last played first."""
    tables = await tx.count(GameRow, "tournament", tournament=Between(), erase_at=None, **where)
    sizes = Counter(table.id for table in tables)
    if not (last := {table.id: table for table in sorted(tables, key=_in_turn)}):
        return []
    where |= {"tournament": set(last.values()), "erase_at": None}
    rows = await tx.find(GameRow, ("date", "order"), limit, **where)
    originals = {tournament_of(row): row for row in sorted(rows, key=lambda row: not row.copy)}
    games = await history.summaries(tx, sorted(originals.values(), key=in_order, reverse=True))
    return [await _as_whole(tx, game, sizes[tournament_of(game.row)]) for game in games]


async def deleted_together(tx: Transaction, games: Sequence[Summary]) -> list[Summary]:
    """A tournament's games that were deleted at one time are one line."""
    together: dict[object, list[Summary]] = defaultdict(list)
    for game in games:
        together[tournament_of(game.row) or game.id, game.row.erase_at].append(game)
    found = []
    for some in together.values():
        last = max(some, key=lambda game: _in_turn(getattr(game.row, "tournament", None)))
        found.append(await _as_whole(tx, last, len(some)) if some[1:] else last)
    return found


async def attended(tx: Transaction, limit: int) -> list[Tournament]:
    """Those that the asker has hosted, or been a guest at. The last comes first."""
    tables = set(await tx.count(Grant, "table", user=await tx.user(), club=None))
    found = await tx.find(Tournament, ("date", "revision"), limit, id=tables) if tables else []
    clubs = await tx.get_each(*((Club, each.club) for each in found))
    return [each for each, club in zip(found, clubs, strict=True) if club.erase_at is None]


async def lines_of(tx: Transaction, rows: Iterable[Tournament]) -> list[Summary]:
    """One that has not begun, or is deleted, has none."""
    found = []
    for row in rows:
        found += await tournaments(tx, 1, id=game_ids(row.rounds), club=row.club)
    return found


def _in_turn(table: InTournament | None) -> tuple[int, int]:
    return (table.round, table.table) if table else (0, 0)


async def _as_whole(tx: Transaction, last: Summary, games: int) -> Summary:
    row = last.row
    assert isinstance(row, GameRow)
    assert row.tournament
    whole = WholeTournament(row.group or "", games)
    if (stored := await tx.get(Tournament, row.tournament.id)) and stored.club == row.club:
        whole = WholeTournament(row.group or stored.name, games, stored.id, len(stored.entrants))
    is_over = last.over and row.tournament.is_final
    return last._replace(whole=whole, over=is_over, king=last.king if is_over else None)
