"""A tournament out of one store and into another."""

import json
from io import BytesIO

import pytest
from openpyxl import load_workbook

from tests.importing import backup_of, undo
from tests.party import REAL_CARDS
from tests.servers import turtleking
from tests.stored_games import Visitor, keeps, words
from tests.sync.table import do, edit, records
from tests.tournament import Room
from turtleking import rules
from turtleking.formats import backup
from turtleking.imports import parts
from turtleking.screens.request import Site
from turtleking.sql.store import open_store
from turtleking.store import ClubPerson, Database, GameRow, Tournament
from turtleking.store.keys import key_of
from turtleking.tournaments import rounds


@pytest.fixture
def other(tmp_path, clock):
    store = open_store(f"sqlite:///{tmp_path}/other.db")
    yield Database(store, clock)
    store.close()


@pytest.fixture
async def over(room):
    await room.started()
    return await room.to_the_end("Bo")


@pytest.fixture
async def file(room, over):
    return await backup_of(room.phone("Anna"))


async def restored(db, file, phone="new", beside=None):
    """The one tournament that it has, but for the one `beside` it."""
    page = await Visitor(db, phone).post("/files", file)
    assert page.status == 200, words(page)
    room = Room(db, db.now)
    room.phone = room.lobby.phone
    (room.id,) = {each.id for each in await records(db, Tournament)} - {beside}
    return room


def facts(stored):
    names = {id: each.name for id, each in stored.entrants.items()}
    tables = [
        (x.round, x.number, [names[id] for id in x.entrants], x.game.sheet) for x in stored.tables
    ]
    places = {names[id]: place for id, place in stored.places.items()}
    return (
        stored.row.name,
        stored.row.rules,
        stored.champion and stored.champion.name,
        tables,
        places,
    )


async def test_it_comes_back_whole_and_once(over, file, other):
    assert not any(secret.encode() in file for secret in (over.table.code, *over.phones))
    for _ in range(2):
        stored = await (await restored(other, file)).stored()
        assert (stored.id, facts(stored)) == (over.id, facts(over))
        assert (stored.row.rounds, stored.row.entrants) == (over.row.rounds, over.row.entrants)
    assert (len(await records(other, GameRow)), await records(other, ClubPerson)) == (5, [])
    assert (await Visitor(other, "new").get(f"/t/{over.id}")).status == 200


async def test_its_hosts_own_file_changes_nothing(room, over, file, db):
    assert "5 games were here already" in words(await room.phone("Anna").post("/files", file))
    assert await records(db, Tournament) == [over.row]


async def test_another_gets_a_twin_and_no_right_to_the_first(room, over, file, db):
    for _ in range(2):
        twin = await (await restored(db, file, beside=over.id)).stored()
        assert facts(twin) == facts(over)
    assert not twin.games.keys() & over.games.keys()
    assert (await room.stored()).row == over.row
    assert not await keeps(db, over.final.game.id, "new")
    assert not await keeps(db, twin.final.game.id, "Anna")
    await room.phone("Anna").post("/files", await backup_of(Visitor(db, "new")))
    assert (len(await records(db, GameRow)), len(await records(db, Tournament))) == (10, 2)


async def test_a_hall_of_fame_that_got_a_name_is_restored_without_its_strangers(room, over, other):
    await room.phone("Anna").post("/clubs/new", club_name="Baren", bring="everything")
    copy = await restored(other, await backup_of(room.phone("Anna")))
    assert ((await copy.stored()).club.name, await records(other, ClubPerson)) == ("Baren", [])


async def test_an_undone_import_can_be_done_again(over, file, other):
    phone = Visitor(other, "new")
    await undo(phone, await phone.post("/files", file))
    assert (await phone.get(f"/t/{over.id}")).status == 404
    assert facts(await (await restored(other, file)).stored()) == facts(over)


async def test_it_stays_in_one_part_of_a_backup(room, family, over, other, monkeypatch):
    size = len(await backup_of(room.phone("Anna")))
    for _ in range(3):
        await family.play(phone="Anna", club="")
    monkeypatch.setattr(backup, "LARGEST_BACKUP", size + 1000)
    monkeypatch.setattr(parts, "GAMES_AT_ONCE", 2)
    count = words(await room.phone("Anna").get("/backup.json")).count("Save part")
    assert count > 1
    for part in range(count, 0, -1):
        file = (await room.phone("Anna").get(f"/backup.json?part={part}")).body
        await Visitor(other, "new").post("/files", file)
    assert facts(await (await restored(other, file)).stored()) == facts(over)
    assert len(await records(other, GameRow)) == 8


