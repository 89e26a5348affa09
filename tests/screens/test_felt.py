import re

import pytest

from tests.felt import Felt
from tests.tables import HOST, Visitor
from turtleking.games import dealing, seats
from turtleking.rules.way import Way
from turtleking.screens.ring import ring


@pytest.mark.parametrize("players", range(1, 27))
def test_the_ring_seats_everyone_once_and_in_order(players):
    edges = ring(range(players))
    assert [seat for edge in edges.values() for seat in edge] == list(range(players))
    assert len(edges["left"]) == len(edges["right"]) <= 9


async def test_someone_without_a_phone_shouts_on_the_keepers(games, clock):
    felt = Felt(games, clock)
    await felt.start()
    for player in (1, 3):
        await seats.free(games, felt.table.id, HOST, player)
    await seats.take(games, felt.table.id, HOST, 3)
    await felt.do(dealing.pour)
    for phone, turtles in (("host", ["Carl", "Anna"]), ("Bo", ["Bo"]), ("watcher", [])):
        page = await Visitor(games, phone).get(f"/g/{felt.table.id}")
        assert re.findall(r'"Turtle: (\w+)"', page.body) == turtles


async def test_at_the_brim_a_shout_that_missed_its_button_can_be_recorded(games, clock):
    felt = Felt(games, clock)
    await felt.start(Way(app_pours=True))
    await felt.to_the_brim()
    page = await Visitor(games).get(f"/g/{felt.table.id}")
    assert '"Bo shouted turtle, +1"' in page.body
    assert '"Bo lost the showdown, +2"' in page.body
