"""The line of kings, seasons and ratings."""

import re
from datetime import date
from html import unescape
from random import Random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.family import Family
from tests.stored_games import get, run, words
from turtleking import rules
from turtleking.clubs.ratings import START, rate, rating
from turtleking.clubs.seasons import LENGTHS, season_of
from turtleking.screens.routes import ROUTES
from turtleking.store import Club


async def test_the_king_is_of_the_latest_date_and_not_of_the_latest_entry(family):
    for names, day in (("Bo Anna", "2026-10-17"), ("Anna Bo", "2026-03-01")):
        await family.enter(names, day)
    page = await family.sees("visitor")
    assert "The reigning king Bo 17 October 2026 The line of kings Anna 1 March 2026" in page


async def test_the_look_link_leads_to_the_very_first_king(family):
    for year in range(2001, 2011):
        await family.enter("Anna Bo" if year % 2 else "Bo Anna", f"{year}-01-01")
    assert "Bo 1 January 2002 Earlier kings" in await family.sees("visitor", "?season=all")
    assert (await family.sees("visitor", "/kings?skip=0")).endswith("Anna 1 January 2001")


async def test_the_table_is_for_the_season_that_the_club_says(family):
    for names, day in (("Anna Bo", "2026-07-31"), ("Bo Anna", "2026-08-01")):
        await family.enter(names, day)
    assert re.search(r"2026 All time .* Anna 1 2 50% Bo 1 2", await family.sees("visitor"))
    form = {"club_name": "Huset", "season_start": "2020-08-01", "season_months": 12}
    page = words(await family.post("member", "/settings", **form))
    assert re.search(r"Huset August 2026 – July 2027 All time .* Bo 1 1 100% Anna 0 1", page)
    assert re.search(r"Anna 1 1 100% Bo 0 1", await family.sees("visitor", "?season=2025-08-01"))
    assert re.search(r"Anna 1 2 50% \d+ Bo 1 2", await family.sees("visitor", "?season=all"))


@given(st.dates(), st.sampled_from(LENGTHS), st.dates(date(3, 1, 1), date(9997, 1, 1)))
def test_seasons_follow_one_another_with_no_gap(start, months, day):
    club = Club(id="", origin="", season_start=start, season_months=months)
    first, last = season = season_of(club, day)
    assert first <= day <= last
    assert season_of(club, first) == season_of(club, last) == season
    assert season_of(club, start).first == start
    assert months * 28 <= (last - first).days + 1 <= months * 31


async def test_a_correction_corrects_the_rating(family, db):
    game_id = await family.play("Anna Bo")
    won = await family.rating("Anna")
    await run(db, await get(db, game_id), rules.CorrectDeal(1, 1, rules.Outcome.SHOWDOWN))
    after = await family.rating("Bo"), await family.rating("Anna")
    assert after == (won, 2 * START - won) == (1053, 947)


async def test_a_false_start_is_a_game_with_no_places(family, db):
    await family.play()
    before = await family.rating("Carl")
    await run(db, await get(db, await family.start()), rules.EndGame())
    history = await family.history()
    carl = history.standings.tally(history.roster.find("Carl"))
    assert (carl.games, carl.average_place, await family.rating("Carl")) == (2, 3, before)


def rated(tables):
    skills = {}
    for table in tables:
        rate(skills, {name: place for place, name in enumerate(table, 1)})
    return {name: rating(skills, name) for name in skills}


def test_staying_home_changes_no_rating():
    assert rated(["abc"])["c"] == rated(["abc", *["ab", "ba"] * 20])["c"]


