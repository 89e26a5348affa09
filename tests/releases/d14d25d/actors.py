"""Those who use the app for write.py: phones, the API and the command. Only for commit d14d25d."""

# Ruff sorts imports by the modules that exist today, and these are that commit's.
# isort: skip_file

import asyncio
import json
import re
import sqlite3
import uuid
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from urllib.parse import urlencode

import httpx
from typer.testing import CliRunner

from tests.family import game_in
from tests.screens.test_imports import form
from tests.stored_games import Visitor, words
from turtleking import cli
from turtleking.games.games import Games
from turtleking.games.keys import key_of, new_secret
from turtleking.screens.results.form import total_field
from turtleking.server.app import create_app
from turtleking.server.rates import Rates
from turtleking.server.rooms import Rooms
from turtleking.server.services import Services
from turtleking.server.settings import Settings
from turtleking.sql.store import open_store
from turtleking.sync.rebase import DEVICE
from turtleking.worker.app import App
from turtleking.worker.store import IndexedDbStore

ADDRESS = "http://table.test"
_BRIDGE = "async (call) => (await import('../../worker/store.js')).bridge(call)"
_HOLD = "async (change) => (await import('../../worker/held.js')).note(change)"


class Clock:
    """Each form that is sent takes a `step`."""

    def __init__(self):
        self.now, self.step = 0.0, 4.25

    def __call__(self):
        return self.now

    def tick(self):
        self.now += self.step

    def go_to(self, day, hour=18):
        moment = datetime.fromisoformat(day).replace(hour=hour, tzinfo=UTC).timestamp()
        assert moment > self.now
        self.now = moment

    @property
    def today(self):
        return datetime.fromtimestamp(self.now, UTC).date().isoformat()


class Names:
    """By descriptive names: ids, secrets, paths with secrets, and sheets that were imported."""

    def __init__(self):
        self.games, self.clubs, self.devices = {}, {}, {}
        self.links, self.tokens, self.answers = {}, {}, {}

    def game(self, name, game_id):
        assert name not in self.games, name
        assert game_id not in self.games.values(), name
        self.games[name] = game_id
        return game_id

    def link(self, name, text, part):
        """The first link in the text that goes to `part`."""
        self.links[name] = re.search(rf"{ADDRESS}((?:/\w/[\w-]+)?/{part}#[\w-]+)", text)[1]
        return self.links[name]

    def of(self, an_id):
        known = {value: name for name, value in (self.games | self.clubs).items()}
        return an_id and known[an_id]


CLOCK, NAMES = Clock(), Names()


