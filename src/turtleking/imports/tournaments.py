"""Restores a backup's tournaments around their games. A phone stores only the games."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from turtleking.access import grants
from turtleking.access.rights import Right, allowed
from turtleking.clubs.merging.fields import check_table
from turtleking.formats.codec import values_of, wrong_value
from turtleking.formats.document import Document, SavedGame
from turtleking.formats.tournament import Round, SavedTournament, game_ids
from turtleking.games import storage, tournament_games
from turtleking.games.tournament_games import tournament_of
from turtleking.imports import tournament_checks
from turtleking.imports.rebuilding import rebuilt
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.rules.errors import Refusal, translatable
from turtleking.store import (
    Arrival,
    Club,
    GameRow,
    Pairing,
    Party,
    Played,
    Result,
    Table,
    Tournament,
    Transaction,
)
from turtleking.store.keys import new_id
from turtleking.store.records.origin import origin, own_id

_ByTable = dict[tuple[int, int], GameRow]


class BadTournament(Refusal):
    text = translatable(
        "Tournament %(number)s in the backup cannot be right, so nothing was imported."
    )

    def __init__(self, number: int, cause: Refusal) -> None:
        super().__init__(number=number)
        self.hints = (cause,)


class Target(NamedTuple):
    """The id and the club that one of the file's tournaments has here."""

    id: str
    club: Club
    saved: SavedTournament | None
    games: list[SavedGame]


async def targets(
    tx: Transaction, document: Document, into: Mapping[str, Club], own: Sequence[Played]
) -> list[Target]:
    """`into` has a club for each of the file's, and `own` are the games in the importer's clubs."""
    saved, games = _checked(document, into), dict[tuple[str, str], list[SavedGame]]()
    for game in document.games:
        if game.tournament and game.club in into:
            games.setdefault((game.tournament.id, game.club), []).append(game)
    if not games:
        return []
    club_of = {id: row.club for row in own if (id := tournament_of(row))}
    club_of |= {x.id: x.club for x in await tx.find(Tournament, club={x.id for x in into.values()})}
    twins = sorted(club_of.keys() - {id for id, _ in games})
    found, used = [], {each.id for each in document.played}
    # A game that has strayed to another club must not take the id from its tournament.
    for id, club_key in sorted(games, key=lambda key: key not in saved):
        club = into[club_key]
        known = [x for x in (id, *twins) if x in club_of and origin(x) == origin(id)]
        known.sort(key=lambda each: club_of[each] != club.id)
        # It is one that the importer has, or else gets its own id if that is free, or a twin's.
        for here in (each for each in (*known, id, own_id(new_id(), id)) if each not in used):
            if there := await _club_at(tx, here, if_free=club_of.get(here, club.id)):
                # As any game, it leaves the importer's own club for the file's, but no named one.
                club = there if there.name or not club.name else club
                found.append(Target(here, club, saved.get((id, club_key)), games[id, club_key]))
                used.add(here)
                break
    return found


async def _club_at(tx: Transaction, tournament_id: str, if_free: str) -> Club | None:
    """None if the id is that of another's tournament, or of something else."""
    kinds = (Tournament, Club, GameRow, Result, Table, Pairing)
    row, *others = await tx.get_each(*((kind, tournament_id) for kind in kinds))
    if row is None:
        return None if any(others) else await tx.get(Club, if_free)
    club = await tx.get(Club, row.club)
    return club if club and not club.erase_at and Right.MEMBER in await allowed(tx, club) else None


async def restore(tx: Transaction, target: Target, ids: Mapping[str, str]) -> set[str]:
    """After its games, whose `ids` here go by the file's. Gives the ids of those with no seat."""
    if tx.db.on_phone or not (games := await _by_table(tx, target, ids)):
        return set()
    if row := await tx.get(Tournament, target.id):
        if target.saved and _goes_further(target.saved, row):
            row = await _extended(tx, row, target.saved)
        row = await _seated(tx, row, games)
    elif saved := target.saved or await _rebuilt(tx, target, games):
        row = await _seated(tx, await _added(tx, target, saved), games)
        row = await tournament_games.keep_apart(tx, row)
    else:
        return set()
    return {ids[game.id] for game in target.games if not game.label.copy} - game_ids(row.rounds)


def _checked(
    document: Document, into: Mapping[str, Club]
) -> dict[tuple[str, str], SavedTournament]:
    games, ids = {game.id: game for game in document.games}, set()
    for number, saved in enumerate(document.tournaments, 1):
        try:
            if saved.id in ids or saved.club not in into:
                raise wrong_value("id" if saved.id in ids else "club")
            ids.add(saved.id)
            tournament_checks.check(saved)
            tournament_checks.check_games(saved, games)
        except Refusal as cause:
            raise BadTournament(number, cause) from None
    return {(saved.id, saved.club): saved for saved in document.tournaments}


