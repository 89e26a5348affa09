"""How long tournaments last, and how well they are seated. See docs/speed.md.

The app's own code deals, pours and counts down, on a clock that jumps to each next moment.
"""

import asyncio
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from random import Random
from statistics import mean
from types import SimpleNamespace

from benchmarks.figures import show, show_machine, show_times
from tests.conftest import Clock
from tests.tournament import NAMES
from turtleking.clubs import clubs
from turtleking.games import storage
from turtleking.people.turtles import all_different
from turtleking.rules import Temper
from turtleking.rules.dealing.bots import moment_to_shout
from turtleking.rules.dealing.open_deal import GRACE
from turtleking.rules.tournament import seating
from turtleking.rules.tournament.length import tournament_minutes
from turtleking.sql.store import open_store
from turtleking.store import Arrival, Database
from turtleking.tables import lobby
from turtleking.tables.addresses import Lobby
from turtleking.tables.dealing import actions, next_deal, pouring
from turtleking.tables.seats import Phone
from turtleking.tournaments import next_round, rounds, starting

SIZES = (6, 7, 8, 9, 10, 13, 14, 17, 20, 28, 40, 64, 65, 100, 150, 200)
RUNS = 10
PEEK_SECONDS = 1, 6


def played_out(game, db, random, says_hold):
    """People peek within a few seconds, and shout as the three kinds of bot would."""
    tx = SimpleNamespace(db=db, now=0)
    tempers = {player.id: random.choice(list(Temper)) for player in game.sheet.players}
    phones = {seat: Phone(key) for key, seat in game.seats.items()}
    while not game.sheet.over:
        dealt = tx.now = game.row.countdown.ends
        game = next_deal.counted_down(game, tx)
        hands, shouts = game.row.deal.hands, []
        waits = sorted(random.uniform(*PEEK_SECONDS) for _ in hands)
        for wait, hand in zip(waits, hands, strict=True):
            tx.now, player = dealt + wait, hand.player
            game = actions.peek(game, game.row.deal, phones[player], player, 0, tx)
            seen = hand.cards[0].rank
            if level := moment_to_shout(
                tempers[player], game.sheet, player, seen, len(hands), random
            ):
                shouts.append((level, player))
        if says_hold and not shouts:
            tx.now = game.row.deal.pour.half_done
            for hand in hands:
                game = actions.hold(game, game.row.deal, phones[hand.player], tx.now)
        deal = game.row.deal
        if shouts:
            level, player = min(shouts)
            tx.now = deal.pour.began + level * deal.pour.seconds
            game = actions.shout(game, deal.id, phones[player], player, tx)
        else:
            tx.now = deal.pour.deadline + GRACE + 0.001
            game = pouring.settled(game, tx)
    return game


async def tournament(db, clock, people, random, says_hold=False, **agreed):
    """As it is in the end, and the minutes from Start to the champion's crowning."""

    async def start(tx):
        table, names = await lobby.open_table(tx, None), NAMES[:people]
        guests = tuple(map(Arrival, names, all_different(names), names))
        table = tx.update(table, party=replace(table.party, arriving=guests), **agreed)
        return await starting.from_lobby(tx, Lobby(table, await clubs.own_or_new(tx)), "Cup")

    async def play_round(tx):
        for table in (await rounds.advance(tx, stored.id)).latest_tables:
            await storage.save(tx, played_out(table.game, db, random, says_hold))

    began, stored = clock.now, await db.run(start, f"host {random.random()}")
    while stored.next_round:
        clock.now = stored.next_round.begins
        await db.run(play_round)
        stored = await db.run(lambda tx, id=stored.id: rounds.advance(tx, id))
    return stored, (next_round.shown_until(stored) - began) / 60


def repeats(stored):
    """Of the meetings in the heats, the share that have been before."""
    heats = (each for each in stored.row.rounds if not each.is_final)
    met = seating.meetings(table.entrants for each in heats for table in each.tables)
    return 1 - len(met) / met.total()


def time_seating(random):
    """The fourth heat of 200, which has the most meetings to avoid."""
    for _ in range(20):
        crowns, tables = dict.fromkeys(range(200), 0), seating.by_lot(range(200), random)
        earlier = []
        for _ in range(3):
            earlier += tables
            for table in tables:
                crowns[random.choice(table)] += 1
            in_order, began = dict(sorted(crowns.items(), key=lambda x: -x[1])), time.perf_counter()
            tables = seating.by_standings(in_order, seating.meetings(earlier), random)
        yield 1000 * (time.perf_counter() - began)


async def measure(db, clock, random):
    async def compare(what, people, runs, **agreed):
        played = [await tournament(db, clock, people, random, **agreed) for _ in range(runs)]
        minutes, row = [each for _, each in played], played[0][0].row
        told = tournament_minutes(people, row.heats, row.rules, row.mode)
        what += f": {mean(minutes):.1f} min ({min(minutes):.1f} to {max(minutes):.1f})"
        show(f"{what}, told {told}, off by", 100 * abs(told / mean(minutes) - 1), "%", 20)
        return [each for each, _ in played]

    for people in SIZES:
        played = await compare(f"{people} people", people, 100 if people == 28 else RUNS)
        if people == 28:
            show("  meetings that are repeats", 100 * mean(map(repeats, played)), "%", 5)
            show("  in the worst tournament", 100 * max(map(repeats, played)), "%", 5)
    await compare("28 people who say “I hold” halfway", 28, RUNS, says_hold=True)
    for limit, heats in ((1, 2), (2, 4), (6, 1), (10, 2)):
        what = f"28 people, limit {limit}, {heats} heats"
        await compare(what, 28, RUNS, tournament_limit=limit, heats=heats)


def main():
    show_machine()
    random, clock = Random(1), Clock()
    show_times("Seating 200", list(time_seating(random)), 100, 1000)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(open_store(f"sqlite:///{folder}/games.db")) as store,
    ):
        db = Database(store, clock)
        db.random = random
        asyncio.run(measure(db, clock, random))


if __name__ == "__main__":
    main()
