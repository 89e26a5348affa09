"""The server has lost games, or no longer knows the phone. The phone's copy may be the last."""

import pytest

from tests.family import Family, game_in
from tests.stored_games import get, history_of, row_of, started, words
from tests.stories import told
from tests.sync.table import (
    Keeper,
    choose_turtle,
    come_to_rest,
    do,
    edit,
    erase,
    records,
    rematch,
)
from turtleking import rules
from turtleking.access import grants
from turtleking.clubs import clubs, phones
from turtleking.clubs.documents import document_of
from turtleking.games import erasing
from turtleking.games.filing import KEPT_SECONDS
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.sql.backup import all_rows, restore
from turtleking.store import Database, GameRow, Grant, User
from turtleking.sync import decisions
from turtleking.sync.messages import KEY
from turtleking.sync.status import Saved


@pytest.fixture
def empty(new_store, on_server):
    return Database(new_store(), on_server.now)


def dumped(server, into):
    restore(into.store.engine, list(all_rows(server.store.engine)))
    return into


async def books(db, key):
    """All that is in a keeper's own club, but for the ids."""

    async def read(tx):
        own = await clubs.own(tx)
        return await document_of(tx, [own], await erasing.all_played(tx, club=own.id))

    saved = await db.run(read, key)
    found = [(game.label, game.log, game.way, game.turtles) for game in saved.games]
    found += [(each.label, each.result) for each in saved.results]
    return sorted(found, key=lambda each: each[0].order)


async def a_holiday(on_server, host, game):
    await do(on_server, game, host.key, "Bo:turtle Anna:turtle undo", rules.EndGame())
    await choose_turtle(on_server, game, host.key, 1, "grey-dots-bow")
    await edit(on_server, game, host.key, group="Skagen", note="Regnvejr")
    second = await rematch(on_server, game, host.key, "Anna Bo")
    await edit(on_server, second, host.key, group="Hjemme")
    await host.online.post("/result", name=["Anna", "Bo"], king="Bo", date="2026-07-01")
    await host.sync()


async def only_here(phone):
    return await phone.replica.run(decisions.only_here)


async def put_back(phone):
    ids = await phone.db.run(decisions.put_back, KEY)
    await phone.sync()
    assert await only_here(phone) == []
    await come_to_rest(phone)
    return ids


async def sign_in(phone, as_keeper):
    async def new_link(tx):
        return await phones.new_link(tx, await tx.get(User, await tx.user()))

    await phone.online.post("/bring", link=await phone.server.run(new_link, as_keeper.key))


@pytest.mark.parametrize("mishap", ["empty server", "lost cookie"])
@pytest.mark.parametrize("unsent", ["", "Bo:turtle"])
async def test_the_games_stay_and_one_tap_puts_them_back(
    on_server, empty, host, game, mishap, unsent
):
    await a_holiday(on_server, host, game)
    await host.play((await host.get(game)).rematch, unsent)
    before = await books(host.db, KEY)
    name, server = ("host", empty) if mishap == "empty server" else ("new cookie", on_server)
    phone = Keeper(name, host.store, server)
    for _ in range(2):
        await phone.sync()
    assert await phone.saved(game) is Saved.ONLY_HERE
    assert (len(before), await books(phone.db, KEY)) == (3, before)

    new_id = (await put_back(phone)).get(game, game)
    assert await books(server, phone.key) == await books(phone.db, KEY) == before
    assert await phone.saved(new_id) is Saved.EVERYWHERE
    assert (new_id == game) == (mishap == "empty server")


async def test_a_game_that_is_put_back_and_its_original_count_once(on_server, host, game):
    phone = Keeper("new cookie", host.store, on_server)
    await phone.sync()
    await put_back(phone)
    await sign_in(phone, host)
    counted = (await history_of(on_server, phone.key)).played
    assert (len(await records(on_server, GameRow)), len(counted)) == (2, 1)
    await come_to_rest(phone)