async def _by_table(tx: Transaction, target: Target, ids: Mapping[str, str]) -> _ByTable:
    """Only games in its club can be seated, and none is taken from another tournament."""
    found, listed = {}, game_ids(target.saved.rounds) if target.saved else None
    for saved in target.games:
        assert saved.tournament
        where, row = replace(saved.tournament, id=target.id), await tx.get(GameRow, ids[saved.id])
        is_listed = not saved.label.copy if listed is None else saved.id in listed
        if row and is_listed and row.club == target.club.id:
            if row.import_id and row.tournament is None:  # It has come before, by itself.
                check_table(where)
                row = tx.update(row, tournament=where)
            if row.tournament == where:
                found[where.round, where.table] = row
    return found


async def _rebuilt(tx: Transaction, target: Target, games: _ByTable) -> SavedTournament | None:
    """Games that make no sound tournament stay a group."""
    saved = rebuilt(target.id, {at: await storage.load(tx, row) for at, row in games.items()})
    try:
        tournament_checks.check(saved)
    except Refusal:
        return None
    return saved


async def _added(tx: Transaction, target: Target, saved: SavedTournament) -> Tournament:
    """It is paused, with real cards, and has no code. Only its club's members can run it."""
    host, club = (await grants.stored_user(tx)).id, target.club.id
    lobby = Table(id=target.id, club=club, host=host, party=_door(saved), rules=saved.rules)
    tx.update(lobby, has_chosen_club=True)
    fields: dict[str, Any] = values_of(saved, Tournament) | {"id": target.id, "club": club}
    fields["rounds"] = _with_games(saved.rounds, {})
    return tx.add(Tournament(**fields, mode=PlayMode(), is_paused=True))


async def _extended(tx: Transaction, row: Tournament, saved: SavedTournament) -> Tournament:
    if (lobby := await tx.get(Table, row.id)) and lobby.code is None:
        tx.update(lobby, party=_door(saved))
    rounds = _with_games(saved.rounds, _ids(row.rounds))
    return tx.update(
        row, heats=saved.heats, entrants=saved.entrants, rounds=rounds, next_round=None
    )


def _goes_further(saved: SavedTournament, row: Tournament) -> bool:
    """Whether the file has more rounds, after the same ones."""

    def seats(of: SavedTournament | Tournament) -> set[tuple[object, ...]]:
        names = {each.id: each.name for each in of.entrants}
        return {
            (number, each.is_final, at, *(names[id] for id in table.entrants))
            for number, each in enumerate(of.rounds)
            for at, table in enumerate(each.tables)
            if table.entrants
        }

    return len(saved.rounds) > len(row.rounds) and seats(saved) >= seats(row)


def _door(saved: SavedTournament) -> Party:
    """Bots cannot play the coming rounds, which have real cards."""
    present = (each for each in saved.entrants if each.id in saved.present)
    staying = (each for each in present if saved.rounds[-1].is_final or not each.bot)
    return Party(locked=True, arriving=tuple(Arrival(x.name, x.turtle, bot=x.bot) for x in staying))


def _with_games(rounds: Sequence[Round], ids: Mapping[tuple[int, int], str]) -> tuple[Round, ...]:
    """The file's ids may be others' games here, so any other table gets an id that no game has."""
    found = []
    for number, each in enumerate(rounds, 1):
        tables = enumerate(each.tables, 1)
        seats = (replace(x, game=ids.get((number, at)) or new_id()) for at, x in tables)
        found.append(replace(each, tables=tuple(seats)))
    return tuple(found)


async def _seated(tx: Transaction, row: Tournament, games: _ByTable) -> Tournament:
    """A table that has its game keeps it. The others' phones are gone, so they get real cards."""
    ids, stored = _ids(row.rounds), await tx.count(GameRow, "id", id=game_ids(row.rounds))
    for at, game in games.items():
        if at in ids and ids[at] not in stored:
            ids[at] = game.id
            if not (game.over or any(score.bot for score in game.scores)):
                tx.update(game, mode=PlayMode())
    rounds = _with_games(row.rounds, ids)
    return row if rounds == row.rounds else tx.update(row, rounds=rounds)


def _ids(rounds: Sequence[Round]) -> dict[tuple[int, int], str]:
    numbered = enumerate(rounds, 1)
    return {
        (number, at): x.game for number, each in numbered for at, x in enumerate(each.tables, 1)
    }
