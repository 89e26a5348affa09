"""A lobby becomes a tournament."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import count

from turtleking.access import grants
from turtleking.clubs import history
from turtleking.games import players
from turtleking.games.stored_game import local_day
from turtleking.rules import HouseRules
from turtleking.rules.names import clean_name, name_key, new_name
from turtleking.rules.tournament import sizes
from turtleking.store import Arrival, Club, Party, Role, Table, Tournament, Transaction
from turtleking.store.keys import new_id
from turtleking.tables.addresses import Lobby
from turtleking.tables.lobby import check_bots, check_phones, spelled
from turtleking.tournaments import rounds
from turtleking.tournaments.stored_tournament import StoredTournament


def rules_of(lobby: Table) -> HouseRules:
    """Small tables have a limit of their own."""
    return replace(lobby.rules, limit=lobby.tournament_limit or sizes.USUAL_RULES.limit)


async def from_lobby(
    tx: Transaction, lobby: Lobby, name: str, today: date | None = None, is_paused: bool = False
) -> StoredTournament:
    """The first heat is seated, and its countdown runs."""
    table, club = lobby.table, lobby.club
    assert table.party
    guests = table.party.arriving
    sizes.check_people(len(guests))
    check_bots(table)
    check_phones(guests, table.mode)
    roster = await players.roster_of(tx, club)
    guests = spelled(guests, roster)
    players.check_room_for(club, roster, [guest.name for guest in guests if not guest.bot])
    party = replace(table.party, arriving=guests)
    tx.update(table, party=party, erase_at=None, code_drawn=tx.now, has_chosen_club=True)
    row = Tournament(
        id=table.id,
        club=club.id,
        name=await _unused_name(tx, tx.update(club), name),
        date=today or local_day(tx.now),
        heats=table.heats or sizes.usual_heats(len(guests)),
        rules=rules_of(table),
        mode=table.mode,
        is_paused=is_paused,
    )
    return await rounds.advance(tx, tx.add(row).id)


async def from_names(
    tx: Transaction,
    club: Club,
    names: Sequence[str],
    agreed: HouseRules,
    heats: int | None,
    name: str,
) -> StoredTournament:
    """With real cards and no phones. The first heat begins, and each later round when asked for."""
    sizes.check_people(len(names))
    sizes.check_heats(heats)
    roster, cleaned = await players.roster_of(tx, club), list[str]()
    for each in roster.spelled(list(map(clean_name, names))):
        cleaned.append(new_name(each, cleaned))
    guests = tuple(map(Arrival, cleaned, roster.turtles_for(cleaned)))
    host, party = await grants.stored_user(tx), Party(locked=True, arriving=guests)
    table = Table(id=new_id(), club=club.id, host=host.id, party=party, rules=agreed)
    table = tx.update(table, heats=heats, tournament_limit=agreed.limit)
    await grants.give(tx, table, Role.HOST)
    stored = await from_lobby(tx, Lobby(table, club), name, is_paused=True)
    return await rounds.begin(tx, stored.id, 1)


async def _unused_name(tx: Transaction, club: Club, name: str) -> str:
    """Its games must not fall into another's group."""
    others = [each.name for each in await tx.find(Tournament, club=club.id)]
    taken = {*map(name_key, (*others, *await history.groups_of(tx, club))), *club.closed_groups}
    names = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in names if name_key(each) not in taken)