@pytest.mark.parametrize("goes_on", [True, False])
async def test_an_unfinished_one_goes_on_or_is_extended(room, other, goes_on):
    await room.started()
    await room.to_the_next_round()
    await room.finish(1)
    copy = await restored(other, await backup_of(room.phone("Anna")))
    stored = await copy.advance()
    assert (len(stored.here), stored.unfinished[0].game.row.mode.sheet_only) == (9, True)
    await room.finish()
    over = await room.to_the_end("Bo")
    if goes_on:
        for number in (2, 3):
            await copy.finish(kings=["Carl"])
            await other.run(lambda tx, number=number: rounds.begin(tx, copy.id, number))
        over = await copy.finish(kings=["Carl"])
        assert over.champion.name == "Carl"
    await restored(other, await backup_of(room.phone("Anna")))
    assert facts(await copy.stored()) == facts(over)
    assert sum(not row.copy for row in await records(other, GameRow)) == 5


async def test_one_with_a_bot_can_be_watched_and_ended_without_its_phones(room, other):
    await room.open(7)
    await room.lobby.post("Anna", "door", do="bot")
    await room.lobby.post("Anna", "start", tables="small")
    await room.to_the_next_round()
    copy = await restored(other, await backup_of(room.phone("Anna")))
    for number in (2, 3, 4):
        for view in ("", "/host", "/standings", "/tv", "/stage", "/tournament.xlsx"):
            assert (await copy.phone("new").get(f"/t/{copy.id}{view}")).status == 200
        for table in (await copy.stored()).unfinished:
            await copy.post("new", "host", do="call-time", game=table.game.id)
        await copy.post("new", "host", do="start", round=number)
    stored = await copy.stored()
    assert (stored.stage, stored.champion) == ("over", None)


async def test_a_game_that_has_left_it_does_not_spoil_the_backup(room, family, over, other, db):
    await family.post("Anna", "/join", link=family.links["join"])
    first, second = (table.game.id for table in over.tables[:2])
    await edit(db, first, key_of("Anna"), club=family.id)
    await room.phone("Anna").post(f"/g/{second}/delete")
    left = await room.stored()
    await Visitor(other, "new").post("/files", await backup_of(room.phone("Anna")))
    room.db = other
    assert facts(await room.stored()) == facts(left)
    assert (len(left.games), len(await records(other, GameRow))) == (3, 4)


async def test_a_game_that_came_by_itself_gets_its_seat_again(over, file, other, tmp_path):
    alone = turtleking("export", over.final.game.id, "--database", f"sqlite:///{tmp_path}/games.db")
    assert over.id not in alone.stdout
    await Visitor(other, "new").post("/files", alone.stdout.encode())
    assert facts(await (await restored(other, file)).stored()) == facts(over)


async def test_a_phone_keeps_its_games_and_a_server_works_it_out_again(over, file, other, tmp_path):
    store = open_store(f"sqlite:///{tmp_path}/pocket.db")
    pocket = Visitor(
        Database(store, other.now, on_phone=True), site=Site(pocket=True, on_phone=True)
    )
    await pocket.post("/files", file)
    for path in ("/", "/c/mine", "/c/mine/games"):
        page = await pocket.get(path)
        assert "Bo is the champion" in words(page)
        assert "/t/" not in page.body
    assert await records(pocket.db, Tournament) == await records(pocket.db, ClubPerson) == []
    assert facts(await (await restored(other, await backup_of(pocket))).stored()) == facts(over)
    store.close()


def forged(file, path, value):
    *keys, last = (int(key) if key.isdigit() else key for key in path.split())
    place = data = json.loads(file)
    for key in keys:
        place = place[key]
    place[last] = value
    return json.dumps(data).encode()


