"""Those who need a yes to come in: a player on another phone, or a guest who was removed."""

from dataclasses import replace
from typing import Any

from turtleking.access import grants
from turtleking.access.rights import NotKeeper
from turtleking.rules import Player, Status
from turtleking.rules.errors import Refusal, translatable
from turtleking.store import Arrival, Device, Party, Role, Transaction, Why
from turtleking.store.keys import digest
from turtleking.tables import presence, seats, takeover
from turtleking.tables.addresses import Place
from turtleking.tables.dealing.actions import without_leaver
from turtleking.tables.door import Door, forget
from turtleking.tables.guests import namesake, phone_of, seated_phones, turned_away
from turtleking.tables.seats import Phone


def id_of(asking: Arrival) -> str:
    """An answer names what it is to, so that it cannot hit the next in line."""
    return digest("asking", asking.phone or "", asking.name)


def to_answer(place: Place, phone: Phone, host_is_away: bool) -> list[Arrival]:
    """While the host is away a seated guest can, and with none there, so can the asker.

    They could as well have come in under another name and taken over, unless the door is locked
    or they were removed.
    """
    party = place.table.party
    if party is None or not (party.asking and (phone.keeps or host_is_away)):
        return []
    seated = seated_phones(place)
    if phone.keeps or phone.key in seated:
        return list(party.asking)
    own = party.asking_on(phone.key)
    known = own and namesake(place, own.name)
    is_alone = known and not party.locked and seated.keys() <= {phone_of(place, known)}
    was_removed = any(x.phone == phone.key and x.why is Why.REMOVED for x in turned_away(place))
    return [own] if own and is_alone and not was_removed else []


async def claim(tx: Transaction, door: Door, name: str) -> None:
    """The phone says that it is that of the player by this name. A keeper needs nobody's yes."""
    if (known := namesake(door.place, name)) is None or known.bot:
        raise Refusal(translatable("Nobody here is called %(name)s now."), name=name)
    if door.has_come:
        return
    asking = Arrival(known.name, door.turtle_of(known), door.phone.key, came=tx.now)
    await (_move(tx, door, known, door.phone.key) if door.phone.keeps else door.ask(asking))


async def answer(tx: Transaction, door: Door, asking_id: str, is_yes: bool) -> None:
    if not (door.phone.keeps or to_answer(door.place, door.phone, host_is_away=True)):
        raise NotKeeper
    if not door.phone.keeps:
        await takeover.check_host_is_away(tx, door)
    waiting = to_answer(door.place, door.phone, host_is_away=True)
    asking = next((each for each in waiting if id_of(each) == asking_id), None)
    if asking is None or asking.phone is None:
        return  # Another has answered, or the asker has given up.
    if not is_yes:
        party = door.party.not_asking(asking.phone)
        await door.save(party=party.turning_away(asking.phone, asking.name, Why.REFUSED))
    elif (known := namesake(door.place, asking.name)) and not known.bot:
        await _move(tx, door, known, asking.phone)
    else:
        await door.let_in(asking)


async def _move(tx: Transaction, door: Door, known: Player | Arrival, new: str) -> None:
    old, party, game = phone_of(door.place, known), door.party.welcoming(new), door.game
    if isinstance(known, Arrival):
        moved = (replace(x, phone=new) if x is known else x for x in party.arriving)
        party = replace(party, arriving=tuple(moved))
    elif game:
        # One who had left may be at the door already, and otherwise comes back now.
        back = Arrival(known.name, game.turtles[known.id], new, came=tx.now)
        others = tuple(each for each in party.arriving if not old or each.phone != old)
        arriving = (*others, back) if known.status is Status.LEFT else others
        leaving = tuple(each for each in party.leaving if each != known.id)
        party = replace(party, arriving=arriving, leaving=leaving)
        game = seats.moved(game, known.id, new)
    if old and old != new:
        party = party.turning_away(old, known.name, Why.MOVED)
        if running := await _running_moved(tx, door, party, old, new):
            party, game = replace(party, **running), game and seats.with_dealer(game, new)
    await door.save(game and without_leaver(game, tx), party)
    if old and old != new:
        await forget(tx, door.table, old)
    await grants.give(tx, door.table, Role.PLAYER, device=new)
    if party.run_by(new, tx.now):
        await presence.note(tx, door.table.id, is_host=False)


async def _running_moved(
    tx: Transaction, door: Door, party: Party, old: str, new: str
) -> dict[str, Any]:
    """The running of the table follows the seat. The host's club and other rights do not."""
    is_own = new == door.phone.key and door.phone.keeps and not party.run_by(new, tx.now)
    runs = None if is_own else await takeover.stand_in(tx, door, new)
    device = await tx.get(Device, old)
    was_hosts = party.moved_host and party.moved_host.phone == old
    if was_hosts or (device and device.user == door.table.host):
        return {"moved_host": runs, "stand_in": None}
    return {"stand_in": runs} if party.stand_in and party.stand_in.phone == old else {}
