"""A pour that one process began, while another has heard of it and tends it too."""

import asyncio

import pytest

from tests.dealt_game import OWN_PHONES, Refused
from tests.stored_games import Visitor, get, started, words
from tests.stories import told
from turtleking import rules
from turtleking.rules.dealing.open_deal import GRACE, PATIENCE
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.store import Database
from turtleking.tables.dealing.timers import Timers


class Pour:
    def __init__(self, owner, other):
        self.owner, self.other = owner, other
        self.timers = {db: Timers(db) for db in (owner, other)}

    async def begin(self):
        game = rules.start(["Anna", "Bo", "Carl"], rules.HouseRules(peek=False))
        self.id = (await started(self.other, game, mode=OWN_PHONES)).id
        await self.do(self.owner, "deal", version=1)
        await self.do(self.owner, "pour", deal=(await get(self.owner, self.id)).row.deal.id)
        self.deal = (await get(self.other, self.id)).row.deal
        self.brim = self.deal.pour.deadline + GRACE

    async def do(self, db, action, **fields):
        page = await Visitor(db).post(f"/g/{self.id}/felt", do=action, **fields)
        if page.status != 200:
            raise Refused(words(page))

    def shout(self, db, player):
        return self.do(db, "shout", deal=self.deal.id, player=player)

    async def ended(self):
        async with asyncio.timeout(30):
            while (stored := await get(self.other, self.id)).row.deal == self.deal:
                await asyncio.sleep(0.05)
        assert await get(self.owner, self.id) == stored
        return stored


@pytest.fixture
async def pour(either, rival, clock, monkeypatch):
    # So short that the clock can jump to the brim without a process seeming to have slept.
    monkeypatch.setattr(PlayMode, "seconds", lambda *_: 0.1)
    pour = Pour(Database(either, clock), Database(rival, clock))
    await pour.begin()
    clock.now = pour.deal.pour.began
    yield pour
    for timers in pour.timers.values():
        timers.close()


async def test_the_brim_is_recorded_once(pour, clock):
    clock.now = pour.brim + 0.01
    stored = await pour.ended()
    assert [deal.outcome for deal in stored.game.sheet.deals] == ["showdown"]


async def test_a_shout_through_the_other_process_beats_the_brim(pour, clock):
    await pour.shout(pour.other, 2)
    clock.now = pour.brim + 0.01
    assert told((await pour.ended()).game) == "Bo:turtle"


async def test_of_shouts_through_both_exactly_one_counts(pour):
    shouts = pour.shout(pour.owner, 1), pour.shout(pour.other, 2)
    ends = await asyncio.gather(*shouts, return_exceptions=True)
    beaten = ["was first" in str(end) for end in ends]
    assert sorted(beaten) == [False, True]
    assert told((await pour.ended()).game) == ("Bo:turtle" if beaten[0] else "Anna:turtle")


async def test_when_its_process_dies_the_other_deals_again_and_nobody_drinks(pour, clock):
    pour.timers.pop(pour.owner).close()
    clock.now = pour.brim + 0.01
    # The other's timer reads the clock three times a round. It must not turn the cards.
    two_rounds = clock.readings + 7
    while clock.readings < two_rounds and (await get(pour.other, pour.id)).row.deal:
        await asyncio.sleep(0.01)
    clock.now += PATIENCE
    stored = await pour.ended()
    assert stored.row.deal.again
    assert not stored.game.sheet.deals
