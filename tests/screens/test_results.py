"""Results without deals, notes, dates and the order of a day."""

import asyncio
import re

import pytest

from tests.family import Family, game_in
from tests.stored_games import Visitor, history_of, words
from turtleking.games.filing import LONGEST_NOTE
from turtleking.people.person import person_id
from turtleking.screens.club.results.form import total_field
from turtleking.screens.routes import ROUTES
from turtleking.store import Database
from turtleking.store.keys import key_of

NIGHT = {"date": "2026-10-17", "name": ["Anna", "Bo", "Carl", "Dea"], "king": "Bo"}


def totals(*numbers):
    return dict(zip(map(total_field, NIGHT["name"]), numbers, strict=False))


@pytest.fixture
def host(db):
    return Visitor(db)


async def kings(db):
    return [game.king.name for game in (await history_of(db)).played]


async def test_with_totals_the_king_is_first_and_equal_totals_share(host):
    page = words(await host.post("/result", **NIGHT, **totals(6, 5, 4, 6), limit=6))
    assert "Bo is the Turtle King Only the result · To 6 sips" in page
    assert "1 Bo 5 sips 2 Carl 4 sips 3 Anna 6 sips 3 Dea 6 sips" in page
    assert re.search(r"Bo 1 1 1.0 \d+ Carl 0 1 2.0", words(await host.get("/c/mine")))


async def test_with_no_totals_it_gives_a_crown_and_games_but_no_places(host):
    await host.post("/result", **NIGHT)
    assert re.search(r"Bo 1 1 – \d+ Anna 0 1 –", words(await host.get("/c/mine")))
    assert "Bo reigns" in words(await host.get("/"))
    assert "Only the result" in words(await host.get("/c/mine/games"))
    assert "Average place –" in words(await host.get(f"/c/mine/people/{person_id('Bo')}"))


async def test_it_is_never_a_sheet(host):
    result = game_in(await host.post("/result", **NIGHT))
    for route in (each for each in ROUTES if each.show and each.path.startswith("/g/")):
        address = re.sub(r"\{\w+\}", result, route.path)
        assert 'class="sheet' not in str((await host.get(address)).body), address
    tap = await host.post(f"/g/{result}/deals", version=1, player=1, outcome="turtle")
    assert "it has no sheet" in words(tap)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"king": ""}, "The king must be one of the players."),
        ({"name": ["Bo"]}, "at least"),
        ({"name": ["Bo", "bo"]}, "Two players"),
        ({"date": ""}, "Write the date"),
        ({"limit": "31"}, "30"),
        (totals(1, 2), "for every player, or for none"),
        (totals(1, 2, 3, "x"), "a whole number from 0 to 999"),
    ],
)
async def test_a_wrong_result_says_why_and_keeps_what_was_typed(host, db, change, said):
    page = await host.post("/result", **NIGHT | change)
    assert (page.status, said in words(page), await kings(db)) == (422, True, [])
    assert 'name="name" value="Bo"' in page.body


async def test_the_same_form_twice_is_one_result_which_can_be_corrected(host, db):
    ids = {game_in(await host.post("/result", **NIGHT, id="form")) for _ in range(2)}
    address = f"/g/{ids.pop()}/result"
    assert 'value="Bo" aria-label="Bo" checked' in (await host.get(address)).body
    await host.post(address, **NIGHT | {"name": ["Bo", "Emil"], "king": "Emil"})
    assert await kings(db) == ["Emil"]


async def test_a_result_with_its_note_comes_back_from_a_backup(host, db):
    game_id = game_in(await host.post("/result", **NIGHT, **totals(6, 5, 4, 6)))
    page = await host.post(f"/g/{game_id}/label", date="2026-10-17", note="Regnvejr")
    heir = Visitor(db, "heir")
    await heir.post("/files", upload=(await host.get("/backup.json")).body)
    (restored,) = (await history_of(db, key_of("heir"))).played
    assert words(await heir.get(f"/g/{restored.id}")) == words(page)
    assert "Regnvejr" in words(page)


async def test_a_date_in_the_future_asks_first_and_only_once(host, db):
    night = NIGHT | {"date": "2026-12-25", "today": "2026-12-24"}
    assert "25 December 2026 has not come yet" in words(await host.post("/result", **night))
    assert (await host.post("/result", **night, sure="2026-12-26")).status == 422
    label = f"/g/{game_in(await host.post('/result', **night, sure='2026-12-25'))}/label"
    assert (await host.post(label, date="2026-12-25", today="2026-12-24", note="x")).status == 200
    assert "Yes, keep that date" in words(await host.post(label, date="2062-12-24"))


async def test_a_note_that_is_too_long_is_refused_and_stays_in_the_form(host):
    label, note = f"/g/{game_in(await host.post('/result', **NIGHT))}/label", "x" * LONGEST_NOTE
    page = await host.post(label, date="2026-10-17", note=note + "y")
    assert (page.status, note + "y" in page.body) == (422, True)


async def test_a_game_moves_within_its_day_and_a_second_tap_moves_it_no_further(host, db, clock):
    ids = []
    for king, later in (("Anna", 1), ("Bo", 0), ("Carl", 1)):
        clock.now += later
        ids.append(game_in(await host.post("/result", **NIGHT | {"king": king})))
    await host.post(f"/g/{ids[0]}/order", place=1)
    assert await kings(db) == ["Anna", "Bo", "Carl"]
    for _ in range(2):
        await host.post(f"/g/{ids[2]}/order", place=2)
    assert await kings(db) == ["Anna", "Carl", "Bo"]
    assert "Bo reigns" in words(await host.get("/"))


async def test_a_second_member_with_the_same_napkin_is_asked(family):
    await family.enter("Bo Anna Carl", phone="owner")
    napkin = {"date": "2026-10-17", "name": ["carl", "Anna", "Bo"], "king": "Bo"}
    asked = await family.post("member", "/result", **napkin)
    assert ("It is another game: save it" in words(asked), await family.kings()) == (True, ["Bo"])
    await family.post("member", "/result", **napkin, another="yes")
    assert await family.kings() == ["Bo", "Bo"]


async def test_of_two_who_enter_the_same_napkin_at_once_one_is_asked(family, store, clock):
    napkin, elsewhere = NIGHT | {"club": family.id}, Family(Database(store, clock), clock)
    pages = await asyncio.gather(
        family.post("owner", "/result", **napkin), elsewhere.post("member", "/result", **napkin)
    )
    assert (sorted(page.status for page in pages), await family.kings()) == ([200, 422], ["Bo"])


async def test_the_result_of_a_game_that_has_its_sheet_is_asked_about(family):
    await family.play("Bo Anna Carl Dea")
    page = await family.post("owner", "/result", **NIGHT | {"date": "2027-01-15"})
    assert "There is already a game of that date" in words(page)
