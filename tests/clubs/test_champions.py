"""A club's tabs, who leads and who has moved, its champions, and its links' previews."""

import re
from datetime import date
from html import unescape

import pytest

from tests.family import Family, link_in
from tests.stored_games import words
from turtleking.clubs import clubs
from turtleking.screens.language import span
from turtleking.store import Change, Club
from turtleking.store.keys import key_of


async def enter(family, *nights, group=""):
    """Each night is such as `"2026-10-17 Anna Bo"`, with the king first."""
    for night in nights:
        day, names = night.split(" ", 1)
        result = await family.enter(names, day)
        if group:
            await family.post("member", f"/g/{result}/label", group=group)


async def page(family, query="", phone="visitor", language="en"):
    return (await family.phone(phone, language).get(f"/c/{family.id}{query}")).body


def text(html):
    return " ".join(unescape(re.sub(r"<.*?>", " ", html)).split())


def leader(html):
    return text(re.search(r'class="throne">.*?<h2>(.*?)</h2>', html, re.DOTALL)[1])


def ranks(html):
    """Such as `"2 Up 1 Bo 1 crown"`."""
    rows = re.search(r'class="ranks">(.*?)</ul>', html, re.DOTALL)[1].split("</li>")[:-1]
    return [text(re.sub(r'<\w+ [^>]*aria-label="(.*?)">', r" \1 ", row)) for row in rows]


def tabs(html):
    row = re.search(r'class="tabs".*?</nav>', html, re.DOTALL)[0]
    found = re.findall(r"<a (.*?)>(.*?)</a>", row)
    return [text(name) + "*" * ("aria-current" in link) for link, name in found]


def preview(html):
    return {key: unescape(x) for key, x in re.findall(r'og:(\w+)" content="(.*?)"', html)}


async def test_it_opens_on_who_leads_and_not_on_who_won_last(family):
    await enter(family, "2027-01-10 Anna Bo", "2027-01-11 Anna Bo", "2027-01-12 Bo Anna")
    html = await page(family)
    assert (leader(html), ranks(html)) == ("Anna leads", ["1 Anna 2 crowns", "2 Bo 1 crown"])
    assert "The reigning king Bo 12 January 2027" in text(html)


async def test_a_months_champion_has_won_in_that_month(family):
    await family.post("member", "/settings", season_start="2026-01-01", season_months=1)
    await enter(family, "2026-10-17 Anna Bo", "2026-11-01 Bo Anna", "2027-01-02 Carl Anna")
    html = await page(family, "?season=2026-10-01")
    assert (leader(html), tabs(html)[:2]) == ("Anna is the champion", ["October 2026*", "All time"])
    assert "Champions Bo November 2026 Anna October 2026" in text(html)


async def test_one_crown_in_one_game_is_above_one_in_ten(family):
    nights = [f"2027-01-{day:02} Carl Anna" for day in range(1, 10)]
    await enter(family, *nights, "2027-01-10 Anna Carl", "2027-01-11 Zoe Carl")
    assert [row.split()[-3] for row in ranks(await page(family))[1:]] == ["Zoe", "Anna"]


async def test_it_shows_who_has_moved_in_the_last_evening(family):
    await enter(family, "2027-01-10 Anna Bo Carl", "2027-01-11 Bo Anna Carl")
    assert ranks(await page(family)) == [
        "1 Anna 1 crown",
        "1 Up 1 Bo 1 crown",
        "3 Down 1 Carl 0 crowns",
    ]
    await enter(family, "2027-01-11 Bo Dea")
    assert ranks(await page(family)) == [
        "1 Up 1 Bo 2 crowns",
        "2 Down 1 Anna 1 crown",
        "3 Down 1 Carl 0 crowns",
        "4 Dea 0 crowns",
    ]


async def test_a_season_has_its_champion_the_day_after_it_ends(family, clock):
    await family.post("member", "/settings", season_start="2026-01-16", season_months=12)
    await enter(family, "2026-10-17 Anna Bo Carl", "2026-10-18 Bo Anna Carl")
    assert leader(await page(family, "?today=2027-01-15")) == "Anna and Bo share the lead"
    html = await page(family, "?today=2027-01-16")
    assert leader(html) == "Anna and Bo share the title"
    assert 'class="confetti"' in html


async def test_a_closed_group_has_its_champion_until_it_is_opened_again(family):
    await enter(family, "2027-01-02 Bo Anna", "2027-01-03 Bo Anna")
    await enter(family, "2027-01-10 Anna Bo", group="Ski")
    assert tabs(await page(family)) == ["Ski*", "2027", "All time"]
    for _ in range(2):
        html = (await family.post("member", "/close", group="SKI")).body
    assert leader(html) == "Anna is the champion"
    assert "Champions Anna Ski" in text(await page(family, "?season=all"))
    assert "Ski Anna is the champion" in words(await family.phone("owner").get("/"))
    html = (await family.post("owner", "/close", group="Ski", reopen="yes")).body
    assert (leader(html), "Champions" in text(html)) == ("Anna leads", False)


