"""Makes grants and links of the keys that an earlier release listed in its clubs and games."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from turtleking.clubs.phones import MACHINE
from turtleking.migrations.old_rows import OldRow
from turtleking.migrations.users import Users
from turtleking.store import Grant, Link, Role, grant_id


class Rights:
    def __init__(self, users: Users, phones: Collection[str], on_phone: bool) -> None:
        """A club listed its links' and its members' keys together. The latter are the `phones`."""
        self._users, self._phones, self._on_phone = users, phones, on_phone
        self._listed: dict[str, set[str]] = defaultdict(set)
        self.grants: dict[str, Grant] = {}
        self.links: dict[str, Link] = {}

    def add_club(self, club: str, note: dict[str, Any]) -> None:
        """Who came by which link was not noted, but renewing ends all links of a role at once."""
        for role, keys in ((Role.MEMBER, note["members"]), (Role.OWNER, note["owners"])):
            links = [key for key in keys if key not in self._phones]
            self.links |= {key: Link(id=key, role=role, club=club) for key in links}
            for key in (each for each in keys if each in self._phones):
                is_founder = role is Role.OWNER and key == keys[0]
                link = links[0] if links and not is_founder else None
                self.give(self._users.of(key), role, note["founded"], link, club=club)
        listed = (*note["members"], *note["owners"], *note["former"])
        self._listed[club] = set(map(self._users.find, listed))

    def keepers(self, club: str, row: OldRow) -> dict[str, Role]:
        """The users who need a role at its table. Those whom the club lists go by the club."""
        if self._on_phone:  # Whoever holds a phone keeps the games on it.
            return {}
        roles = dict.fromkeys(row.guests, Role.KEEPER) | dict.fromkeys(row.hosts, Role.HOST)
        return {
            self._users.of(key): role
            for key, role in roles.items()
            if (user := self._users.find(key)) != MACHINE
            and user not in self._listed[club]
            and grant_id(user, club) not in self.grants
        }

    def add_table(self, table: str, club: str, row: OldRow, since: float) -> None:
        """A guest's role ends with the keeper links."""
        self.links |= {key: Link(id=key, role=x, table=table) for key, x in row.links.items()}
        for user, role in self.keepers(club, row).items():
            link = next(iter(row.links), None) if role is Role.KEEPER else None
            self.give(user, role, since, link, table=table)

    def starter_of(self, row: OldRow) -> str:
        """The first host's user. A result that was entered with a member token has none."""
        return self._users.of(row.hosts[0]) if row.hosts and row.hosts[0] not in self.links else ""

    def give(
        self,
        user: str,
        role: Role,
        since: float,
        link: str | None = None,
        club: str | None = None,
        table: str | None = None,
    ) -> None:
        """Unless the user has that much already."""
        key = grant_id(user, club or table or "")
        if key not in self.grants or self.grants[key].role < role:
            self.grants[key] = Grant(
                id=key, user=user, role=role, link=link, since=since, club=club, table=table
            )
