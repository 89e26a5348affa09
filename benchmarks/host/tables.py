"""A table of six phones. `deal` returns when the last of them has the new deal."""

import asyncio
import json
import time
import uuid
from contextlib import suppress
from functools import cache
from itertools import count
from random import Random
from urllib.parse import urlencode

from websockets.exceptions import ConnectionClosed

from benchmarks.host.wire import Http, websocket
from turtleking import rules

NAMES = ["Anna", "Bo", "Carl", "Dorte", "Erik", "Frida"]
DEALS = 24  # The usual length of a game of six.
PACED_DEALS, SECONDS_A_DEAL = 6, 10
_SURNAMES = count()


@cache
def whole_game(seed):
    """Random deals that crown a king with the last."""
    random = Random(seed)
    while True:
        game = rules.start(NAMES)
        while not game.sheet.over:
            deal = random.choice(game.sheet.still_in).id, random.choice(list(rules.Outcome))
            game = rules.play(game, rules.RecordDeal(*deal))
        if len(game.sheet.deals) == DEALS:
            return [(deal.player, deal.outcome.value) for deal in game.sheet.deals]


class Table:
    """A subclass says how to `sit_down`, what to `tap`, and the `mark` that shows a deal."""

    def __init__(self, port, number):
        self.port, self.http, self.played = port, Http(port), 0
        self._deals, self._phones = whole_game(number % 50), []
        # Real tables share no names, so no cache may gain from it here.
        self.names = [f"{name} {next(_SURNAMES)}" for name in NAMES]

    async def deal(self):
        """Gives the seconds from the tap to the last phone."""
        began = time.perf_counter()
        self._unaware, self._all_have_it = len(self._phones), asyncio.Future()
        self.played += 1
        async with asyncio.timeout(60):
            await self.tap(*self._deals[self.played - 1])
            return await self._all_have_it - began

    async def play(self, deals=DEALS):
        for _ in range(deals):
            await self.deal()

    def shows_deal(self, message):
        return self.mark() in message

    def add_phone(self, socket):
        self._phones.append((socket, asyncio.create_task(self._watch(socket))))

    async def _watch(self, socket):
        with suppress(ConnectionClosed):  # The next deal then times out.
            async for message in socket:
                if message == "2":  # socket.io's ping.
                    await socket.send("3")
                elif self.played and self.shows_deal(message):
                    self._unaware -= 1
                    if not self._unaware:
                        self._all_have_it.set_result(time.perf_counter())

    async def leave(self):
        self.http.close()
        for socket, watching in self._phones:
            await socket.close()
            await watching


class ApiTable(Table):
    """Commands over HTTP, and Sheets over the sockets."""

    _head_start = 0

    async def sit_down(self):
        sheet = json.loads(await self.http.post_json("/api/games", {"players": self.names}))
        self.id, self.token = sheet["id"], sheet["keeper_token"]
        for deal in self._deals[: self._head_start]:
            self.played += 1
            await ApiTable.tap(self, *deal)
        for seat in range(len(NAMES)):
            socket = await self.connect(seat)
            await socket.recv()
            self.add_phone(socket)
        return self

    def connect(self, seat):
        return websocket(self.port, f"/api/games/{self.id}/live")

    def tap(self, player, outcome):
        command = {"id": uuid.uuid4().hex, "version": self.played, "type": "record_deal"}
        command |= {"player": player, "outcome": outcome}
        bearer = f"Authorization: Bearer {self.token}"
        return self.http.post_json(f"/api/games/{self.id}/commands", command, bearer)

    def mark(self):
        return f'"version":{self.played + 1},'


class PageTable(ApiTable):
    """What the pages do: the outbox posts a tap, and all six sockets get HTML."""

    def __init__(self, port, number, seat_ports=None):
        super().__init__(port, number)
        self._seat_ports = seat_ports or [port] * len(NAMES)
        self.last_tap, self.answered, self.sent = "", [], []
        # A longer sheet takes longer to draw, so the tables are at all stages of their games.
        self._head_start = number % (1 + DEALS - PACED_DEALS)

    def connect(self, seat):
        cookie = {"Cookie": f"device={self.token if seat == 0 else uuid.uuid4().hex}"}
        path = f"/g/{self.id}/live?view=&language=da&has=nothing"
        return websocket(self._seat_ports[seat], path, additional_headers=cookie)

    async def tap(self, player, outcome):
        headers = [f"Cookie: device={self.token}; kept-device={self.token}; language=da"]
        headers += ["Accept-Encoding: gzip", "Content-Type: application/x-www-form-urlencoded"]
        tap = {"id": uuid.uuid4().hex[:20], "kind": "deal", "player": player, "outcome": outcome}
        tap |= {"shown": self.played, "seen": self.played}
        form = {"taps": json.dumps([tap]), "after": self.last_tap, "has": "nothing", "socket": 1}
        self.last_tap, path = tap["id"], f"/g/{self.id}/taps"
        answer = await self.http.post(path, urlencode(form), [*headers, "Turtleking-Shell: 1"])
        self.answered.append(len(answer))

    def shows_deal(self, message):
        """As an update, or as a whole page. Notes the size of what the keeper gets."""
        version = self.played + 1
        if "data-last-tap" in message:
            self.sent.append(len(message.encode()))
        return f'"data-version":{version}' in message or f'data-version="{version}"' in message

    async def play_paced(self, first):
        """By the clock, so that a slow answer does not thin out the load. Gives the delays."""
        delays = []
        for number in range(PACED_DEALS):
            due = first + number * SECONDS_A_DEAL
            await asyncio.sleep(due - SECONDS_A_DEAL / 2 - time.perf_counter())
            await self._heartbeats()
            await asyncio.sleep(due - time.perf_counter())
            late = max(0, time.perf_counter() - due)
            delays.append(late + await self.deal())
        return delays

    async def _heartbeats(self):
        for socket, _ in self._phones:
            await socket.send("")
