"""Three keepers play an evening over a network that loses, repeats and reorders messages.

Any phone or the server may crash before or after any write. The table's own list of deals is the
truth: each keeper writes down what the sheet on their phone lacks of it.
"""

import asyncio
import json
from contextlib import suppress
from random import Random

import pytest

from tests.stored_games import get, let_keep, started
from tests.stories import told
from tests.sync.table import Keeper, answer, come_to_rest, rematch
from turtleking import rules
from turtleking.games import commands, storage
from turtleking.store import Database
from turtleking.store.errors import Unavailable
from turtleking.store.keys import digest
from turtleking.sync.messages import KEY
from turtleking.sync.status import Saved

NAMES = ["Anna", "Bo", "Carl"]
DEALS = [f"{name}:{outcome}" for name in NAMES for outcome in ("turtle", "showdown")]
NEW_GAME = rules.start(NAMES, rules.HouseRules(limit=30))


class Crash(BaseException):
    pass


class Crashing:
    """A store whose process may die just before or just after a write."""

    def __init__(self, store, evening):
        self._store, self._evening = store, evening

    def __getattr__(self, name):
        return getattr(self._store, name)

    async def commit(self, writes):
        self._maybe_crash()
        await self._store.commit(writes)
        self._maybe_crash()

    def _maybe_crash(self):
        if self._evening.happens(0.06):
            raise Crash


class Phone(Keeper):
    def __init__(self, name, store, evening):
        self.evening, self.syncs = evening, set()
        super().__init__(name, Crashing(store, evening), evening.server)

    async def post(self, path, data):
        self.requests.append((path, data))
        return json.loads(await self.evening.carry(self.key, path, json.dumps(data)))

    async def survives(self, work):
        try:
            with suppress(Unavailable):
                await work
        except Crash:
            self.restart()

    def begin_sync(self):
        """Without waiting for the one before, as two tabs would."""
        game = self.evening.games[-1]
        work = self.sync() if self.evening.random.random() < 0.5 else self.replica.sync([game])
        self.syncs.add(asyncio.ensure_future(self.survives(work)))

    async def write_down(self):
        for old, game in zip([None, *self.evening.games], self.evening.games, strict=False):
            if not await self.replica.find(game):
                assert await rematch(self.db, old, KEY, limit=30) == game
            for deal in self.evening.deals[game][len((await self.sheet(game)).split()) :]:
                await self.record(game, deal)

    async def record(self, game, deal):
        if self.evening.happens(0.15):
            slip = self.evening.random.choice(DEALS)
            slip_and_undo = [rules.RecordDeal(*slip.split(":")), rules.Undo()]

            async def slip_up(tx):
                stored = await storage.get(tx, game)
                await commands.save_form(tx, stored, slip_and_undo, stored.game.version)

            await self.db.run(slip_up, KEY)
        await self.play(game, deal)


class Evening:
    def __init__(self, seed, on_server, new_store):
        self.random, self.is_calm = Random(seed), True
        self.server = Database(Crashing(on_server.store, self), on_server.now)
        self.phones = [Phone(name, new_store(), self) for name in "abc"]
        self.games, self.deals = [], {}
        self.requests, self.answers = [], []

    def happens(self, chance):
        return not self.is_calm and self.random.random() < chance

    async def begin(self):
        self.add_game((await started(self.server, NEW_GAME, self.phones[0].key)).id)
        for phone in self.phones:
            await let_keep(self.server, self.games[0], phone.key)
            await phone.sync()

    def add_game(self, game):
        self.games.append(game)
        self.deals[game] = []

    async def carry(self, *request):
        if self.is_calm:
            return await answer(self.server, *request)
        answered = asyncio.get_running_loop().create_future()
        self.requests.append((request, answered))
        return await answered

    async def deliver_request(self):
        request, answered = self.requests.pop(self.random.randrange(len(self.requests)))
        if self.happens(0.25):  # It comes again later, when nobody waits for the answer.
            self.requests.append((request, None))
        text = None
        try:
            text = None if self.happens(0.15) else await answer(self.server, *request)
        except Crash:
            self.server = Database(self.server.store, self.server.now)
        if answered:
            self.answers.append((answered, None if self.happens(0.15) else text))

    def deliver_answer(self):
        answered, text = self.answers.pop(self.random.randrange(len(self.answers)))
        answered.set_result(text) if text else answered.set_exception(Unavailable())

    async def settle(self):
        """Until every sync waits for the network, so that the seed alone decides the order."""
        while True:
            await asyncio.sleep(0.0001)
            running = sum(not task.done() for phone in self.phones for task in phone.syncs)
            if running == sum(bool(waits) for _, waits in self.requests) + len(self.answers):
                return

    async def step(self):
        phone, draw = self.random.choice(self.phones), self.random.random()
        if draw < 0.12:
            self.deals[self.games[-1]].append(self.random.choice(DEALS))
        elif draw < 0.13 or len(self.deals[self.games[-1]]) > 14:
            self.add_game(digest(self.games[-1], repr(NEW_GAME.start)))
        elif draw < 0.3:
            await phone.survives(phone.write_down())
        elif draw < 0.42:
            phone.begin_sync()
        elif draw < 0.47:
            await phone.survives(self.agree(phone))
        elif draw < 0.75 and self.requests:
            await self.deliver_request()
        elif self.answers:
            self.deliver_answer()
        await self.settle()

    async def agree(self, phone):
        for game in self.games:
            if await phone.replica.find(game) and await phone.saved(game) is Saved.NEEDS_ATTENTION:
                await phone.agree(game)

    async def end(self):
        self.is_calm = True
        await self.random.choice(self.phones).write_down()
        while self.requests or self.answers:
            await self.deliver_request() if self.requests else self.deliver_answer()
            await self.settle()
        for phone in self.phones * 3:
            await phone.sync()
            await self.agree(phone)
        await asyncio.gather(*(task for phone in self.phones for task in phone.syncs))


@pytest.mark.parametrize("seed", range(8))
async def test_all_end_with_every_deal_once(seed, on_server, new_store):
    evening = Evening(seed, on_server, new_store)
    await evening.begin()
    evening.is_calm = False
    for _ in range(300):
        await evening.step()
    await evening.end()
    assert sum(map(len, evening.deals.values())) > 15
    for game, deals in evening.deals.items():
        stored = await get(evening.server, game)
        assert told(stored.game).split() == deals
        for phone in evening.phones:
            assert (await phone.get(game)).log == stored.log
            assert await phone.saved(game) is Saved.EVERYWHERE
    for phone in evening.phones:
        phone.server = evening.server
    await come_to_rest(*evening.phones)