async def test_closing_is_for_members_and_is_undone_from_the_list_of_changes(family, db):
    await enter(family, "2027-01-10 Anna Bo", group="Ski")
    assert (await family.post("visitor", "/close", group="Ski")).status == 403
    await family.post("member", "/close", group="Ski")
    assert "Crowned the champion of Ski" in await family.sees("owner", "/changes")
    (change,) = await db.run(lambda tx: tx.find(Change, ("at",), 1))
    await family.post("owner", "/changes", change=change.id)
    assert leader(await page(family)) == "Anna leads"


async def test_a_champion_comes_along_in_a_backup(family):
    await enter(family, "2027-01-10 Anna Bo", group="Ski")
    await family.post("member", "/close", group="Ski")
    backup = (await family.phone("owner").get(f"/c/{family.id}/backup.json")).body
    await family.phone("stranger").post("/files", upload=backup)
    (club,) = await family.db.run(clubs.of_user, key_of("stranger"))
    assert club.id != family.id
    assert leader((await family.phone("").get(f"/c/{club.look}")).body) == "Anna is the champion"


async def test_a_closed_group_that_is_made_a_club_keeps_its_champion(db, clock):
    own = Family(db, clock)
    own.id = clubs.OWN
    result = await own.enter("Anna Bo", "2027-01-10", "owner")
    await own.post("owner", f"/g/{result}/label", group="Ski")
    await own.post("owner", "/close", group="Ski")
    family = await Family(db, clock).found(group="Ski")
    assert leader(await page(family)) == "Anna is the champion"


async def test_an_old_group_gives_way_to_the_season(family):
    await enter(family, "2026-07-10 Anna Bo", group="Summer")
    assert tabs(await page(family)) == ["Summer", "2026*", "All time"]


async def test_the_rating_shows_only_for_all_time(family):
    await enter(family, "2027-01-10 Anna Bo", group="Ski")
    queries = ("", "?season=2027-01-01", "?first=2027-01-01", "?season=all")
    assert ["Rating" in await page(family, each) for each in queries] == [False] * 3 + [True]


async def test_an_empty_club_offers_to_bring_in_an_old_sheet(family):
    assert f'href="/files?club={family.id}">Bring in an old' in await page(family, phone="member")


async def test_a_links_preview_names_the_leader_in_the_clubs_language(db, clock):
    founded = (
        await Family(db, clock).phone("owner", "da").post("/clubs/new", club_name='<Os> & "I"')
    )
    family, join = Family(db, clock), link_in(founded, "join")
    family.id = link_in(founded, "look").rpartition("/")[2]
    await family.post("member", "/join", link=join)
    await enter(family, "2027-01-10 Anna Bo", "2027-01-11 Anna Bo", "2027-01-12 Bo Anna")
    shown = preview(await page(family, phone=""))
    assert shown["title"] == 'Anna fører 2–1 · <Os> & "I"'
    assert shown["url"] == f"http://table.test/c/{family.id}?season=2027-01-01"
    assert preview(await page(family, "/join", ""))["title"].startswith("Du er inviteret med i <")

    lobby = await family.phone("member").post("/party", club=family.id)
    door = re.search(r'data-game="(.*?)"', lobby.body)[1]
    shown = preview((await family.phone("").get(f"/g/{door}/join")).body)
    assert shown["title"] == "Kom og spil Skildpaddekongen"
    assert shown["url"] == f"http://table.test/g/{door}/join"

    await family.post("member", "/settings", previews="en")
    assert preview(await page(family, language="da"))["title"].startswith("Anna leads 2–1")


async def test_a_club_with_no_language_gets_that_of_the_first_member_to_look(family, db):
    async def forget(tx):
        tx.update(await tx.get(Club, family.id), language="")

    await db.run(forget)
    for phone, language in (("visitor", "en"), ("member", "da"), ("owner", "en")):
        await page(family, "", phone, language)
    assert preview(await page(family))["description"] == "Tronen er ledig"


async def test_a_party_outside_a_club_invites_in_its_hosts_language(db, clock):
    phones = Family(db, clock)
    door = re.search(r'data-game="(.*?)"', (await phones.phone("host", "da").post("/party")).body)[
        1
    ]
    shown = preview((await phones.phone("").get(f"/g/{door}/join")).body)
    assert shown["title"] == "Kom og spil Skildpaddekongen"


@pytest.mark.parametrize(
    ("first", "last", "short", "danish"),
    [
        ("2026-07-11", "2026-07-11", False, "11. juli 2026"),
        ("2026-07-01", "2026-07-18", False, "1.–18. juli 2026"),
        ("2026-07-30", "2026-08-02", False, "30. juli – 2. august 2026"),
        ("2026-12-30", "2027-01-02", False, "30. december 2026 – 2. januar 2027"),
        ("2026-01-01", "2026-12-31", True, "2026"),
        ("2026-10-01", "2026-12-31", True, "oktober–december 2026"),
        ("2026-08-01", "2027-07-31", True, "august 2026 – juli 2027"),
        ("2026-08-15", "2026-09-14", True, "15. august – 14. september 2026"),
    ],
)
def test_a_span_of_days_is_written_as_a_dane_would(first, last, short, danish):
    assert span(date.fromisoformat(first), date.fromisoformat(last), "da", short) == danish