async def test_a_phone_that_gets_its_rights_back_has_nothing_to_put_back(on_server, host, game):
    phone = Keeper("new cookie", host.store, on_server)
    await phone.sync()
    await phone.play(game, "Bo:turtle")
    await sign_in(phone, host)
    await phone.sync()
    assert await phone.saved(game) is Saved.EVERYWHERE
    assert told((await get(on_server, game)).game) == "Bo:turtle"


async def test_a_server_restored_from_an_older_dump_gets_all_that_came_later(
    on_server, empty, host, game
):
    await do(on_server, game, host.key, "Carl:turtle")
    restored = dumped(on_server, empty)
    await a_holiday(on_server, host, game)
    phone = Keeper("host", host.store, restored)
    await phone.sync()
    assert len(await only_here(phone)) == 2
    await put_back(phone)
    assert await books(restored, host.key) == await books(on_server, host.key)


async def test_a_restored_server_that_has_reached_the_same_revision_is_not_believed(
    on_server, empty, host, guest, game
):
    restored = dumped(on_server, empty)
    await do(on_server, game, host.key, "Bo:turtle")
    await host.sync()
    await do(restored, game, guest.key, "Anna:turtle")
    phone = Keeper("host", host.store, restored)
    await phone.sync()
    assert await phone.saved(game) is Saved.NEEDS_ATTENTION


@pytest.mark.parametrize("edits", [["Skagen"], ["Rømø", "Skagen"]], ids=["same revision", "later"])
async def test_a_note_that_a_restored_server_has_lost_outlasts_anothers_edit(
    on_server, empty, host, guest, game, edits
):
    restored = dumped(on_server, empty)
    await edit(on_server, game, host.key, note="Regnvejr")
    await host.sync()
    for group in edits:
        await edit(restored, game, guest.key, group=group)
    await Keeper("host", host.store, restored).sync()
    label = (await get(restored, game)).row
    assert (label.group, label.note) == ("Skagen", "Regnvejr")


async def test_a_game_that_was_brought_back_after_the_dump_is_brought_back_again(
    on_server, empty, host, game
):
    await edit(on_server, game, host.key, erase_at=1)
    restored = dumped(on_server, empty)
    await edit(on_server, game, host.key, erase_at=None)
    await host.sync()
    await Keeper("host", host.store, restored).sync()
    assert (await row_of(restored, game)).erase_at is None


async def test_a_guest_who_is_first_to_put_a_game_back_leaves_its_address_to_the_host(
    on_server, empty, host, guest, game
):
    await do(on_server, game, host.key, "Bo:turtle")
    await host.sync()
    for name, keeper in (("guest", guest), ("host", host)):
        await (phone := Keeper(name, keeper.store, empty)).sync()
        await put_back(phone)
    stored = await get(empty, game)
    assert (told(stored.game), stored.row.added_by) == ("Bo:turtle", host.key)
    assert len(await books(empty, guest.key)) == 1


async def test_a_game_goes_back_into_its_club_if_the_server_has_that(on_server, empty, host):
    await host.online.post("/clubs/new", club_name="Sommerhuset")
    restored, (club,) = dumped(on_server, empty), await on_server.run(clubs.of_user, host.key)
    page = await host.online.post("/new", name=["Anna", "Bo"], club=club.id)
    await host.sync()
    await (phone := Keeper("host", host.store, restored)).sync()
    await put_back(phone)
    assert (await get(restored, game_in(page))).club.name == "Sommerhuset"


async def test_a_lost_club_is_put_back_by_its_owners_phone(on_server, empty, new_store, clock):
    family = await Family(on_server, clock).found()
    game = await family.play("Ana Bo")
    await family.enter("Bo Carl")
    await family.post("member", await family.person("Ana"), new_name="Anna")
    await family.post("member", "/people", name="Dea")
    await (owner := Keeper("owner", new_store(), on_server)).sync()
    await (owner := Keeper("owner", owner.store, empty)).sync()
    assert "2 games are saved on this phone only" in words(await owner.offline.get("/only-here"))

    await put_back(owner)
    again = Family(empty, clock)
    again.id = family.id
    assert await again.table() == await family.table()
    assert [x.name for x in (await again.history()).people] == ["Anna", "Bo", "Carl", "Dea"]
    assert "Sommerhuset" in await again.sees("stranger")
    assert (await get(empty, game)).club.id == family.id


