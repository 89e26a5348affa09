"""Entering a result, and a club's page, with 200 games and with 20,000, or as many as are given.

The last release, which cannot read today's backup, gets 200 and 600 results through its API.
"""

import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import median
from uuid import uuid4

from benchmarks.backup import CLUB
from benchmarks.figures import show, show_machine, show_times
from benchmarks.history import finished_game
from benchmarks.release import RELEASE, released_command
from tests.servers import COMMAND, Server, unforked
from turtleking.formats.backup import write_backup
from turtleking.formats.document import Document, Label, SavedClub
from turtleking.games.stored_game import local_day

PEOPLE, GAMES_A_DAY, ROUNDS = 40, 4, 20
TODAY = local_day(time.time())


def club_of(games):
    """Six of 40 people play each game, four times a day until yesterday."""
    random = Random(1)
    some = [finished_game(number, random, PEOPLE) for number in range(min(games, 200))]
    days = (TODAY - timedelta(1 + (games - 1 - number) // GAMES_A_DAY) for number in range(games))
    played = (
        replace(some[number % len(some)], id=f"{number:020}", label=Label(date=day, order=number))
        for number, day in enumerate(days)
    )
    return Document((SavedClub(id=CLUB, origin=CLUB, name="Club"),), tuple(played))


class Member:
    """Has a phone and a token."""

    def __init__(self, server, club, token):
        self.http, self.club, self.random = server.http, club, Random(2)
        self.headers = {"Authorization": f"Bearer {token}"}
        self.http.get("/")
        link = f"{server.url}/c/{club}/join#{token}"
        self.http.post(f"/c/{club}/join", data={"link": link})

    def names(self):
        return [f"Player {number}" for number in self.random.sample(range(PEOPLE), 6)]

    def enter_by_api(self, day=TODAY):
        names = self.names()
        result = {"id": uuid4().hex, "date": str(day), "players": names, "king": names[0]}
        path = f"/api/clubs/{self.club}/results"
        self.http.post(path, json=result, headers=self.headers).raise_for_status()

    def enter_by_form(self):
        names = self.names()
        form = {"id": uuid4().hex, "club": self.club, "date": TODAY, "name": names}
        sent = self.http.post("/result", data=form | {"king": names[0]}, follow_redirects=True)
        sent.raise_for_status()

    def open_page(self):
        self.http.get(f"/c/{self.club}", timeout=600).raise_for_status()


def imported(server, folder, games):
    file = Path(folder, "club.json")
    file.write_bytes(write_backup(club_of(games)))
    link = unforked("import", file, "--database", server.database).stdout.split()[-1]
    return Member(server, *link.partition("/c/")[2].split("/join#"))


def entered(server, games):
    club = server.http.post("/api/clubs", json={"name": "Club"}).json()
    member = Member(server, club["id"], club["owner_token"])
    for number in range(games):
        member.enter_by_api(TODAY - timedelta((games - number) // GAMES_A_DAY))
    return member


def milliseconds(work):
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def compare(name, members, has_form, under):
    """The clubs take turns."""
    times = defaultdict(lambda: defaultdict(list))
    for games, member in members.items():
        show(f"{name}, {games} games, the very first opening", milliseconds(member.open_page), "ms")
    for _ in range(ROUNDS):
        for games, member in members.items():
            steps = {"a result by the API": member.enter_by_api}
            steps |= {"a result by the form": member.enter_by_form} if has_form else {}
            steps |= {"the page after a result": member.open_page, "the page": member.open_page}
            for what, step in steps.items():
                times[what][games].append(milliseconds(step))
    small, large = members
    for what, of_size in times.items():
        for games in members:
            show_times(f"{name}, {games} games, {what}", of_size[games], 95)
        ratio = median(of_size[large]) / median(of_size[small])
        show(f"{name}, {what}, {large} games against {small}", ratio, "times", under)


def main(games=20_000):
    show_machine()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:

        def serve(command):
            database = Path(folder, f"{uuid4()}.db")
            return stack.enter_context(Server(database, "--no-rate-limits", command=[command]))

        # The results must fit in too, since a club holds 20,000 games.
        members = {x: imported(serve(COMMAND), folder, x - 2 * ROUNDS) for x in (200, games)}
        compare("Today", members, has_form=True, under=2)
        old = released_command()
        members = {x: entered(serve(old), x) for x in (200, min(games, 600))}
        compare(RELEASE, members, has_form=False, under=None)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