async def test_a_damaged_one_is_refused_with_its_cause(file, other):
    second = json.loads(file)["tournaments"][0]["rounds"][0]["tables"][1]["game"]
    for path, value, cause in [
        ("tournaments 0 id", "short", "“id”"),
        ("tournaments 0 club", "another", "“club”"),
        ("tournaments 0 heats", 9, "1 to 4 heats"),
        ("tournaments 0 heats", 1, "“rounds”"),
        ("tournaments 0 name", "", "name"),
        ("tournaments 0 present", [99], "“present”"),
        ("tournaments 0 entrants 0 id", 2, "“entrants”"),
        ("tournaments 0 entrants 1 name", "ANNA", "“entrants”"),
        ("tournaments 0 rounds", [], "“game”"),
        ("tournaments 0 rounds 0 is_final", True, "“rounds”"),
        ("tournaments 0 rounds 0 tables 0 game", second, "“game”"),
        ("tournaments 0 rounds 0 tables 0 entrants", [99], "“entrants”"),
        ("tournaments 0 rounds 2 tables 0 entrants", [1, 2], "“entrants”"),
        ("tournaments 0 rounds 2 cut", [{"player": 1, "cards": []}], "“cut”"),
        ("tournaments 0 code", "ACDEFH", "“code”"),
        ("games 0 tournament round", 3, "“game”"),
    ]:
        page = await Visitor(other).post("/files", forged(file, path, value))
        assert (page.status, cause in words(page)) == (422, True), path
    assert await records(other, GameRow) == []


@pytest.mark.parametrize("phone", ["Anna", "forger"])
async def test_a_file_cannot_put_a_game_in_a_stored_tournament(room, over, file, db, phone):
    data = json.loads(file)
    final = next(game for game in data["games"] if game["tournament"]["is_final"])
    data |= {"tournaments": [], "games": [final | {"id": "a" * 20, "log": final["log"][:1]}]}
    assert (await room.phone(phone).post("/files", json.dumps(data).encode())).status == 200
    assert (await room.stored()).row == over.row
    assert "Bo is the champion" in words(await room.phone("Anna").get("/c/mine"))
    assert not await keeps(db, over.final.game.id, "forger")


async def test_the_commands_carry_it_and_give_a_link_to_keep_it(over, other, tmp_path):
    first, second = (["--database", f"sqlite:///{tmp_path}/{x}.db"] for x in ("games", "other"))
    turtleking("export", "--output", tmp_path / "all.json", *first)
    assert "5 games added" in turtleking("import", tmp_path / "all.json", *second).stdout
    listed = turtleking("games", *second).stdout
    assert f"heat 2, table 1 of tournament {over.id}" in listed
    assert (
        f"{over.id}  {over.row.date}  {over.row.name}, a tournament of 9 people (champion: Bo)"
        in listed
    )
    link = json.loads(turtleking("games", over.id[:10], "--json", *second).stdout)["keeper_link"]
    phone = Visitor(other, "new")
    assert over.row.name in words(await phone.get(f"/g/{over.id}/keep"))
    assert (await phone.post(f"/g/{over.id}/keep", link=link)).status == 200
    assert all([await keeps(other, id, "new") for id in over.games])


async def test_the_workbook_has_it_all_and_cannot_be_miscounted(room, db):
    await room.started(**REAL_CARDS)
    final = (await room.to_the_final()).final.game
    await room.finish(kings=["Bo"])
    await do(db, final.id, key_of("Anna"), rules.RenamePlayer(final.game.player("Bo").id, "=1+1"))
    stored, path = await room.stored(), f"/t/{room.id}/tournament.xlsx"
    book = load_workbook(BytesIO(file := (await room.phone("watcher").get(path)).body))
    standings, tables, sheets = ([*tab.values] for tab in book)
    assert standings[1][:3] == (1, "=1+1", "Champion")
    assert book["Standings"]["B2"].data_type == "s"
    assert [row[0] for row in standings[1:10]] == list(stored.places.values())
    assert sum(row[0] in (1, 2, "The final") for row in tables) == 9 + 9 + 4
    deals = sum(game.row.deals for game in stored.games.values())
    assert sum(isinstance(row[3], int) for row in sheets) == deals
    danish = (await Visitor(db, language="da").get(path)).body
    assert load_workbook(BytesIO(danish)).sheetnames[0] == "Stilling"
    for each in (file, danish):
        assert "import a backup" in words(await room.phone("Anna").post("/files", each))
