"""A table stays together from one game to the next."""

import asyncio
import re

import pytest

from tests.party import game_of
from tests.stored_games import (
    Visitor,
    get,
    history_of,
    keeper_link,
    keeps,
    run,
    seated,
    started,
    words,
)
from tests.stories import play
from turtleking import rules
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.store import Database
from turtleking.store.keys import key_of

NAMES = ["Anna", "Bo", "Carl"]


async def finished(db):
    """With a guest keeper. Gives the game, and its keeper link."""
    stored = await run(db, await seated(db), rules.EndGame())
    link = await keeper_link(db, stored.id)
    await Visitor(db, "guest").post(f"/g/{stored.id}/keep", link=link)
    return await get(db, stored.id), link


async def rematch(db, old, device="host", **form):
    response = await Visitor(db, device).post("/new", rematch=old.id, **{"name": NAMES} | form)
    return await get(db, game_of(response))


async def test_two_rematches_of_one_game_are_one_and_both_keepers_are_told(db, store, clock):
    old, _ = await finished(db)
    racing = rematch(db, old), rematch(Database(store, clock), old, "guest", limit=4)
    one, other = await asyncio.gather(*racing)
    assert one.id == other.id == (await get(db, old.id)).rematch
    assert len((await history_of(db)).played) == 2
    for device in ("host", "guest"):
        page = await Visitor(db, device).get(f"/g/{one.id}")
        assert "Two phones started the rematch." in words(page)
    another = await Visitor(db).post("/new", players_of=one.id, name=NAMES)
    assert game_of(another) != one.id


async def test_the_same_form_twice_is_no_news_and_a_late_keeper_is_led_to_the_rematch(db):
    old, _ = await finished(db)
    one, again = [await rematch(db, old, id="form") for _ in range(2)]
    assert (again.id, again.row.counted_once) == (one.id, None)
    assert game_of(await Visitor(db, "guest").get(f"/new?rematch={old.id}")) == one.id


async def test_keepers_and_keeper_links_follow_the_rematch(db):
    old, first_link = await finished(db)
    new = await rematch(db, old, "guest")
    assert [await keeps(db, new.id, phone) for phone in ("host", "guest")] == [True, True]
    assert (await Visitor(db, "guest").post(f"/g/{new.id}/share", do="invite")).status == 403
    for link, phone in ((first_link, "third"), (await keeper_link(db, old.id), "fourth")):
        page = await Visitor(db, phone).post(f"/g/{old.id}/keep", link=link)
        assert (game_of(page), await keeps(db, new.id, phone)) == (new.id, True)


@pytest.mark.parametrize("taken_back_in", [0, 1, 2])
async def test_taking_it_back_holds_for_the_whole_evening(db, taken_back_in):
    first, link = await finished(db)
    second = await rematch(db, first)
    evening = [first, second, await rematch(db, second)]
    await Visitor(db).post(f"/g/{evening[taken_back_in].id}/share", do="take-back")
    for stored in evening:
        page = await Visitor(db, "guest").post(f"/g/{stored.id}/keep", link=link)
        assert "This link no longer works." in words(page)
        assert not await keeps(db, stored.id, "guest")


async def test_a_dead_keeper_link_shows_no_invitation(db):
    stored, _ = await finished(db)
    stranger = Visitor(db, "stranger")
    pages = [await stranger.post(f"/g/{stored.id}/keep", link="#wrong")]
    await Visitor(db).post(f"/g/{stored.id}/share", do="take-back")
    for page in (*pages, await stranger.get(f"/g/{stored.id}/keep")):
        assert "This link no longer works." in words(page)
        assert "invited" not in words(page)


async def test_the_tv_and_the_code_lead_to_the_newest_game(db):
    first, _ = await finished(db)
    second = await run(db, await rematch(db, first), rules.EndGame())
    third, tv = await rematch(db, second), Visitor(db, "tv")
    assert f'data-path="/g/{third.id}/tv"' in (await tv.get(f"/g/{first.id}/tv")).body
    assert game_of(await tv.get(f"/j/{first.table.code}")) == third.id


async def test_seats_and_each_bots_name_and_temper_follow(db):
    bots = {"Zap": "timid", "Plop": "bold"}
    game = rules.start(["Anna", "Bo", *bots], bots=bots)
    old = await started(db, game, mode=PlayMode(app_deals=True, own_phones=True))
    await Visitor(db, "Bo").post(f"/g/{old.id}/felt", do="sit", player=2)
    await run(db, old, rules.EndGame())
    form = await Visitor(db).get(f"/new?rematch={old.id}")
    (temper,) = re.findall(r'name="temper" value="(\w*)" checked', form.body)
    new = await rematch(db, old, name=["Bo", "Anna"], app_deals=True, bots=3, temper=temper)
    tempers = {player.name: player.bot for player in new.game.sheet.players if player.bot}
    assert (tempers, new.seats) == (bots | {"Bip": "wise"}, {key_of("Bo"): 1})


async def test_a_deleted_rematch_leaves_no_link_until_it_is_brought_back(db):
    old, host = (await finished(db))[0], Visitor(db)
    new = await rematch(db, old, id="form")
    await host.post(f"/g/{new.id}/delete")
    assert game_of(await host.get(f"/g/{old.id}/tv")) == old.id
    assert new.id not in (await host.get(f"/g/{old.id}")).body
    await host.post("/c/mine/deleted", do="bring-back", game=new.id)
    assert "Go to the rematch" in words(await host.get(f"/g/{old.id}"))
    await host.post(f"/g/{new.id}/delete")
    another = await rematch(db, old, id="form")
    assert (another.game, another.id == new.id) == (play("Anna Bo Carl"), False)
