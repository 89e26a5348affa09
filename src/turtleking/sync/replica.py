"""The phone's side: keeps what it has stored and the server's in step."""

from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from turtleking.clubs import documents, phones
from turtleking.formats.codec import dump
from turtleking.formats.document import Document, SavedGame
from turtleking.games import erasing, storage
from turtleking.games.log import entry_name
from turtleking.store import (
    Between,
    Club,
    Database,
    GameRow,
    Result,
    Role,
    Transaction,
    load_stored,
)
from turtleking.store.errors import NewerRelease
from turtleking.sync import answers
from turtleking.sync.messages import KEY, MOST_WANTED, Answer, Exchange, Listing, Wanted, mark
from turtleking.sync.status import Saved, Synced, has_unsent, how_saved, replica_of

T = TypeVar("T")
# Sends plain data to a path, and gives the answer. Raises `Unavailable` if there is none.
Post = Callable[[str, Any], Awaitable[Any]]

# A push may be answered by a merge, which is pushed in turn. A busy table could go on for ever.
_MOST_PUSHES = 3


async def find(tx: Transaction, key: str) -> Synced | None:
    return await storage.find_played(tx, key) or await tx.get(Club, key)


class PhoneSync:
    """Each step is one transaction, made on what is stored then. So it can be cut off anywhere."""

    def __init__(self, db: Database, post: Post) -> None:
        self._db, self._post = db, post

    async def sync_all(self) -> None:
        listing = await self._sync_clubs()
        await self.run(_forget_the_deleted)
        rows = await self.run(erasing.all_played)
        in_step = {row.id for row in rows if _is_in_step(row, listing.played.get(row.id), row.club)}
        every = dict.fromkeys([*listing.played, *(row.id for row in rows)])
        await self._sync_played([key for key in every if key not in in_step])

    async def sync(self, ids: list[str]) -> None:
        """A game needs its club on the server, so clubs go first if any has something to send."""
        clubs = await self.run(lambda tx: tx.find(Club))
        if any(how_saved(club) is Saved.ON_PHONE for club in clubs):
            await self._sync_clubs()
        await self._sync_played([key for key in ids if key not in {club.id for club in clubs}])

    async def take_from_page(self, saved: SavedGame) -> bool:
        """Gives whether the replica is now as new as the page that carried this."""

        async def take(tx: Transaction) -> bool:
            row = await tx.get(GameRow, saved.id)
            if row and replica_of(row).revision >= saved.revision:
                return True
            # A tail may have to be merged, and that is left to the next push.
            is_clean = row is None or how_saved(row) is Saved.EVERYWHERE
            return is_clean and await answers.take_played(tx, saved, from_page=True)

        return await self.run(take)

    async def find(self, key: str) -> Synced | None:
        return await self.run(lambda tx: find(tx, key))

    async def run(self, work: Callable[[Transaction], Awaitable[T]]) -> T:
        """With every right, and without filling the list of changes."""

        async def unlisted(tx: Transaction) -> T:
            tx.is_listed = False
            return await work(tx)

        return await self._db.run(unlisted, KEY, role=Role.OWNER)

    async def _sync_clubs(self) -> Listing:
        """The phone's own club becomes the one that the server has for its user."""
        clubs = await self.run(lambda tx: tx.find(Club))
        await self._push(club.id for club in clubs if club.name and has_unsent(club))
        listing = load_stored(Listing, await self._post("/sync/listing", {}))
        mine = {club.id: club for club in await self.run(lambda tx: tx.find(Club)) if club.origin}
        behind = [
            x for x in {*listing.clubs, *mine} if not _is_in_step(mine.get(x), listing.clubs.get(x))
        ]
        await self._pull([Wanted(key, key) for key in behind])
        await self.run(partial(_one_own_club, listing))
        clubs = await self.run(lambda tx: tx.find(Club))
        await self._push(club.id for club in clubs if how_saved(club) is Saved.ON_PHONE)
        return listing

    async def _sync_played(self, ids: list[str]) -> None:
        """Pushes first, and pulls the rest. A pull may show that the server has lost something."""
        pushed = await self._push_played(ids)
        pulled = [key for key in ids if key not in pushed]
        for first in range(0, len(pulled), MOST_WANTED):
            some = pulled[first : first + MOST_WANTED]
            await self._pull(await self.run(partial(_all_wanted, some)))
            await self._push_played(some)

    async def _push_played(self, ids: list[str]) -> Collection[str]:
        """A rematch needs the game before it on the server. Gives those that were pushed."""

        async def in_order(tx: Transaction) -> list[str]:
            found: list[str] = []
            for key in ids:
                at, row = len(found), await storage.find_played(tx, key)
                while row and has_unsent(row) and row.id not in found:
                    found.insert(at, row.id)
                    row = await tx.get(GameRow, getattr(row, "rematch_of", None))
            return found

        await self._push(unsent := await self.run(in_order))
        return set(unsent)

    async def _push(self, ids: Iterable[str]) -> None:
        for key in ids:
            for _ in range(_MOST_PUSHES):
                await self._exchange(await self.run(partial(_with_push, key)))
                if not (record := await self.find(key)) or how_saved(record) is not Saved.ON_PHONE:
                    break

    async def _pull(self, wanted: list[Wanted]) -> None:
        for first in range(0, len(wanted), MOST_WANTED):
            await self._exchange(Exchange(tuple(wanted[first : first + MOST_WANTED])))

    async def _exchange(self, asked: Exchange) -> None:
        async def before(tx: Transaction) -> tuple[dict[str, int], dict[str, object]]:
            clubs = await tx.get_each(*((Club, each.club) for each in asked.wanted))
            known = {club.id: replica_of(club).revision for club in clubs if club}
            return known, {
                x.id: getattr(await find(tx, x.id), "replica", None) for x in asked.wanted
            }

        known, replicas = await self.run(before)
        sent = await self._post("/sync/exchange", dump(replace(asked, known_clubs=known)))
        answer = load_stored(Answer, sent)
        for club in answer.document.clubs:
            await self.run(partial(_take_club, answer, club))
        for key, replica in replicas.items():
            with suppress(NewerRelease):  # It waits until this phone has been upgraded.
                await self.run(partial(_take, answer, key, replica))


