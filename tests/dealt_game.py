"""A stored game in which the app deals or pours, played without a browser."""

from tests.stacked import TIE, Stacked
from tests.stored_games import GUEST, HOST
from turtleking import rules
from turtleking.games import commands
from turtleking.games.access import seats
from turtleking.games.dealing import next_deal, pouring
from turtleking.store.keys import key_of
from turtleking.games.state import State
from turtleking.rules.dealing.play_mode import PlayMode

ONE_PHONE = PlayMode(app_deals=True, app_pours=True)
OWN_PHONES = PlayMode(app_deals=True, app_pours=True, own_phones=True)


class DealtGame:
    """Each player's phone is known by the player's name, unless `phones` lists them by seat."""

    def __init__(self, games, clock):
        self.games, self.clock = games, clock

    async def start(
        self, mode=OWN_PHONES, names="Anna Bo Carl", stack=TIE, bots=None, phones=None, **agreed
    ):
        self.games.process.random = Stacked(1).stack(*stack)
        game = rules.start(names.split(), rules.HouseRules(**agreed), bots)
        state = State((HOST,), (GUEST,), way=mode)
        self.stored = await commands.start(self.games, game, state, "g" * 20)
        people = self.stored.people if mode.own_phones else []
        for player, phone in zip(
            people, (names if phones is None else phones).split(), strict=False
        ):
            await self.sit(player.id, on=phone)
        await self.deal()

    async def sit(self, player, on):
        self.stored = await seats.take(self.games, self.stored.id, key_of(on), player)

    async def free(self, player, on="host"):
        self.stored = await seats.free(self.games, self.stored.id, key_of(on), player)

    async def deal(self):
        version = (await self.games.get(self.stored.id)).game.version
        self.stored = await next_deal.deal(self.games, self.stored.id, HOST, version)
        self.deal_id = self.stored.state.deal.id

    async def do(self, deed, *details, on="host"):
        self.stored = await deed(self.games, self.stored.id, key_of(on), self.deal_id, *details)

    async def wait(self, seconds):
        self.clock.now += seconds
        process, now = self.games.process, self.clock.now
        self.stored = await self.games.change(
            self.stored.id, lambda stored: pouring.settled(stored, process, now)
        )

    async def to_the_pour(self):
        await self.wait(self.stored.state.deal.pour.began - self.clock.now)

    async def to_the_brim(self, beyond=0.31):
        await self.wait(self.stored.state.deal.pour.deadline + beyond - self.clock.now)
