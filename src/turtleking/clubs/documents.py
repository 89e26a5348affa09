"""Stored clubs, games and results as a document."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from turtleking.formats.codec import values_of
from turtleking.formats.document import Document, Label, SavedClub, SavedGame, SavedResult
from turtleking.formats.tournament import SavedTournament
from turtleking.games.log import entry_name, saved
from turtleking.games.players import roster_of
from turtleking.people.person import Person
from turtleking.rules.names import name_key
from turtleking.store import (
    Club,
    GameRow,
    LogEntry,
    Played,
    Result,
    Table,
    Tournament,
    Transaction,
    long_work,
)
from turtleking.store.errors import Conflict


async def saved_club(tx: Transaction, club: Club) -> SavedClub:
    people = (await roster_of(tx, club)).by_id.values()
    return SavedClub(**values_of(club, SavedClub), people=tuple(map(saved_person, people)))


def saved_person(person: Person) -> Person:
    return Person(**values_of(person, Person))


def saved_game(row: GameRow, log: Sequence[LogEntry], since: int = 0) -> SavedGame:
    """Of the taps that got no entry, only those that were counted once are worth telling."""
    noted = row.counted_once.taps if row.counted_once else ()
    taps = {tap: at for tap, at in row.unlogged_taps.items() if tap in noted}
    fields = values_of(row, SavedGame)
    fields.update(revision=row.public_revision, unlogged_taps=taps, way=row.mode)
    fields.update(log=saved(log[since:]), since=since, after=entry_name(log, since) or "")
    return SavedGame(**fields, label=Label(**values_of(row, Label)))


def saved_result(row: Result) -> SavedResult:
    return SavedResult(**values_of(row, SavedResult), label=Label(**values_of(row, Label)))


async def document_of(tx: Transaction, clubs: Sequence[Club], rows: Iterable[Played]) -> Document:
    """For a backup. A game in none of the `clubs` goes by its names, in a club with no name."""
    games, results = [], []
    saved_clubs = {club.id: await saved_club(tx, club) for club in clubs}
    own = next((x for x in saved_clubs.values() if not x.name), SavedClub(id="", origin=""))
    # An order that play does not change, so that no game slips between two parts of a backup.
    for row in long_work.steps(sorted(rows, key=lambda row: (row.added_at, row.id)), end=0.7):
        filed: dict[str, Any] = {"club": row.club, "people": row.people}
        if row.club not in saved_clubs:
            filed, saved_clubs[own.id] = {"club": own.id, "people": {}}, own
            if isinstance(row, GameRow):
                filed["tournament"] = None
        if isinstance(row, Result):
            results.append(replace(saved_result(row), **filed))
        elif isinstance(row, GameRow) and (found := await with_log(tx, row)):
            games.append(replace(saved_game(*found), **filed))
    tournaments = await _saved_tournaments(tx, games)
    return Document(tuple(saved_clubs.values()), tuple(games), tuple(results), tournaments)


async def _saved_tournaments(
    tx: Transaction, games: Sequence[SavedGame]
) -> tuple[SavedTournament, ...]:
    """Those that the games were played in, without their phones and codes."""
    saved = []
    for id, club in dict.fromkeys((x.tournament.id, x.club) for x in games if x.tournament):
        row, lobby = await tx.get_each((Tournament, id), (Table, id))
        if row and row.club == club:
            at_door = {name_key(each.name) for each in lobby.party.arriving}
            present = tuple(each.id for each in row.entrants if name_key(each.name) in at_door)
            saved.append(SavedTournament(**values_of(row, SavedTournament), present=present))
    return tuple(saved)


async def with_log(tx: Transaction, row: GameRow) -> tuple[GameRow, Sequence[LogEntry]] | None:
    """A game that has changed is read anew by itself, so that a deal does not restart an export."""

    async def read(tx: Transaction) -> tuple[GameRow, Sequence[LogEntry]] | None:
        newer = await tx.get(GameRow, row.id)
        return (newer, await tx.log(newer)) if newer else None

    try:
        return row, await tx.db.store.log(row)
    except Conflict:
        return await tx.db.run(read)
