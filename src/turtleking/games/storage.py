"""Reads a stored game, and writes what has changed in it."""

from dataclasses import replace
from typing import Any

from turtleking.games import agreed, players
from turtleking.games.errors import HasNoSheet, UnknownGame
from turtleking.games.log import Log, replayed, shared_length
from turtleking.games.stored_game import StoredGame, live_code
from turtleking.rules import Game, Sheet
from turtleking.rules.dealing.between_deals import Countdown
from turtleking.rules.game import first_names
from turtleking.rules.player_stats import player_stats
from turtleking.store import Club, GameRow, Played, Record, Result, Score, Table, Transaction
from turtleking.store.protocol import differences

_AFTER_CORRECTION = 10.0  # Seconds.


def is_deleted(row: Played) -> bool:
    """A coached game is erased after a while without having been deleted."""
    return row.erase_at is not None and not (isinstance(row, GameRow) and row.mode.coached)


async def find_played(tx: Transaction, played_id: str) -> Played | None:
    """A game's row or a result, whether it is deleted or not."""
    return await tx.get(GameRow, played_id) or await tx.get(Result, played_id)


async def get_played(tx: Transaction, played_id: str) -> Played:
    row = await find_played(tx, played_id)
    if row is None or is_deleted(row) or (await club_of(tx, row)).erase_at is not None:
        raise UnknownGame
    return row


async def get(tx: Transaction, game_id: str) -> StoredGame:
    if (row := await tx.get(GameRow, game_id)) is None:
        await get_played(tx, game_id)
        raise HasNoSheet
    if is_deleted(row) or (stored := await load(tx, row)).club.erase_at is not None:
        raise UnknownGame
    return stored


async def club_of(tx: Transaction, row: Played | Table) -> Club:
    if isinstance(row, GameRow):  # Its table is needed next, and can come in the same trip.
        await tx.get_each((Club, row.club), (Table, row.table))
    if (club := await tx.get(Club, row.club)) is None:
        raise UnknownGame
    return club


async def load(tx: Transaction, row: GameRow) -> StoredGame:
    """Also a deleted game."""
    club, table = await tx.get_each((Club, row.club), (Table, row.table))
    if club is None:
        raise UnknownGame
    # A deal loads its game four times: to run, twice to save, and for the watchers.
    last: StoredGame | None = tx.last_loaded
    if last and last.row is row and last.club is club and _is_at(last, table):
        return last
    if (known := tx.recall(row)) is None:
        log, older = await tx.log(row), tx.db.cache.get((GameRow, row.id))
        old_log, old_game = older.value if older else ((), None)
        known = log, replayed(log, old_game if log[: len(old_log)] == old_log else None)
        _remember(tx, row, *known)
    table = table or blank_table(row)
    if (table_games := tx.recall(table) if row.rematch_of else ()) is None:
        table_games = tuple(await tx.find(GameRow, ("began",), table=table.id, erase_at=None))
        tx.remember(table, table_games, 10 * len(table_games))
    roster = await players.roster_of(tx, club)
    stored = tx.last_loaded = StoredGame(row, known[0], known[1], table, club, roster, table_games)
    return stored


def _is_at(stored: StoredGame, table: Table | None) -> bool:
    return stored.table is table if table else not stored.table.revision


def blank_table(row: GameRow) -> Table:
    return Table(id=row.table, club=row.club, host=row.added_by, game=row.id)


async def save(tx: Transaction, stored: StoredGame) -> StoredGame:
    """New players are linked to their people, and a turtle that was chosen becomes the person's."""
    row = await tx.get(GameRow, stored.id)
    before = await load(tx, row) if row else None
    if before and stored.log == before.log and stored == before:
        return stored
    if before is None or _players(stored) != _players(before):
        stored = _with_new_turtles(before, stored)
        if not stored.row.mode.coached:
            stored = await _with_people(tx, before, stored)
    has_code = stored.table.code and not stored.rematch
    if before and has_code and not live_code(stored.table, before.touched, tx.now):
        stored = stored.with_table(code=None)
    if before and stored.row.tournament:
        await agreed.check_kept(tx, before, stored)
        stored = _going_on(before, stored, tx.now)
    return await write(tx, before, stored)


