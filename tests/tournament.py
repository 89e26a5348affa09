"""A tournament, played through its pages without a browser. A phone has its owner's name."""

from itertools import product
from random import Random

from tests.party import PartyTable
from tests.stored_games import change, words
from turtleking import rules
from turtleking.tournaments import rounds, storage

_FIRST = """Anna Bo Carl Dina Emil Freja Gorm Hanne Ib Julie Karl Laura Malthe Nanna Oscar Pia
Rasmus Signe Søren Tobias Ulla Victor William Yasmin Åse Alma Villads Clara"""
NAMES = [f"{name} {last}".strip() for last, name in product(" BHJKLMN", _FIRST.split())]


class Room:
    """Anna is the host, and plays too."""

    def __init__(self, db, clock):
        self.db, self.clock, self.lobby = db, clock, PartyTable(db, clock)

    async def open(self, people=9, without_phone=0, **agreed):
        await self.lobby.open("", **agreed)
        self.db.random = Random(1)
        self.id, self.phone = self.lobby.id, self.lobby.phone
        for name in NAMES[: people - without_phone]:
            await self.lobby.join(name)
        for name in NAMES[people - without_phone : people]:
            await self.lobby.join("Anna", name, other=1)
        return self

    async def started(self, *details, **agreed):
        """In the break before the first heat."""
        await self.open(*details, **agreed)
        await self.lobby.post("Anna", "start", tables="small")
        return self

    async def stored(self):
        return await self.db.run(lambda tx: storage.get(tx, self.id), lock=self.id)

    async def advance(self):
        """As a server does while someone watches."""
        return await self.db.run(lambda tx: rounds.advance(tx, self.id), lock=self.id)

    async def to_the_next_round(self):
        self.clock.now = (await self.advance()).next_round.begins + 0.001
        return await self.advance()

    async def sees(self, phone, view=""):
        return words(await self.phone(phone).get(f"/t/{self.id}{view}"))

    async def post(self, phone, path, **fields):
        return await self.phone(phone).post(f"/t/{self.id}/{path}", **fields)

    async def table(self, number):
        """Of the round that began last, to be played as a party's."""
        table = PartyTable(self.db, self.clock)
        table.id = (await self.stored()).latest_tables[number - 1].game.id
        return table

    async def finish(self, *numbers, kings=()):
        """Those tables, or all. The last of `NAMES` go out first, but `kings` outlast them all."""
        order = [*kings, *NAMES]
        for table in (await self.stored()).latest_tables:
            if table.number in numbers or not numbers:
                await change(self.db, table.game.id, lambda x: self._played_out(x, order))
        return await self.advance()

    async def to_the_final(self):
        while not (stored := await self.to_the_next_round()).final:
            await self.finish()
        return stored

    async def to_the_end(self, champion=None):
        await self.to_the_final()
        return await self.finish(kings=[champion])

    def _played_out(self, stored, order):
        while not stored.sheet.over:
            last = max(stored.sheet.still_in, key=lambda x: [*order, x.name].index(x.name))
            deal, version = rules.RecordDeal(last.id, rules.Outcome.SHOWDOWN), stored.game.version
            stored = stored.run(deal, f"at-{version}", version, self.clock.now)
        return stored
