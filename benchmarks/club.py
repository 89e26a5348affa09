"""A club's page and files, with 1,000 and 10,000 games among 40 people."""

import tempfile
import time
from dataclasses import replace
from pathlib import Path
from random import Random

from benchmarks.backup import backup_of
from benchmarks.figures import show, show_machine, show_times
from benchmarks.history import finished_game
from tests.servers import COMMAND, Server, turtleking

PEOPLE, OPENINGS = 40, 40


def milliseconds(server, path):
    began = time.perf_counter()
    server.http.get(path, timeout=600).raise_for_status()
    return (time.perf_counter() - began) * 1000


def founded(server, folder, games):
    """Gives the club's id and its owner token."""
    random = Random(1)
    some = [finished_game(number, random, PEOPLE) for number in range(1000)]
    played = tuple(replace(some[number % 1000], id=f"{number:020}") for number in range(games))
    file = Path(folder, "club.json")
    file.write_bytes(backup_of(played, "Club"))
    link = turtleking("import", file, "--database", f"sqlite:///{folder}/games.db").stdout.split()[
        -1
    ]
    club, _, token = link.partition("/c/")[2].partition("/join#")
    server.http.get("/")
    server.http.post(f"/c/{club}/join", data={"link": link})
    return club, token


def measure(games, under):
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "games.db"), command=[COMMAND]) as server,
    ):
        club, token = founded(server, folder, games)
        page = f"/c/{club}"
        show(f"{games} games, the first opening", milliseconds(server, page), "ms")
        times = [milliseconds(server, page) for _ in range(OPENINGS)]
        show_times(f"{games} games, the club page", times, 95, under)
        times, headers = [], {"Authorization": f"Bearer {token}"}
        for number in range(OPENINGS // 2):
            new = {"players": ["Player 1", "Player 2"], "club": club}
            sheet = server.http.post("/api/games", json=new, headers=headers).json()
            end = {"id": str(number), "version": 1, "type": "withdraw_player", "player": 2}
            server.http.post(f"/api/games/{sheet['id']}/commands", json=end, headers=headers)
            times.append(milliseconds(server, page))
        show_times(f"{games} games, the club page after each new game", times, 95, under)
        for file in ("backup.json", "club.xlsx"):
            show(f"{games} games, {file}", milliseconds(server, f"{page}/{file}") / 1000, "s")


def main():
    show_machine()
    measure(1000, under=150)
    measure(10_000, under=1500)


if __name__ == "__main__":
    main()