def _going_on(before: StoredGame, stored: StoredGame, now: float) -> StoredGame:
    """A tournament's table may have no keeper to deal after a correction, so it counts down.

    If the game has been over, its players have gone on, and it waits for one of them.
    """
    row = stored.row
    if not row.mode.app_deals or row.deal or row.countdown or stored.game.sheet.over:
        return stored
    has_left = before.dealer in before.seats.keys() - stored.seats.keys()
    ends = None if row.has_been_over else now + _AFTER_CORRECTION
    return stored.with_row(countdown=Countdown(ends, None if has_left else before.dealer))


async def write(tx: Transaction, before: StoredGame | None, stored: StoredGame) -> StoredGame:
    """Exactly as it is given."""
    row, has_new_log = stored.row, before is None or stored.log != before.log
    table = await tx.get(Table, row.table) or blank_table(row)
    if table != stored.table and (changes := _changes(table, stored.table)):
        tx.update(table, **changes)
    # New seats write the row too, so that they conflict with a peek on another process.
    if before is None or has_new_log or row != before.row or stored.seats != before.seats:
        from_log = _from_log(stored) if has_new_log else {}
        if before:
            row = tx.update(before.row, **_changes(before.row, row) | from_log)
        else:
            row = tx.add(replace(row, **from_log))
        _remember(tx, row, stored.log, stored.game)
    if has_new_log:
        tx.write_log(row, stored.log, shared_length(stored.log, before.log) if before else 0)
    return await load(tx, row)


def _from_log(stored: StoredGame) -> dict[str, Any]:
    """The fields of a row that spare lists a replay."""
    sheet = stored.game.sheet
    ended = stored.touched if sheet.over and stored.row.tournament else None
    return {
        "first_ended": stored.row.first_ended or ended,
        "version": len(stored.log),
        "began": stored.began,
        "touched": stored.touched,
        "scores": scores_of(sheet),
        "deals": len(sheet.deals),
        "over": sheet.over,
        "king": sheet.king.name if sheet.king else None,
        "has_been_over": stored.row.has_been_over or sheet.over,
    }


def _remember(tx: Transaction, row: GameRow, log: Log, game: Game) -> None:
    """Few ask for a finished game again, so those get less of the cache."""
    tx.remember(row, (log, game), (10 + len(log)) * (5 if row.over else 1))


def scores_of(sheet: Sheet) -> tuple[Score, ...]:
    return tuple(
        Score(player.name, player.place, deals, shouts, showdowns, bool(player.bot))
        for player, deals, shouts, showdowns in player_stats(sheet)
    )


def _players(stored: StoredGame) -> object:
    return [each.name for each in stored.game.sheet.players], stored.row.people, stored.row.turtles


def _changes(before: Record, after: Record) -> dict[str, Any]:
    changed = {} if after is before else differences(before, after)
    return {name: value for name, value in changed.items() if name != "revision"}


def _with_new_turtles(before: StoredGame | None, stored: StoredGame) -> StoredGame:
    """Players who have just come, and have not picked one, bring their person's."""
    known, given = before.turtles if before else {}, dict(enumerate(stored.row.turtles, 1))
    new = {x: name for x, name in first_names(stored.game).items() if x not in known}
    if not (lacking := {player: name for player, name in new.items() if not given.get(player)}):
        return stored
    beside = {**known, **{player: turtle for player, turtle in given.items() if turtle}}
    # A backup or a push says who they are, and a namesake may have the name by now.
    people = {each.name: stored.person_of(each) for each in stored.game.sheet.players}
    own = {name: person.turtle for name, person in people.items() if person}
    theirs = stored.roster.turtles_for(list(lacking.values()), own, beside.values())
    turtles = beside | dict(zip(lacking, theirs, strict=True))
    return stored.with_turtles(tuple(turtles[player] for player in sorted(turtles)))


async def _with_people(
    tx: Transaction, before: StoredGame | None, stored: StoredGame
) -> StoredGame:
    seated, turtles = [x for x in stored.game.sheet.players if not x.bot], stored.turtles
    # A hall of strangers fills no roster, and a backup brings its own people.
    if stored.row.tournament and (tx.is_import or not stored.club.name):
        seated = [player for player in seated if stored.roster.find(player.name)]
    names = {player.name: turtles[player.id] for player in seated}
    stored = stored.with_row(people=await players.linked(tx, stored.club, stored.row.people, names))
    if before and stored.row.turtles == before.row.turtles:
        return stored
    stored = replace(stored, roster=await players.roster_of(tx, stored.club))
    for player in seated:
        person, turtle = stored.person_of(player), turtles[player.id]
        if person and turtle.chosen > person.turtle.chosen:
            await players.update_person(tx, stored.club, person, turtle=turtle)
    return stored
