"""Makes clubs of an earlier release's notes, and gives each game that was in none a club."""

import json
from collections.abc import Iterator, Mapping

from turtleking.formats.codec import load, values_of
from turtleking.migrations.backups import OldClub
from turtleking.migrations.old_rows import OldRow
from turtleking.migrations.people import OldPeople, People
from turtleking.migrations.rights import Rights
from turtleking.migrations.users import Users, under
from turtleking.people.person import Person
from turtleking.store import Club, ClubPerson, Record, Replica, Role
from turtleking.store.keys import new_id

# On a phone, the club of the games that it only helps to keep.
_ELSEWHERE = Club(id="elsewhere", look="elsewhere", origin="")


class Clubs:
    def __init__(self, notes: Mapping[str, str], users: Users, rights: Rights, on_phone: bool):
        self._users, self._rights, self._on_phone = users, rights, on_phone
        self._clubs: dict[str, Club] = {}
        self._own: dict[str, str] = {}
        self.people: dict[str, People] = {}
        replica = Replica(changed_at={}) if on_phone else None
        for key, text in under(notes, "club:").items():
            note = json.loads(text)
            old = load(OldClub, {name: note[name] for name in OldClub.__slots__ if name in note})
            details = values_of(old, Club)
            club = Club(id=key, look=key, used_at=note["founded"], replica=replica, **details)
            self._add(club, People(old.people))
            rights.add_club(key, note)

    def of(self, row: OldRow, club_of_game_before: str | None) -> str:
        """A game in no club, or in a deleted one, goes to its host's own club."""
        if (club := row.state.get("club")) in self._clubs:
            return str(club)
        if self._on_phone and club_of_game_before and not row.state.get("confirmed"):
            return club_of_game_before
        if self._on_phone and not row.hosts:
            return self._add(_ELSEWHERE, People(OldPeople()))
        user = self._users.owner_among(row.hosts)
        if user not in self._own:
            merged, decided = self._users.spellings(user)
            own = Club(id=(key := new_id()), look=key, origin=new_id(), used_at=row.began)
            self._own[user] = self._add(own, People(OldPeople(merged=merged), decided))
            self._rights.give(user, Role.OWNER, row.began, club=key)
        return self._own[user]

    def records(self) -> Iterator[Record]:
        """Ask for them once `people` have been told of all the games."""
        yield from self._clubs.values()
        for club, people in self.people.items():
            yield from (ClubPerson(**values_of(x, Person), club=club) for x in people.all())

    def _add(self, club: Club, people: People) -> str:
        self._clubs.setdefault(club.id, club)
        self.people.setdefault(club.id, people)
        return club.id
