"""Links the names in a game or a result to the people of its club."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from turtleking.people.roster import Roster
from turtleking.people.turtles import Turtle, all_different
from turtleking.rules.errors import Refusal, translatable
from turtleking.rules.names import name_key
from turtleking.store import Club, ClubPerson, Transaction, club_versions

MOST_PEOPLE = 500
MOST_GAMES = 20_000


class ClubIsFull(Refusal):
    code = "club_full"
    text = translatable("A club holds at most %(people)s people and %(games)s games.")


async def roster_of(tx: Transaction, club: Club) -> Roster[ClubPerson]:
    roster: Roster[ClubPerson] | None = tx.recall(club)
    if roster is None:
        roster = Roster(await tx.find(ClubPerson, club=club.id) if club.revision else ())
        tx.remember(club, roster, 10 + len(roster.by_id))
    return roster


async def update_person(
    tx: Transaction, club: Club, person: ClubPerson, **fields: Any
) -> ClubPerson:
    """The club is written too, so that two changes to its people never pass each other unseen."""
    people = (await roster_of(tx, club)).by_id
    dates, person = person.changed_at, tx.update(person, **fields)
    if club.replica and person.changed_at != dates:  # The phone has something to push.
        tx.update(club, replica=replace(club.replica, changed_at=None))
    roster = Roster((people | {person.id: person}).values())
    tx.remember(tx.update(club), roster, 10 + len(people))
    return person


async def new_person(
    tx: Transaction, club: Club, name: str, turtle: Turtle | None = None, **fields: Any
) -> ClubPerson:
    roster = await roster_of(tx, await add_to(tx, club))
    turtle = turtle or all_different([name], beside=(x.turtle for x in roster.by_id.values()))[0]
    person = ClubPerson(id=roster.new_id(name), club=club.id, name=name, turtle=turtle, **fields)
    return await update_person(tx, club, person)


async def linked(
    tx: Transaction, club: Club, people: dict[str, str], names: Mapping[str, Turtle | None]
) -> dict[str, str]:
    """`people`, with a person for each of the names. One who is new gets the name's turtle."""
    roster, people = await roster_of(tx, club), dict(people)
    for name, turtle in names.items():
        if people.get(name_key(name)) not in roster.by_id:
            person = roster.find(name, beside=names)
            if person is None or person.id in (people.get(name_key(each)) for each in names):
                person = await new_person(tx, club, name, turtle)
            people[name_key(name)] = person.id
    return people


async def add_to(tx: Transaction, club: Club) -> Club:
    """Notes that a club gets a game or a person. If that overfills it, the commit is refused."""
    people_before = len((await roster_of(tx, club)).by_id)

    async def check_people() -> None:
        if len((await roster_of(tx, club)).by_id) > max(MOST_PEOPLE, people_before):
            raise ClubIsFull(people=MOST_PEOPLE, games=MOST_GAMES)

    if club.name:
        tx.checks.setdefault(f"people in {club.id}", check_people)
        tx.checks["games in clubs"] = partial(_check_games, tx)
    return tx.update(club, used_at=tx.now)


def check_room_for(club: Club, roster: Roster[ClubPerson], names: Sequence[str]) -> None:
    """For people who will be added later, when nobody is there to be told."""
    new = sum(roster.find(name) is None for name in names)
    if club.name and new and len(roster.by_id) + new > MOST_PEOPLE:
        raise ClubIsFull(people=MOST_PEOPLE, games=MOST_GAMES)


async def _check_games(tx: Transaction) -> None:
    for club_id, games in (await club_versions.sizes(tx)).items():
        if games > MOST_GAMES and (club := await tx.get(Club, club_id)) and club.name:
            raise ClubIsFull(people=MOST_PEOPLE, games=MOST_GAMES)