async def test_a_member_leaves_a_lost_clubs_address_to_its_owner(
    on_server, empty, new_store, clock
):
    family = await Family(on_server, clock).found()
    await family.play()
    await (member := Keeper("member", new_store(), on_server)).sync()
    await (member := Keeper("member", member.store, empty)).sync()
    await put_back(member)
    (row,) = await records(empty, GameRow)
    club = (await get(empty, row.id)).club
    assert (club.name, family.id in (club.id, club.look)) == ("Sommerhuset", False)


async def take_back(tx, table):
    await grants.end(tx, table, await tx.find(Grant, table=table.id))


async def test_a_guest_whose_link_is_taken_back_keeps_the_game_until_they_remove_it(
    on_server, host, guest, game
):
    table = (await get(on_server, game)).table
    await on_server.run(lambda tx: take_back(tx, table), host.key)
    await guest.sync()
    assert await guest.saved(game) is Saved.ONLY_HERE
    await guest.offline.post("/only-here", choice="remove")
    assert await guest.replica.find(game) is None


@pytest.mark.parametrize("mishap", ["empty server", "lost cookie"])
async def test_a_last_copy_cannot_be_removed_that_way(on_server, empty, host, guest, game, mishap):
    is_empty = mishap == "empty server"
    phone = (
        Keeper("guest", guest.store, empty) if is_empty else Keeper("new", host.store, on_server)
    )
    await phone.sync()
    await phone.offline.post("/only-here", choice="remove")
    assert await phone.saved(game) is Saved.ONLY_HERE


async def test_a_tombstone_does_not_take_a_game_that_was_imported_again_later(
    on_server, empty, host, game
):
    stored = await get(on_server, game)
    await edit(on_server, game, host.key, erase_at=1)
    await erase(on_server, game)
    restored = dumped(on_server, empty)
    await started(on_server, stored.game, game_id=game, log=stored.log)
    for _ in ("the tombstone", "the new game"):
        await host.sync()
    await (phone := Keeper("host", host.store, restored)).sync()
    assert await phone.saved(game) is Saved.ONLY_HERE


async def test_a_deleted_game_that_the_server_has_lost_waits_out_its_time(
    on_server, empty, host, game
):
    await edit(on_server, game, host.key, erase_at=1)
    await host.sync()
    await (phone := Keeper("host", host.store, empty)).sync()
    assert await only_here(phone) == []
    assert (await phone.replica.find(game)).erase_at
    phone.db.now = lambda: on_server.now() + KEPT_SECONDS
    await phone.sync()
    assert await records(phone.db, GameRow) == []


async def test_a_practice_game_is_not_missed(on_server, host):
    await started(on_server, rules.start(["Anna", "Bo"]), mode=PlayMode(coached=True))
    await host.sync()
    assert len(await records(host.db, GameRow)) == 1
    later = Database(on_server.store, lambda: on_server.now() + KEPT_SECONDS)
    await later.run(erasing.erase_some_that_are_due)
    await host.sync()
    assert await records(host.db, GameRow) == []


@pytest.mark.parametrize("who", ["owner", "member"])
async def test_a_lost_club_with_no_games_is_put_back(on_server, empty, new_store, clock, who):
    family = await Family(on_server, clock).found()
    await family.post("member", "/people", name="Dea")
    await (phone := Keeper(who, new_store(), on_server)).sync()
    await (phone := Keeper(who, phone.store, empty)).sync()
    asked = words(await phone.offline.get("/only-here"))
    assert "1 club is saved on this phone only Sommerhuset" in asked

    await put_back(phone)
    (club,) = [x for x in await empty.run(clubs.of_user, phone.key) if x.name]
    assert [x.name for x in (await history_of(empty, phone.key, club.id)).people] == ["Dea"]
    assert (club.id == family.id) == (who == "owner")
    assert await phone.replica.run(decisions.lost_clubs) == []
