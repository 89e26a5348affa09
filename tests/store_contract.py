"""What every `Store` must do. A test class inherits this and provides a `store` fixture."""

import asyncio
from dataclasses import replace
from datetime import date

import pytest

from turtleking.formats.tournament import Entrant, InTournament, Round, Seats
from turtleking.people.turtles import all_different
from turtleking.rules import HouseRules
from turtleking.rules.dealing.cards import DECK
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.rules.dealing.showdown import Turned
from turtleking.rules.game_result import GameResult
from turtleking.store import (
    KINDS,
    Arrival,
    Between,
    Change,
    Checkpoint,
    Club,
    ClubPerson,
    ClubVersion,
    Device,
    Edit,
    GameRow,
    Grant,
    Installation,
    Link,
    LogEntry,
    NextRound,
    Pairing,
    Party,
    Presence,
    Query,
    Result,
    Role,
    Score,
    Table,
    Tombstone,
    Tournament,
    User,
    Write,
)
from turtleking.store.errors import Conflict

(TURTLE,) = all_different(["Åse"])
POND, LAKE = (Club(id=name, revision=1, origin=name, look=name) for name in ("pond", "lake"))


def row(game="a", **fields):
    usual = {"revision": 1, "club": "pond", "table": game, "date": date(2026, 7, 4), "version": 1}
    return GameRow(id=game, **usual | fields)


def entry(version, event='{"name":"Åse 🐢"}'):
    return LogEntry(version, f"command {version}", "print", 1_800_000_000.5, event)


def new(game="a", **fields):
    return Write(None, row(game, **fields), 0, [entry(1)])


def next_line(game="a", event="{}"):
    return Write(row(game), row(game, revision=2, version=2), 1, [entry(2, event)])


def edited(record, **fields):
    return Write(record, replace(record, revision=record.revision + 1, **fields))


async def add(store, *records):
    await store.commit([Write(None, record) for record in records])


async def found(store, kind=GameRow, *order, **where):
    return (await store.find([Query(kind, where, *order)]))[0]


async def ids(store, kind=GameRow, **where):
    return "".join(sorted(record.id for record in await found(store, kind, **where)))


def one_of_each_kind():
    shared = {"id": "åse 🐢", "revision": 2**41}
    scores, party = (Score("Åse", 1, 3, 2, 1, True),), Party(True, (Arrival("Bo", TURTLE),), (2,))
    night = GameResult(("Åse", "Bo"), "Bo", (6, 2), 6)
    edits = (Edit("people", ("1",), {"name": "Aase"}, {"name": "Åse"}),)
    counted = {"period": "p", "games": 20, "last": "a", "totals": "{}"}
    user, cut = shared["id"], (Turned(1, DECK[:2]),)
    agreed = {"date": date(2026, 7, 4), "heats": 2, "rules": HouseRules(), "mode": PlayMode(True)}
    played = {
        "entrants": (Entrant(1, "Åse", TURTLE),),
        "rounds": (Round((Seats("a", (1, 2)),), True, cut),),
        "next_round": NextRound(((2, 1),), True, (1,), cut, 0.5),
    }
    return [
        User(**shared, since=1_800_000_000.25),
        Device(**shared, user=user),
        Club(**shared, origin="o", name="Søen", changed_at={"name": 1.5}),
        ClubPerson(**shared, club="pond", name="Åse", turtle=TURTLE, former_names=("Aase",)),
        Table(**shared, club="pond", host=user, seats={"phone": 1}, party=party),
        Tournament(**shared, **agreed, **played, club="pond", name="Fredag", is_paused=True),
        Presence(**shared, seen=0.25),
        Pairing(**shared, code="ACDEFH", erase_at=0.125),
        row(user, revision=2**41, scores=scores, over=True, turtles=(None, TURTLE)),
        Result(**shared, club="pond", date=date(1999, 12, 31), result=night, people={"bo": "2"}),
        Link(**shared, role=Role.MEMBER, club="pond"),
        Grant(**shared, user=user, role=Role.HOST, table=user),
        Change(**shared, club="pond", at=2.5, user=user, edits=edits),
        ClubVersion(**shared, club="pond", stamp="s", games=3, has_checkpoints=True),
        Checkpoint(**shared, **counted, club="pond", date=date(2026, 7, 4), order=0.5),
        Tombstone(**shared, last_revision=2**42),
        Installation(**shared),
    ]


