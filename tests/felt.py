"""A stored game in which the app deals or pours, played without a browser."""

from tests.stacked import TIE, Stacked
from tests.tables import HOST
from turtleking import rules
from turtleking.games import dealing, keeping, pouring, seats
from turtleking.games.keys import key_of
from turtleking.games.state import State
from turtleking.rules.way import Way

ONE_PHONE = Way(app_deals=True, app_pours=True)
OWN_PHONES = Way(app_deals=True, app_pours=True, own_phones=True)


class Felt:
    """Each player's phone is known by the player's name."""

    def __init__(self, games, clock):
        self.games, self.clock = games, clock

    async def start(self, way=OWN_PHONES, names="Anna Bo Carl", stack=TIE, bots=None, **agreed):
        self.games.process.random = Stacked(1).stack(*stack)
        game = rules.start(names.split(), rules.HouseRules(**agreed), bots)
        self.table = await keeping.start(self.games, game, State((HOST,), way=way), "g" * 20)
        for player in game.sheet.players if way.own_phones else ():
            if not player.bot:
                await seats.take(self.games, self.table.id, key_of(player.name), player.id)
        await self.deal()

    async def deal(self):
        version = (await self.games.table(self.table.id)).game.version
        self.table = await dealing.deal(self.games, self.table.id, HOST, version)
        self.deal_id = self.table.state.deal.id

    async def do(self, deed, *details, on="host"):
        self.table = await deed(self.games, self.table.id, key_of(on), self.deal_id, *details)

    async def wait(self, seconds):
        self.clock.now += seconds
        process, now = self.games.process, self.clock.now
        self.table = await self.games.change(
            self.table.id, lambda table: pouring.settled(table, process, now)
        )

    async def to_the_pour(self):
        await self.wait(self.table.state.deal.pour.began - self.clock.now)

    async def to_the_brim(self, beyond=0.31):
        await self.wait(self.table.state.deal.pour.deadline + beyond - self.clock.now)