class Installation:
    """The server's app on one file, without its timers, so that only the script moves it."""

    def __init__(self, file):
        self.file, self.database = file, f"sqlite:///{file}"
        self.settings = Settings(self.database, public_url=ADDRESS, rate_limits=False)
        self.app = create_app(self.settings)

    async def __aenter__(self):
        self.games = Games(open_store(self.database))
        rooms, rates = Rooms(), Rates(False, lambda _: None)
        self.games.listeners.append(rooms.hear)
        self.app.state.services = Services(self.settings, self.games, rooms, rates)
        self.http = httpx.AsyncClient(transport=httpx.ASGITransport(self.app), base_url=ADDRESS)
        return self

    async def __aexit__(self, *_):
        await self.http.aclose()
        self.games.store.close()

    async def start_once(self):
        """For what a server stores when it starts."""
        async with self.app.router.lifespan_context(self.app):
            await asyncio.sleep(0.1)

    def phone(self, name=None):
        """One with no name is a stranger, and is not recorded."""
        device = NAMES.devices.setdefault(name, new_secret()) if name else new_secret()
        return Phone(self.games, device)

    async def api(self, path, body=None, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if body is None:
            return await self.http.get(path, headers=headers)
        CLOCK.tick()
        return await self.http.post(path, json=body, headers=headers)

    async def command(self, *arguments):
        CLOCK.tick()
        arguments = [*map(str, arguments), "--database", self.database]
        done = await asyncio.to_thread(CliRunner().invoke, cli.app, arguments)
        assert done.exit_code == 0, (done.output, done.exception)
        return done.stdout


@asynccontextmanager
async def scratch(copy_of=None):
    """An empty installation, or a copy of the one in a file."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "games.db")
        if copy_of:
            with closing(sqlite3.connect(copy_of)) as old, closing(sqlite3.connect(file)) as new:
                old.backup(new)
        async with Installation(file) as installation:
            yield installation


@asynccontextmanager
async def naming(games, *names):
    """Names the games that are stored meanwhile, in the order in which they were played."""
    before = {row.id for row in await games.store.list_games(None)}
    yield
    ids = [row.id for row in await games.store.list_games(None) if row.id not in before]
    new = [await games.get(each, deleted_too=True, lobby_too=True) for each in ids]
    for name, stored in zip(names, sorted(new, key=lambda x: x.summary.played), strict=True):
        NAMES.game(name, stored.id)


def picked(look):
    return dict(zip(("colour", "shell", "hat"), look.split("-"), strict=True))


class Phone:
    """It changes things only by sending the screens' forms."""

    def __init__(self, games, device):
        self.games, self.device, self.key = games, device, key_of(device)

    async def ask(self, method, path, upload=None, **fields):
        visitor = Visitor(self.games, self.device)
        return await (
            visitor.get(path) if method == "GET" else visitor.post(path, upload, **fields)
        )

    async def get(self, path):
        page = await self.ask("GET", path)
        assert page.status == 200, (path, words(page))
        return page

    async def post(self, path, upload=None, **fields):
        CLOCK.tick()
        page = await self.ask("POST", path, upload, **fields)
        assert page.status == 200, (path, fields, words(page))
        return page

    async def open(self, link):
        return await self.post(link.partition("#")[0], link=ADDRESS + link)

    async def start(self, name, players, turtles=None, **fields):
        fields = {"limit": 2, "id": new_secret(), "today": CLOCK.today} | fields
        page = await self.post(
            "/new", name=players.split(), turtles=json.dumps(turtles or {}), **fields
        )
        return NAMES.game(name, game_in(page))

    async def change(self, game_id, screen, **fields):
        version = (await self.games.get(game_id)).game.version
        await self.post(f"/g/{game_id}/{screen}", version=version, **fields)
        assert (await self.games.get(game_id)).game.version > version, (screen, fields)

    async def deals(self, game_id, story):
        """`"2:turtle 3 undo"`, by the players' ids. With no outcome it is a showdown."""
        for word in story.split():
            player, _, outcome = word.partition(":")
            if word in ("undo", "redo"):
                await self.change(game_id, word, id=uuid.uuid4().hex)
            else:
                tap = {"player": player, "outcome": outcome or "showdown", "id": uuid.uuid4().hex}
                await self.change(game_id, "deals", **tap)

    async def play(self, name, players, story, **fields):
        await self.deals(game_id := await self.start(name, players, **fields), story)
        return game_id

    async def result(self, name, players, date, totals=(), **fields):
        """The first is king."""
        players = players.split()
        fields |= dict(zip(map(total_field, players), totals, strict=False))
        page = await self.post(
            "/result", name=players, king=players[0], date=date, id=new_secret(), **fields
        )
        return NAMES.game(name, game_in(page))

    async def label(self, game_id, **fields):
        stored = await self.games.get(game_id, result_too=True)
        old = {"date": stored.day, "group": stored.state.label.group or ""}
        await self.post(f"/g/{game_id}/label", **old | fields)

    async def group(self, group, *game_ids):
        await self.post("/select", do="to_group", to_group=group, game=list(game_ids))

    async def take_in(self, text, **answers):
        preview = await self.post("/files", pasted=text)
        await self.post("/files", **form(preview) | answers, store="yes")

    async def invite(self, name, game_id):
        return NAMES.link(name, (await self.post(f"/g/{game_id}/share", do="invite")).body, "keep")

    async def transfer(self, name):
        return NAMES.link(name, (await self.post("/move")).body, "bring")


class Engine(Phone):
    """The worker's app, with its Python here and its scripts in a page of Chromium.

    With a `cookie` it is a replica, and with none the static site.
    """

    def __init__(self, page, cookie=None):
        def bridge(call):
            return page.evaluate(_BRIDGE, call)

        super().__init__(Games(IndexedDbStore(bridge)), DEVICE)
        self.page, self.cookie, self.server = page, cookie, None
        self.posted, self._changes = [], []
        self.app = App(bridge, self._changes.append, self._to_server if cookie else None)

    async def ask(self, method, path, upload=None, **fields):
        asked = {"method": method, "path": path, "form": urlencode(fields, doseq=True)}
        asked |= {"language": "en", "accepted": "en-GB"}
        answer = await self.app.send(json.dumps(asked), upload and _as_buffer(upload))
        return SimpleNamespace(**answer)

    async def sync(self, server, *game_ids):
        """There is a signal for only so long."""
        self.server, self.posted = server, []
        assert (await self.app.sync(json.dumps(game_ids)))["done"]
        self.server = None

    async def storage(self):
        """IndexedDB and localStorage, as one origin of Playwright's storage state."""
        for change in self._changes if self.cookie else ():
            await self.page.evaluate(_HOLD, json.loads(change))
        (origin,) = (await self.page.context.storage_state(indexed_db=True))["origins"]
        del origin["origin"]
        return origin

    async def _to_server(self, path, text):
        headers = {"Cookie": f"device={self.cookie}"}
        answer = await self.server.http.post(path, content=text, headers=headers)
        self.posted.append((path, json.loads(text), answer.json()))
        return SimpleNamespace(status=answer.status_code, text=answer.text)


def _as_buffer(upload):
    """As Pyodide hands over an ArrayBuffer."""
    return SimpleNamespace(to_bytes=lambda: upload)
