"""From the rows and notes of schema 0001 and IndexedDB 1 to today's records. No log is touched."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from turtleking.clubs.phones import MACHINE
from turtleking.formats.codec import load, values_of
from turtleking.migrations.backups import OldClub
from turtleking.migrations.old_rows import OldRow
from turtleking.migrations.people import OldPeople, People
from turtleking.migrations.users import Users, under
from turtleking.people.person import Person
from turtleking.store import (
    KINDS,
    Change,
    Club,
    ClubPerson,
    Edit,
    Grant,
    Installation,
    Link,
    Pairing,
    Party,
    Played,
    Record,
    Replica,
    Role,
    Table,
    Tombstone,
    grant_id,
)
from turtleking.store.keys import digest, new_id

_ELSEWHERE = "elsewhere"  # On a phone, the club of the games that it only helps to keep.


def upgraded(
    rows: Iterable[OldRow],
    notes: Mapping[str, str],
    now: float,
    on_phone: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[Record]:
    """In an order in which they can be stored. `progress` hears of each game."""
    records = _Upgrade(list(rows), notes, now, on_phone).records(progress)
    stored = [
        each if each.revision else replace(each, revision=int(now * 1000)) for each in records
    ]
    return sorted(stored, key=lambda record: list(KINDS).index(type(record)))


class _Upgrade:
    def __init__(self, rows: list[OldRow], notes: Mapping[str, str], now: float, on_phone: bool):
        self._notes, self._now, self._on_phone = notes, now, on_phone
        self._users = Users(notes, now)
        # A phone marked a game that it was about to forget with an `erase_at` of 0.
        self._rows = sorted((row for row in rows if row.erase_at != 0), key=lambda row: row.began)
        self._hosted = Counter(key for row in self._rows for key in row.hosts)
        self._clubs: dict[str, tuple[Club, People]] = {}
        self._own: dict[str, str] = {}
        self._keys: dict[str, set[str]] = defaultdict(set)
        self._shut_out: dict[str, set[str]] = defaultdict(set)
        self._grants: dict[str, Grant] = {}
        self._links: dict[str, Link] = {}

    def records(self, progress: Callable[[int, int], None]) -> Iterator[Record]:
        self._shared_clubs()
        yield from (
            Pairing(id=x.id, code=x.code, erase_at=x.erase_at, show=x.state.get("rematch"))
            for x in self._rows
            if x.is_lobby and not x.hosts and x.code
        )
        places: dict[str, tuple[str, str, str]] = {}
        for club, rows in self._evenings():
            table = self._table(club, rows)
            places |= {row.id: (club, table.id, self._user_of(row, club)) for row in rows}
            if rows[1:] or table.code or table.party or table.seats or self._keepers(club, rows[0]):
                yield table
        games = [row for row in self._rows if not row.is_lobby]
        games.sort(key=lambda row: (row.new_label.date, row.new_label.order, row.id))
        played: dict[str, Played] = {}
        for row in games:
            club, table_id, user = places[row.id]
            played[row.id] = row.upgraded(club, table_id, user, self._clubs[club][1], self._now)
            progress(len(played), len(games))
        yield from self._imports(played)
        yield from (*played.values(), *self._grants.values(), *self._links.values())
        for stored, people in self._clubs.values():
            yield stored
            yield from (ClubPerson(**values_of(x, Person), club=stored.id) for x in people.all())
        for key, text in under(self._notes, "erased:").items():
            yield Tombstone(id=key, last_revision=int(text))
        if address := self._notes.get("address"):
            yield Installation(address=address)
        yield from self._users.records()

    def _shared_clubs(self) -> None:
        """A club listed links' and phones' keys together. Only a phone had a list of its clubs."""
        phones = under(self._notes, "clubs-of:")
        for club_id, text in under(self._notes, "club:").items():
            note = json.loads(text)
            old = load(OldClub, {name: note[name] for name in OldClub.__slots__ if name in note})
            fields: dict[str, Any] = {"id": club_id, "look": club_id, "used_at": note["founded"]}
            fields["replica"] = Replica(changed_at={}) if self._on_phone else None
            self._clubs[club_id] = Club(**values_of(old, Club), **fields), People(old.people)
            for role, keys in ((Role.MEMBER, note["members"]), (Role.OWNER, note["owners"])):
                links = [key for key in keys if key not in phones]
                self._links |= {key: Link(id=key, role=role, club=club_id) for key in links}
                self._keys[club_id].update(keys)
                for key in (each for each in keys if each in phones):
                    is_founder = key == note["owners"][0] if note["owners"] else False
                    link = links[0] if links and not is_founder else None
                    self._give(self._users.of(key), role, note["founded"], link, club=club_id)
            self._shut_out[club_id] = {self._users.of(x) for x in note["former"] if x in phones}
            self._keys[club_id].update(note["former"])

    def _club_of(self, row: OldRow, before: str | None) -> str:
        """A game in no club goes to the own club of the host who has hosted most, or else the last."""
        if (club := row.state.get("club")) in self._clubs:
            return str(club)
        if self._on_phone and not row.state.get("confirmed") and before:
            return before
        if self._on_phone and not row.hosts:
            stub = Club(id=_ELSEWHERE, origin="", look=_ELSEWHERE)
            return self._clubs.setdefault(_ELSEWHERE, (stub, People(OldPeople())))[0].id
        phones = [key for key in row.hosts if self._users.of(key) != MACHINE] or row.hosts
        user = self._users.of(max(reversed(phones), key=self._hosted.__getitem__))
        if user not in self._own:
            self._own[user] = club_id = new_id()
            merged, decided = self._users.spellings(user)
            own = Club(id=club_id, look=club_id, origin=new_id(), used_at=row.began)
            self._clubs[club_id] = own, People(OldPeople(merged=merged), decided)
            self._give(user, Role.OWNER, row.began, club=club_id)
        return self._own[user]

    def _user_of(self, row: OldRow, club: str) -> str:
        """The first host. A result that was entered with a member token has none."""
        key = row.hosts[0] if row.hosts else ""
        return self._users.of(key) if key and key not in self._links else ""

    def _keepers(self, club: str, row: OldRow) -> dict[str, Role]:
        """The users and links that need a role at the table, since the club gives them none."""
        found = {
            x["key"]: Role.HOST if x["as_host"] else Role.KEEPER
            for x in row.state.get("invitations", ())
        }
        for role, keys in ((Role.KEEPER, row.state.get("guests", ())), (Role.HOST, row.hosts)):
            for user in (self._users.of(key) for key in keys if key not in self._keys[club]):
                has_role = grant_id(user, club) in self._grants
                if not (has_role or user in self._shut_out[club] or user == MACHINE):
                    found[user] = role
        return {} if self._on_phone else found

    def _evenings(self) -> list[tuple[str, list[OldRow]]]:
        """A game and its rematches are one table, for as long as they had the same keepers."""
        evenings: list[tuple[str, list[OldRow]]] = []
        of_game: dict[str, tuple[str, list[OldRow]]] = {}
        for row in (each for each in self._rows if each.hosts or not each.is_lobby):
            before = of_game.get(row.state.get("rematch_of") or "")
            club = self._club_of(row, before and before[0])
            if (
                before
                and before[0] == club
                and self._keepers(club, before[1][0]) == self._keepers(club, row)
            ):
                before[1].append(row)
            else:
                evenings.append(before := (club, [row]))
            of_game[row.id] = before
        return evenings

    def _table(self, club: str, rows: list[OldRow]) -> Table:
        followed = {row.state.get("rematch") for row in rows}
        live = [
            x for x in rows if not x.state.get("erase_at") and (x is rows[0] or x.id in followed)
        ]
        row, state = (live or rows)[-1], (live or rows)[-1].state
        table = Table(
            id=row.id if row.is_lobby else new_id(),
            club=club,
            host=self._user_of(rows[0], club),
            game=row.id,
            code=row.code,
            code_drawn=max(state.get("code_drawn", 0), row.touched * row.is_lobby),
            seats=state.get("seats", {}),
            party=load(Party, state["party"]) if state.get("party") else None,
        )
        links = [each["key"] for each in state.get("invitations", ())]
        for key, role in self._keepers(club, row).items():
            if key in links:
                self._links[key] = Link(id=key, role=role, table=table.id)
            else:
                link = links[0] if links and role is Role.KEEPER else None
                self._give(key, role, rows[0].began, link, table=table.id)
        for each in rows if table.party or table.seats else ():
            for phone in each.phones_at_table:
                self._give(self._users.of(phone), Role.PLAYER, each.began, table=table.id)
        if row.is_lobby:
            lobby = {"rules": row.game.start.rules, "mode": row.mode, "erase_at": row.erase_at}
            return replace(table, game=None, has_chosen_club=bool(state.get("club")), **lobby)
        return table

    def _give(
        self, user: str, role: Role, since: float, link: str | None = None, **place: str
    ) -> None:
        key = grant_id(user, *place.values())
        if key not in self._grants or self._grants[key].role < role:
            where: dict[str, Any] = place
            self._grants[key] = Grant(id=key, user=user, role=role, link=link, since=since, **where)

    def _imports(self, played: dict[str, Played]) -> Iterator[Change]:
        """The latest imports can still be undone, and a mended file still finds their games."""
        for key, text in under(self._notes, "import:").items():
            for old in json.loads(text):
                import_id, edits = digest(key, old["id"]), defaultdict(list)
                for row in filter(None, map(played.get, old["added"])):
                    played[row.id] = replace(row, import_id=import_id)
                    edits[row.club].append(Edit(KINDS[type(row)].name, (row.id,), None, {}))
                for row in filter(None, map(played.get, old.get("replaced", ()))):
                    change = {"erase_at": None}, {"erase_at": row.erase_at}
                    edits[row.club].append(Edit(KINDS[type(row)].name, (row.id,), *change))
                for club, some in edits.items():
                    at, user = played[some[0].ids[0]].added_at, self._users.of(key)
                    yield Change(
                        id=import_id, club=club, at=at, user=user, edits=tuple(some), is_import=True
                    )
