"""A stored game in which the app deals or pours, played through its pages without a browser."""

import re

import pytest

from tests.stacked import TIE, Stacked
from tests.stored_games import Visitor, get, let_keep, started, tend, words
from turtleking import rules
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.tables.dealing import pouring

ONE_PHONE = PlayMode(app_deals=True, app_pours=True)
OWN_PHONES = PlayMode(app_deals=True, app_pours=True, own_phones=True)


class Refused(Exception):
    """It holds the words of the page that says so."""


def refused(kind_or_text):
    return pytest.raises(Refused, match=re.escape(getattr(kind_or_text, "text", kind_or_text)))


class DealtGame:
    """The phones `host` and `guest` keep it.

    Each player's phone is known by the player's name, unless `phones` lists them by seat.
    """

    def __init__(self, db, clock):
        self.db, self.clock, self.deal_id = db, clock, ""

    async def start(
        self, mode=OWN_PHONES, names="Anna Bo Carl", stack=TIE, bots=None, phones=None, **agreed
    ):
        self.db.random = Stacked(1).stack(*stack)
        game = rules.start(names.split(), rules.HouseRules(**agreed), bots)
        self.stored = await started(self.db, game, game_id="g" * 20, mode=mode)
        await let_keep(self.db, self.stored.id)
        people = self.stored.people if mode.own_phones else []
        for player, phone in zip(
            people, (names if phones is None else phones).split(), strict=False
        ):
            await self.sit(player.id, on=phone)
        await self.deal()

    async def sit(self, player, on):
        await self.do("sit", player, on=on)

    async def free(self, player, on="host"):
        await self.do("stand", player, on=on)

    async def deal(self):
        await self.do("deal", version=(await get(self.db, self.stored.id)).game.version)
        self.deal_id = self.stored.row.deal.id

    async def do(self, action, player="", card="", on="host", **fields):
        fields |= {"do": action, "deal": self.deal_id, "player": player, "card": card}
        page = await Visitor(self.db, on).post(f"/g/{self.stored.id}/felt", **fields)
        self.stored = await get(self.db, self.stored.id)
        if page.status != 200:
            raise Refused(words(page))

    async def wait(self, seconds):
        self.clock.now += seconds
        self.stored = await tend(self.db, self.stored.id, pouring.settled)

    async def to_the_pour(self):
        await self.wait(self.stored.row.deal.pour.began - self.clock.now)

    async def to_the_brim(self, beyond=0.31):
        await self.wait(self.stored.row.deal.pour.deadline + beyond - self.clock.now)
