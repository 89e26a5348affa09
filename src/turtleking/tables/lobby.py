"""Opening a lobby, agreeing on the game, and starting it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any

from turtleking import rules
from turtleking.access import grants
from turtleking.access.rights import role_in
from turtleking.clubs import clubs, groups
from turtleking.games import starting, storage
from turtleking.games.errors import UnknownGame
from turtleking.games.players import roster_of
from turtleking.games.stored_game import IDLE_SECONDS, StoredGame, local_day
from turtleking.people.roster import Roster
from turtleking.rules.dealing.between_deals import COUNTDOWN, Countdown
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.rules.errors import translatable
from turtleking.rules.tournament import sizes
from turtleking.store import Arrival, Between, Club, ClubPerson, Party, Role, Table, Transaction
from turtleking.store.keys import new_id
from turtleking.tables import codes, door, presence
from turtleking.tables.addresses import Lobby, Place, place_at
from turtleking.tables.seats import BotsNeedCards, at_party
from turtleking.tables.takeover import is_tonight

_USUAL_MODE = PlayMode(app_deals=True, app_pours=True, own_phones=True)
# By total, the first one out could take silver.
_USUAL_RULES = rules.HouseRules(places=rules.Places.LASTED)


async def open_table(tx: Transaction, club: Club | None, is_stage: bool = False) -> Table:
    """A user hosts one lobby at a time. A host who has played before is in it at once.

    The stage shows no card, so there the host joins on their own phone.
    """
    if (lobby := await hosted(tx)) is None:
        host, own = (
            None if is_stage else await door.remembered(tx),
            club or await clubs.own_or_new(tx),
        )
        party, code = Party(arriving=(host,) if host else ()), await codes.unused(tx)
        lobby = Table(id=new_id(), club=own.id, host=await tx.user(), code=code, party=party)
        lobby = tx.update(lobby, mode=_USUAL_MODE, rules=_USUAL_RULES)
        await grants.give(tx, lobby, Role.PLAYER)
    if lobby.party and (is_stage or lobby.party.stage == tx.device):
        lobby = tx.update(lobby, party=replace(lobby.party, stage=tx.device if is_stage else None))
    await presence.note(tx, lobby.id, is_host=True)
    return agree(tx, lobby, lobby.rules, lobby.mode, club)


async def hosted(tx: Transaction) -> Table | None:
    """A lobby in a club that its host has left is no longer theirs."""
    mine = {club.id for club in await clubs.of_user(tx)}
    found = await tx.find(Table, host=await tx.user(), club=mine, erase_at=Between(least=tx.now))
    return found[0] if found else None


async def attended(tx: Transaction) -> Place | None:
    """The lobby that the asker hosts, or else the party that this phone is at tonight."""
    if table := await hosted(tx):
        return Lobby(table, await storage.club_of(tx, table))
    for table in await door.latest_tables(tx):
        if table.party and (tx.device in table.seats or table.party.arrival_of(tx.device)):
            with suppress(UnknownGame):
                if is_tonight(place := await place_at(tx, table.game or table.id), tx.now):
                    return place
    return None


def agree(
    tx: Transaction, lobby: Table, agreed: rules.HouseRules, mode: PlayMode, club: Club | None
) -> Table:
    """The lobby's idle time starts anew."""
    if club:
        tx.update(lobby, club=club.id, has_chosen_club=True)
    fields = {"rules": agreed, "mode": at_party(mode), "erase_at": tx.now + IDLE_SECONDS}
    return tx.update(lobby, code_drawn=tx.now, **fields)


def agree_on_small_tables(
    tx: Transaction, lobby: Table, heats: int | None, limit: int | None
) -> Table:
    """With no `heats`, their number goes by how many come."""
    sizes.check_heats(heats)
    checked = lobby.rules.changed({"limit": limit})
    return tx.update(lobby, heats=heats, tournament_limit=checked.limit)


def check_bots(lobby: Table) -> None:
    if lobby.party and any(x.bot for x in lobby.party.arriving) and not lobby.mode.app_deals:
        text = translatable("Bots only play when the app deals. Remove them, or let the app deal.")
        raise BotsNeedCards(text)


def check_phones(guests: Sequence[Arrival], mode: PlayMode) -> None:
    """Those with no phone share one at their small table."""
    phones, tables = sum(bool(x.phone) for x in guests), len(sizes.table_sizes(len(guests)))
    if not mode.sheet_only and phones < tables and any(not (x.phone or x.bot) for x in guests):
        text = translatable(
            "When the app deals or pours, each of the %(tables)s tables needs a phone. "
            "Let more people join on their own, or use real cards and a jug."
        )
        raise sizes.BadTournament(text, tables=tables)


def spelled(guests: Sequence[Arrival], roster: Roster[ClubPerson]) -> tuple[Arrival, ...]:
    """Under the names that the club has for them. A bot is nobody there."""
    named = zip(guests, roster.spelled([each.name for each in guests]), strict=True)
    return tuple(each if each.bot else replace(each, name=name) for each, name in named)


async def start(tx: Transaction, lobby: Table, club: Club, today: date | None) -> StoredGame:
    assert lobby.party
    guests = spelled(lobby.party.arriving, await roster_of(tx, club))
    bots = {each.name: each.bot for each in guests if each.bot}
    check_bots(lobby)
    names = [each.name for each in guests]
    seats = {each.phone: seat for seat, each in enumerate(guests, 1) if each.phone}
    party, game = replace(lobby.party, arriving=()), rules.start(names, lobby.rules, bots)
    table = tx.update(lobby, game=lobby.id, seats=seats, party=party, erase_at=None)
    countdown = Countdown(tx.now + COUNTDOWN, tx.device) if lobby.mode.app_deals else None
    fields: dict[str, Any] = {
        "group": await groups.going_on(tx, club, names, today or local_day(tx.now)),
        "mode": lobby.mode,
        "countdown": countdown,
        "turtles": tuple(x.turtle for x in guests),
    }
    if await role_in(tx, club.id) < Role.MEMBER:
        fields["added_by"] = lobby.host
    return await starting.start(tx, club, game, lobby.id, None, table, date=today, **fields)
