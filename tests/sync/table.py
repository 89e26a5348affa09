"""A server and keepers' phones, each with a database of its own, and a network between them."""

import json
import uuid

from tests.stored_games import Visitor, change, get, started
from tests.stories import told
from turtleking import rules
from turtleking.formats.codec import dump
from turtleking.games import commands, erasing, filing, storage
from turtleking.people.turtles import from_look
from turtleking.screens.request import Site
from turtleking.store import KINDS, Database, load_stored
from turtleking.store.errors import Unavailable
from turtleking.store.keys import key_of
from turtleking.sync import answers, server
from turtleking.sync.messages import DEVICE, KEY, Exchange, Known
from turtleking.sync.replica import PhoneSync
from turtleking.sync.status import how_saved
from turtleking.tables import rematches


def told_as(story):
    """`"Bo:turtle undo"`, as commands."""
    moves = {"undo": rules.Undo(), "redo": rules.Redo()}
    words = [word.split(":") for word in story.split()]
    return [
        moves.get(word[0]) or rules.RecordDeal(word[0], rules.Outcome(word[1])) for word in words
    ]


async def do(db, game_id, key, *wanted):
    for each in wanted:
        for command in told_as(each) if isinstance(each, str) else [each]:

            async def run(tx, command=command):
                stored = await storage.get(tx, game_id)
                await commands.run(tx, stored, command, uuid.uuid4().hex, stored.game.version)

            await db.run(run, key)
    return await get(db, game_id)


async def edit(db, played_id, key, **fields):
    async def work(tx):
        await filing.edit(tx, await storage.find_played(tx, played_id), **fields)

    await db.run(work, key)


async def choose_turtle(db, game_id, key, player, look):
    turtle = from_look(look)
    await change(db, game_id, lambda x: commands.with_turtle(x, player, turtle, db.now()), key)


async def rematch(db, old_id, key, names="Anna Bo Carl", **house_rules):
    game = rules.start(names.split(), rules.HouseRules(**house_rules))

    async def start(tx):
        return await rematches.start(tx, await storage.get(tx, old_id), game, uuid.uuid4().hex)

    return (await db.run(start, key)).id


async def erase(db, played_id):
    """As happens when it has been deleted for long enough."""

    async def work(tx):
        await erasing.erase(tx, [await storage.find_played(tx, played_id)])

    await db.run(work)


async def records(db, kind):
    return await db.run(lambda tx: tx.find(kind))


async def come_to_rest(*phones):
    """After two rounds no phone pushes or pulls anything more, and nothing more is written."""
    for phone in phones * 2:
        await phone.sync()
    databases = [phones[0].server, *(phone.db for phone in phones)]
    before = [await records(db, kind) for db in databases for kind in KINDS]
    for phone in phones:
        phone.requests.clear()
        await phone.sync()
        assert [path for path, _ in phone.requests] == ["/sync/news"], phone.requests
    assert [await records(db, kind) for db in databases for kind in KINDS] == before


async def answer(db, key, path, text):
    """What server/sync.py answers."""
    if path == "/sync/news":
        known = load_stored(Known, json.loads(text))
        return json.dumps(dump(await db.run(lambda tx: server.news(known, tx), key)))
    asked = load_stored(Exchange, json.loads(text))
    return json.dumps(dump(await server.exchange(db, key, asked, str)))


class Keeper:
    """A phone with the engine. `key` is what the server knows it by.

    The phone answers what `offline` asks, and the server what `online` asks.
    """

    def __init__(self, name, store, server):
        self.name, self.key, self.store, self.server = name, key_of(name), store, server
        self.online = Visitor(server, name)
        self.loses_answers, self.requests = False, []
        self.restart()

    def restart(self):
        self.db = Database(self.store, self.server.now, on_phone=True)
        self.replica = PhoneSync(self.db, self.post)
        self.offline = Visitor(self.db, DEVICE, site=Site(on_phone=True))

    async def post(self, path, data):
        self.requests.append((path, data))
        text = await answer(self.server, self.key, path, json.dumps(data))
        if self.loses_answers:
            raise Unavailable
        return json.loads(text)

    async def sync(self):
        await self.replica.sync_all()

    async def start(self, names="Anna Bo Carl", **house_rules):
        game = rules.start(names.split(), rules.HouseRules(**house_rules))
        return (await started(self.db, game, KEY)).id

    async def play(self, game_id, *wanted):
        return await do(self.db, game_id, KEY, *wanted)

    async def get(self, game_id):
        return await get(self.db, game_id)

    async def sheet(self, game_id):
        return told((await self.get(game_id)).game)

    async def saved(self, game_id):
        return how_saved(await self.replica.find(game_id))

    async def decide(self, game_id, choice, **form):
        """Gives the page that follows."""
        form = {"agreed_at": (await self.replica.find(game_id)).revision} | form
        return await self.offline.post(f"/g/{game_id}/attention", choice=choice, **form)

    async def question(self, game_id, apart=False):
        mine = await self.get(game_id)
        theirs = mine.row.replica.unmerged
        return theirs and answers.proposal(mine, theirs, self.db.now(), apart)

    async def agree(self, game_id, ticked=None, apart=False):
        async def agree(tx):
            mine = await storage.get(tx, game_id)
            theirs = mine.row.replica.unmerged
            proposal = answers.proposal(mine, theirs, tx.now, apart)
            return await answers.agree(tx, mine, theirs, proposal.agreed(ticked))

        return await self.replica.run(agree)
