"""The server's side: merges what a phone pushes, and tells it what it lacks."""

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from turtleking.access.rights import NotAllowed, Right, allowed, require, role_in
from turtleking.clubs import clubs, documents
from turtleking.clubs.merging import merge
from turtleking.clubs.merging.played import hidden_id
from turtleking.formats.codec import wrong_value
from turtleking.formats.document import Document, SavedClub, SavedGame, SavedResult
from turtleking.games import storage
from turtleking.games.errors import NotOnServer
from turtleking.games.log import entry_name
from turtleking.games.stored_game import StoredGame
from turtleking.rules import Refusal
from turtleking.store import (
    Between,
    Club,
    Database,
    GameRow,
    Grant,
    Played,
    Refused,
    Result,
    Role,
    Tombstone,
    Transaction,
    grant_id,
)
from turtleking.store.errors import NewerRelease, Unavailable
from turtleking.sync.messages import (
    LONGEST_TAIL,
    MOST_WANTED,
    Answer,
    Exchange,
    Listing,
    TailTooLong,
    Wanted,
    mark,
)

_RECENT = 5


async def listing(tx: Transaction) -> Listing:
    own = await clubs.own_or_new(tx)
    held = await tx.find(Grant, user=await tx.user(), role=Between(least=Role.KEEPER))
    mine: list[Club] = await tx.get_each(*((Club, grant.club) for grant in held if grant.club))
    ids, tables = {club.id for club in mine}, {grant.table for grant in held if grant.table}
    played = {row.id: mark(row, row.revision, row.club) for row in await tx.find(Result, club=ids)}
    for row in [*await tx.find(GameRow, club=ids), *await tx.find(GameRow, table=tables)]:
        club = row.club if row.club in ids else hidden_id(row.club)
        played[row.id] = mark(row, row.public_revision, club)
    return Listing(own.id, {club.id: mark(club, club.revision) for club in mine}, played)


async def exchange(
    db: Database, device: str, asked: Exchange, explain: Callable[[Refusal], str]
) -> Answer:
    """What is pushed is stored whole or not at all. The same push again changes nothing."""
    pushed = [*asked.pushed.clubs, *asked.pushed.played]
    if len(asked.wanted) > MOST_WANTED or pushed[1:]:
        raise wrong_value("wanted")
    refusals: dict[str, Refusal] = {}
    for each in pushed:
        try:
            await db.run(lambda tx: push(tx, asked.pushed), device, lock=each.id)
        except Refusal as refusal:
            if isinstance(refusal, Unavailable) and not isinstance(refusal, NewerRelease):
                raise
            refusals[each.id] = refusal
    return await db.run(lambda tx: _Pull(tx, asked, refusals).answer(explain), device)


async def push(tx: Transaction, document: Document) -> None:
    if any(len(game.log) > LONGEST_TAIL for game in document.games):
        raise TailTooLong(most=LONGEST_TAIL)
    # What the server has once confirmed, and has lost, is only put back when a person says so.
    for kind, saved in (
        *((Club, x) for x in document.clubs),
        *((Result, x) for x in document.results),
    ):
        if saved.revision and not await tx.get(kind, saved.id):
            raise NotOnServer
    await merge(tx, document)


def recent(stored: StoredGame, is_member: bool) -> SavedGame:
    """A keeper's page carries this, so the replica has what was shown if the signal goes next."""
    return _for_phone(stored, max(0, len(stored.log) - _RECENT), is_member)


def _for_phone(stored: StoredGame, since: int, is_member: bool) -> SavedGame:
    club = stored.club.id if is_member else hidden_id(stored.club.id)
    saved = documents.saved_game(stored.row, stored.log, since)
    return replace(saved, club=club, current=stored.table.game)


class _Pull:
    def __init__(self, tx: Transaction, asked: Exchange, refusals: dict[str, Refusal]) -> None:
        self._tx, self._asked, self._refusals = tx, asked, dict(refusals)
        self._clubs: dict[str, SavedClub] = {}
        self._games: list[SavedGame] = []
        self._results: list[SavedResult] = []
        self._erased: dict[str, int] = {}

    async def answer(self, explain: Callable[[Refusal], str]) -> Answer:
        for wanted in self._asked.wanted:
            try:
                await self._add(wanted)
            except (NotAllowed, NotOnServer, NewerRelease) as refusal:
                self._refusals.setdefault(wanted.id, refusal)
                await self._look_for_tombstone(wanted)
        document = Document(tuple(self._clubs.values()), tuple(self._games), tuple(self._results))
        refused = {key: Refused(x.code, explain(x)) for key, x in self._refusals.items()}
        return Answer(document, refused, self._erased)

    async def _add(self, wanted: Wanted) -> None:
        tx = self._tx
        if wanted.id == wanted.club:
            if (club := await tx.get(Club, wanted.id)) is None:
                raise NotOnServer
            await require(tx, Right.MEMBER, club)
            return await self._add_club(club)
        if (row := await storage.find_played(tx, wanted.id)) is None:
            raise NotOnServer
        rights, club = await require(tx, Right.KEEP, row), await storage.club_of(tx, row)
        if Right.MEMBER not in rights:
            await self._add_players(club, row)
        elif self._asked.known_clubs.get(club.id) != club.revision:
            await self._add_club(club)
        may_remove = Right.REMOVE in rights
        if isinstance(row, Result):
            return self._results.append(replace(documents.saved_result(row), may_remove=may_remove))
        stored = await storage.load(tx, cast(GameRow, row))
        since = wanted.since if entry_name(stored.log, wanted.since) == wanted.after else 0
        saved = _for_phone(stored, since, Right.MEMBER in rights)
        self._games.append(replace(saved, may_remove=may_remove))
        if since < wanted.since:  # The id of an erased rematch may have gone to a new one.
            await self._look_for_tombstone(wanted)

    async def _add_club(self, club: Club) -> None:
        if club.id not in self._clubs:
            saved = await documents.saved_club(self._tx, club)
            self._clubs[club.id] = replace(saved, role=await role_in(self._tx, club.id))

    async def _add_players(self, club: Club, row: Played) -> None:
        """A keeper who is no member gets only those who play in the game."""
        everyone, hidden = (await documents.saved_club(self._tx, club)).people, hidden_id(club.id)
        ids = {*row.people.values()}
        ids |= {
            person.merged_into for person in everyone if person.id in ids and person.merged_into
        }
        ids |= {person.id for person in getattr(self._clubs.get(hidden), "people", ())}
        people = tuple(person for person in everyone if person.id in ids)
        self._clubs[hidden] = SavedClub(id=hidden, origin="", look=hidden, people=people)

    async def _look_for_tombstone(self, wanted: Wanted) -> None:
        """It is gone if it was erased, or moved out of the club, or the club was taken away."""
        tx = self._tx
        if tombstone := await tx.get(Tombstone, wanted.id):
            self._erased[wanted.id] = tombstone.last_revision
        if not isinstance(self._refusals.get(wanted.id), NotAllowed):
            return
        club, row = await tx.get(Club, wanted.club), await storage.find_played(tx, wanted.id)
        ended = [(Tombstone, grant_id(who, wanted.club)) for who in (await tx.user(), tx.device)]
        is_moved = club and row and Right.MEMBER in await allowed(tx, club)
        if (record := row or club) and (is_moved or any(await tx.get_each(*ended))):
            self._erased[wanted.id] = record.revision
