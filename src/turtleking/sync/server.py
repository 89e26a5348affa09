"""The server's side: merges what a phone pushes, and tells it what it lacks."""

from collections.abc import Callable
from dataclasses import replace

from turtleking.access.rights import NotAllowed, Right, require, role_in
from turtleking.clubs import clubs, documents
from turtleking.clubs.merging import merge
from turtleking.clubs.merging.played import hidden_id
from turtleking.formats.codec import wrong_value
from turtleking.formats.document import Document, SavedClub, SavedGame
from turtleking.games import storage
from turtleking.games.erasing import all_played
from turtleking.games.errors import NotOnServer, UnknownGame
from turtleking.games.log import entry_name
from turtleking.games.players import roster_of
from turtleking.games.stored_game import IDLE_SECONDS, StoredGame
from turtleking.rules.errors import Refusal, translatable
from turtleking.rules.names import name_key
from turtleking.store import Club, ClubVersion, Database, GameRow, Played, Result, Transaction
from turtleking.store.errors import NewerRelease, Unavailable
from turtleking.store.records.access import Grant, Role, grant_id
from turtleking.store.records.record import Refused, Tombstone
from turtleking.sync import messages
from turtleking.sync.messages import Answer, Exchange, Known, Listing, News, Wanted, find, mark
from turtleking.tables import presence


async def listing(tx: Transaction) -> Listing:
    """For the phones of earlier releases, which do not ask for `news`."""
    found = await news(Known({}), tx)
    finished = {key: mark for marks in found.finished.values() for key, mark in marks.items()}
    return replace(found.listing, played=finished | found.listing.played)


async def news(known: Known, tx: Transaction) -> News:
    own = await clubs.own_or_new(tx)
    held = [x for x in await tx.find(Grant, user=await tx.user()) if x.role >= Role.KEEPER]
    mine: list[Club] = await tx.get_each(*((Club, grant.club) for grant in held if grant.club))
    ids, tables = {club.id for club in mine}, {grant.table for grant in held if grant.table}
    # The stamps are read first, so that none is newer than the games that are listed with it.
    stamps = dict.fromkeys(ids, "") | {
        x.club: x.stamp for x in await tx.find(ClubVersion, club=ids)
    }
    changed = {each for each in ids if known.stamps.get(each) != stamps[each]}
    finished: dict[str, dict[str, str]] = {each: {} for each in changed}
    for row in await all_played(tx, club=changed) if changed else ():
        if isinstance(row, Result):
            finished[row.club][row.id] = mark(row, row.revision, row.club)
        elif isinstance(row, GameRow) and row.over and _is_listed(row, known, tx.now):
            finished[row.club][row.id] = mark(row, row.public_revision, row.club)
    played = {}
    for row in await tx.find(GameRow, club=ids, over=False) + await tx.find(GameRow, table=tables):
        club = row.club if row.club in ids else hidden_id(row.club)
        if _is_listed(row, known, tx.now):
            played[row.id] = mark(row, row.public_revision, club)
    marks = {club.id: mark(club, club.revision) for club in mine}
    return News(Listing(own.id, marks, played), stamps, finished)


def _is_listed(row: GameRow, known: Known, now: float) -> bool:
    """A tournament's tables in play are left out, or its host's phone would keep pulling fifty."""
    is_in_play = not row.over and now < row.touched + IDLE_SECONDS
    return not row.tournament or (known.knows_tournaments and not is_in_play)


async def exchange(
    db: Database, device: str, asked: Exchange, explain: Callable[[Refusal], str]
) -> Answer:
    """What is pushed is stored whole or not at all. The same push again changes nothing."""
    pushed = [*asked.pushed.clubs, *asked.pushed.played]
    if len(asked.wanted) > messages.MOST_WANTED or len(pushed) > 1:
        raise wrong_value("wanted")
    refused = {}
    for each in pushed:
        try:
            await db.run(lambda tx: _push(tx, asked.pushed), device, lock=each.id)
        except Refusal as refusal:
            if isinstance(refusal, Unavailable) and not isinstance(refusal, NewerRelease):
                raise
            refused[each.id] = Refused(refusal.code, explain(refusal))
    return await db.run(lambda tx: _pull(tx, asked, explain, refused), device)


