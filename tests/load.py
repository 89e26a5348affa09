"""Tables that play on through a fault, and know what their sheets must say."""

import json
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import cycle, product
from random import Random
from threading import Event

import httpx
import orjson
from websockets.exceptions import WebSocketException

from tests.servers import eventually
from turtleking import rules
from turtleking.formats.sheet_json import sheet_fields

NAMES = "Anna Bo Carl Dorte"
TABLES = 6


class Load:
    """Keepers take the servers in turn, and each table has a watcher on every server.

    A keeper checks every answer against the rules, which shows a command lost or doubled.
    Leaving the block checks that every watcher, and every server, ends on the true sheet.
    """

    def __init__(self, *servers):
        self._servers, self._rest, self._done = servers, Event(), Event()
        self.tables = [_Table(servers, seed) for seed in range(TABLES)]
        self._threads = ThreadPoolExecutor(TABLES * (1 + len(servers)))

    def __enter__(self):
        run = self._threads.submit
        self._watchers = [
            run(table.watch, server, self._done)
            for table in self.tables
            for server in self._servers
        ]
        self._keepers = [run(table.keep, self._rest, self._done) for table in self.tables]
        try:
            eventually(lambda: all(len(table.seen) == len(self._servers) for table in self.tables))
            self.goes_on()
        except BaseException:
            self._end()
            raise
        return self

    def __exit__(self, failure, *_):
        try:
            if not failure:
                self.rest()
                self._eventually(self.watchers_are_right)
                for table, server in product(self.tables, self._servers):
                    self._eventually(partial(table.is_right_on, server))
        finally:
            self._end()

    def goes_on(self, commands=5):
        """Wait until every table has had so many more commands answered."""
        goals = [(table, table.game.version + commands) for table in self.tables]
        self._eventually(lambda: all(table.game.version >= goal for table, goal in goals))

    def meets(self, trouble):
        """Wait until a keeper has met a problem's code, or "no answer"."""
        self._eventually(lambda: any(table.troubles[trouble] for table in self.tables))

    def rest(self):
        """Each keeper stops once the command in hand is answered."""
        self._rest.set()
        for keeper in self._keepers:
            keeper.result(60)

    def watchers_are_right(self):
        return all(seen == table.sheet for table in self.tables for seen in [*table.seen.values()])

    def _eventually(self, condition):
        def unless_a_thread_has_failed():
            for thread in (*self._keepers, *self._watchers):
                if thread.done():
                    thread.result()
            return condition()

        eventually(unless_a_thread_has_failed, 60)

    def _end(self):
        self._rest.set()
        self._done.set()
        self._threads.shutdown()


class _Table:
    def __init__(self, servers, seed):
        self._servers, self._random = cycle(servers), Random(seed)
        self.stored = servers[0].new_game(NAMES, limit=30)
        self.game = rules.start(NAMES.split(), rules.HouseRules(limit=30))
        self.seen, self.troubles = {}, Counter()

    @property
    def sheet(self):
        return orjson.loads(
            orjson.dumps(sheet_fields(self.game.sheet, self.game.version, self.stored.id))
        )

    def is_right_on(self, server):
        return server.http.get(self.stored.path).json() == self.sheet

    def keep(self, rest, done):
        while not rest.wait(0.02):
            # Undoing keeps the game from ending, however long the test takes.
            if len(self.game.sheet.deals) > self._random.randint(5, 20):
                command, body = rules.Undo(), {"type": "undo"}
            else:
                command = rules.RecordDeal(self._random.randint(1, 4), "turtle")
                body = {"type": "record_deal", "player": command.player, "outcome": "turtle"}
            body |= {"id": uuid.uuid4().hex, "version": self.game.version}
            while not (answer := self._send(body)):
                if done.wait(0.1):
                    return
            self.game = rules.play(self.game, command)
            assert answer == self.sheet

    def _send(self, body):
        http, path = next(self._servers).http, f"{self.stored.path}/commands"
        try:
            response = http.post(path, json=body, headers=self.stored.headers)
        except httpx.TransportError:
            self.troubles["no answer"] += 1
            return None
        if response.status_code == 200:
            return response.json()
        assert response.status_code in (429, 503), response.text
        assert response.headers["Retry-After"]
        self.troubles[response.json()["code"]] += 1
        return None

    def watch(self, server, done):
        """As a page does, it connects again when it loses its socket."""
        path = f"{self.stored.path}/live"
        while not done.is_set():
            with suppress(OSError, WebSocketException), server.watch(path) as socket:
                while not done.is_set():
                    with suppress(TimeoutError):
                        self._see(server, json.loads(socket.recv(0.2)))
            time.sleep(0.1)

    def _see(self, server, sheet):
        assert sheet["version"] >= self.seen.get(server, sheet)["version"]
        self.seen[server] = sheet
