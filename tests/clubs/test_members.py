"""A club's two links, its owners, and who its members are."""

import asyncio
import re

from tests.family import Family, game_in, link_in
from tests.stored_games import words
from turtleking.people.person import person_id
from turtleking.store import Database
from turtleking.tables.addresses import place_at


async def press(family, button, phone="owner"):
    """On the list of members, where only one has that button."""
    page = await family.phone(phone).get(f"/c/{family.id}/members")
    (member,) = re.findall(rf'name="{button}" value="(.*?)"', page.body)
    return await family.post(phone, "/members", **{button: member})


async def links_shown(family, phone):
    page = await family.phone(phone).get(f"/c/{family.id}/links")
    return dict(re.findall(r'id="(\w+)-link" data-share="(.*?)"', page.body))


async def test_there_are_two_links_and_they_stay_the_same(family):
    assert await links_shown(family, "owner") == family.links
    members = await links_shown(family, "member")
    assert (list(members), members["look"]) == (["join", "look"], family.links["look"])
    assert "Start a game" in words(await family.post("cousin", "/join", link=members["join"]))


async def test_renewing_the_link_to_look_leaves_the_members_and_the_link_to_join(family):
    look = link_in(await family.post("owner", "/links", do="renew-look"), "look")
    assert "There is no club" in await family.sees("visitor")
    assert "Sommerhuset" in await family.sees("visitor", look.removeprefix("http://table.test"))
    assert "Start a game" in await family.sees("member")
    assert "Join the club" in await family.sees("cousin", "/join")
    assert "Start a game" in words(await family.post("cousin", "/join", link=family.links["join"]))


async def test_renewing_the_link_to_join_ends_every_members_and_leaves_the_link_to_look(family):
    old = [family.links["join"], (await links_shown(family, "member"))["join"]]
    new = link_in(await family.post("owner", "/links", do="renew-join"), "join")
    pages = [await family.post("cousin", "/join", link=link) for link in (*old, new)]
    assert [page.status for page in pages] == [403, 403, 200]
    assert "Sommerhuset" in await family.sees("visitor")


async def test_a_link_that_is_ended_just_after_it_was_read_lets_nobody_in(
    family, store, clock, monkeypatch
):
    find, elsewhere = store.find, Family(Database(store, clock), clock)

    async def renewed_after_the_first(queries):
        monkeypatch.undo()
        found = await find(queries)
        await elsewhere.post("owner", f"/c/{family.id}/links", do="renew-join")
        return found

    monkeypatch.setattr(store, "find", renewed_after_the_first)
    assert (await family.post("cousin", "/bring", link=family.links["join"])).status == 403


async def test_the_way_back_in_is_hidden_until_an_owner_asks_for_it(family):
    assert "way back in" not in await family.sees("member", "/links")
    link = await family.way_back()
    assert "owner" not in await links_shown(family, "owner")
    await family.post("found again", "/bring", link=link)
    assert "Delete the club" in await family.sees("found again", "/settings")


async def test_a_member_who_is_made_an_owner_outlasts_a_renewal(family):
    await press(family, "owner")
    await family.post("owner", "/links", do="renew-all")
    assert "Delete the club" in await family.sees("member", "/settings")


async def test_an_owner_removes_one_member(family):
    assert "Remove" not in await family.sees("member", "/members")
    await press(family, "remove")
    assert "Only a member" in await family.sees("member", "/games")


async def test_a_removed_member_cannot_come_back_by_a_link_that_they_had(family):
    old = [family.links["join"], (await links_shown(family, "member"))["join"]]
    await press(family, "remove")
    new = (await links_shown(family, "owner"))["join"]
    pages = [await family.post("member", "/join", link=link) for link in (*old, new)]
    assert [page.status for page in pages] == [403, 403, 200]


async def test_the_other_members_outlast_a_removal_but_not_a_renewal(family):
    await family.post("cousin", "/join", link=family.links["join"])
    page = await family.phone("owner").get(f"/c/{family.id}/members")
    await family.post(
        "owner", "/members", remove=re.findall(r'"remove" value="(.*?)"', page.body)[0]
    )

    async def members_left():
        pages = [await family.sees(phone, "/games") for phone in ("member", "cousin")]
        return sum("Only a member" not in each for each in pages)

    assert await members_left() == 1
    await family.post("owner", "/links", do="renew-join")
    assert await members_left() == 0


async def test_the_last_owner_cannot_leave_until_there_is_another(family):
    assert "You are the only owner" in words(await family.post("owner", "/leave"))
    await press(family, "owner")
    assert "Sommerhuset" not in words(await family.post("owner", "/leave"))
    assert "You are the only owner" in words(await family.post("member", "/leave"))


async def test_of_two_owners_who_leave_at_once_one_stays(family, store, clock):
    await press(family, "owner")
    leave, elsewhere = f"/c/{family.id}/leave", Family(Database(store, clock), clock)
    pages = await asyncio.gather(family.post("owner", leave), elsewhere.post("member", leave))
    assert sorted(page.status for page in pages) == [200, 422]


async def test_a_member_is_asked_who_they_are_until_they_have_said(family):
    await family.play()
    assert "Which one are you? Anna Bo Carl" in await family.sees("member")
    assert "Which one are you?" not in await family.sees("visitor")
    assert "Which one" not in words(await family.post("member", "/me", person=person_id("Bo")))
    await family.edit("Bo", new_name="Børge")
    assert "Børge Member Make owner" in await family.sees("owner", "/members")
    assert (await family.post("member", "/me", person=person_id("Nobody"))).status == 404


async def test_a_member_who_types_a_partys_code_comes_to_the_door(family, db):
    lobby = game_in(await family.phone("owner").post("/party", club=family.id))
    code = (await db.run(lambda tx: place_at(tx, lobby))).table.code
    pages = [words(await family.phone(each).get(f"/j/{code}")) for each in ("member", "owner")]
    assert ["I’m in!" in page for page in pages] == [True, False]
