"""Merges a club's name and seasons, and its people."""

import re
from collections.abc import Sequence
from dataclasses import replace

from turtleking.access.rights import Right, require
from turtleking.clubs import clubs
from turtleking.clubs.merging.fields import check_new_id, check_times, checked_dates, later
from turtleking.clubs.people import former_names
from turtleking.formats.codec import values_of, wrong_value
from turtleking.formats.document import ClubFields, SavedClub
from turtleking.games import players
from turtleking.people.person import Person, person_id
from turtleking.people.roster import Roster
from turtleking.rules.names import clean_name, name_key
from turtleking.store import Club, ClubPerson, Transaction
from turtleking.store.keys import ID, new_id

_PERSON_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")


async def merge_club(tx: Transaction, saved: SavedClub, from_server: bool = False) -> Club:
    club, theirs = await tx.get(Club, saved.id), values_of(saved, ClubFields)
    if from_server:
        club = club or tx.add(Club(**theirs))
        club = tx.update(club, **later(club, theirs, True), origin=saved.origin, look=saved.look)
    elif club:
        await require(tx, Right.MEMBER, club)
        fields = later(club, theirs, False)
        if fields.get("name") and not club.name and saved.look != club.look:
            fields["look"] = await _address(tx, saved)
        club = await clubs.edit(tx, club, **fields)
    else:
        club = await _founded(tx, saved)
    await merge_people(tx, club, saved.people, from_server)
    return club


async def merge_people(
    tx: Transaction, club: Club, people: Sequence[Person], from_server: bool = False
) -> None:
    before, changed = await players.roster_of(tx, club), {}
    sent = {person.id: person if from_server else _checked(person) for person in people}
    if not from_server and sent.keys() - before.by_id.keys():
        await players.add_to(tx, club)
    for saved in sent.values():
        theirs = values_of(saved, Person)
        if here := before.by_id.get(saved.id):
            fields = later(here, theirs, from_server)
            names = (*here.former_names, *saved.former_names, here.name)
            fields["former_names"] = former_names(fields.get("name", here.name), *names)
            if replace(here, **fields) != here:
                changed[saved.id] = tx.update(here, **fields)
        else:
            changed[saved.id] = tx.add(ClubPerson(**theirs, club=club.id))
    if not from_server:
        _merge_twins(tx, before, changed, sent)
    if changed:  # On a phone, the club then has something to push.
        club = tx.update(club, replica=club.replica and replace(club.replica, changed_at=None))
        roster = Roster((before.by_id | changed).values())
        tx.remember(club, roster, 10 + len(roster.by_id))


def _merge_twins(
    tx: Transaction,
    before: Roster[ClubPerson],
    changed: dict[str, ClubPerson],
    sent: dict[str, Person],
) -> None:
    """Two who come to have one name are merged into one, and can be parted again."""
    everyone = before.by_id | changed
    named = {
        name_key(x.name): x for x in everyone.values() if not (x.merged_into or x.id in changed)
    }
    for person in [each for each in changed.values() if not each.merged_into]:
        twin: ClubPerson | None = named.setdefault(name_key(person.name), person)
        # A phone that has not heard of a renaming may add the former name as someone new.
        if twin is person and person.id not in before.by_id and person.id == person_id(person.name):
            twin = before.find(person.name)
            has_heard = twin and twin.id in sent and sent[twin.id].name == everyone[twin.id].name
            twin = None if has_heard else twin
        if twin and twin.id != person.id:
            changed[person.id] = tx.update(person, merged_into=twin.id)


def _checked(person: Person) -> Person:
    if not all(_PERSON_ID.fullmatch(each) for each in (person.id, person.merged_into or "none")):
        raise wrong_value("people")
    check_times(person.turtle.chosen)
    name, dates = clean_name(person.name), checked_dates(ClubPerson, person.changed_at)
    former = former_names(name, *map(clean_name, person.former_names))
    return replace(person, name=name, former_names=former, changed_at=dates)


async def _founded(tx: Transaction, saved: SavedClub) -> Club:
    await check_new_id(tx, saved.id)
    if not ID.fullmatch(saved.origin):
        raise wrong_value("origin")
    kept = {name: getattr(saved, name) for name in clubs.KEPT_BY_COPY}
    look, dates = await _address(tx, saved), checked_dates(Club, saved.changed_at)
    club = await clubs.found(tx, saved.name, saved.id, look=look, changed_at=dates, **kept)
    return await clubs.edit(tx, club, erase_at=saved.erase_at)


async def _address(tx: Transaction, saved: SavedClub) -> str:
    """The one that the phone has for the club, if no other club has it."""
    if tx.is_import:  # It has just been given a new id, which is its address.
        return saved.look
    is_taken = not ID.fullmatch(saved.look) or await tx.find(Club, look=saved.look)
    is_anothers_id = saved.look != saved.id and await tx.get(Club, saved.look)
    return new_id() if is_taken or is_anothers_id else saved.look
