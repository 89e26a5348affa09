"""How the holiday, the evening or the season stands, on the crowning and the home page."""

import re
from datetime import timedelta
from html import unescape

import pytest

from tests.family import game_in
from tests.live_pages import Sockets
from tests.stored_games import get, row_of, run, words
from turtleking import rules
from turtleking.games.stored_game import local_day
from turtleking.store.keys import key_of

HOUR, DAY = 3600, 24 * 3600
OFFER = "Two days in a row!"


@pytest.fixture(autouse=True)
def in_the_evening(clock):
    day = local_day(clock.now)
    while local_day(clock.now + 4 * HOUR) == day:
        clock.now += HOUR


def score_in(html):
    found = re.search(r'id="score".*?>(.*?)</(a|p)>', html, re.DOTALL)
    return found and " ".join(unescape(re.sub(r"<.*?>", "", found[1])).split())


async def score(family, path, phone="member"):
    return score_in((await family.phone(phone).get(path)).body)


async def holiday(family, clock, name="Summer"):
    """Anna wins the first evening, and Bo the second."""
    await family.play("Anna Bo Carl")
    clock.now += DAY
    second = await family.play("Bo Anna Carl")
    await family.post("member", f"/g/{second}/holiday", group=name)
    return second


async def test_it_is_of_the_season_until_the_evening_has_two_games(family, clock):
    await family.enter("Bo Anna", "2027-01-02")
    await family.enter("Bo Anna", "2027-01-03")
    first = await family.play("Anna Bo")
    assert await score(family, f"/g/{first}") == "2027 Bo leads 2–1"
    second = await family.play("Anna Bo")
    assert await score(family, f"/g/{second}") == "Tonight Anna leads 2–0"
    assert await score(family, "/", "owner") == "Tonight Anna leads 2–0"
    clock.now += 2 * DAY
    assert await score(family, "/") == "2027 Anna and Bo are level at 2–2"


async def test_a_table_that_plays_past_midnight_has_one_evening(family, db, clock):
    first = await family.play("Anna Bo")
    clock.now += 5 * HOUR
    second = await family.play("Anna Bo", rematch=first)
    assert (await row_of(db, second)).date > (await row_of(db, first)).date
    assert await score(family, f"/g/{second}") == "Tonight Anna leads 2–0"
    assert OFFER not in await family.sees("member", f"/g/{second}")
    clock.now += 19 * HOUR
    assert await score(family, f"/g/{await family.play('Bo Anna')}") == "2027 Anna leads 2–1"


async def test_equal_crowns_are_parted_by_opponents_beaten(family):
    await family.play("Zoe Anna Carl")
    await family.play("Carl Zoe Anna")
    last = await family.play("Anna Zoe Carl")
    assert await score(family, f"/g/{last}") == "Tonight 1–1, but Zoe leads on places"


async def test_the_socket_brings_it_with_the_crowning(family, db):
    await family.play("Anna Bo")
    stored, sockets = await get(db, await family.start("Anna Bo")), Sockets(db)
    await sockets.news(stored.id, "watcher", "/tv")
    await run(db, stored, rules.RecordDeal(2, "showdown"), key=key_of("member"))
    for view in ("", "/tv"):
        assert score_in(await sockets.news(stored.id, "watcher", view)) == "Tonight Anna leads 2–0"


async def test_a_watcher_learns_no_name_from_another_table_and_no_way_into_the_club(family):
    for _ in range(2):
        await family.play("Zoe Bo")
    game = await family.play("Anna Bo")
    assert await score(family, f"/g/{game}") == "Tonight Zoe leads 2–1"
    for phone, path in (("watcher", ""), ("member", "/tv")):
        page = (await family.phone(phone).get(f"/g/{game}{path}")).body
        assert score_in(page) == "Tonight Someone else leads 2–1"
        assert "Zoe" not in page
    assert family.id not in (await family.phone("watcher").get(f"/g/{game}")).body


async def test_a_name_is_offered_once_for_days_in_a_row(family, clock):
    offered = []
    for days, names in ((0, "A B C"), (1, "A B"), (0, "A B C"), (1, "A B C"), (2, "A B C")):
        clock.now += days * DAY
        game = await family.play(names)
        offered.append(OFFER in await family.sees("member", f"/g/{game}"))
        assert OFFER not in await family.sees("watcher", f"/g/{game}")
    assert offered == [False, True, False, False, False]


async def test_other_people_the_next_day_are_no_holiday(family, clock):
    await family.play("Anna Bo Carl Dea")
    clock.now += DAY
    assert OFFER not in await family.sees("member", f"/g/{await family.play('Anna Emil Freja')}")


async def test_the_name_goes_to_those_days_games_alone(family, db, clock):
    today = local_day(clock.now)
    earlier = await family.enter("Carl Anna Bo", today - timedelta(2))
    others = await family.play("Emil Freja")
    second = await holiday(family, clock)
    assert await score(family, f"/g/{second}") == "Summer Anna and Bo are level at 1–1"
    assert [(await row_of(db, x)).group for x in (earlier, others)] == [None, None]
    assert OFFER not in await family.sees("member", f"/g/{second}")


