"""The phone's side: keeps what it has stored and the server's in step."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from turtleking.clubs import documents, phones
from turtleking.formats.codec import dump
from turtleking.formats.document import Document, SavedGame
from turtleking.games import erasing, storage
from turtleking.games.log import entry_name
from turtleking.store import Club, Database, GameRow, Result, Role, Transaction, load_stored
from turtleking.store.errors import NewerRelease
from turtleking.sync import answers
from turtleking.sync.messages import (
    KEY,
    MOST_WANTED,
    Answer,
    Exchange,
    Known,
    Listing,
    News,
    Wanted,
    find,
    mark,
)
from turtleking.sync.status import Saved, Synced, has_unsent, how_saved, replica_of

T = TypeVar("T")
# Sends plain data to a path, and gives the answer. Raises `Unavailable` if there is none.
Post = Callable[[str, Any], Awaitable[Any]]

# A push may be answered by a merge, which is pushed in turn. A busy table could go on for ever.
_MOST_PUSHES = 3


class PhoneSync:
    """Each step is one transaction, made on what is stored then. So it can be cut off anywhere."""

    def __init__(self, db: Database, post: Post) -> None:
        self._db, self._post = db, post
        self._news = News(Listing("", {}, {}), {}, {})

    async def sync_all(self) -> None:
        listed = (await self._sync_clubs()).played
        await self.run(_forget_the_deleted)
        await self._sync_played(_out_of_step(await self.run(erasing.all_played), listed))

    async def sync(self, ids: list[str]) -> None:
        """A game needs its club on the server, so clubs go first if any has something to send."""
        if any(how_saved(club) is Saved.ON_PHONE for club in await self._clubs()):
            await self._sync_clubs()
        await self._sync_played(ids)

    async def take_from_page(self, saved: SavedGame) -> bool:
        """Gives whether the replica is now as new as the page that carried this."""

        async def take(tx: Transaction) -> bool:
            row = await tx.get(GameRow, saved.id)
            if row and replica_of(row).revision >= saved.revision:
                return True
            # A tail may have to be merged, and that is left to the next push.
            if row and how_saved(row) is not Saved.EVERYWHERE:
                return False
            # A page does not say who may remove the game.
            may_remove = row is not None and row.added_by == KEY
            return await answers.take_played(tx, replace(saved, may_remove=may_remove))

        return await self.run(take)

    async def find(self, key: str) -> Synced | None:
        return await self.run(find, key)

    async def run(self, work: Callable[..., Awaitable[T]], *arguments: object) -> T:
        """`work(tx, *arguments)`, with every right, and without filling the list of changes."""

        async def unlisted(tx: Transaction) -> T:
            tx.is_listed = False
            return await work(tx, *arguments)

        return await self._db.run(unlisted, KEY, role=Role.OWNER)

    async def _clubs(self) -> list[Club]:
        """Without those that only stand for a club that the phone is no member of."""
        return [club for club in await self.run(Transaction.find, Club) if club.origin]

    async def _sync_clubs(self) -> Listing:
        await self._push([x.id for x in await self._clubs() if x.name and has_unsent(x)])
        listing = await self._listing()
        await self._pull(_out_of_step(await self._clubs(), listing.clubs))
        await self.run(_one_own_club, listing)
        await self._push([x.id for x in await self._clubs() if how_saved(x) is Saved.ON_PHONE])
        return listing

    async def _listing(self) -> Listing:
        """The server leaves out the finished games of the clubs that have not changed."""
        last = self._news
        known = Known(last.stamps, knows_tournaments=True)
        news = load_stored(News, await self._post("/sync/news", dump(known)))
        both = last.finished | news.finished
        self._news = replace(news, finished={club: both[club] for club in news.stamps})
        marks = {key: mark for club in news.stamps for key, mark in both[club].items()}
        return replace(news.listing, played=marks | news.listing.played)

    async def _sync_played(self, ids: list[str]) -> None:
        """Pushes first, and pulls the rest. A pull may show that the server has lost something."""
        await self._push(pushed := await self.run(_unsent, ids))
        await self._pull(rest := [key for key in ids if key not in pushed])
        await self._push(await self.run(_unsent, rest))

    async def _push(self, ids: Collection[str]) -> None:
        for key in ids:
            for _ in range(_MOST_PUSHES):
                await self._exchange([key], pushes=True)
                if not (record := await self.find(key)) or how_saved(record) is not Saved.ON_PHONE:
                    break

    async def _pull(self, ids: list[str]) -> None:
        for first in range(0, len(ids), MOST_WANTED):
            await self._exchange(ids[first : first + MOST_WANTED])

    async def _exchange(self, ids: list[str], pushes: bool = False) -> None:
        async def ask(tx: Transaction) -> tuple[Exchange, dict[str, Synced | None]]:
            records = {key: await find(tx, key) for key in ids}
            wanted = [await _wanted(tx, x) if x else Wanted(key) for key, x in records.items()]
            pushed = await _pushed(tx, records[ids[0]] if pushes else None)
            return Exchange(tuple(wanted), pushed, knows_tournaments=True), records

        asked, records = await self.run(ask)
        answer = load_stored(Answer, await self._post("/sync/exchange", dump(asked)))
        for club in answer.document.clubs:
            await self.run(answers.take_club, club, answer.refused.get(club.id))
            records.pop(club.id, None)
        for key, record in records.items():
            with suppress(NewerRelease):  # It waits until this phone has been upgraded.
                await self.run(answers.take, answer, key, record and record.replica)


def _out_of_step(records: Sequence[Synced], listed: dict[str, str]) -> list[str]:
    """By the rows alone, which spares reading the logs of a whole history."""
    marks = {
        each.id: mark(each, replica_of(each).revision, getattr(each, "club", ""))
        for each in records
        if not (has_unsent(each) or replica_of(each).refused)
    }
    every = dict.fromkeys([*listed, *(each.id for each in records)])
    return [key for key in every if key not in marks or marks[key] != listed.get(key)]


async def _unsent(tx: Transaction, ids: list[str]) -> Collection[str]:
    """A rematch comes after the game before it, which it needs on the server."""
    found: dict[str, None] = {}
    for key in ids:
        row, chain = await storage.find_played(tx, key), []
        while row and has_unsent(row) and row.id not in found and row.id not in chain:
            chain.append(row.id)
            row = await tx.get(GameRow, getattr(row, "rematch_of", None))
        found |= dict.fromkeys(reversed(chain))
    return found


async def _wanted(tx: Transaction, record: Synced) -> Wanted:
    club = record if isinstance(record, Club) else await storage.club_of(tx, record)
    moved_at = (replica_of(record).changed_at or {}).get("club", 0)
    wanted = Wanted(record.id, club.id, replica_of(club).revision, moved_at)
    if not isinstance(record, GameRow):
        return wanted
    since, log = replica_of(record).version, (await storage.load(tx, record)).log
    return replace(wanted, since=since, after=entry_name(log, since) or "")


async def _pushed(tx: Transaction, record: Synced | None) -> Document:
    if isinstance(record, GameRow):
        log = (await storage.load(tx, record)).log
        game = documents.saved_game(record, log, replica_of(record).version)
        return Document(games=(replace(game, unlogged_taps=record.unlogged_taps),))
    if isinstance(record, Result):
        result = documents.saved_result(record)
        return Document(results=(replace(result, revision=replica_of(record).revision),))
    if isinstance(record, Club):
        club = await documents.saved_club(tx, record)
        return Document(clubs=(replace(club, revision=replica_of(record).revision),))
    return Document()


async def _one_own_club(tx: Transaction, listing: Listing) -> None:
    """The phone's own club becomes the one that the server has for its user."""
    own = await tx.get(Club, listing.own_club)
    for club in await tx.find(Club, name=""):
        if own and club.origin and club.id not in listing.clubs:
            await phones.absorb(tx, club, own)


async def _forget_the_deleted(tx: Transaction) -> None:
    """No tombstone comes for a deleted game that the server does not keep for this phone."""
    refused = (row for row in await erasing.all_played(tx) if replica_of(row).refused)
    await erasing.erase(tx, [row for row in refused if row.erase_at and row.erase_at <= tx.now])
