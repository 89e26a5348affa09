"""A server and keepers' phones, each with a database of its own, and a network between them."""

import json
import uuid

from tests.stories import told
from turtleking import rules
from turtleking.formats.codec import dump
from turtleking.games import commands, errors, spellings
from turtleking.games.games import Games
from turtleking.store.keys import key_of
from turtleking.games.state import State
from turtleking.sync import decisions, pull, push
from turtleking.sync.messages import Tail, read
from turtleking.sync.rebase import KEY
from turtleking.sync.replica import Replica
from turtleking.sync.tails import how_saved


def told_as(story):
    """`"Bo:turtle undo"`, as commands."""
    moves = {"undo": rules.Undo(), "redo": rules.Redo()}
    words = [word.split(":") for word in story.split()]
    return [
        moves.get(word[0]) or rules.RecordDeal(word[0], rules.Outcome(word[1])) for word in words
    ]


async def do(games, game_id, key, *wanted):
    stored = await games.get(game_id)
    for each in wanted:
        for command in told_as(each) if isinstance(each, str) else [each]:
            version = stored.game.version
            stored = await commands.run(games, game_id, key, command, uuid.uuid4().hex, version)
    return stored


async def answer(server, key, path, text):
    """What server/sync.py answers."""
    if path == "/sync/list":
        listing = await pull.listing(server, key, read(spellings.Spellings, json.loads(text)))
        return json.dumps(dump(listing))
    tails = read(tuple[Tail, ...], json.loads(text))
    return json.dumps(dump([await push.answer(server, key, tail, str) for tail in tails]))


class Keeper:
    """A phone with the engine. `key` is what the server knows it by."""

    def __init__(self, name, store, server):
        self.key, self.store, self.server = key_of(name), store, server
        self.loses_answers = False
        self.restart()

    def restart(self):
        self.games = Games(self.store, self.server.now)
        self.replica = Replica(self.games, self.post)

    async def post(self, path, data):
        text = await answer(self.server, self.key, path, json.dumps(data))
        if self.loses_answers:
            raise errors.Unavailable
        return json.loads(text)

    async def sync(self):
        await self.replica.sync_all()

    async def start(self, names="Anna Bo Carl", **house_rules):
        game = rules.start(names.split(), rules.HouseRules(**house_rules))
        return (await commands.start(self.games, game, State(hosts=(KEY,)))).id

    async def play(self, game_id, *wanted):
        return await do(self.games, game_id, KEY, *wanted)

    async def sheet(self, game_id):
        return told((await self.games.get(game_id)).game)

    async def saved(self, game_id):
        return how_saved(await self.replica.find(game_id))

    async def decide(self, game_id, choice):
        revision = (await self.replica.find(game_id)).revision
        return await decisions.decide(self.games, game_id, revision, decisions.Choice(choice))

    async def question(self, game_id, apart=False):
        return decisions.question(await self.replica.find(game_id), self.games.now(), apart)

    async def agree(self, game_id, ticked=None, apart=False):
        mine = await self.replica.find(game_id)
        proposal = decisions.question(mine, self.games.now(), apart)
        return await decisions.agree(self.games, mine, proposal.agreed(ticked))