def test_equal_players_rate_the_same_whether_they_come_seldom_or_sit_at_large_tables():
    chance, found = Random(1), []
    regulars, seldom, crowd, pair = "abcdefgh", "ijkl", "mnop", "qrst"
    for _ in range(40):
        tables = [[*chance.sample(regulars, 3), name] for name in seldom]
        tables += [list(regulars + crowd) for _ in range(20)]
        tables += [[chance.choice(regulars), name] for name in pair * 10]
        found.append(rated(chance.sample(x, len(x)) for x in chance.sample(tables, len(tables))))
    for group in (regulars, seldom, crowd, pair):
        assert abs(mean(each[name] for each in found for name in group) - START) < 15, group


def test_one_who_often_wins_rates_above_one_who_won_once():
    found = rated([*["abcd", "acdb", "badc", "adbc"] * 5, "ebcd"])
    assert found["a"] > found["e"] > START


async def test_a_persons_page_counts_shouts_only_where_there_were_deals(family, db):
    stored = await get(db, await family.start("Anna Bo"))
    await run(db, stored, *(rules.RecordDeal(player, "turtle") for player in (1, 2, 2)))
    await family.enter("Anna Bo Carl")
    page = await family.sees("visitor", await family.person("Anna"))
    assert "Crowns 2 Games 2 Opponents beaten 100% Sips per deal 0.33 Shouts 33%" in page
    assert "Longest streak 2 Current streak 2 Average place 1.0" in page
    assert "Bo 2 2 0 Carl 1 1 0" in page


async def test_the_look_link_has_a_picture_of_whoever_leads(family):
    pictures = []
    for names in ("Anna Bo", "Bo Anna Carl"):
        for _ in names.split():
            await family.play(names)
        page = (await family.phone("").get(f"/c/{family.id}")).body
        assert f'og:title" content="{names.split()[0]} leads' in page
        address = unescape(re.search(r'og:image" content="http://table.test(.*?)"', page)[1])
        pictures.append((await family.phone("").get(address)).body)
    assert {each[:4] + each[16:24] for each in pictures} == {b"\x89PNG\0\0\4\xb0\0\0\2v"}
    assert pictures[0] != pictures[1]


@pytest.mark.parametrize("language", ["en", "da"])
async def test_names_and_notes_stay_text_and_junk_gets_a_page(db, clock, language):
    family = await Family(db, clock).found('<i>"Bo')
    played = [await family.play('<i>"Bo Anna'), await family.enter('<i>"Bo <i>Carl')]
    await family.start('<i>"Bo Anna')
    for game_id in played:
        await family.post(
            "owner", f"/g/{game_id}/label", date="2026-10-17", note='</textarea><i>"Bo'
        )
    phone, own = (
        family.phone("owner", language),
        ["/", "/c/mine/select", "/new", "/result", "/phones"],
    )
    own += [f"/g/{played[1]}{path}" for path in ("", "/label", "/result")]
    person = await family.person('<i>"Bo')
    await family.edit("Anna", new_name='<i>"Bo 2')
    await family.post("owner", "/me", person=person.rpartition("/")[2])
    routes = {x.path.partition("}")[2]: x for x in ROUTES if x.path.startswith("/c/")}
    paths = [person, *(f"/c/{family.id}{path}" for path in routes if "{" not in path)]
    only_posted = {f"/c/{family.id}{path}" for path, route in routes.items() if not route.show}
    for path in own + paths:
        page = await phone.get(f'{path}?name=<i>"Bo&club={family.id}')
        assert page.status == (404 if path in only_posted else 200), path
        if page.media_type == "text/html":
            assert not re.search(r'<i>["C]|"Bo\b', page.body)
    names = "name new_name merge part colour club_name season season_start season_months skip link"
    names += " game do change date king limit place person owner remove retired sign_out"
    for junk in ("", "x", "-1", "9" * 30, "\0", "0001-01-01", "9999-12-31"):
        for path in (each for each in own + paths if not each.endswith("/delete")):
            assert (await phone.post(path, **dict.fromkeys(names.split(), junk))).status < 500
        assert (await phone.get(f"/c/{family.id}?season={junk}")).status < 500
        assert (await phone.get(f"/c/{junk}x")).status == 404
