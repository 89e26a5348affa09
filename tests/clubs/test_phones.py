"""My new phone: one link brings everything, and the old phone can be signed out."""

import re

from tests.family import link_in
from tests.stored_games import let_keep, words
from turtleking.access.rights import FRESH_SECONDS
from turtleking.people.person import person_id
from turtleking.server.retention import erase_idle
from turtleking.store.keys import key_of


async def sign_out_the_other(family, phone):
    page = await family.phone(phone).get("/phones")
    (other,) = re.findall(r'name="sign_out" value="(.*?)"', page.body)
    await family.post(phone, "/phones", sign_out=other)


async def test_one_link_brings_games_people_clubs_and_rights(family, db):
    neighbours = link_in(await family.post("x", "/clubs/new", club_name="Nabo"), "join")
    await family.post("owner", "/bring", link=neighbours)
    await family.play("Dea Emil", phone="owner", club="mine")
    await family.post("owner", f"/c/mine/people/{person_id('Dea')}", new_name="Mor")
    kept = await family.start("Finn Gitte", phone="friend", club="mine")
    await let_keep(db, kept, key_of("owner"))
    home = await family.new_phone("owner", "new")
    assert words(home) == words(await family.phone("owner").get("/"))
    assert {"Sommerhuset", "Nabo"} <= set((await family.sees("new", "/more")).split())
    assert await family.own_table("new") == ["Mor 1/1", "Emil 0/1"]
    assert "Delete the club" in await family.sees("new", "/settings")
    tap = await family.post("new", f"/g/{kept}/deals", version=1, player=1, outcome="turtle")
    assert tap.status == 200


async def test_what_the_new_phone_had_already_is_kept(family):
    await family.play("Anna Bo", phone="owner", club="mine")
    await family.play("Bo Carl", club="mine")
    unfinished = await family.start()
    await family.post("member", "/me", person=person_id("Bo"))
    await family.post("member", "/people", name="Dea")
    await family.new_phone("owner", "member")
    for phone in ("owner", "member"):
        assert await family.own_table(phone) == ["Anna 1/1", "Bo 1/2", "Carl 0/1"]
        assert unfinished in (await family.phone(phone).get("/")).body
        assert "Members Bo Owner · You Which" in await family.sees(phone, "/members")
        assert re.search(r"Bo [^A]* Added Dea", await family.sees(phone, "/changes"))


async def test_a_club_that_one_phone_joins_later_is_on_both(family):
    await family.new_phone("old", "new")
    await family.post("new", "/join", link=family.links["join"])
    assert "Start a game" in await family.sees("old")


async def test_a_members_new_phone_can_do_what_the_old_could_and_no_more(family, clock):
    finished, unfinished = await family.play(), await family.start()
    clock.now += FRESH_SECONDS
    await family.new_phone("member", "new")
    pages = [await family.post("new", f"/g/{each}/delete") for each in (finished, unfinished)]
    assert [page.status for page in pages] == [403, 200]


async def test_renewing_shuts_out_a_members_second_phone(family):
    game_id = await family.start()
    await family.new_phone("member", "second")
    await family.post("owner", "/links", do="renew-join")
    for phone in ("member", "second"):
        tap = await family.post(phone, f"/g/{game_id}/deals", version=1, player=1, outcome="turtle")
        assert (tap.status, "Only a member" in await family.sees(phone, "/games")) == (403, True)


async def test_a_phone_that_is_signed_out_has_nothing_and_cannot_use_the_link(family):
    await family.play(phone="owner", club="mine")
    link = link_in(await family.post("owner", "/phones"), "phone")
    await family.post("new", "/bring", link=link)
    await sign_out_the_other(family, "new")
    assert (await family.post("owner", "/bring", link=link)).status == 403
    assert not {"Anna", "Sommerhuset"} & set(words(await family.phone("owner").get("/")).split())
    assert "Only a member" in await family.sees("owner", "/links")
    assert "Show my way back in" in await family.sees("new", "/links")
    assert await family.own_table("new") == ["Anna 1/1", "Bo 0/1", "Carl 0/1"]


async def test_a_signed_out_phone_stays_out_past_the_retention(family, db, clock):
    await family.new_phone("owner", "new")
    await sign_out_the_other(family, "new")
    clock.now += 1000
    await family.play(phone="new")
    await erase_idle(db, since=clock.now - 500)
    assert "Only a member" in await family.sees("owner", "/links")


async def test_a_new_link_ends_the_one_before(family):
    first, second = [link_in(await family.post("owner", "/phones"), "phone") for _ in range(2)]
    assert (await family.post("new", "/bring", link=first)).status == 403
    assert "Sommerhuset" in words(await family.post("new", "/bring", link=second))


async def test_the_link_does_not_pass_for_an_invitation(family):
    link = link_in(await family.post("stranger", "/phones"), "phone")
    assert (await family.post("owner", "/join", link=link)).status == 403
    assert "Only a member" in await family.sees("stranger", "/links")
