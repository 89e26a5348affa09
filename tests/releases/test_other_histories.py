"""What d14d25d/ lacks: its rows with a few changes, and a dump from the later commit 5940431."""

import json

import pytest

from tests.party import game_of
from tests.releases.frozen import (
    DEVICES,
    EXPECTED,
    FOLDER,
    GAMES,
    by_name,
    fill_at_schema_0001,
    hall_of_fame,
    installation,
    old_rows,
    open_link,
    rights_expected,
    rights_of,
)
from tests.servers import turtleking
from tests.stored_games import HOST, get
from turtleking.store import LastKeeper, Tombstone
from turtleking.store.keys import key_of

PHONES = EXPECTED["phones"]
KEYS = {name: key_of(secret) for name, secret in DEVICES.items()}


class OldData:
    def __init__(self, folder, clock):
        self._rows, self._clock = old_rows(folder), clock
        self._url = f"sqlite:///{folder}/games.db"
        self.notes = {note["key"]: note["text"] for note in self._rows["notes"]}

    def add_keeper(self, game, phone, listed_in):
        (row,) = (each for each in self._rows["games"] if each["id"] == GAMES[game])
        state = json.loads(row["state"])
        row["state"] = json.dumps(state | {listed_in: [*state[listed_in], KEYS[phone]]})

    def upgraded(self):
        notes = [{"key": key, "text": text} for key, text in self.notes.items()]
        fill_at_schema_0001(self._url, self._rows | {"notes": notes})
        return installation(self._url, self._clock)


@pytest.fixture
def old(tmp_path, then):
    return OldData(tmp_path, then)


async def test_a_commands_link_to_a_game_with_two_hosts_does_not_make_them_one_user(old):
    old.add_keeper("club: chain 2, by another member", "second owner", "hosts")
    old.notes[f"pass:{key_of('s' * 32)}"] = json.dumps([KEYS["member"], KEYS["second owner"]])
    async with old.upgraded() as server:
        await open_link(server.phone("stranger"), f"/bring#{'s' * 32}")
        for name in ("member", "stranger"):
            assert await rights_of(server.phone(name)) == rights_expected(PHONES["member"])


async def test_a_busy_phone_that_was_made_host_of_one_game_does_not_take_it_away(old):
    old.add_keeper("imported sheet 2", "first phone", "hosts")
    async with old.upgraded() as server:
        assert await hall_of_fame(server.phone("importer")) == by_name(
            PHONES["importer"]["hall_of_fame"]
        )
        assert "imported sheet 2" in (await rights_of(server.phone("first phone")))["invites"]


async def test_a_phone_that_took_over_by_a_link_that_was_replaced_has_the_hall_of_fame(old):
    link = old.notes[f"pass-of:{KEYS['first phone']}"]
    old.notes[f"pass:{link}"] = json.dumps([KEYS["first phone"]])
    async with old.upgraded() as server:
        first, second = [
            await hall_of_fame(server.phone(x)) for x in ("first phone", "second phone")
        ]
    assert first == second
    assert second.keys() == {x["name"] for x in PHONES["second phone"]["hall_of_fame"]}


async def test_a_member_who_was_shut_out_keeps_nothing_of_the_club_on_a_second_phone(old):
    link = old.notes[f"pass-of:{KEYS['shut-out member']}"]
    old.notes[f"pass:{link}"] = json.dumps([KEYS["shut-out member"], KEYS["guest, taken back"]])
    old.add_keeper("club: by the shut-out member", "guest, taken back", "hosts")
    async with old.upgraded() as server:
        rights = await rights_of(server.phone("guest, taken back"))
    assert rights["keeps"] == {"shut-out member's own"}


async def test_a_tv_follows_a_party_that_got_a_keeper_after_its_first_game(old):
    old.add_keeper("party: in mid-game", "party: Bo", "guests")
    async with old.upgraded() as server:
        page = await server.phone("paired TV").get(f"/g/{GAMES['paired TV']}/tv")
    assert game_of(page) == GAMES["party: in mid-game"]


async def test_tombstones_dated_edits_and_the_last_keeper(database, clock):
    """Two games had a deal each. A minute later one was relabelled, and one deleted and erased."""
    done = turtleking("restore", FOLDER.with_name("5940431.jsonl"), "--database", database)
    assert done.returncode == 0
    async with installation(database, clock) as server:
        row = (await get(server.db, "k" * 20)).row
        tombstone = await server.db.run(lambda tx: tx.get(Tombstone, "e" * 20))
    assert (row.note, row.changed_at["note"]) == ("Juleaften", 1_800_000_060)
    assert row.last_keeper == LastKeeper(HOST, after=1)
    assert tombstone.last_revision == 1_800_000_000_002
