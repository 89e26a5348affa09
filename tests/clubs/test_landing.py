"""A new game or result lands in the club that its people play in, and the form says which."""

import re

import pytest

from tests.family import Family, game_in
from tests.stored_games import row_of
from turtleking.games import storage

FORMS = pytest.mark.parametrize("path", ["/new", "/result"])


@pytest.fixture
async def clubs(family, db, clock):
    """The family, colleagues with an Anna of their own, and two friends in no club."""
    work = await Family(db, clock).found("Arbejdet")
    await family.enter("Anna Bo Carl", "2026-01-01")
    await work.enter("Anna Dea Emil", "2026-01-01")
    await family.enter("Finn Gitte", "2026-01-01", club="mine")
    return {"Sommerhuset": family.id, "Arbejdet": work.id}


async def said_and_stored(family, path, names, **form):
    """The club that the form shows for these names, and the name of the one that it stores in."""
    form |= {"name": names.split(), "king": names.split()[0], "date": "2026-10-17"}
    preview = (await family.post("member", f"{path}/preview", **form)).body
    line = re.search(r'class="counts-in">(.*?)</label>', preview, re.DOTALL)[1]
    form["club"], said = re.search(r'value="(\w*)" selected>(.*?)<', line).groups()
    row = await row_of(family.db, game_in(await family.post("member", path, **form)))
    return said, (await family.db.run(lambda tx: storage.club_of(tx, row))).name


@FORMS
@pytest.mark.parametrize(
    ("names", "club"),
    [
        ("Anna Bo", "Sommerhuset"),
        ("anna Dea", "Arbejdet"),
        ("Bo Carl Newcomer", "Sommerhuset"),
        ("Anna Finn Gitte", ""),
        ("Anna Newcomer", ""),
    ],
)
async def test_it_lands_where_most_of_them_play(family, clubs, path, names, club):
    assert await said_and_stored(family, path, names) == (club or "My hall of fame", club)


@FORMS
async def test_another_club_can_be_chosen(family, clubs, path):
    chosen = await said_and_stored(family, path, "Anna Bo", club=clubs["Arbejdet"])
    assert chosen == ("Arbejdet", "Arbejdet")
    assert await said_and_stored(family, path, "Bo Carl", club="mine") == ("My hall of fame", "")


@FORMS
async def test_the_line_stands_by_the_main_button_and_only_for_those_in_a_club(family, path):
    page = (await family.phone("member").get(f"{path}?club={family.id}")).body
    assert re.search(r"Counts in.*selected>Sommerhuset.*</label>\s*<button[^>]*primary", page, re.S)
    assert 'class="counts-in" hidden' in (await family.phone("stranger").get(path)).body


async def test_a_game_that_was_moved_out_draws_no_more_into_the_club(family):
    await family.post("member", "/select", game=await family.play("Finn Gitte"), do="to_club")
    assert await said_and_stored(family, "/new", "Finn Gitte") == ("My hall of fame", "")
