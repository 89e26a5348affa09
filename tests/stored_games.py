"""Stored games, and a visitor to the screens without a browser."""

import html
import re
import uuid
from urllib.parse import parse_qs

from tests import histories
from turtleking import rules
from turtleking.access import grants
from turtleking.access.rights import Right, allowed
from turtleking.clubs import clubs
from turtleking.games import commands, starting, storage
from turtleking.screens.request import Request, Site
from turtleking.screens.routes import ROUTES, handle
from turtleking.store import Role
from turtleking.store.keys import key_of

HOST, GUEST = key_of("host"), key_of("guest")


async def started(db, game, key=HOST, game_id=None, **fields):
    """In the phone's own club."""

    async def start(tx):
        return await starting.start(tx, await clubs.own_or_new(tx), game, game_id, **fields)

    return await db.run(start, key)


async def seated(db, names="Anna Bo Carl", **house_rules):
    return await started(db, rules.start(names.split(), rules.HouseRules(**house_rules)))


async def get(db, game_id):
    return await db.run(lambda tx: storage.get(tx, game_id))


async def row_of(db, played_id):
    """A game's row or a result, also if it is deleted."""
    return await db.run(lambda tx: storage.find_played(tx, played_id))


async def change(db, game_id, edit, key=HOST):
    """Stores what `edit` makes of the game."""

    async def work(tx):
        return await storage.save(tx, edit(await storage.get(tx, game_id)))

    return await db.run(work, key, lock=game_id)


async def tend(db, game_id, step):
    """Does one step of what the timers do."""

    async def work(tx):
        return await storage.save(tx, step(await storage.get(tx, game_id), tx))

    return await db.run(work, lock=game_id)


async def run(db, stored, *wanted, key=HOST):
    for command in wanted:

        async def work(tx, command=command, version=stored.game.version, game_id=stored.id):
            now = await storage.get(tx, game_id)
            return await commands.run(tx, now, command, uuid.uuid4().hex, version)

        stored = await db.run(work, key, lock=stored.id)
    return stored


async def let_keep(db, game_id, key=GUEST):
    async def give(tx):
        await grants.give(tx, (await storage.get(tx, game_id)).table, Role.KEEPER)

    await db.run(give, key)


async def keeper_link(db, game_id, phone="host"):
    page = await Visitor(db, phone).post(f"/g/{game_id}/share", do="invite")
    return re.search(r'data-share="([^"]*/keep#[^"]*)"', page.body)[1]


async def keeps(db, game_id, phone):
    row = await row_of(db, game_id)
    return Right.KEEP in await db.run(lambda tx: allowed(tx, row), key_of(phone))


async def history_of(db, key=HOST, address=clubs.OWN):
    """Of the phone's own club, or of the one at that address."""

    async def read(tx):
        return await histories.history_of(tx, await clubs.at_address(tx, address))

    return await db.run(read, key)


class Visitor:
    def __init__(self, db, device="host", language="en", site=None):
        self.db, self.device, self.language = db, device, language
        self.site = site or Site(address="http://table.test")

    async def get(self, path):
        return await self._ask("GET", path, {})

    async def post(self, path, upload=None, **fields):
        return await self._ask("POST", path, fields, upload)

    async def _ask(self, method, address, form, upload=None):
        path, _, query = address.partition("?")
        fields = parse_qs(query)
        for name, value in form.items():
            fields[name] = [str(each) for each in (value if isinstance(value, list) else [value])]
        asker = (self.device, self.language)
        return await handle(Request(self.db, method, path, *asker, fields, upload, self.site, True))


def words(response):
    """The text of a page, without its frame."""
    page = response.body.partition('<div id="page"')[2].partition(">")[2]
    page = re.sub(r"</?(b|bdi)>", "", page)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def addresses(stored, method):
    """Of every route, for this game and its club."""
    person = next(iter(stored.row.people.values()))
    parts = {"number": 1, "code": "ACDEFH", "proof": "guess", "person_id": person}
    return [
        re.sub(
            r"\{(\w+)\}",
            lambda name, path=route.path: str(
                parts.get(name[1], stored.club.look if path.startswith("/c/") else stored.id)
            ),
            route.path,
        )
        + "?player=2" * route.path.endswith("/turtle")
        for route in ROUTES
        if (route.act if method == "POST" else route.show)
    ]