async def test_two_phones_that_both_name_it_make_one_group(family, db, clock):
    second = await holiday(family, clock)
    await family.post("owner", f"/g/{second}/holiday", group="Rome")
    assert (await family.history()).groups == {"Summer"}


@pytest.mark.parametrize("name", ["", "x" * 41, "summer"])
async def test_a_name_that_cannot_be_used_is_refused(family, db, clock, name):
    await family.post("member", "/close", group="Summer")
    second = await holiday(family, clock, name)
    assert (await family.post("member", f"/g/{second}/holiday", group=name)).status == 422
    assert (await row_of(db, second)).group is None


@pytest.mark.parametrize(
    ("days", "form", "group"),
    [
        (1, {}, "Summer"),
        (3, {}, "Summer"),
        (4, {}, None),
        (30, {"group": "Summer"}, "Summer"),
        (31, {"group": "Summer"}, None),
        (1, {"group": "Summer", "name": ["Emil", "Freja"]}, None),
        (1, {"counts": "no"}, None),
        (1, {"name": ["Emil", "Freja"]}, None),
    ],
)
async def test_the_next_game_joins_the_holiday_while_it_goes_on(
    family, db, clock, days, form, group
):
    await holiday(family, clock)
    clock.now += days * DAY
    assert (await row_of(db, await family.start(**form))).group == group


async def test_a_result_joins_the_holiday_and_has_its_score(family, clock):
    await holiday(family, clock)
    result = await family.enter("Bo Carl", local_day(clock.now))
    assert await score(family, f"/g/{result}") == "Summer Bo leads 2–1"
    home = (await family.phone("member").get("/")).body
    assert "name=Bo&amp;name=Carl&amp;group=Summer" in home


async def test_the_holiday_goes_on_after_a_game_outside_it(family, db, clock):
    await holiday(family, clock)
    await family.play(counts="no")
    assert (await row_of(db, await family.start())).group == "Summer"


async def test_the_home_page_asks_for_the_champion_of_a_group_that_seems_over(family, clock):
    await holiday(family, clock)
    assert "Time to crown" not in await score(family, "/")
    clock.now += 4 * DAY
    assert "Summer · Time to crown the champion?" in await score(family, "/")


async def test_the_days_can_still_be_named_from_the_clubs_page(family, clock):
    for days in range(3):
        assert ("Give the last days a name" in await family.sees("member")) == (days == 2)
        clock.now += DAY
        last = await family.play()
    page = await family.post("member", f"/g/{last}/holiday", group="Rome", back="club")
    assert "Rome 2027 All time Anna leads After 3 games" in words(page)


async def test_a_morning_and_an_evening_are_one_day(family, clock):
    clock.now -= 14 * HOUR
    await family.play("Anna Bo")
    clock.now += 14 * HOUR
    game = await family.play("Anna Bo")
    assert await score(family, f"/g/{game}") == "Tonight Anna leads 2–0"
    assert OFFER not in await family.sees("member", f"/g/{game}")


async def test_a_result_with_a_mistyped_year_does_not_take_the_home_page(family):
    await family.play("Anna Bo")
    await family.enter("Bo Anna", "9999-12-31", sure="9999-12-31")
    assert await score(family, "/") == "2027 Anna leads 1–0"


async def test_nobody_leads_a_crowning_without_a_crown(family, db):
    stored = await get(db, await family.start("Anna Bo"))
    await run(db, stored, rules.RecordDeal(2, "turtle"), rules.EndGame())
    assert await score(family, f"/g/{stored.id}") == "2027 Nobody has a crown yet"


async def test_no_game_joins_a_closed_group(family, db, clock):
    second = await holiday(family, clock)
    await family.post("member", "/close", group="Summer")
    for form in ({}, {"rematch": second}, {"group": "Summer"}):
        assert (await row_of(db, await family.start(**form))).group is None


async def test_a_party_joins_the_holiday(family, db, clock):
    await holiday(family, clock)
    lobby = game_in(await family.phone("member").post("/party", club=family.id))
    for name, colour in (("Anna", "red"), ("Bo", "blue")):
        turtle = {"offered": f"{colour}-dots-bow", "colour": colour, "shell": "dots", "hat": "bow"}
        await family.post(name, f"/g/{lobby}/join", name=name, **turtle)
    await family.post("member", f"/g/{lobby}/start")
    assert (await row_of(db, lobby)).group == "Summer"


async def test_the_home_page_has_few_choices_and_plays_on_in_the_group(family, clock):
    await holiday(family, clock)
    page = await family.phone("member").get("/")
    assert "Summer Anna and Bo are level" in words(page)
    assert re.search(r'href="/new\?players_of=[\w-]+&amp;group=Summer">Play again', page.body)
    # Only one of the two buttons to host a party shows.
    choices = re.findall(r"<(?:a|button) (?![^>]*if-wide)", page.body.partition('id="page"')[2])
    assert len(choices) == 8
