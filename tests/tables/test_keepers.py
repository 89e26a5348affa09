"""Keeper links."""

import pytest

from tests.stored_games import Visitor, get, keeper_link, keeps, seated, words
from turtleking.store import Database


async def with_guest(db):
    stored = await seated(db)
    link = await keeper_link(db, stored.id)
    await Visitor(db, "guest").post(f"/g/{stored.id}/keep", link=link)
    return stored, link


async def test_a_guest_keeps_score_until_it_is_taken_back_on_any_process(db, store, clock):
    (stored, link), guest = await with_guest(db), Visitor(db, "guest")
    shout = f"/g/{stored.id}/deals?player=1&outcome=turtle"
    await guest.post(shout, version=1)
    await Visitor(Database(store, clock)).post(f"/g/{stored.id}/share", do="take-back")
    assert "Only a keeper" in words(await guest.post(shout, version=2))
    assert "no longer works" in words(await guest.post(f"/g/{stored.id}/keep", link=link))
    assert len((await get(db, stored.id)).sheet.deals) == 1


@pytest.mark.parametrize("action", ["invite", "take-back"])
async def test_a_guest_cannot_hand_out_or_take_back(db, action):
    stored, _ = await with_guest(db)
    page = await Visitor(db, "guest").post(f"/g/{stored.id}/share", do=action)
    assert (page.status, await keeps(db, stored.id, "guest")) == (403, True)


async def test_a_keeper_link_can_be_pasted_where_there_is_no_address_bar(db):
    stored = await seated(db)
    await Visitor(db, "guest").post("/bring", link=await keeper_link(db, stored.id))
    assert await keeps(db, stored.id, "guest")
