"""Renaming, merging and parting a club's people."""

import asyncio

import pytest

from tests.family import Family, game_in
from tests.stored_games import get, words
from turtleking.games import players
from turtleking.people.person import person_id
from turtleking.store import Database


@pytest.fixture
def elsewhere(family, store, clock):
    """The same club, through a second server process."""
    other = Family(Database(store, clock), clock)
    other.id = family.id
    return other


async def test_a_name_is_the_clubs_person_after_case_folding(family):
    await family.play("Søren Bo")
    await family.play("SØREN Carl")
    await family.enter("bo søren")
    assert await family.table() == ["Søren 2/3", "Bo 1/2", "Carl 0/1"]


async def test_a_new_name_holds_in_every_game_and_changes_no_log(family, db):
    game_id, result = await family.play("Bo Anna"), await family.enter("Bo Carl")
    before = await get(db, game_id)
    await family.edit("Bo", new_name="Børge")
    for path in ("", "/tv", "/sheet", "/changes", "/players"):
        page = await family.sees("owner", f"/g/{game_id}{path}")
        assert "Bo" not in page.split(), path
    assert "Børge is the Turtle King" in await family.sees("watcher", f"/g/{game_id}")
    assert "Børge is the Turtle King" in await family.sees("watcher", f"/g/{result}")
    assert "Børge" in (await family.phone("owner").get(f"/g/{game_id}/sheet.csv")).body.decode()
    assert 'value="Børge"' in (await family.phone("owner").get(f"/new?rematch={game_id}")).body
    assert "Børge won against Anna" in await family.sees("member", "/games")
    assert (await get(db, game_id)).log == before.log


async def test_a_former_name_still_finds_its_person(family):
    await family.play("Bo Anna")
    await family.edit("Bo", new_name="Børge")
    await family.play("Bo Anna")
    await family.enter("Børge Anna")
    assert await family.table() == ["Børge 3/3", "Anna 0/3"]


async def test_a_rename_does_not_split_a_person_in_a_hall_of_fame(family):
    await family.play("Bo Anna", club="mine")
    await family.post("member", f"/c/mine/people/{person_id('Bo')}", new_name="Børge")
    await family.play("Børge Anna", club="mine")
    assert await family.own_table("member") == ["Børge 2/2", "Anna 0/2"]


async def test_the_old_name_is_free_for_someone_else(family):
    first = await family.play("Anna Ane")
    await family.edit("Anna", new_name="Farmor")
    await family.edit("Ane", new_name="Anna")
    await family.play("Anna Ane")
    assert await family.table() == ["Farmor 1/1", "Anna 1/2", "Ane 0/1"]
    page = await family.sees("owner", f"/g/{first}")
    assert "Farmor is the Turtle King" in page
    assert "2 Anna" in page


async def test_a_name_in_use_is_refused(family):
    await family.play()
    assert (await family.edit("Bo", new_name="anna")).status == 422
    await family.edit("Bo", new_name="BO")
    assert await family.table() == ["Anna 1/1", "BO 0/1", "Carl 0/1"]


async def test_two_are_merged_renamed_and_parted_again(family):
    game_id = await family.play("Soeren Bo")
    await family.play("Søren Bo")
    ratings = [await family.rating(name) for name in ("Soeren", "Søren")]
    await family.edit("Søren", merge="Soeren")
    assert await family.table() == ["Søren 2/2", "Bo 0/2"]
    await family.edit("Søren", new_name="Far")
    assert "Far is the Turtle King" in await family.sees("owner", f"/g/{game_id}")
    await family.edit("Far", part="Soeren")
    assert await family.table() == ["Far 1/1", "Soeren 1/1", "Bo 0/2"]
    assert [await family.rating(name) for name in ("Soeren", "Far")] == ratings


async def test_one_can_take_the_name_that_was_merged_in_and_still_part(family):
    await family.play("Soeren Bo")
    await family.play("Bo Søren")
    await family.edit("Soeren", merge="Søren")
    await family.edit("Soeren", new_name="Søren")
    assert await family.table() == ["Bo 1/2", "Søren 1/2"]
    await family.edit("Søren", part="Soeren")
    assert await family.table() == ["Soeren 1/1", "Bo 1/2", "Søren 0/1"]


async def test_two_who_have_sat_at_one_table_are_not_merged(family):
    await family.play()
    assert "so they are two" in words(await family.edit("Anna", merge="Bo"))


@pytest.mark.parametrize(
    ("merges", "table"),
    [
        (["Anna Ana", "Carl Karl"], ["Anna 2/2", "Carl 2/2"]),
        (["Anna Ana", "Ana Anna"], ["{} 2/2", "Carl 1/1", "Karl 1/1"]),
        (["Anna Ana", "Carl Ana"], ["{} 3/3", "Karl 1/1"]),
    ],
)
async def test_two_merges_at_once_both_hold(family, elsewhere, merges, table):
    for name in ("Anna", "Ana", "Carl", "Karl"):
        await family.enter(f"{name} Bo")
    (one, first), (other, second) = map(str.split, merges)
    pages = await asyncio.gather(family.edit(one, merge=first), elsewhere.edit(other, merge=second))
    history = await family.history()
    anna = history.roster.counted_as(history.roster.find("Ana")).name
    assert [page.status for page in pages] == [200, 200]
    assert await family.table() == [*(row.format(anna) for row in table), "Bo 0/4"]


