"""Editing what is written about a game or a result, deleting it, and moving it to another club."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from turtleking.access.rights import Right, require
from turtleking.games import erasing, players, starting, storage, tournament_games
from turtleking.games.errors import UnknownClub, UnknownGame
from turtleking.games.summary import summary_of
from turtleking.people.turtles import from_look
from turtleking.rules.dealing.between_deals import Countdown
from turtleking.rules.errors import BadName, Malformed, translatable
from turtleking.rules.game_result import well_formed
from turtleking.rules.names import CONTROLS, LONGEST_NAME, clean_name
from turtleking.store import Club, GameRow, Played, Table, Transaction
from turtleking.store.keys import new_id

P = TypeVar("P", bound=Played)

LONGEST_NOTE = 500
KEPT_SECONDS = 30 * 24 * 3600  # For so long, what is deleted can be brought back.


def clean_group(typed: str | None) -> str | None:
    try:
        return clean_name(typed) if typed and typed.strip() else None
    except BadName:
        text = translatable("The group must be one line of at most %(most)s characters.")
        raise Malformed(text, most=LONGEST_NAME) from None


def cleaned(fields: dict[str, Any]) -> dict[str, Any]:
    """Checks those that a person has typed."""
    fields = dict(fields)
    if "group" in fields:
        fields["group"] = clean_group(fields["group"])
    if "note" in fields:
        lines = re.split(r"\r\n?|\n", fields["note"])
        fields["note"] = "\n".join(CONTROLS.sub(" ", line) for line in lines).strip()
        if len(fields["note"]) > LONGEST_NOTE:
            text = translatable("A note has at most %(most)s characters.")
            raise Malformed(text, most=LONGEST_NOTE)
    if result := fields.get("result"):
        fields["result"] = well_formed(result)
    return fields


def edits_to(record: Club | Played, fields: dict[str, Any], now: float) -> dict[str, Any]:
    """The fields that would change. Any `erase_at` but None deletes it for the usual time."""
    if fields.get("erase_at") is not None:
        fields = fields | {"erase_at": record.erase_at or now + KEPT_SECONDS}
    return {name: value for name, value in fields.items() if value != getattr(record, name)}


async def edit(tx: Transaction, row: P, **fields: Any) -> P:
    """Every edit comes through here, be it from a form, an undo, a phone or a file."""
    if not (fields := edits_to(row, cleaned(fields), tx.now)):
        return row
    is_removal = fields.get("erase_at") or "club" in fields
    await require(tx, Right.REMOVE if is_removal else Right.FILE, row)
    if (club := await tx.get(Club, fields.get("club", row.club))) is None:
        raise UnknownClub
    if "club" in fields:
        if club.erase_at is not None:
            raise UnknownClub
        await require(tx, Right.MEMBER, club)
        fields |= await people_moved(tx, row, club)
        fields |= {"added_by": await tx.user(), "added_at": tx.now, "import_id": None}
        tx.checks["moves"] = partial(_tidy_after_moves, tx)
    if result := fields.get("result"):
        fields["people"] = await players.linked(tx, club, {}, dict.fromkeys(result.players))
    if isinstance(row, GameRow) and "erase_at" in fields:
        fields |= {"deal": None, "countdown": None if fields["erase_at"] else await _pause(tx, row)}
        tx.checks[f"current at {row.table}"] = partial(starting.follow_latest, tx, row.table)
    if tournament := tournament_games.tournament_of(row):
        tx.checks[f"games of {tournament}"] = partial(tournament_games.follow_games, tx, tournament)
    return tx.update(row, **fields)


async def _pause(tx: Transaction, row: GameRow) -> Countdown | None:
    """A tournament's table may have no keeper to deal, but anyone there can end a pause."""
    if row.over or not (row.tournament and row.mode.app_deals):
        return None
    table = await tx.get(Table, row.table)
    return Countdown(None, next(iter(table.seats), None) if table else None)


async def delete(tx: Transaction, row: Played) -> None:
    await edit(tx, row, erase_at=tx.now)


async def bring_back(tx: Transaction, row: Played) -> None:
    if row.erase_at is not None and row.erase_at <= tx.now:
        raise UnknownGame
    await edit(tx, row, erase_at=None)


async def reorder(tx: Transaction, day: Sequence[Played], wanted: Iterable[Played]) -> None:
    """The games of a `day` swap their moments, so as to stand in the `wanted` order."""
    last = 0.0
    for row, moment in zip(wanted, sorted(each.order for each in day), strict=True):
        await edit(tx, row, order=(last := max(moment, last + 0.001)))


async def people_moved(tx: Transaction, row: Played, club: Club) -> dict[str, Any]:
    """Its people come along under their present names, with their former names and merges.

    All who played in a tournament join a named club, and none of them a user's own.
    """
    is_tournament = tournament_games.tournament_of(row)
    old = await players.roster_of(tx, await storage.club_of(tx, row))
    club, people = await players.add_to(tx, club), {}
    for key, person_id in row.people.items():
        if (own := old.by_id.get(person_id)) is None:
            continue
        person, roster = old.counted_as(own), await players.roster_of(tx, club)
        if is_tournament and not (club.name or roster.find(person.name)):
            continue
        there = roster.find(person.name) or await players.new_person(
            tx, club, person.name, person.turtle, former_names=person.former_names
        )
        spelling = roster.find(own.name)
        if own is not person and spelling is None:
            there = await players.new_person(tx, club, own.name, own.turtle, merged_into=there.id)
        elif spelling and roster.counted_as(spelling).id == there.id:
            there = spelling
        if person.former_names and not there.former_names and there.name == person.name:
            there = await players.update_person(tx, club, there, former_names=person.former_names)
        people[key] = there.id
    if is_tournament and club.name:
        seated = (each for each in summary_of(row, old).players if not each.score.bot)
        names = {each.score.name: from_look(each.look) for each in seated}
        people = await players.linked(tx, club, people, names)
    return {"people": people}


async def _tidy_after_moves(tx: Transaction) -> None:
    """A table follows its current game, and its games in other clubs get tables of their own."""
    edits = [(x.before, x.record) for x in tx.writes if isinstance(x.before, Played)]
    moved = [old for old, new in edits if isinstance(new, Played) and old.club != new.club]
    tables = await tx.find(Table, id={row.table for row in moved if isinstance(row, GameRow)})
    club_of_table = {}
    for table in tables:
        current = await tx.get(GameRow, table.game)
        club_of_table[table.id] = club = current.club if current else table.club
        tx.remember(tx.update(table, club=club), None)
    for row in await tx.find(GameRow, table=set(club_of_table)):
        if row.club != club_of_table[row.table]:
            tx.add(storage.blank_table(tx.update(row, table=new_id())))
    for old_club in await tx.find(Club, id={row.club for row in moved}):
        await erasing.sweep(tx, old_club, set())
