"""Rooms of every size, with arrivals, leavers, corrections and crashes, get one right champion.

What is right is worked out here from the sheets alone, by the rules as they are written.
"""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import count
from random import Random
from unittest.mock import patch

import pytest

from tests.tournament import NAMES
from turtleking import rules
from turtleking.games import storage
from turtleking.people.turtles import all_different
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.store import Arrival, Database
from turtleking.store.errors import Unavailable
from turtleking.tables import lobby
from turtleking.tables.addresses import place_at
from turtleking.tables.door import Door
from turtleking.tables.seats import Phone
from turtleking.tournaments import rounds, starting
from turtleking.tournaments.stored_tournament import Stage

TURTLES = dict(zip(NAMES, all_different(NAMES), strict=True))


class Evening:
    def __init__(self, store, clock, people):
        self.store, self.clock, self.random = store, clock, Random(people)
        self.here, self.outside = NAMES[:people], NAMES[people:]
        self.ids, self.host = count(), f"host of {people}"
        self.restart()

    def restart(self):
        self.clock.now += self.random.choice([1, 600])
        self.db = Database(self.store, self.clock)
        self.db.random = self.random

    async def run(self, work):
        """The server may die just before the commit or just after. The phone then asks again."""
        self.clock.now += 0.01
        if self.random.random() < 0.08:
            commit, is_stored = self.store.commit, self.random.random() < 0.5

            async def crash(writes):
                if is_stored:
                    await commit(writes)
                raise Unavailable

            with patch.object(self.store, "commit", crash), suppress(Unavailable):
                await self.db.run(work, self.host)
            self.restart()
        return await self.db.run(work, self.host, lock="room")

    async def start(self):
        async def start(tx):
            guests = tuple(Arrival(name, TURTLES[name], name) for name in self.here)
            table = await lobby.open_table(tx, None)
            agreed = {"mode": PlayMode(), "tournament_limit": 2}
            tx.update(table, party=replace(table.party, arriving=guests), **agreed)
            return await starting.from_lobby(tx, await place_at(tx, table.id), "Cup")

        self.id = (await self.db.run(start, self.host)).id

    async def advance(self):
        return await self.run(partial(rounds.advance, tournament_id=self.id))

    async def come_and_go(self):
        async def at_door(name, comes, tx):
            door = Door(tx, await place_at(tx, self.id), Phone(name))
            if comes != door.has_come:
                await (door.arrive(Arrival(name, TURTLES[name], name)) if comes else door.leave())
            await rounds.advance(tx, self.id)

        comes = self.random.random() < 0.5 and len(self.here) < 200
        if comes or len(self.here) > 2:
            source, target = (self.outside, self.here) if comes else (self.here, self.outside)
            target.insert(0, name := source.pop(0 if comes else self.random.randrange(len(source))))
            await self.run(partial(at_door, name, comes))

    async def play(self, tables, is_correction=False):
        """A correction takes back the last deals, which are then played anew."""

        async def work(tx):
            for table in tables:
                game = await storage.get(tx, table.game.id)
                deals = len(game.sheet.deals) if is_correction else 0
                for deal in range(deals, max(0, deals - 3), -1):
                    game = self.command(game, rules.DeleteDeal(deal))
                while not game.sheet.over:
                    game = self.command(game, self.next_step(game.sheet, table.is_final))
                await storage.save(tx, game)

        await self.run(work)

    def next_step(self, sheet, is_final):
        if not is_final and self.random.random() < 0.02:
            return rules.EndGame()
        outcome = self.random.choice(list(rules.Outcome))
        return rules.RecordDeal(self.random.choice(sheet.still_in).id, outcome)

    def command(self, game, command):
        with suppress(rules.errors.Refusal):
            return game.run(command, str(next(self.ids)), game.game.version, self.clock.now)
        return game

    async def correct(self, stored):
        over = [table for table in stored.tables if table.game.row.over]
        await self.play(self.random.sample(over, min(2, len(over))), is_correction=True)

    async def next_round(self):
        while (stored := await self.advance()).stage is Stage.BREAK:
            self.clock.now = stored.next_round.begins
        return stored


def by_the_rules(stored):
    """For each name: crowns, the share beaten, and sips."""
    games = defaultdict(list)
    for sheet in (x.game.sheet for x in stored.tables if x.game.row.over and not x.is_final):
        for me in sheet.players:
            others = [each.place for each in sheet.players if each is not me]
            beaten = sum(place > me.place for place in others) + Fraction(others.count(me.place), 2)
            games[me.name].append((me == sheet.king, beaten / len(others), me.total))
    found = defaultdict(lambda: (0, 0, 0))
    for name, played in games.items():
        crowns, beaten, sips = map(sum, zip(*played, strict=True))
        found[name] = crowns, beaten / len(played), sips
    return found


def check_seating(stored, here, heats):
    """The round has just begun."""
    tables = [[each.name for each in x.game.sheet.players] for x in stored.latest_tables]
    right = by_the_rules(stored)
    played = set(right)
    is_final = len(stored.row.rounds) > heats or len(here) < 6
    assert stored.has_final == is_final
    if is_final:
        (final,) = tables
        key = {name: (*right[name][:2], name in played, -right[name][2]) for name in here}
        assert sorted(map(key.get, final)) == sorted(key.values())[-4:]
        return
    assert sorted(name for table in tables for name in table) == sorted(here)
    assert len(tables) == max(2, int(len(here) / 4 + 0.5))
    assert max(map(len, tables)) - min(map(len, tables)) <= 1


def check_end(stored):
    right, names = by_the_rules(stored), {id: x.name for id, x in stored.entrants.items()}
    keys = {name: right[name][:2] for name in names.values()}
    ranks = {name: 1 + sum(other > key for other in keys.values()) for name, key in keys.items()}
    assert right.keys() == ranks.keys()
    assert {names[each.person]: each.rank for each in stored.standings} == ranks
    final = stored.final.game.sheet
    assert stored.champion.name == final.king.name
    places = {player.name: player.place for player in final.players}
    rest = {name: key for name, key in keys.items() if name not in places}
    for name, key in rest.items():
        places[name] = len(final.players) + 1 + sum(other > key for other in rest.values())
    assert {names[id]: place for id, place in stored.places.items()} == places


@pytest.mark.parametrize("first", range(6, 11))
async def test_every_size_gets_one_right_champion(store, clock, first):
    for people in range(first, 201, 5):
        evening, seats = Evening(store, clock, people), []
        await evening.start()
        while True:
            await evening.come_and_go()
            stored = await evening.next_round()
            check_seating(stored, evening.here, heats=3 if people > 64 else 2)
            seats.append(stored.row.rounds[-1])
            await evening.come_and_go()
            await evening.play(stored.latest_tables)
            await evening.correct(await evening.advance())
            if stored.has_final:
                break
        evening.restart()
        stored = await evening.advance()
        assert (stored.stage, list(stored.row.rounds)) == (Stage.OVER, seats)
        check_end(stored)
