"""Results without deals, notes, dates and the order of a day."""

import asyncio
import re
from copy import deepcopy
from io import BytesIO

import pytest
from openpyxl import load_workbook

from tests.clubs.test_changes import latest, undo
from tests.family import Family, game_in
from tests.forms import Form
from tests.stored_games import Visitor, history_of, words
from turtleking.games.filing import LONGEST_NOTE
from turtleking.people.person import person_id
from turtleking.screens.club.results.form import place_field, total_field
from turtleking.screens.routes import ROUTES
from turtleking.store import Change, Database
from turtleking.store.keys import key_of

NIGHT = {"date": "2026-10-17", "name": ["Anna", "Bo", "Carl", "Dea"], "king": "Bo"}


def totals(*numbers):
    return dict(zip(map(total_field, NIGHT["name"]), numbers, strict=False))


def places(**by_name):
    return {place_field(name): place for name, place in by_name.items()}


@pytest.fixture
def host(db):
    return Visitor(db)


async def kings(db):
    return [game.king.name for game in (await history_of(db)).played]


async def test_with_totals_the_king_is_first_and_equal_totals_share(host):
    page = words(await host.post("/result", **NIGHT, **totals(6, 5, 4, 6), limit=6))
    assert "Bo is the Turtle King Only the result · To 6 sips" in page
    assert "1 Bo 5 sips 2 Carl 4 sips 3 Anna 6 sips 3 Dea 6 sips" in page
    assert "1 Bo 2 Carl 3 Anna 3 Dea" in words(await host.get("/c/mine"))


async def test_with_no_totals_it_gives_a_crown_and_games_but_no_places(host):
    await host.post("/result", **NIGHT)
    assert "1 Bo 2 Anna 2 Carl 2 Dea" in words(await host.get("/c/mine"))
    assert "Only the result" in words(await host.get("/c/mine/games"))
    assert "Average place –" in words(await host.get(f"/c/mine/people/{person_id('Bo')}"))


@pytest.mark.parametrize(
    ("tapped", "shown"),
    [
        ({}, "1 Bo Anna Carl Dea"),
        (places(Dea=2, Anna=3, Carl=4), "1 Bo 2 Dea 3 Anna 4 Carl"),
        (places(Dea=2, Carl=2, Anna=4), "1 Bo 2 Carl 2 Dea 4 Anna"),
        (places(Dea=2), "1 Bo 2 Dea 3 Anna 3 Carl"),
        (places(Bo=3, Dea=7, Emil=2), "1 Bo 2 Dea 3 Anna 3 Carl"),
        (places(Dea=2) | totals(7, 1, 6, 7), "1 Bo 1 sip 2 Dea 7 sips 3 Carl 6 sips 4 Anna 7 sips"),
    ],
)
async def test_the_places_are_as_tapped_and_the_rest_come_last(host, tapped, shown):
    page = await host.post("/result", **NIGHT, **tapped)
    assert shown in words(page)
    address = f"/g/{game_in(page)}/result"
    assert shown in words(await host.post(address, **Form(await host.get(address)).fields))


async def test_an_order_is_corrected_and_the_correction_undone(family, clock):
    result = await family.enter("Bo Anna Carl", **places(Anna=2, Carl=3))
    clock.now += 1
    address, member = f"/g/{result}/result", family.phone("member")
    form = Form(await member.get(address)).fields | places(Anna=3, Carl=2)
    assert "1 Bo 2 Carl 3 Anna" in words(await member.post(address, **form))
    await undo(family, "member", (await latest(family, "member"))[1])
    assert "1 Bo 2 Anna 3 Carl" in words(await member.get(f"/g/{result}"))


async def test_a_correction_from_before_results_had_an_order_can_be_undone(family, db, clock):
    result = await family.enter("Bo Anna")
    clock.now += 1
    await family.post("member", f"/g/{result}/result", king="Anna")
    _, change_id = await latest(family, "member")

    async def as_it_was_stored(tx):
        (change,) = await tx.find(Change, id=change_id)
        (edit,) = deepcopy(change.edits)
        del edit.before["result"]["order"], edit.after["result"]["order"]
        tx.update(change, edits=(edit,))

    await db.run(as_it_was_stored, key_of("member"))
    await undo(family, "member", change_id)
    assert await family.kings() == ["Bo"]


async def test_the_workbook_has_the_order(family):
    await family.enter("Bo Anna Carl", **places(Carl=2))
    book = await family.phone("member").get(family.address("/club.xlsx"))
    rows = load_workbook(BytesIO(book.body))["Results"].iter_rows(min_row=2, values_only=True)
    assert [row[2:4] for row in rows] == [("Bo", 1), ("Anna", 3), ("Carl", 2)]


async def test_a_king_who_was_out_in_an_earlier_release_is_restored_and_can_be_edited(host, db):
    await host.post("/result", **NIGHT, **totals(9, 7, 9, 9), limit=8)
    old_backup = re.sub(rb'"limit": ?8', b'"limit": 6', (await host.get("/backup.json")).body)
    heir = Visitor(db, "heir")
    await heir.post("/files", upload=re.sub(rb', ?"order": ?\[\]', b"", old_backup))
    (restored,) = (await history_of(db, key_of("heir"))).played
    here = f"/g/{restored.id}"
    page = await heir.post(f"{here}/label", date="2026-10-17", note="Regnvejr")
    assert re.search("To 6 sips .* 1 Bo 7 sips .* Regnvejr", words(page))
    form = Form(await heir.get(f"{here}/result")).fields
    assert "16 October" in words(await heir.post(f"{here}/result", **form | {"date": "2026-10-16"}))
    assert "cannot be king" in words(await heir.post(f"{here}/result", **form | {"limit": 7}))
    assert "To 8 sips" in words(await heir.post(f"{here}/result", **form | {"limit": 8}))


async def test_a_date_far_ahead_is_refused_when_it_is_typed_for_an_import(host, db):
    form = Form(await host.post("/files", upload=b"Anna,Bo\n2,\n2,\n2,\n")).fields
    (field,) = (name for name in form if name.startswith("date-"))
    page = await host.post("/files", **form | {field: "9999-12-31", "store": "yes"})
    assert "tomorrow at the latest" in words(page)
    await host.post("/files", **form | {field: "2026-10-17", "store": "yes"})
    assert [str(game.row.date) for game in (await history_of(db)).played] == ["2026-10-17"]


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
        ({"king": ""}, "Tap the one who became king."),
        ({"name": ["Bo"]}, "at least"),
        ({"name": ["Bo", "bo"]}, "Two players"),
        ({"date": ""}, "Write the date"),
        ({"limit": "31"}, "30"),
        (totals(7, 6, 7, 7) | {"limit": 6}, "Bo cannot be king with a total of 6: at 6"),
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
    assert Form(await host.get(address))["king"] == "Bo"
    await host.post(address, **NIGHT | {"name": ["Bo", "Emil"], "king": "Emil"})
    assert await kings(db) == ["Emil"]


async def test_a_result_with_its_note_comes_back_from_a_backup(host, db):
    game_id = game_in(await host.post("/result", **NIGHT, **totals(6, 5, 4, 6), **places(Dea=2)))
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
