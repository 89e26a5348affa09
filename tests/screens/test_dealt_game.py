import re

import pytest

from tests.dealt_game import DealtGame
from tests.stored_games import Visitor, words
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.screens.play.dealt_game.ring import ring


@pytest.mark.parametrize("players", range(1, 27))
def test_the_ring_seats_everyone_once_and_in_order(players):
    edges = ring(range(players))
    assert [seat for edge in edges.values() for seat in edge] == list(range(players))
    assert len(edges["left"]) == len(edges["right"]) <= 9


async def test_someone_without_a_phone_shouts_on_the_keepers(db, clock):
    dealt = DealtGame(db, clock)
    await dealt.start()
    for player in (1, 3):
        await dealt.free(player)
    await dealt.sit(3, on="host")
    await dealt.do("pour")
    for phone, turtles in (("host", ["Carl", "Anna"]), ("Bo", ["Bo"]), ("guest", [])):
        page = await Visitor(db, phone).get(f"/g/{dealt.stored.id}")
        assert re.findall(r'"Turtle: (\w+)"', page.body) == turtles


async def test_at_the_brim_a_shout_that_missed_its_button_can_be_recorded(db, clock):
    dealt = DealtGame(db, clock)
    await dealt.start(PlayMode(app_pours=True))
    await dealt.to_the_brim()
    page = await Visitor(db).get(f"/g/{dealt.stored.id}")
    assert '"Bo shouted turtle, +1"' in page.body
    assert '"Bo lost the showdown, +2"' in page.body


@pytest.mark.parametrize("phone", ["host", "Bo"])
async def test_whoever_takes_a_seat_is_told_which_and_can_change_it(db, clock, phone):
    dealt = DealtGame(db, clock)
    await dealt.start(phones="")
    await dealt.do("call-off")
    visitor, address = Visitor(db, phone), f"/g/{dealt.stored.id}/felt"
    seated = words(await visitor.post(address, do="sit", player=3))
    assert "You are Carl" in seated
    assert "Change seat" in seated
    standing = words(await visitor.post(address, do="stand", player=3))
    assert "Which one are you? Anna Bo Carl" in standing


async def test_the_home_page_lists_a_game_for_as_long_as_the_phone_has_a_seat(db, clock):
    dealt, bo = DealtGame(db, clock), Visitor(db, "Bo")
    await dealt.start(phones="host Bo")
    for phone in (bo, Visitor(db, "host")):
        assert (await phone.get("/")).body.count(f'href="/g/{dealt.stored.id}"') == 1
    assert dealt.stored.id not in (await bo.get("/c/mine/games")).body
    await dealt.free(2)
    assert dealt.stored.id not in (await bo.get("/")).body
