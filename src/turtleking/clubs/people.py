"""What a member can do with the club's people."""

from typing import Any

from turtleking.clubs.history import every_game
from turtleking.clubs.totals import recount
from turtleking.games import players
from turtleking.people.turtles import Turtle
from turtleking.rules.errors import Refusal, translatable
from turtleking.rules.names import clean_name
from turtleking.store import Club, ClubPerson, Transaction

MOST_FORMER_NAMES = 20


class UnknownPerson(Refusal):
    text = translatable("That person is not in the club.")


class AlreadyInClub(Refusal):
    text = translatable(
        "The club has a %(name)s already. If they are one person, count them as one."
    )


async def get(tx: Transaction, club: Club, person_id: str) -> ClubPerson:
    if person := (await players.roster_of(tx, club)).by_id.get(person_id):
        return person
    raise UnknownPerson


async def add(tx: Transaction, club: Club, name: str, turtle: Turtle | None = None) -> None:
    """Someone who is there is offered again. A former name is free for someone else."""
    name, roster = clean_name(name), await players.roster_of(tx, club)
    person = roster.named(name) or await players.new_person(tx, club, name, turtle)
    await edit(tx, club, roster.counted_as(person), added=True, retired=False)


async def edit(tx: Transaction, club: Club, person: ClubPerson, **fields: Any) -> None:
    """Renaming changes one row, merging sets `merged_into`, and parting clears it."""
    fields = {name: value for name, value in fields.items() if value != getattr(person, name)}
    if "name" in fields:
        name = clean_name(fields["name"])
        person = await _free_name(tx, club, person, name)
        fields |= {
            "name": name,
            "former_names": former_names(name, *person.former_names, person.name),
        }
    if fields.get("merged_into"):
        await _check_one(tx, club, person, await get(tx, club, fields["merged_into"]))
    if fields:
        await players.update_person(tx, club, person, **fields)


async def merge(tx: Transaction, club: Club, person: ClubPerson, into: ClubPerson) -> None:
    """If another member has just merged either of them, that merge holds too."""
    person, into = map((await players.roster_of(tx, club)).counted_as, (person, into))
    if person is not into:
        await edit(tx, club, person, merged_into=into.id)


def former_names(present: str, *names: str) -> tuple[str, ...]:
    return tuple(name for name in dict.fromkeys(names) if name != present)[-MOST_FORMER_NAMES:]


async def _free_name(tx: Transaction, club: Club, person: ClubPerson, name: str) -> ClubPerson:
    """Gives the one to rename. A namesake who is in no game is merged into them."""
    roster = await players.roster_of(tx, club)
    other = roster.named(name)
    if other is None or other.id == person.id:
        return person
    if roster.counted_as(other).id == person.id:
        # The merge is turned round, so that each still has their own games if they are parted.
        kept = {"turtle": person.turtle, "retired": person.retired}
        other = await players.update_person(tx, club, other, merged_into=None, **kept)
        await players.update_person(tx, club, person, merged_into=other.id)
        return other
    if other.merged_into or other in recount(club, roster, await every_game(tx, club)).people:
        raise AlreadyInClub(name=name)
    await players.update_person(tx, club, other, merged_into=person.id)
    return person


async def _check_one(tx: Transaction, club: Club, person: ClubPerson, into: ClubPerson) -> None:
    roster, played = await players.roster_of(tx, club), await every_game(tx, club)
    both = {roster.counted_as(each).id for each in (person, into)}
    seated = ({x.person.id for x in game.players if x.person} for game in played)
    if len(both) < 2:
        raise AlreadyInClub(name=into.name)
    if any(both <= ids for ids in seated):
        text = translatable("%(one)s and %(other)s have played in the same game, so they are two.")
        raise Refusal(text, one=person.name, other=into.name)