@pytest.mark.parametrize("first", ["merge", "result", "neither"])
async def test_a_merge_beside_a_result_with_both_leaves_the_king_among_the_people(
    family, elsewhere, first
):
    for names in ("Carl Bo", "Dea Bo"):
        await family.enter(names)
    merge = family.post("owner", await family.person("Carl"), merge=person_id("Dea"))
    result = elsewhere.enter("Dea Carl", "2026-10-18")
    if first != "neither":
        await (merge if first == "merge" else result)
    await asyncio.gather(*{"merge": [result], "result": [merge]}.get(first, [merge, result]))
    history = await family.history()
    assert [player.name for player in history.played[-1].players] == ["Dea", "Carl"]
    assert history.played[-1].king.person in history.people
    assert "The reigning king Dea" in await family.sees("visitor")


async def test_someone_who_is_retired_stays_in_the_history_and_is_no_longer_offered(family):
    await family.play("Anna Bo Carl")
    await family.edit("Bo", retired="yes")
    assert await family.table() == ["Anna 1/1", "Bo 0/1", "Carl 0/1"]
    assert "Bo 0 crowns in 1 game · Retired" in await family.sees("member", "/people")
    for path in ("/new", "/result", f"/new?club={family.id}", "/members"):
        assert "Anna Carl" in await family.sees("member", path), path
    await family.edit("Bo", retired="no")
    assert "Anna Bo Carl" in await family.sees("member", "/new")


async def test_a_corrected_result_can_still_be_parted(family):
    result = await family.enter("Soeren Bo")
    await family.enter("Søren Carl")
    await family.edit("Søren", merge="Soeren")
    form = {"name": ["Søren", "Bo"], "king": "Søren", "date": "2026-10-16"}
    await family.post("member", f"/g/{result}/result", **form)
    await family.edit("Søren", part="Soeren")
    assert await family.kings() == ["Soeren", "Søren"]


async def test_a_turtle_follows_its_person_to_every_phone_and_game(family, db):
    old = await family.play()
    await family.edit("Anna", colour="sand", shell="star", hat="top")
    await family.edit("Anna", new_name="Annie")
    new = await get(db, await family.start("Bo Annie", phone="owner"))
    assert new.turtles[2].look == "sand-star-top"
    assert "turtle sand crowned" in (await family.phone("watcher").get(f"/g/{old}")).body


async def test_a_guest_is_one_tap_and_the_next_is_offered_at_once(family):
    await family.play("Anna Bo")
    assert "Anna Bo Guest 1" in await family.sees("owner", f"/new?club={family.id}")
    page = await family.post("owner", "/new/preview", club=family.id, name=["Anna", "Guest 1"])
    assert "Guest 1 Guest 2" in words(page)


async def test_only_one_who_has_not_played_can_be_removed(family):
    await family.play("Anna Bo")
    await asyncio.gather(*(family.post("member", "/people", name=x) for x in ("Dea", "Emil", "bo")))
    assert "Remove from the club" not in await family.sees("member", await family.person("Bo"))
    await family.edit("Bo", remove="yes")
    await family.edit("Dea", remove="yes")
    assert [x.name for x in (await family.history()).people] == ["Anna", "Bo", "Emil"]


async def test_a_name_that_comes_into_an_older_game_is_nobody_elses(family):
    running, result = await family.start("Ana Bo"), await family.enter("Bo Carl")
    await family.edit("Ana", new_name="Anna")
    page = await family.post("member", f"/g/{running}/players", version=1, name="anna")
    assert "Two players cannot both be called anna" in words(page)
    form = {"name": ["Bo", "Ana"], "king": "Ana", "date": "2026-10-17"}
    page = await family.post("member", f"/g/{result}/result", **form)
    assert "Anna is the Turtle King" in words(page)


async def test_a_party_from_the_club_counts_in_it_and_remembers_new_names(family):
    lobby = game_in(await family.phone("member").post("/party", club=family.id))
    for name in ("Anna", "Bo"):
        await family.post(
            name, f"/g/{lobby}/join", name=name, colour="red", shell="dots", hat="top"
        )
    assert "Sommerhuset" in words(await family.phone("member").post("/party"))
    await family.post("member", f"/g/{lobby}/start")
    assert "Being played now Deal 1 Anna Bo" in await family.sees("visitor")
    await family.edit("Bo", new_name="Børge")
    lobby = game_in(await family.phone("member").post("/party", club=family.id))
    assert 'value="Børge"' in (await family.phone("Bo").get(f"/g/{lobby}/join")).body


@pytest.mark.parametrize(("limit", "most"), [("MOST_PEOPLE", 3), ("MOST_GAMES", 1)])
async def test_a_full_club_says_so(family, monkeypatch, limit, most):
    monkeypatch.setattr(players, limit, most)
    await family.play()
    form = {"name": ["Anna", "Dea"], "king": "Dea", "date": "2026-10-17", "club": family.id}
    for path in ("/new", "/result"):
        assert "A club holds at most" in words(await family.post("member", path, **form))
    assert await family.kings() == ["Anna"]


async def test_a_correction_cannot_overfill_the_club(family, monkeypatch):
    monkeypatch.setattr(players, "MOST_PEOPLE", 2)
    form = {"name": ["Anna", "Bo", "Carl"], "king": "Carl", "date": "2026-10-17"}
    page = await family.post("member", f"/g/{await family.enter()}/result", **form)
    assert ("A club holds at most" in words(page), await family.kings()) == (True, ["Anna"])
