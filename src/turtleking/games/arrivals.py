"""Puts a party's arrivals on the sheet, and takes its leavers off, between two deals."""

from contextlib import suppress
from dataclasses import replace

from turtleking import rules
from turtleking.games.stored_game import StoredGame
from turtleking.games.undo_stack import change_at, undo_stack
from turtleking.rules.events import PlayerAdded, PlayerReinstated, PlayerWithdrew, Redone, Undone
from turtleking.rules.game import first_names
from turtleking.store import Arrival, Party, TurnedAway, Why
from turtleking.store.keys import digest


def let_in(stored: StoredGame, now: float) -> StoredGame:
    """Arrivals come first, so that a game does not end because one player replaces another."""
    party, row = stored.party, stored.row
    if party is None or stored.game.sheet.over or row.deal or row.countdown:
        return stored
    for arrival in party.arriving:
        # If the name or the last seat has gone meanwhile, the phone offers to join again.
        with suppress(rules.Refusal):
            stored = _seated(stored, arrival, now)
    for player in party.leaving:
        with suppress(rules.Refusal):
            stored = _run(stored, rules.WithdrawPlayer(player), now)
    present = {each.id for each in stored.sheet.players if each.status is not rules.Status.LEFT}
    leaving = tuple(player for player in party.leaving if player in present)
    return stored.with_table(party=replace(party, arriving=(), leaving=leaving))


def after_keeper(before: StoredGame, stored: StoredGame, now: float) -> StoredGame:
    """An undo does not change who is in the room: a guest whose joining is undone waits again.

    On a plain sheet they wait until the next change that is no undo, so that undo can go on.
    """
    party, game = stored.party, stored.game
    if party is None or game.version == before.game.version:
        return stored
    for version in range(before.game.version + 1, game.version + 1):
        if isinstance(game.events[version - 2], Undone):
            party = _back_at_door(stored, party, undo_stack(game, version).undone[-1])
    if (guest := party.stand_in) and not (
        stored.player_of(guest.phone) or party.arrival_of(guest.phone)
    ):
        party = party.not_run_by(guest.phone)
    stored = stored.with_table(party=party)
    waits = isinstance(game.events[-1], Undone | Redone) or not stored.mode.sheet_only
    return stored if waits else let_in(stored, now)


def turned_away(stored: StoredGame) -> tuple[TurnedAway, ...]:
    """With those who have been removed from the sheet. An undo gives them their seats again."""
    if (party := stored.party) is None:
        return ()
    staying = {player.id for player in stored.staying}
    here = {phone for phone, seat in stored.seats.items() if seat in staying}
    here |= {each.phone for each in party.arriving if each.phone}
    listed = [each for each in party.turned_away if each.phone not in here]
    known = here | {each.phone for each in listed if each.why is Why.REMOVED}
    removed = (
        TurnedAway(phone, stored.names.get(seat, ""), Why.REMOVED)
        for phone, seat in stored.seats.items()
        if phone not in known and not stored.player_of(phone)
    )
    return (*removed, *listed)


def _back_at_door(stored: StoredGame, party: Party, undone: int) -> Party:
    """A coming and a going of one guest cancel each other."""
    change = change_at(stored.game, undone)
    by_door = stored.log[undone - 1].command_id == _command_id(stored, undone - 1)
    if not (by_door and isinstance(change, PlayerAdded | PlayerReinstated | PlayerWithdrew)):
        return party
    player = change.player
    phone = stored.phone_of(player)
    others = tuple(each for each in party.arriving if not phone or each.phone != phone)
    if isinstance(change, PlayerWithdrew):
        leaving = (*party.leaving, player) if others == party.arriving else party.leaving
        return replace(party, arriving=others, leaving=leaving)
    if player in party.leaving:
        return replace(party, leaving=tuple(each for each in party.leaving if each != player))
    bot = change.bot if isinstance(change, PlayerAdded) else None
    arrival = Arrival(first_names(stored.game)[player], stored.turtles[player], phone, bot)
    return replace(party, arriving=(arrival, *others))


def _seated(stored: StoredGame, arrival: Arrival, now: float) -> StoredGame:
    if arrival.phone and (player := stored.player_of(arrival.phone)):
        return _run(stored, rules.ReinstatePlayer(player.id), now)
    added = _run(stored, rules.AddPlayer(arrival.name, bot=arrival.bot), now)
    seat = {arrival.phone: added.game.player(arrival.name).id} if arrival.phone else {}
    added = added.with_turtles((*stored.turtles.values(), arrival.turtle))
    return added.with_table(seats=stored.seats | seat)


def _run(stored: StoredGame, command: rules.Command, now: float) -> StoredGame:
    version = stored.game.version
    return stored.run(command, _command_id(stored, version), version, now)


def _command_id(stored: StoredGame, version: int) -> str:
    return digest(stored.id, "door", str(version))
