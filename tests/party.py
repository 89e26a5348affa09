"""A party, played through its pages without a browser. A phone is known by its owner's name."""

import re

from tests.stacked import TIE, Stacked
from tests.stored_games import Visitor, change, tend, words
from turtleking.tables.addresses import place_at
from turtleking.tables.dealing import next_deal, pouring
from turtleking.tables.guessing import guesses

REAL_CARDS = {"app_deals": False, "app_pours": False}


def game_of(response):
    return re.search(r'data-game="(\w+)"', response.body)[1]


class PartyTable:
    def __init__(self, db, clock):
        self.db, self.clock = db, clock

    async def open(self, guests="Anna Bo Carl", stack=TIE, **agreed):
        """Anna is the host."""
        self.db.random = Stacked(1).stack(*stack)
        self.id = game_of(await self.phone("Anna").post("/party"))
        await self.post("Anna", "lobby", **agreed)
        for name in guests.split():
            await self.join(name)
        return self

    async def started(self, *details, **agreed):
        await self.open(*details, **agreed)
        await self.post("Anna", "start")
        return self

    def phone(self, name):
        return Visitor(self.db, name)

    async def stored(self):
        return await self.db.run(lambda tx: place_at(tx, self.id))

    async def players(self):
        sheet = (await self.stored()).sheet
        return [f"{player.name} {player.total} {player.status}" for player in sheet.players]

    async def sees(self, phone, view=""):
        return words(await self.phone(phone).get(f"/g/{self.id}{view}"))

    async def post(self, phone, path, **fields):
        return await self.phone(phone).post(f"/g/{self.id}/{path}", **fields)

    async def join(self, phone, name=None, look="red-dots-bow", **fields):
        turtle = dict(zip(("colour", "shell", "hat"), look.split("-"), strict=True))
        return await self.post(phone, "join", name=name or phone, offered=look, **turtle, **fields)

    async def do(self, phone, deed, **fields):
        stored = await self.stored()
        deal = stored.row.deal.id if stored.row.deal else ""
        fields = {"deal": deal, "version": stored.game.version} | fields
        return await self.post(phone, "felt", do=deed, **fields)

    async def wait_until(self, moment):
        self.clock.now = moment + 0.001
        for step in (guesses.closed, pouring.after_peek, pouring.settled, next_deal.counted_down):
            await tend(self.db, self.id, step)

    async def to_the_next_deal(self):
        await self.wait_until((await self.stored()).row.countdown.ends)

    async def to_the_end_of_the_peek(self):
        await self.wait_until((await self.stored()).row.deal.peek_ends)

    async def to_the_pour(self, level=0):
        if (await self.stored()).row.deal is None:
            await self.do("Anna", "deal")
        await self.do("Anna", "pour")
        pour = (await self.stored()).row.deal.pour
        await self.wait_until(pour.began + level * pour.seconds)

    async def to_the_brim(self):
        await self.wait_until((await self.stored()).row.deal.pour.deadline + 0.3)

    async def shout(self, name, level=0):
        await self.to_the_pour(level)
        return await self.do(name, "shout", player=(await self.stored()).game.player(name).id)

    async def record(self, player, outcome="turtle"):
        version = (await self.stored()).game.version
        await self.post("Anna", "deals", player=player, outcome=outcome, version=version)

    async def command(self, command):
        def run(stored):
            version = stored.game.version
            return stored.run(command, f"at {version}", version, self.clock.now)

        await change(self.db, self.id, run)

    async def guess(self, phone, name, **fields):
        game = (await self.stored()).game
        usual = {"deal": len(game.sheet.deals) + 1, "player": game.player(name).id}
        return await self.post(phone, "guesses", **usual | fields)

    async def rematch_form(self):
        form = (await self.phone("Anna").get(f"/new?rematch={self.id}")).body
        stored = await self.stored()
        return {
            "rematch": self.id,
            "name": re.findall(r'name="name" value="(\w+)"', form),
            "offered": re.search(r'name="offered"[^>]*value="(.*?)"', form)[1],
            "limit": stored.game.sheet.rules.limit,
            "app_deals": stored.mode.app_deals,
            "app_pours": stored.mode.app_pours,
        }

    async def rematch(self, form=None):
        self.id = game_of(
            await self.phone("Anna").post("/new", **form or await self.rematch_form())
        )
