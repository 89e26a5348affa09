"""From the rows and notes of schema 0001 and IndexedDB 1 to today's records. No log is touched."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from turtleking.migrations.clubs import Clubs
from turtleking.migrations.old_rows import OldRow
from turtleking.migrations.rights import Rights
from turtleking.migrations.tables import evenings_of, pairings, table_of
from turtleking.migrations.users import Users, under
from turtleking.store import KINDS, Change, Edit, Installation, Played, Record, Tombstone
from turtleking.store.keys import digest


def upgraded(
    rows: Iterable[OldRow], notes: Mapping[str, str], now: float, on_phone: bool = False
) -> list[Record]:
    """In an order in which they can be stored."""
    # A phone marked a game that it was about to forget with an `erase_at` of 0.
    kept = sorted((row for row in rows if row.erase_at != 0), key=lambda row: row.began)
    by_kind: dict[type, list[Record]] = {kind: [] for kind in KINDS}
    for record in _records(kept, notes, now, on_phone):
        by_kind[type(record)].append(replace(record, revision=record.revision or int(now * 1000)))
    return [record for records in by_kind.values() for record in records]


def _records(
    rows: list[OldRow], notes: Mapping[str, str], now: float, on_phone: bool
) -> Iterator[Record]:
    users = Users(notes, rows)
    rights = Rights(users, under(notes, "clubs-of:"), on_phone)
    clubs = Clubs(notes, users, rights, on_phone)
    evenings = evenings_of(rows, clubs, rights)
    yield from filter(None, (table_of(evening, users, rights) for evening in evenings))
    yield from pairings(rows)

    evening_of = {row: evening for evening in evenings for row in evening.rows if not row.is_lobby}
    played: dict[str, Played] = {}
    for row in sorted(evening_of, key=lambda x: (x.new_label.date, x.new_label.order, x.id)):
        club, table = evening_of[row].club, evening_of[row].table
        played[row.id] = row.upgraded(club, table, rights.starter_of(row), clubs.people[club], now)
    yield from _imports(notes, played, users)
    yield from played.values()

    yield from clubs.records()
    yield from (*rights.grants.values(), *rights.links.values())
    for key, text in under(notes, "erased:").items():
        yield Tombstone(id=key, last_revision=int(text))
    if address := notes.get("address"):
        yield Installation(address=address)
    yield from users.records(now)


def _imports(notes: Mapping[str, str], played: dict[str, Played], users: Users) -> Iterator[Change]:
    """So that the latest imports can still be undone. Marks their games in `played`."""
    for key, text in under(notes, "import:").items():
        for old in json.loads(text):
            import_id, added, edits = digest(key, old["id"]), defaultdict(list), defaultdict(list)
            for row in filter(None, map(played.get, old["added"])):
                played[row.id] = replace(row, import_id=import_id)
                added[row.club, KINDS[type(row)].name].append(row.id)
            for (club, kind), ids in added.items():
                edits[club].append(Edit(kind, tuple(ids), None, {}))
            for row in filter(None, map(played.get, old.get("replaced", ()))):
                if row.erase_at is not None:
                    deletion = {"erase_at": None}, {"erase_at": row.erase_at}
                    edits[row.club].append(Edit(KINDS[type(row)].name, (row.id,), *deletion))
            for club, in_club in edits.items():
                at, user = played[in_club[0].ids[0]].added_at, users.of(key)
                yield Change(
                    id=import_id, club=club, at=at, user=user, edits=tuple(in_club), is_import=True
                )
