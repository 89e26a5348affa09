"""The club that a form of names is for, and whom it offers."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from turtleking.access.rights import Right, require
from turtleking.clubs import clubs, groups, history
from turtleking.games.players import roster_of
from turtleking.people.roster import Roster
from turtleking.rules.errors import Refusal, translatable
from turtleking.rules.names import name_key
from turtleking.screens import forms
from turtleking.screens.request import Request
from turtleking.store import Club, ClubPerson, Transaction

_RECENT = 40
_GAMES_SEARCHED = 60
_GUEST = translatable("Guest %(number)s")


class Offer(NamedTuple):
    name: str
    look: str
    is_seated: bool


class ClubChoice(NamedTuple):
    """`club` is None for a user who has yet to get their own. `mine` are all their clubs."""

    club: Club | None
    roster: Roster[ClubPerson]
    mine: Sequence[Club] | None = None
    is_guessed: bool = False

    @property
    def options(self) -> list[Club]:
        return [club for club in self.mine or () if club.name]

    async def stored(self, request: Request) -> Club:
        club = await clubs.stored(request.tx, self.club)
        return clubs.with_language(request.tx, club, request.language)


async def only(request: Request, club: Club) -> ClubChoice:
    return ClubChoice(club, await roster_of(request.tx, club))


async def chosen_club(request: Request, names: Sequence[str], likely: str = "") -> ClubChoice:
    """The form's club, or else the `likely` one, or else the one that these people play in."""
    tx, mine = request.tx, await clubs.of_user(request.tx)
    if request.text("club"):
        await require(tx, Right.MEMBER, chosen := await clubs.at_address(tx, request.text("club")))
        club = chosen if chosen.revision else None
    else:
        club = next((each for each in mine if each.id == likely), None)
        club = club or await clubs.likely_for(tx, mine, names) or clubs.own_among(mine)
    roster = await roster_of(tx, club) if club else Roster()
    return ClubChoice(club, roster, mine, not request.text("club"))


async def group_offered(request: Request, choice: ClubChoice, names: Sequence[str]) -> str | None:
    """The group that a game of these people joins, unless the form says no."""
    if (club := choice.club) is None:
        return None
    day = forms.today(request)
    with suppress(Refusal):  # The date may be half typed.
        day = forms.day(request, "date") or day
    asked = request.text("group") or None
    return await groups.going_on(request.tx, club, names, day, asked)


def unless_declined(request: Request, group: str | None) -> str | None:
    return None if request.text("counts") == "no" else group


async def recent_people(tx: Transaction, among: Sequence[Club]) -> list[ClubPerson]:
    """The last table first, in the order of its seats. Those who are retired are left out."""
    ids = {club.id for club in among}
    games = await history.latest(tx, _GAMES_SEARCHED, club=ids, tournament=None)
    if len(games) < _GAMES_SEARCHED:  # A tournament's tables must not push the usual people out.
        games += await history.latest(tx, _GAMES_SEARCHED, club=ids)
    found = [player.person for game in games for player in game.players if player.person]
    for club in among:
        found += [person for person in (await roster_of(tx, club)).people if person.added]
    first: dict[str, ClubPerson] = {}
    for person in (each for each in found if not each.retired):
        first.setdefault(name_key(person.name), person)
    return list(first.values())


async def offered(request: Request, choice: ClubChoice) -> list[Offer]:
    """The club's people and a guest, or while the club is a guess, those of all the user's."""
    tx, club = request.tx, choice.club
    mine = await clubs.of_user(tx) if choice.mine is None else choice.mine
    among = [x for x in mine if choice.is_guessed or (club and x.id == club.id)]
    people = [(x.name, x.turtle.look) for x in (await recent_people(tx, among))[:_RECENT]]
    seated = set(map(name_key, request.texts("name")))
    if club and club.name and among and not choice.is_guessed:
        guests = (request.translate(_GUEST) % {"number": n} for n in count(1))
        for guest in (each for each in guests if not choice.roster.find(each)):
            people.append((guest, choice.roster.turtles_for([guest])[0].look))
            if name_key(guest) not in seated:
                break
    return [Offer(name, look, name_key(name) in seated) for name, look in people]
