"""A tournament's games on its host's phone, which has no record of the tournament itself."""

import json

import pytest

from tests.importing import backup_of
from tests.stored_games import keeps, words
from tests.sync.table import Keeper, answer, come_to_rest, records
from turtleking.access import grants
from turtleking.clubs import clubs
from turtleking.store import ClubPerson, Database, GameRow, Role, Table
from turtleking.store.keys import key_of


@pytest.fixture
async def anna(room, new_store, db):
    await room.started()
    return Keeper("Anna", new_store(), db)


async def test_only_finished_tables_are_pulled(room, anna):
    await room.to_the_next_round()
    await anna.sync()
    await (await room.table(1)).to_the_next_deal()
    await come_to_rest(anna)
    assert await records(anna.db, GameRow) == []
    await room.finish()
    await room.to_the_end("Bo")
    await come_to_rest(anna)
    assert "Bo is the champion" in words(await anna.offline.get("/c/mine"))
    assert await records(anna.db, ClubPerson) == []


async def test_an_earlier_release_is_sent_no_field_that_it_would_refuse(room, anna, db):
    final = (await room.to_the_end("Bo")).final.game.id
    await anna.sync()
    await anna.start()
    await anna.sync()
    (plain,) = (row.id for row in await records(db, GameRow) if not row.tournament)
    news = await answer(db, anna.key, "/sync/news", '{"stamps": {}}')
    assert (plain in news, final in news) == (True, False)
    asked = json.dumps({"wanted": [{"id": plain}, {"id": final}]})
    text = await answer(db, anna.key, "/sync/exchange", asked)
    assert [game["id"] for game in json.loads(text)["document"]["games"]] == [plain]
    assert '"tournament' not in text
    assert "tournament&" not in (await anna.online.get(f"/g/{plain}")).body


async def test_a_rename_and_a_move_on_the_phone_take_the_tournament_along(room, anna):
    final = (await room.to_the_end("Bo")).final.game
    await anna.sync()
    await anna.offline.post(f"/g/{final.id}/label", date=final.row.date, group="Fredag")
    await anna.offline.post("/clubs/new", club_name="Baren", game=final.id)
    await come_to_rest(anna)
    stored = await room.stored()
    assert (stored.club.name, stored.row.name, len(stored.games)) == ("Baren", "Fredag", 5)
    assert len(await records(anna.server, ClubPerson)) == 9


@pytest.mark.parametrize("is_same_server", [True, False])
async def test_a_backup_imported_on_a_phone_is_pushed_as_a_group(
    room, anna, new_store, db, is_same_server
):
    over = await room.to_the_end("Bo")
    server = db if is_same_server else Database(new_store(), db.now)
    file = await backup_of(anna.online)
    for game_id in over.games if is_same_server else ():
        file = file.replace(game_id.encode(), game_id[::-1].encode())
    phone = Keeper("other", new_store(), server)
    await phone.offline.post("/files", file)
    await come_to_rest(phone)
    for visitor in (phone.online, phone.offline):
        page = await visitor.get("/c/mine/games")
        assert ("Bo is the champion" in words(page), "/t/" in page.body) == (True, False)
    assert await records(server, ClubPerson) == []
    pushed = {row.tournament.id for row in await records(phone.db, GameRow)}
    assert (over.id in pushed) != is_same_server


async def test_a_lobby_with_their_tournaments_id_gives_no_right_to_pushed_games(
    room, anna, new_store, db
):
    over, server = await room.to_the_end("Bo"), Database(new_store(), db.now)
    phone = Keeper("other", new_store(), server)
    await phone.offline.post("/files", await backup_of(anna.online))
    await phone.sync()

    async def open_lobby(tx):
        lobby = Table(id=over.id, club=(await clubs.own_or_new(tx)).id, host=await tx.user())
        await grants.give(tx, tx.add(lobby), Role.HOST)

    await server.run(open_lobby, key_of("forger"))
    assert [await keeps(server, over.final.game.id, x) for x in ("other", "forger")] == [
        True,
        False,
    ]
