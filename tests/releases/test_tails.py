"""A phone that still runs an earlier release posts its unsent changes to /sync/games."""

import json

import pytest

from tests.releases.frozen import (
    CLUBS,
    DEVICES,
    EXPECTED,
    FOLDER,
    NAMES,
    check_club,
    check_games,
    frozen,
    games_shown,
    installation,
    rights_expected,
    rights_of,
)
from tests.stored_games import row_of

AFTER = EXPECTED["phone.json"]["after_sync"]
# So the phone keeps its tail, and fetches the release that can read the server's answers.
WAIT = [{"refused": {"code": "newer_release"}}]


async def test_the_tails_are_stored_once(upgraded):
    for tail in frozen("tails.json") * 2:
        assert (await upgraded.post_as("offline member", "/sync/games", [tail])).json() == WAIT
    names = await check_games(upgraded.db, AFTER["games"])
    assert names == EXPECTED["games"].keys() | AFTER["games"].keys()
    await check_club(upgraded, CLUBS["Sommerhuset"], AFTER["club"], DEVICES["offline member"])
    assert await rights_of(upgraded.phone("offline member")) == rights_expected(AFTER["phone"])


async def test_a_strangers_tail_changes_no_game_of_anothers(upgraded):
    before = await games_shown(upgraded.db)
    for tail in frozen("tails.json"):
        if tail["since"] or tail.get("club"):
            assert (await upgraded.post_as("stranger", "/sync/games", [tail])).json() == WAIT
    assert await games_shown(upgraded.db) == before


async def test_a_tail_can_delete_a_game_and_bring_it_back(upgraded, then):
    tail = next(x for x in frozen("tails.json") if x["since"] and not x["entries"])
    name = NAMES[tail["id"]]
    for deleted in (True, False):
        then.now += 1
        await upgraded.post_as("offline member", "/sync/games", [tail | {"deleted": deleted}])
        assert (await games_shown(upgraded.db))[name]["deleted"] == deleted


async def test_a_whole_label_leaves_the_game_in_its_place_in_the_day(upgraded):
    """The first phones did not say what the label had been."""
    tail = next(x for x in frozen("tails.json") if x["since"] and not x["entries"])
    before = await row_of(upgraded.db, tail["id"])
    await upgraded.post_as("offline member", "/sync/games", [tail | {"label_before": None}])
    after = await row_of(upgraded.db, tail["id"])
    assert (after.note, after.order) == ("Efter, uden dækning", before.order)


@pytest.mark.parametrize("tails", [{}, [{"since": 1}], [{"id": 7}]])
async def test_what_is_no_list_of_tails_is_refused(upgraded, tails):
    assert (await upgraded.post_as("stranger", "/sync/games", tails)).status_code == 422


async def test_a_tail_from_the_first_phones_that_kept_one(tmp_path, clock):
    tails = json.loads(FOLDER.with_name("tail-1.json").read_text("utf-8"))
    async with installation(f"sqlite:///{tmp_path}/games.db", clock) as server:
        assert (await server.post_as("phone", "/sync/games", tails)).json() == WAIT
        sheet = (await server.api(f"/api/games/{tails[0]['id']}")).json()
        games = await server.phone("phone").get("/c/mine/games")
    totals = {player["name"]: player["total"] for player in sheet["players"]}
    assert totals == {"Anna": 0, "Bo": 1, "Carl": 2, "Åse": 3}
    assert "Sommerhuset" in games.body
