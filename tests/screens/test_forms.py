"""The forms that put a game right, and taps from a page without scripts."""

import json

import pytest

from tests.forms import Form
from tests.stored_games import Visitor, get, run, seated, words
from tests.stories import told
from turtleking import rules

NAMES = ("Anna", "Bo", "Carl")


def players_form(*typed):
    form = {f"was-{player}": name for player, name in enumerate(NAMES, 1)}
    return form | {f"name-{player}": name for player, name in enumerate(typed, 1)}


@pytest.mark.parametrize(
    "typed", [("Åse", "Bjørn", "Carl"), ("Bo", "Carl", "Dea"), ("Bo", "Anna", "Carl")]
)
async def test_all_edited_names_are_saved_once(db, typed):
    stored = await seated(db)
    for _ in ("sent", "sent again"):
        await Visitor(db).post(f"/g/{stored.id}/players", version=1, **players_form(*typed))
        sheet = (await get(db, stored.id)).game.sheet
        assert tuple(player.name for player in sheet.players) == typed


async def test_any_button_on_players_saves_all_that_was_typed_or_nothing(db):
    stored, host = await seated(db), Visitor(db)
    form = players_form("Åse", "Bo", "Carl") | {"version": 1, "leaves": 3}
    refused = await host.post(f"/g/{stored.id}/players", name="bo", **form)
    assert (refused.status, await get(db, stored.id)) == (422, stored)
    assert ">Åse</textarea>" in refused.body
    await host.post(f"/g/{stored.id}/players", name="Dea", **form)
    still_in = (await get(db, stored.id)).game.sheet.still_in
    assert [player.name for player in still_in] == ["Åse", "Bo", "Dea"]


@pytest.mark.parametrize(
    ("page", "form"),
    [
        ("house-rules", {"type": "change_rules", "limit": 6, "ace": "high", "drink": ""}),
        ("deals/1", {"type": "correct_deal", "deal": 1, "player": 2, "outcome": "turtle"}),
        ("players", players_form("Anna", " Bo ", "Carl")),
    ],
)
async def test_saving_with_nothing_changed_logs_nothing_and_spares_redo(db, page, form):
    deals = [rules.RecordDeal(2, "turtle")] * 2
    stored = await run(db, await seated(db), *deals, rules.Undo())
    response = await Visitor(db).post(f"/g/{stored.id}/{page}", version=4, **form)
    assert (response.status, await get(db, stored.id)) == (200, stored)


async def test_without_scripts_a_conflict_is_a_page_that_merges(db):
    stored = await run(db, await seated(db), rules.RecordDeal(1, "turtle"))
    host, address = Visitor(db), f"/g/{stored.id}/deals?player=2&outcome=showdown"
    question = await host.post(address, version=1)
    assert question.status == 409
    assert (
        "15 January 2027 · Anna, Bo and Carl "
        "Anna +1 Only on the other phone Bo +2 Only on this phone"
    ) in words(question)
    await host.post(address, **Form(question).fields, choice="merge")
    assert told((await get(db, stored.id)).game) == "Anna:turtle Bo:showdown"


TAP = {"id": "one", "kind": "deal", "shown": 1, "seen": 1, "player": 1, "outcome": "turtle"}


@pytest.mark.parametrize(
    ("taps", "status"),
    [
        ([TAP | {"kind": "crown"}], 422),
        ([TAP | {"outcome": None}], 422),
        ([TAP | {"seen": "1"}], 422),
        ([TAP | {"id": str(number)} for number in range(101)], 422),
        ({}, 422),
        ([TAP, TAP | {"id": "two", "player": 9}], 409),
        ([{"id": "one", "kind": "redo", "shown": -5, "seen": 10**20}], 409),
    ],
)
async def test_taps_that_make_no_sense_are_refused_whole(db, taps, status):
    stored = await seated(db)
    response = await Visitor(db).post(f"/g/{stored.id}/taps", taps=json.dumps(taps))
    assert (response.status, await get(db, stored.id)) == (status, stored)
