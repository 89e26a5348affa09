"""A tournament of 200 phones and a TV behind one address, under the default limits.

It is played in real time, by clients that ask as the pages do. See docs/speed.md.
Arguments set the people, the heats and the limit.
"""

import asyncio
import gzip
import html
import json
import re
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from random import Random
from urllib.parse import urlencode

import psutil

from benchmarks.figures import show, show_machine, show_times
from benchmarks.host.wire import Http, websocket
from tests.servers import COMMAND, Server
from tests.tournament import NAMES

TURTLE = {"colour": "red", "shell": "dots", "hat": "bow", "offered": "red-dots-bow"}
JOINING_SECONDS, SHOUTS_IN = 60, 0.25
random = Random(1)


class Notes:
    """What happened when, by the machine's clock."""

    def __init__(self):
        self.shouts, self.on_tv, self.statuses = [], [], defaultdict(int)
        self.scenes = defaultdict(list)  # By game: when a socket got one, and whether it is seated.
        self.seats = defaultdict(list)  # By the moment that a round began: when each was there.
        self.cards = defaultdict(list)  # The same, for the round's first deal.


class Screen:
    def __init__(self, port, name, notes):
        self.port, self.name, self.notes, self.http = port, name, notes, Http(port)
        self.cookie, self.turn, self.plans = (
            f"device={name.encode().hex():0<32}",
            asyncio.Lock(),
            set(),
        )
        self.round_begins = self.deal_begins = None

    async def ask(self, method, path, **fields):
        headers = [f"Cookie: {self.cookie}", "Turtleking-Shell: 1", "Accept-Encoding: gzip"]
        async with self.turn:
            status, body = await self.http.ask(method, path, urlencode(fields), headers)
        self.notes.statuses[status] += 1
        return status, (gzip.decompress(body) if body[:2] == b"\x1f\x8b" else body).decode()

    async def follow(self, path):
        """Until the champion is shown."""
        page = None
        while path:
            page = page or (await self.ask("GET", path))[1]
            data = dict(re.findall(r'data-(game|path|live|tag)="(.*?)"', page)[::-1])
            self.game, self.path, self.way_back = data["game"], data["path"], None
            self.opened(page)
            if self.path.startswith("/t/") and 'id="poster"' in page:
                return
            live = f"{self.path[:3]}{self.game}/live?view={data['live']}&has={data['tag']}"
            options = {"additional_headers": {"Cookie": self.cookie}, "max_size": None}
            async with websocket(self.port, live, **options) as socket:
                path, page = await self.listen(socket, page)
            for plan in self.plans:
                plan.cancel()

    async def listen(self, socket, text):
        """Gives the path to go on to, and its page if that came too."""
        back_at, is_page = None, True
        while not text.startswith('{"go":'):
            text = text.replace('\\"', '"')
            self.heard(text, is_page)
            if found := re.search(r'data-way-back="(.*?)"', text):
                self.way_back = found[1]
            back_at = moment(r'data-back-at"?[=:]"?', text) or back_at
            try:
                text = await asyncio.wait_for(socket.recv(), back_at and back_at - time.time())
            except TimeoutError:
                return self.way_back, None
            is_page = False
        return tuple(json.loads(text).values())

    def opened(self, page):
        pass

    def heard(self, text, is_page):
        if not is_page:
            self.notes.on_tv.append((time.time(), text))


