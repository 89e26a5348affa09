"""The host's laptop as the party's TV."""

import re

from tests.live_pages import Sockets
from tests.party import REAL_CARDS
from tests.stored_games import words


def path_of(page):
    return re.search(r'data-path="(.*?)"', page.body)[1]


async def on_stage(party, **agreed):
    await party.started(**agreed)
    await party.post("Anna", "stage", stage=1)


async def test_the_stage_is_where_its_device_lands_until_it_leaves(party):
    await on_stage(party, limit=2, **REAL_CARDS)
    assert path_of(await party.post("Anna", "door", do="lock")) == f"/g/{party.id}/stage"
    assert path_of(await party.phone("Bo").get(f"/g/{party.id}")) == f"/g/{party.id}"
    for player in (1, 2):
        await party.record(player, "showdown")
    await party.rematch()
    assert path_of(await party.phone("Anna").get(f"/g/{party.id}")) == f"/g/{party.id}/stage"
    assert path_of(await party.post("Anna", "stage")) == f"/g/{party.id}"


async def test_only_a_keeper_on_the_stage_has_buttons(party, db):
    await on_stage(party, **REAL_CARDS)
    assert (await party.post("Bo", "stage", stage=1)).status == 403
    assert path_of(await party.phone("Bo").get(f"/g/{party.id}/stage")) == f"/g/{party.id}/tv"
    sockets = Sockets(db)
    for phone, view in (("Anna", "/stage"), ("Anna", "/tv"), ("Bo", "/stage"), ("Bo", "/tv")):
        page = await sockets.news(party.id, phone, view)
        has_buttons = (phone, view) == ("Anna", "/stage")
        assert ("Bo shouted turtle, +1" in page, 'id="undo"' in page) == (has_buttons,) * 2


async def test_the_stage_shows_nothing_of_the_hosts_own(party):
    await on_stage(party)
    await party.post("Anna", "label", note="The key is under the mat")
    assert (await party.stored()).row.note
    await party.to_the_next_deal()
    assert "Look away: Anna peeks here" in await party.sees("Anna")
    assert "playing-card" not in (await party.do("Anna", "peek", player=1, card=0)).body
    assert "2 of" in (await party.phone("Anna").get(f"/g/{party.id}?peek=1")).body
    await party.shout("Anna")
    for view in ("/stage", "/menu"):
        page = await party.phone("Anna").get(f"/g/{party.id}{view}")
        assert "You would" not in page.body
        assert "under the mat" not in words(page)


async def test_a_tap_with_no_socket_is_answered_with_the_stage(party):
    await on_stage(party, **REAL_CARDS)
    page = await party.post("Anna", "deals", player=2, outcome="turtle", version=1)
    assert path_of(page) == f"/g/{party.id}/stage"
