"""Two members' phones and the server edit one club at random, and sync now and then."""

from random import Random

import pytest

from tests.family import Family
from tests.sync.table import Keeper, come_to_rest, records
from turtleking.games.summary import summary_of
from turtleking.people.roster import Roster
from turtleking.store import ClubPerson, GameRow, Result
from turtleking.sync.status import Saved

NAMES = ["Anna", "Bo", "Carl", "Dea", "Emil", "Frida"]


async def played(db):
    return sorted([*await records(db, GameRow), *await records(db, Result)], key=lambda x: x.id)


async def any_edit(visitor, club, random):
    """The screens refuse some of them, which changes nothing."""
    people = sorted(x.id for x in await records(visitor.db, ClubPerson) if x.club == club)
    rows = sorted(await played(visitor.db), key=lambda row: row.order)
    person, game = f"/c/{club}/people/{random.choice(people)}", random.choice(rows).id
    names, day = random.sample(NAMES, 2), f"2026-10-{random.randint(1, 28):02}"
    path, form = random.choice(
        [
            ("/new", {"club": club, "name": names, "limit": 2}),
            ("/result", {"club": club, "name": names, "king": names[0], "date": day}),
            (f"/g/{game}/result", {"name": names, "king": names[0], "date": day}),
            (f"/g/{game}/label", {"date": day, "group": names[0]}),
            (f"/g/{game}/delete", {}),
            (f"/c/{club}/select", {"do": "bring-back", "game": game}),
            (f"/c/{club}/select", {"do": "to_club", "game": game}),
            (f"/c/{club}/people", {"name": names[0]}),
            *[(person, {"new_name": names[0]})] * 2,
            (person, {"merge": random.choice(people)}),
            (person, {"part": random.choice(people)}),
            (person, {"retired": "yes"}),
        ]
    )
    await visitor.post(path, **form)


async def as_shown(db, club):
    roster = Roster(x for x in await records(db, ClubPerson) if x.club == club)
    return [
        (row.id, row.date, row.group, row.erase_at, [(x.name, x.person.id) for x in players])
        for row in await played(db)
        if row.club == club and (players := summary_of(row, roster).players)
    ]


@pytest.mark.parametrize("seed", range(6))
async def test_all_end_with_the_same_games_and_people(seed, on_server, new_store, clock):
    random, family = Random(seed), await Family(on_server, clock).found()
    await family.enter()
    await family.post("owner", "/people", name="Carl")
    phones = [Keeper(name, new_store(), on_server) for name in ("owner", "member")]
    await come_to_rest(*phones)
    for _ in range(40):
        phone = random.choice(phones)
        await any_edit(phone.online if random.random() < 0.2 else phone.offline, family.id, random)
        if random.random() < 0.15:
            await phone.sync()
    for phone in phones * 2:
        await phone.sync()
        for row in await played(phone.db):
            if await phone.saved(row.id) is Saved.NEEDS_ATTENTION:
                await phone.decide(row.id, "drop")
    await come_to_rest(*phones)
    for phone in phones:
        assert await as_shown(phone.db, family.id) == await as_shown(on_server, family.id)