class StoreContract:
    @pytest.fixture(autouse=True)
    async def clubs(self, store):
        await add(store, POND, LAKE)

    async def test_every_kind_reads_back_as_written_and_can_be_deleted(self, store):
        records = one_of_each_kind()
        assert [type(record) for record in records] == list(KINDS)
        queries = [Query(type(record), {"id": record.id}) for record in records]
        await add(store, *reversed(records))
        assert await store.find(queries) == [[record] for record in records]
        await store.commit([Write(record, None) for record in records])
        assert await store.find(queries) == [[]] * len(records)

    async def test_the_same_id_in_two_clubs_is_two_people(self, store):
        here, there = (
            ClubPerson(id="1", revision=1, club=club, name="Åse", turtle=TURTLE)
            for club in ("pond", "lake")
        )
        await add(store, here, there)
        await store.commit([renamed := edited(here, name="Aase")])
        assert await found(store, ClubPerson, club="lake", id="1") == [there]
        await store.commit([Write(there, None)])
        assert await found(store, ClubPerson, id="1") == [renamed.after]

    async def test_games_are_found_and_counted_by_their_place_in_a_tournament(self, store):
        heat, final = InTournament("t", 1, 1), InTournament("t", 2, 1, is_final=True)
        await add(store, row("a", tournament=heat), row("b", tournament=final), row("c"))
        assert await ids(store, tournament={final}) == "b"
        assert await ids(store, tournament=None) == "c"
        assert await store.count(Query(GameRow, {}), "tournament") == {heat: 1, final: 1, None: 1}

    async def test_records_are_found_by_every_kind_of_condition(self, store):
        await add(
            store,
            row("a", erase_at=10.0, group="Skagen", date=date(2025, 12, 31)),
            row("b", erase_at=20.0, over=True, date=date(2026, 1, 1)),
            row("c", erase_at=30.5, club="lake", table="b"),
            row("d"),
        )
        for where, expected in [
            ({}, "abcd"),
            ({"id": "e"}, ""),
            ({"id": "a", "club": "lake"}, ""),
            ({"club": "pond"}, "abd"),
            ({"table": "b", "club": "pond"}, "b"),
            ({"group": "Skagen"}, "a"),
            ({"group": "skagen"}, ""),
            ({"over": True}, "b"),
            ({"date": date(2026, 7, 4)}, "cd"),
            ({"erase_at": None}, "d"),
            ({"erase_at": 20}, "b"),
            ({"id": {"a", "c", "e"}}, "ac"),
            ({"club": {"lake"}}, "c"),
            ({"id": set()}, ""),
            ({"date": {date(2025, 12, 31), date(2026, 1, 1)}}, "ab"),
            ({"erase_at": Between()}, "abc"),
            ({"erase_at": Between(least=20)}, "bc"),
            ({"erase_at": Between(most=20)}, "ab"),
            ({"erase_at": Between(10.5, 30), "club": "pond"}, "b"),
            ({"date": Between(date(2026, 1, 1), date(2026, 7, 3))}, "b"),
        ]:
            assert await ids(store, **where) == expected, where

    async def test_links_are_found_and_counted_by_role(self, store):
        roles = {"a": Role.MEMBER, "b": Role.MEMBER, "c": Role.OWNER}
        await add(store, *(Link(id=x, revision=1, club="pond", role=roles[x]) for x in roles))
        assert await ids(store, Link, role=Role.OWNER) == "c"
        assert await ids(store, Link, club="pond", role=Between(most=Role.MEMBER)) == "ab"
        assert await store.count(Query(Link, {}), "role") == {Role.MEMBER: 2, Role.OWNER: 1}

    async def test_the_latest_come_first_and_the_id_settles_a_tie(self, store):
        tied = [row(game, order=9) for game in "_aB"]
        await add(store, row("o", date=date(2025, 1, 1), order=99), row("n", order=10), *tied)
        for limit, expected in [(None, "na_Bo"), (2, "na"), (0, "")]:
            latest = await found(store, GameRow, ("date", "order"), limit, club="pond")
            assert "".join(game.id for game in latest) == expected
        assert await found(store, GameRow, ("order",), 1, order=Between(most=10)) == [
            row("n", order=10)
        ]
        assert len(await found(store, GameRow, (), 3)) == 3

    async def test_records_are_counted_by_a_field(self, store):
        await add(store, row("a", group="Skagen"), row("b"), row("c"), row("d", club="lake"))
        assert await store.count(Query(GameRow, {}), "club") == {"pond": 3, "lake": 1}
        in_pond = Query(GameRow, {"club": "pond"})
        assert await store.count(in_pond, "group") == {"Skagen": 1, None: 2}
        assert await store.count(in_pond, "date") == {date(2026, 7, 4): 3}
        assert await store.count(Query(Result, {}), "club") == {}

    async def test_an_edited_record_is_found_only_by_its_new_values(self, store):
        await add(store, game := row(erase_at=10.0))
        await store.commit([moved := edited(game, club="lake", erase_at=None)])
        assert await found(store, club="lake") == [moved.after]
        assert await found(store, club="pond") == await found(store, erase_at=Between()) == []

    async def test_a_log_comes_in_order(self, store):
        log = [entry(version) for version in range(2, 13)]
        await store.commit([new()])
        await store.commit([Write(row(), longer := row(revision=2, version=12), 1, log)])
        assert await store.log(longer) == [entry(1), *log]

    async def test_the_end_of_a_log_can_be_replaced(self, store):
        long, short = row(version=4), row(revision=2, version=2)
        await store.commit([Write(None, long, 0, [*map(entry, range(1, 5))]), new("b")])
        await store.commit([other := next_line("b")])
        await store.commit([Write(long, short, 1, [entry(2, "other")])])
        assert await store.log(short) == [entry(1), entry(2, "other")]
        assert len(await store.log(other.after)) == 2

    async def test_a_log_outlasts_an_edit_but_is_given_only_for_the_latest_revision(self, store):
        await store.commit([new()])
        await store.commit([noted := edited(row(), note="Rain")])
        assert await store.log(noted.after) == [entry(1)]
        for stale in (row(), row("gone")):
            with pytest.raises(Conflict):
                await store.log(stale)

    async def test_a_deleted_game_takes_its_log_along_and_frees_its_id(self, store):
        await store.commit([new(), new("b")])
        await store.commit([longer := next_line()])
        await store.commit([Write(longer.after, None)])
        assert await ids(store) == "b"
        await store.commit([new()])
        assert await store.log(row()) == await store.log(row("b")) == [entry(1)]

    @pytest.mark.parametrize(
        "stale",
        [
            new(),
            edited(row(revision=7), note="Rain"),
            next_line("gone"),
            Write(row(revision=7), None),
            Write(row("gone"), None),
        ],
        ids=["added twice", "edited since", "edited when gone", "deleted stale", "deleted twice"],
    )
    async def test_one_stale_write_stops_them_all(self, store, stale):
        await store.commit([new(), new("b"), new("c")])
        others = [edited(POND, name="Pond"), new("0"), next_line("b"), Write(row("c"), None)]
        with pytest.raises(Conflict):
            await store.commit([*others, stale, new("z")])
        assert await ids(store) == "abc"
        assert await found(store, Club, id="pond") == [POND]
        assert [await store.log(row(game)) for game in "abc"] == [[entry(1)]] * 3

    async def test_of_racing_commits_exactly_one_wins_and_others_are_unharmed(self, store):
        await store.commit([new(), new("b")])
        writes = [next_line(event=str(number)) for number in range(6)] + [next_line("b")]
        ends = await asyncio.gather(*(store.commit([x]) for x in writes), return_exceptions=True)
        assert sum(isinstance(end, Conflict) for end in ends) == 5
        assert (await store.log(writes[0].after))[1].event == str(ends.index(None))
        assert len(await store.log(writes[-1].after)) == 2

    async def test_an_edit_that_races_with_a_deletion_does_not_both_hold(self, store):
        await store.commit([new()])
        writes = [Write(row(), None), edited(row(), note="Rain")]
        ends = await asyncio.gather(*(store.commit([x]) for x in writes), return_exceptions=True)
        assert sum(isinstance(end, Conflict) for end in ends) == 1
        assert await ids(store) == ("a" if ends[0] else "")
