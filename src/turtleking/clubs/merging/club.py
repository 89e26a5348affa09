"""Merges a club's name and seasons, and its people."""

import re
from collections.abc import Sequence
from dataclasses import replace

from turtleking.access.rights import Right, require
from turtleking.clubs import clubs
from turtleking.clubs.merging.fields import check_times, checked_dates, later
from turtleking.clubs.people import former_names
from turtleking.formats.codec import values_of, wrong_value
from turtleking.formats.document import ClubFields, SavedClub
from turtleking.games import players
from turtleking.people.person import Person, person_id
from turtleking.rules.names import clean_name, name_key
from turtleking.store import Club, ClubPerson, Transaction
from turtleking.store.keys import ID, new_id

_PERSON_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")


async def merge_club(tx: Transaction, saved: SavedClub, from_server: bool) -> None:
    club, theirs = await tx.get(Club, saved.id), values_of(saved, ClubFields)
    if from_server:
        club = club or tx.add(Club(**theirs))
        club = tx.update(club, **later(club, theirs, True), origin=saved.origin, look=saved.look)
    elif club:
        await require(tx, Right.MEMBER, club)
        club = await clubs.edit(tx, club, **later(club, theirs, False))
    else:
        club = await _founded(tx, saved)
    await merge_people(tx, club, saved.people, from_server)


async def merge_people(
    tx: Transaction, club: Club, people: Sequence[Person], from_server: bool = False
) -> None:
    """Two who come to have one name are merged into one, and can be parted again."""
    before, changed = await players.roster_of(tx, club), []
    for saved in people if from_server else map(_checked, people):
        theirs = values_of(saved, Person)
        if here := before.by_id.get(saved.id):
            fields = later(here, theirs, from_server)
            names = (*here.former_names, *saved.former_names, here.name)
            fields["former_names"] = former_names(fields.get("name", here.name), *names)
            if replace(here, **fields) != here:
                changed.append(await players.update_person(tx, club, here, **fields))
        else:
            club = club if from_server else await players.add_to(tx, club)
            changed.append(
                await players.update_person(tx, club, ClubPerson(**theirs, club=club.id))
            )
    sent = {person.id: person for person in people}
    for person in () if from_server else (each for each in changed if not each.merged_into):
        roster = await players.roster_of(tx, club)
        twins = (x for x in roster.people if name_key(x.name) == name_key(person.name))
        twin = next((each for each in twins if each.id != person.id), None)
        # A phone that has not heard of a renaming may add the former name as someone new.
        if not twin and person.id not in before.by_id and person.id == person_id(person.name):
            twin = before.find(person.name)
            twin = None if twin and twin.id in sent and sent[twin.id].name == twin.name else twin
        if twin and roster.counted_as(roster.by_id[twin.id]).id != person.id:
            await players.update_person(tx, club, person, merged_into=twin.id)


def _checked(person: Person) -> Person:
    if not all(_PERSON_ID.fullmatch(each) for each in (person.id, person.merged_into or "none")):
        raise wrong_value("people")
    check_times(person.turtle.chosen)
    name, dates = clean_name(person.name), checked_dates(ClubPerson, person.changed_at)
    former = former_names(name, *map(clean_name, person.former_names))
    return replace(person, name=name, former_names=former, changed_at=dates)


async def _founded(tx: Transaction, saved: SavedClub) -> Club:
    """One that a server has lost gets its address back, if that is free."""
    if not (ID.fullmatch(saved.id) and ID.fullmatch(saved.origin)):
        raise wrong_value("id")
    is_free = ID.fullmatch(saved.look) and not await tx.find(Club, look=saved.look)
    if saved.look != saved.id and await tx.get(Club, saved.look):
        is_free = False
    kept = {name: getattr(saved, name) for name in ("origin", "season_start", "season_months")}
    look, dates = saved.look if is_free else new_id(), checked_dates(Club, saved.changed_at)
    club = await clubs.found(tx, saved.name, saved.id, look=look, changed_at=dates, **kept)
    return await clubs.edit(tx, club, erase_at=saved.erase_at)
