"""A pour that one process began, while another has heard of it and tends it too."""

import asyncio

import pytest

from tests.stories import told
from tests.tables import HOST, seated
from turtleking.games import dealing, seats
from turtleking.games.chores import Chores
from turtleking.games.games import Games
from turtleking.rules.open_deal import GRACE, PATIENCE
from turtleking.rules.way import Way


class Pour:
    def __init__(self, owner, other):
        self.owner, self.other = owner, other
        self.chores = {games: Chores(games) for games in (owner, other)}

    async def begin(self):
        for chores in self.chores.values():
            chores.start()
        self.id = (await seated(self.owner, peek=False)).id
        await seats.choose_way(self.other, self.id, HOST, Way(True, True, own_phones=True))
        self.deal = (await dealing.deal(self.owner, self.id, HOST, 1)).state.deal
        await self.other.table(self.id)
        self.brim = self.deal.pour.deadline + GRACE

    async def ended(self):
        async with asyncio.timeout(30):
            while (table := await self.other.table(self.id)).state.deal == self.deal:
                await asyncio.sleep(0.05)
        assert await self.owner.table(self.id) == table
        return table


@pytest.fixture
async def pour(either, rival, clock, monkeypatch):
    # So short that the clock can jump to the brim without a process seeming to have slept.
    monkeypatch.setattr(Way, "seconds", lambda *_: 0.1)
    pour = Pour(Games(either, clock), Games(rival, clock))
    await pour.begin()
    clock.now = pour.deal.pour.began
    yield pour
    for chores in pour.chores.values():
        chores.stop()


async def test_the_brim_is_recorded_once(pour, clock):
    clock.now = pour.brim + 0.01
    table = await pour.ended()
    assert [deal.outcome for deal in table.game.sheet.deals] == ["showdown"]


async def test_a_shout_through_the_other_process_beats_the_brim(pour, clock):
    await dealing.shout(pour.other, pour.id, HOST, pour.deal.id, 2)
    clock.now = pour.brim + 0.01
    assert told((await pour.ended()).game) == "Bo:turtle"


async def test_of_shouts_through_both_exactly_one_counts(pour):
    shouts = (
        dealing.shout(games, pour.id, HOST, pour.deal.id, player)
        for games, player in ((pour.owner, 1), (pour.other, 2))
    )
    ends = await asyncio.gather(*shouts, return_exceptions=True)
    beaten = [isinstance(end, dealing.Beaten) for end in ends]
    assert sorted(beaten) == [False, True]
    assert told((await pour.ended()).game) == ("Bo:turtle" if beaten[0] else "Anna:turtle")


async def test_when_its_process_dies_the_other_deals_again_and_nobody_drinks(pour, clock):
    pour.chores.pop(pour.owner).stop()
    clock.now = pour.brim + 0.01
    await asyncio.sleep(0.6)  # Time for the other to turn the cards, which it must not.
    clock.now += PATIENCE
    table = await pour.ended()
    assert table.state.deal.again
    assert not table.game.sheet.deals