def for_phone(stored: StoredGame, since: int, is_member: bool) -> SavedGame:
    club = stored.club.id if is_member else hidden_id(stored.club.id)
    saved = documents.saved_game(stored.row, stored.log, since)
    return replace(saved, club=club, current=stored.table.game)


async def _push(tx: Transaction, document: Document) -> None:
    if any(len(game.log) > messages.LONGEST_TAIL for game in document.games):
        text = translatable("A phone can send at most %(most)s changes to a game at once.")
        raise Refusal(text, most=messages.LONGEST_TAIL)
    # What the server has once confirmed, and has lost, is only put back when a person says so.
    for saved in (*document.clubs, *document.results):
        if saved.revision and not await find(tx, saved.id):
            raise NotOnServer
    await merge(tx, document)
    for game in document.games:
        if row := await tx.get(GameRow, game.id):
            await presence.note(tx, row.table, is_host=True)


async def _pull(
    tx: Transaction, asked: Exchange, explain: Callable[[Refusal], str], refused: dict[str, Refused]
) -> Answer:
    sent: dict[str, SavedClub] = {}
    games, results, erased, refused = [], [], dict[str, int](), dict(refused)
    for wanted in asked.wanted:
        try:
            if (record := await find(tx, wanted.id)) is None:
                raise NotOnServer
            rights = await require(tx, Right.FILE, record)
            is_member, may_remove = Right.MEMBER in rights, Right.REMOVE in rights
            if isinstance(record, GameRow):
                if record.tournament and not asked.knows_tournaments:
                    raise NewerRelease
                stored = await storage.load(tx, record)
                since = wanted.since if entry_name(stored.log, wanted.since) == wanted.after else 0
                games.append(replace(for_phone(stored, since, is_member), may_remove=may_remove))
                if since < wanted.since:  # The id of an erased rematch may have gone to a new one.
                    erased |= await _tombstone(tx, wanted)
            elif isinstance(record, Result):
                results.append(replace(documents.saved_result(record), may_remove=may_remove))
        except (NotAllowed, NotOnServer, NewerRelease) as refusal:
            refused.setdefault(wanted.id, Refused(refusal.code, explain(refusal)))
            erased |= await _tombstone(tx, wanted)
            if isinstance(refusal, NotAllowed) and record:
                if is_moved := record.changed_at.get("club", 0) > wanted.moved_at:
                    refused[wanted.id] = Refused(UnknownGame.code)
                if is_moved or await _is_shut_out(tx, wanted.club):
                    erased[wanted.id] = record.revision
            continue
        club = record if isinstance(record, Club) else await storage.club_of(tx, record)
        has_club = (wanted.club, wanted.club_revision) == (club.id, club.revision)
        if isinstance(record, Played) and not is_member:
            sent[record.id] = await _only_players(tx, club, record)
        elif club.id not in sent and (record is club or not has_club):
            saved = await documents.saved_club(tx, club)
            sent[club.id] = replace(saved, role=await role_in(tx, club.id))
    return Answer(Document(tuple(sent.values()), tuple(games), tuple(results)), refused, erased)


async def _tombstone(tx: Transaction, wanted: Wanted) -> dict[str, int]:
    tombstone = await tx.get(Tombstone, wanted.id)
    return {wanted.id: tombstone.last_revision} if tombstone else {}


async def _only_players(tx: Transaction, club: Club, row: Played) -> SavedClub:
    """A keeper who is no member gets the game's people, as the game's page shows them."""
    roster, people = await roster_of(tx, club), {}
    for person in filter(None, map(roster.by_id.get, row.people.values())):
        counted = roster.counted_as(person)
        for each, into in ((person, counted.id), (counted, None)):
            typed = tuple(name for name in each.former_names if name_key(name) in row.people)
            plain = documents.saved_person(each)
            people[each.id] = replace(plain, former_names=typed, merged_into=into)
    hidden = hidden_id(club.id)
    return SavedClub(id=hidden, origin="", look=hidden, people=tuple(people.values()))


async def _is_shut_out(tx: Transaction, club_id: str) -> bool:
    """Whether the user's membership has been ended, or this phone has been signed out."""
    ended = ((Tombstone, grant_id(who, club_id)) for who in (await tx.user(), tx.device))
    return any(await tx.get_each(*ended))