async def _all_wanted(ids: list[str], tx: Transaction) -> list[Wanted]:
    return [await _wanted(tx, key, await find(tx, key)) for key in ids]


async def _wanted(tx: Transaction, key: str, record: Synced | None) -> Wanted:
    if not isinstance(record, GameRow):
        return Wanted(key, getattr(record, "club", record.id) if record else "")
    since, log = replica_of(record).version, (await storage.load(tx, record)).log
    return Wanted(key, record.club, since, entry_name(log, since) or "")


async def _with_push(key: str, tx: Transaction) -> Exchange:
    record, pushed = await find(tx, key), Document()
    wanted = await _wanted(tx, key, record)
    if isinstance(record, GameRow):
        saved = documents.saved_game(record, (await storage.load(tx, record)).log, wanted.since)
        pushed = Document(games=(replace(saved, unlogged_taps=record.unlogged_taps),))
    elif isinstance(record, Result):
        revision = replica_of(record).revision
        pushed = Document(results=(replace(documents.saved_result(record), revision=revision),))
    elif isinstance(record, Club):
        saved_club = await documents.saved_club(tx, record)
        pushed = Document(clubs=(replace(saved_club, revision=replica_of(record).revision),))
    return Exchange((wanted,), pushed)


async def _take_club(answer: Answer, saved: Any, tx: Transaction) -> None:
    club, refused = await tx.get(Club, saved.id), answer.refused.get(saved.id)
    if club and refused and refused.code != NewerRelease.code:
        await answers.drop_edits(tx, club)
    await answers.take_club(tx, saved)


async def _take(answer: Answer, key: str, asked_with: object, tx: Transaction) -> None:
    """An answer is passed over if a newer one has come meanwhile."""
    record = await find(tx, key)
    if getattr(record, "replica", None) != asked_with or key in {
        x.id for x in answer.document.clubs
    }:
        return
    if record and 0 < replica_of(record).revision <= answer.erased.get(key, 0):
        await answers.take_away(tx, record, answer)
    elif record and key in answer.refused:
        await answers.refuse(tx, record, answer.refused[key])
    elif saved := next((each for each in answer.document.played if each.id == key), None):
        await answers.take_played(tx, saved)


async def _one_own_club(listing: Listing, tx: Transaction) -> None:
    own = await tx.get(Club, listing.own_club)
    for club in await tx.find(Club):
        if own and club.origin and not club.name and club.id not in listing.clubs:
            await phones.absorb(tx, club, own)


async def _forget_the_deleted(tx: Transaction) -> None:
    """No tombstone comes for a deleted game that the server does not keep for this phone."""
    due = await erasing.all_played(tx, erase_at=Between(most=tx.now))
    await erasing.erase(tx, [row for row in due if replica_of(row).refused])


def _is_in_step(record: Synced | None, listed: str | None, club: str = "") -> bool:
    """By the row alone, which spares reading the logs of a whole history."""
    if record is None or has_unsent(record) or replica_of(record).refused:
        return False
    return mark(record, replica_of(record).revision, club) == listed
