"""Another table's taps and pour, while a club of 20,000 games is imported, opened and exported.

An argument sets the 20,000. With `release` in its place, the last release and today's code each
have a club of 1,000 results opened, or of as many as a second argument gives.
"""

import asyncio
import re
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from uuid import uuid4

import httpx

from benchmarks.club import club_of, entered
from benchmarks.figures import show, show_machine, show_times
from benchmarks.host.wire import Http
from benchmarks.release import RELEASE, released_command
from tests.servers import COMMAND, Server
from turtleking.formats.backup import write_in_parts

PHONES, TAP_SECONDS, WORST_TAP = 120, 0.05, 100


class Pour:
    """A table whose keeper pours from a real jug, for as long as it takes."""

    def __init__(self, server):
        self.http = httpx.Client(base_url=server.url, trust_env=False, follow_redirects=True)
        self.http.get("/")
        form = {"id": uuid4().hex, "name": ["Anna", "Bo"], "app_deals": "True"}
        self.path = self.http.post("/new", data=form).url.path
        self.http.post(f"{self.path}/felt", data={"do": "deal", "version": 1})
        self.deal = self._deal()
        self.http.post(f"{self.path}/felt", data={"do": "pour", "deal": self.deal})

    def is_called_off(self):
        time.sleep(0.6)  # The server looks four times a second.
        with closing(self.http):
            return self._deal() != self.deal

    def _deal(self):
        return re.search(r"deal=([\w-]+)", self.http.get(self.path).text)[1]


async def taps_until(work, server, game):
    """Milliseconds, for deals and undos by turns."""
    http, times = Http(server.port), []
    token = f"Authorization: Bearer {game.token}"
    commands = ({"type": "record_deal", "player": 1, "outcome": "turtle"}, {"type": "undo"})
    while not work.done():
        command = {"id": uuid4().hex, "version": len(times) + 1} | commands[len(times) % 2]
        began = time.perf_counter()
        await http.post_json(f"{game.path}/commands", command, token)
        times.append((time.perf_counter() - began) * 1000)
        await asyncio.sleep(TAP_SECONDS)
    http.close()
    return times


def beside(server, what, work, under=WORST_TAP):
    async def both():
        task = asyncio.ensure_future(work())
        return await taps_until(task, server, game), await task

    game, pour, began = server.new_game(), Pour(server), time.perf_counter()
    times, result = asyncio.run(both())
    show(what, time.perf_counter() - began, "s")
    show_times("  another table's worst tap", times, 100, under)
    show("  pours called off", pour.is_called_off(), "of 1", under and 1)
    return result


async def crowd(server, path):
    async def phone():
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        head = "Host: 127.0.0.1\r\nAccept-Encoding: gzip\r\nConnection: close"
        writer.write(f"GET {path} HTTP/1.1\r\n{head}\r\n\r\n".encode())
        assert (await reader.read()).startswith(b"HTTP/1.1 200")
        writer.close()

    await asyncio.gather(*(phone() for _ in range(PHONES)))


def opened(server, what, path, under=WORST_TAP):
    beside(server, f"{PHONES} phones open {what}", lambda: crowd(server, path), under)


def measure(server, games):
    def fetch(path):
        return server.http.get(path, timeout=600).raise_for_status()

    def upload():
        for part in parts:
            page = server.http.post("/files", files={"file": part}, timeout=600).raise_for_status()
        return re.search(r'href="(/c/[\w-]+)"', page.text)[1]

    def back_up():
        first = fetch(f"{club}/backup.json")
        links = re.findall(r'href="([^"]*part=\d+)', first.text if len(parts) > 1 else "")
        return [fetch(link) for link in links]

    def in_thread(what, work, *arguments):
        return beside(server, what, lambda: asyncio.to_thread(work, *arguments))

    parts = write_in_parts(club_of(games))
    fetch("/")
    beside(server, "Nothing else happens", lambda: asyncio.sleep(3), None)
    club = in_thread(f"{games} games are imported, in {len(parts)} files", upload)
    opened(server, "the club, which has never been counted", club)
    opened(server, "it again", club)
    server.stop()
    server.start()
    opened(server, "it after a restart", club)
    opened(server, "its picture", f"{club}/picture.png")
    in_thread("A member's phone has all its games listed", server.http.post, "/sync/listing")
    in_thread("It is saved as a backup", back_up)
    in_thread("It is saved as a workbook", fetch, f"{club}/club.xlsx")


def beside_release(folder, games):
    for name, command in ((RELEASE, released_command()), ("today", COMMAND)):
        with Server(Path(folder, name), "--no-rate-limits", command=[command]) as server:
            club, under = entered(server, games).club, WORST_TAP if name == "today" else None
            opened(server, f"{games} results, {name}", f"/c/{club}", under)


def main(games="20000", results="1000"):
    show_machine()
    with tempfile.TemporaryDirectory() as folder:
        if games == "release":
            beside_release(folder, int(results))
        else:
            with Server(Path(folder, "games.db"), command=[COMMAND]) as server:
                measure(server, int(games))


if __name__ == "__main__":
    main(*sys.argv[1:])
