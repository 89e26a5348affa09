"""What earlier releases left in a phone's IndexedDB, opened in Chromium."""

import shutil
from contextlib import asynccontextmanager
from datetime import date
from types import SimpleNamespace

import pytest

from tests.releases.frozen import (
    CLUBS,
    DEVICES,
    EXPECTED,
    FOLDER,
    NAMES,
    NOW,
    by_name,
    check_club,
    check_games,
    frozen,
    games_shown,
    hall_of_fame,
    history_of,
    installation,
    rights_expected,
    rights_of,
)
from tests.stored_games import Visitor, get, words
from tests.worker.stored import left_by_release_1_0, origin_of, page_and_store
from turtleking.games import erasing
from turtleking.migrations import indexeddb
from turtleking.screens.request import Site
from turtleking.store import Database, GameRow
from turtleking.sync.messages import DEVICE
from turtleking.sync.replica import PhoneSync
from turtleking.sync.status import how_saved

PHONE, POCKET = EXPECTED["phone.json"], EXPECTED["pocket.json"]
MERGED = {"Karl": "Carl", "Michael": "Mikkel"}


@pytest.fixture(autouse=True)
def _when_it_was_frozen(clock, monkeypatch):
    clock.now = NOW
    monkeypatch.setattr(indexeddb, "time", SimpleNamespace(time=clock))


@asynccontextmanager
async def opened(name, site, clock):
    async with page_and_store(site) as (page, store):
        stored = frozen(name) | {"origin": origin_of(page.url)}
        await page.context.set_storage_state({"origins": [stored]})
        on_phone = Site(pocket=name == "pocket.json", on_phone=True)
        yield Visitor(Database(store, clock, on_phone=True), DEVICE, site=on_phone)


async def how_each_is_saved(phone):
    return {NAMES[row.id]: how_saved(row) for row in await phone.db.run(erasing.all_played)}


async def check_logs(phone, name):
    """No entry is rewritten."""
    (database,) = (x for x in frozen(name)["indexedDB"] if x["name"] == "turtleking")
    (lines,) = (store["records"] for store in database["stores"] if store["name"] == "lines")
    for row in await phone.db.run(lambda tx: tx.find(GameRow)):
        before = [tuple(line["value"]) for line in lines if line["key"][0] == row.id]
        assert await phone.db.store.log(row) == before


async def test_the_static_sites_games_and_hall_of_fame(pocket_site, clock):
    async with opened("pocket.json", pocket_site, clock) as phone:
        assert await check_games(phone.db, POCKET["games"], MERGED) == POCKET["games"].keys()
        await check_logs(phone, "pocket.json")
        # A person has one name: the last that was typed, also if that game is not over.
        hall = [x | {"name": x["name"].title()} for x in POCKET["phone"]["hall_of_fame"]]
        assert await hall_of_fame(phone) == by_name(hall)
        assert await rights_of(phone) == rights_expected(POCKET["phone"])
        played = (await history_of(phone)).played
        assert [NAMES[game.id] for game in reversed(played)] == POCKET["phone"]["history"]
        preview = await phone.post("/files", pasted=POCKET["remembered_answers"]["sheet"])
        assert "answers from last time" in words(preview)


async def test_a_replica_has_its_games_and_knows_what_is_unsent(pocket_site, clock):
    async with opened("phone.json", pocket_site, clock) as phone:
        assert await check_games(phone.db, PHONE["games"], MERGED) == PHONE["games"].keys()
        await check_logs(phone, "phone.json")
        assert await how_each_is_saved(phone) == PHONE["saved"]
        assert await hall_of_fame(phone) == by_name(PHONE["phone"]["hall_of_fame_outside_clubs"])
        assert await rights_of(phone) == rights_expected(PHONE["phone"])
        club = await history_of(phone, CLUBS["Sommerhuset"])
        turtles = {person.name: person.turtle.look for person in club.people}
        assert PHONE["club_people"]["Sommerhuset"].items() <= turtles.items()
        for path in ("/", "/c/mine", f"/c/{club.club.id}"):
            assert (await phone.get(path)).status == 200


@pytest.mark.parametrize("tails_sent", [False, True], ids=["upgraded first", "sent tails first"])
async def test_a_replica_syncs_its_unsent_changes(pocket_site, clock, tmp_path, tails_sent):
    url, after = f"sqlite:///{shutil.copy(FOLDER / 'games.db', tmp_path)}", PHONE["after_sync"]
    async with (
        installation(url, clock) as server,
        opened("phone.json", pocket_site, clock) as phone,
    ):

        async def post(path, data):
            return (await server.post_as("offline member", path, data)).raise_for_status().json()

        for tail in frozen("tails.json") if tails_sent else ():
            await post("/sync/games", [tail])
        clock.now += 60
        await PhoneSync(phone.db, post).sync_all()

        names = await check_games(server.db, after["games"], MERGED)
        assert names == EXPECTED["games"].keys() | after["games"].keys()
        await check_club(server, CLUBS["Sommerhuset"], after["club"], DEVICES["offline member"])
        online = server.phone("offline member")
        assert await rights_of(online) == rights_expected(after["phone"])
        for either in (phone, online):
            assert await hall_of_fame(either) == by_name(
                after["phone"]["hall_of_fame_outside_clubs"]
            )
        assert set((await how_each_is_saved(phone)).values()) == {"everywhere"}
        here, there = await games_shown(phone.db), await games_shown(server.db)
        assert here.keys() >= PHONE["games"].keys()
        assert here == {name: there[name] for name in here}


async def test_labels_and_bots_stored_by_release_1_0_are_kept(pocket_site):
    async with page_and_store(pocket_site) as (page, store):
        await page.context.set_storage_state(left_by_release_1_0(page.url))
        db = Database(store, on_phone=True)
        played = (await history_of(Visitor(db, DEVICE))).played
        finished, against_a_bot = [await get(db, game.id) for game in played]
    assert (finished.row.date, finished.row.group) == (date(2026, 7, 4), "Sommerhuset")
    assert against_a_bot.game.player("Robot").bot == "wise"
    assert [game.king and game.king.name for game in played] == ["Åse", None]