class Phone(Screen):
    """It peeks, shouts in one deal of four, and guesses whenever it can."""

    def opened(self, page):
        self.is_seated, self.done = 'data-screen="felt"' in page, set()
        if self.round_begins and self.path.startswith("/g/"):
            self.notes.seats[self.round_begins].append(time.time())
            self.deal_begins = moment('data-countdown="', page) if self.is_seated else None
        self.round_begins = None

    def heard(self, text, is_page):
        now = time.time()
        if self.path.startswith("/t/"):
            self.round_begins = moment('data-countdown="', text) or self.round_begins
            return
        if not is_page and (scene := re.search(r'id="scenes-([\w-]+)"', text)):
            if self.is_new(scene[1]):
                self.notes.scenes[self.game].append((now, self.is_seated))
                self.plan(random.uniform(4, 14), self.guess())
        elif is_page:
            self.plan(random.uniform(0, 5), self.guess())
        if (peek := re.search(r'formaction="([^"]*do=peek[^"]*)', text)) and self.is_new(peek[1]):
            if self.deal_begins:
                self.notes.cards[self.deal_begins].append(now)
            self.deal_begins = None
            self.plan(random.uniform(1, 6), self.act(html.unescape(peek[1])))
        shout = re.search(r'data-shout="(.*?)"', text)
        if shout and self.is_new(shout[1]) and random.random() < SHOUTS_IN:
            began, deadline = (moment(f'data-{x}="', text) for x in ("began", "deadline"))
            self.plan(random.uniform(began, deadline) - now, self.shout(html.unescape(shout[1])))
        if 'id="guess"' in text:
            self.players = re.findall(r'id="guess-(\d+)"', text)
        if deal := re.search(r'"guess-deal"[^>\]]*?value"?[=:]"?(\d+)', text):
            self.deal = deal[1]
        elif is_page:
            self.deal = None

    def is_new(self, what):
        return what not in self.done and not self.done.add(what)

    def plan(self, seconds, work):
        async def later():
            try:
                await asyncio.sleep(seconds)
            except asyncio.CancelledError:
                work.close()
            else:
                await asyncio.shield(work)

        self.plans.add(task := asyncio.ensure_future(later()))
        task.add_done_callback(self.plans.discard)

    async def act(self, path, **fields):
        return (await self.ask("POST", path, socket=1, **fields))[0]

    async def shout(self, path):
        sent, game = time.time(), self.game
        if await self.act(path) == 201:
            self.notes.shouts.append((sent, game, self.name))

    async def guess(self):
        if self.deal:
            player = random.choice(self.players)
            await self.act(f"/g/{self.game}/guesses", deal=self.deal, player=player)


def moment(before, text):
    found = re.search(before + r"(\d+\.?\d*)", text)
    return found and float(found[1])


async def play(server, people, heats, limit):
    notes = Notes()
    host, tv = Screen(server.port, "Host", notes), Screen(server.port, "TV", notes)
    lobby = re.search(r'data-path="(.*?)"', (await host.ask("POST", "/party"))[1])[1]

    async def guest(name, wait):
        await asyncio.sleep(wait)
        await (phone := Phone(server.port, name, notes)).ask("GET", f"{lobby}/join")
        await phone.ask("POST", f"{lobby}/join", name=name, **TURTLE)
        await phone.follow(lobby)

    async def start():
        await asyncio.sleep(JOINING_SECONDS + 3)
        await host.ask("POST", f"{lobby}/lobby", heats=heats, tournament_limit=limit)
        await host.ask("POST", f"{lobby}/start", tables="small")

    guests = (guest(name, random.uniform(0, JOINING_SECONDS)) for name in NAMES[:people])
    await asyncio.gather(start(), tv.follow(f"{lobby}/tv"), *guests)
    return notes


def report(notes):
    at_table, with_guessers = [], []
    for sent, game, name in notes.shouts:
        got = [(at, is_seated) for at, is_seated in notes.scenes[game] if 0 < at - sent < 5]
        on_tv = next(at for at, text in notes.on_tv if at > sent and name in text)
        at_table.append(1000 * (max([on_tv, *(at for at, seated in got if seated)]) - sent))
        with_guessers.append(1000 * (max([on_tv, *(at for at, _ in got)]) - sent))
    show_times("A shout, to its table's sockets and the TV's", at_table, 95, under=100)
    show_times("  and to all who guess there", with_guessers, 95)
    for what, rounds in (("is at its table", notes.seats), ("has its cards", notes.cards)):
        for began, moments in sorted(rounds.items()):
            show(f"The last of {len(moments)} phones {what}", max(moments) - began, "s", under=1)
    print("Answers by status:", dict(sorted(notes.statuses.items())))


def main(people=200, heats=2, limit=3):
    show_machine()
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "games.db"), command=[COMMAND]) as server,
    ):
        began = time.time()
        report(asyncio.run(play(server, int(people), heats, limit)))
        process = psutil.Process(server.process.pid)
        show(
            "The server's share of a core",
            100 * sum(process.cpu_times()[:2]) / (time.time() - began),
            "%",
        )
        show("Its memory", process.memory_info().rss / 1e6, "MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
