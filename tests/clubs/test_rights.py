"""Each of a club's routes, with no link, another club's, a renewed one and a lesser one."""

import pytest

from tests.family import Family, game_in, link_in
from tests.stored_games import addresses, get, words
from turtleking.access import links
from turtleking.access.rights import FRESH_SECONDS
from turtleking.screens.routes import ROUTES
from turtleking.store import Club, Database

OPEN = {
    "GET ",
    "GET /kings",
    "GET /champions",
    "GET /picture.png",
    "GET /people/{person_id}",
    "GET /join",
}
CLUB_ROUTES = [
    (method, route.path.partition("}")[2])
    for route in ROUTES
    for method, handler in (("GET", route.show), ("POST", route.act))
    if handler and route.path.startswith("/c/")
]


async def keeper_link(family, game_id):
    page = await family.post("member", f"/g/{game_id}/share", do="invite")
    return link_in(page, "keeper")


async def outsider(family, kind):
    if kind == "of another club":
        other = await Family(family.db, family.clock).found("Naboerne")
        await other.post(kind, "/join", link=await other.way_back())
    elif kind == "renewed":
        await family.post(kind, "/join", link=family.links["join"])
        await family.post("owner", "/links", do="renew-join")
    return family.phone(kind)


@pytest.mark.parametrize("kind", ["with no link", "of another club", "renewed"])
async def test_an_outsider_only_looks_and_learns_no_games_address(family, kind):
    played = [await family.play(), await family.enter(), await family.start()]
    await family.post("member", f"/g/{played[0]}/label", date="2026-10-01", note="Private")
    phone, before = await outsider(family, kind), await family.history()
    form = {"name": "Anna", "new_name": "X", "person": (anna := before.people[0].id)}
    form |= {"club_name": "X", "season_months": 1, "game": played[0], "do": "delete"}
    for method, path in CLUB_ROUTES:
        address = f"/c/{family.id}{path.format(person_id=anna)}"
        page = await (phone.get(address) if method == "GET" else phone.post(address, **form))
        assert page.status == (200 if f"{method} {path}" in OPEN else 403), (method, path)
        secrets = (*played, "Private", before.club.origin, family.links["join"])
        assert not [each for each in secrets if each in str(page.body)], path
    for path in ("/new", "/new/preview", "/result", "/result/preview", "/party"):
        form = {"name": ["Anna", "Bo"], "king": "Bo", "date": "2026-10-17", "club": family.id}
        assert (await phone.post(path, **form)).status == 403, path
    assert await family.history() == before


@pytest.mark.parametrize("kind", ["with no link", "of another club", "renewed"])
async def test_an_outsider_who_has_a_games_address_can_change_nothing(family, db, kind):
    game_id = await family.start()
    await family.sees("member", f"/g/{game_id}/share")  # It gets its code.
    stored = await get(db, game_id)
    phone = await outsider(family, kind)
    for address in addresses(stored, "POST"):
        await phone.post(address, version=1, type="end_game", player=1, outcome="turtle")
    assert await get(db, stored.id) == stored
    assert family.id not in (await phone.get(f"/g/{stored.id}/menu")).body


async def test_the_look_link_is_neither_a_cookie_nor_a_member_link(family):
    game_id = await family.start()
    assert game_id not in (await family.phone(family.id).get(f"/c/{family.id}/games")).body
    assert (await family.post("stranger", "/join", link=family.id)).status == 403


async def test_a_member_cannot_do_what_an_owner_does(family, clock):
    game_id = await family.play()
    clock.now += FRESH_SECONDS
    before = await family.history()
    for path, form in (
        *(("/links", {"do": x}) for x in ("way-back", "renew-look", "renew-join", "renew-all")),
        ("/members", {"owner": "anyone"}),
        ("/delete", {}),
        (f"/g/{game_id}/delete", {}),
        ("/select", {"game": game_id, "do": "delete"}),
        ("/select", {"game": game_id, "do": "to_club"}),
    ):
        page = await family.post("member", path, **form)
        assert (page.status, "Only an owner" in words(page)) == (403, True), path
    assert (await family.history()).played == before.played
    assert "Play again" in words(await family.post("cousin", "/join", link=family.links["join"]))


async def test_a_member_deletes_their_own_mistake(family, clock):
    unfinished = await family.start()
    clock.now += FRESH_SECONDS
    for game_id in (unfinished, await family.enter()):
        assert "is deleted" in words(await family.post("member", f"/g/{game_id}/delete"))
    assert await family.kings() == []


async def test_every_member_keeps_every_game_and_its_rematch(family, db):
    game_id = await family.play("Anna Bo", phone="owner")
    await family.post("member", f"/g/{game_id}/undo", version=2)
    assert await family.kings() == [None]
    await family.post("member", f"/g/{game_id}/deals", version=3, player=1, outcome="showdown")
    again = await family.post("member", "/new", rematch=game_id, name=["Anna", "Bo"])
    assert await family.kings() == ["Bo", None]
    assert (await get(db, game_in(again))).club.id == family.id


async def test_renewing_shuts_out_a_games_own_host_on_every_process_until_they_are_back(family):
    game_id, tap = await family.start(), {"player": 1, "outcome": "turtle"}
    elsewhere = Family(Database(family.db.store, family.clock), family.clock)
    page = await elsewhere.post("owner", f"/c/{family.id}/links", do="renew-join")
    assert (await family.post("member", f"/g/{game_id}/deals", version=1, **tap)).status == 403
    assert (await family.post("member", "/join", link=family.links["join"])).status == 403
    assert "Sommerhuset" not in words(await family.phone("member").get("/"))
    await family.post("member", "/join", link=link_in(page, "join"))
    assert (await family.post("member", f"/g/{game_id}/deals", version=1, **tap)).status == 200


async def test_ending_the_ways_back_in_shuts_out_whoever_came_by_one(family):
    way_back = await family.way_back()
    await family.post("second", "/join", link=way_back)
    await family.post("owner", "/links", do="renew-join")
    assert "Show my way back in" in await family.sees("second", "/links")
    await family.post("owner", "/links", do="renew-all")
    assert "Only a member" in await family.sees("second", "/links")
    assert (await family.post("second", "/join", link=way_back)).status == 403
    assert "Show my way back in" in await family.sees("owner", "/links")


async def test_the_link_to_join_does_not_demote_an_owner(family):
    await family.post("owner", "/join", link=family.links["join"])
    await family.post("owner", "/links", do="renew-join")
    assert "Show my way back in" in await family.sees("owner", "/links")


async def test_one_who_was_shut_out_starts_no_rematch_in_the_club_through_a_friend(family):
    old = await family.play("Anna Bo")
    await family.post("friend", f"/g/{old}/keep", link=await keeper_link(family, old))
    await family.post("owner", "/links", do="renew-join")
    await family.play("Emil Bo", phone="friend", rematch=old, club="")
    assert await family.kings() == ["Anna"]
    assert await family.own_table("friend") == ["Emil 1/1", "Bo 0/1"]


async def test_one_who_was_shut_out_cannot_take_a_game_along_by_their_own_keeper_link(family):
    game_id = await family.start()
    await family.post("member", f"/g/{game_id}/keep", link=await keeper_link(family, game_id))
    await family.post("owner", "/links", do="renew-join")
    assert (await family.post("member", f"/g/{game_id}/delete")).status == 403


async def test_a_member_who_leaves_keeps_nothing_of_the_club(family):
    game_id = await family.play()
    home = await family.post("member", "/leave")
    assert ("Your club" in words(home), game_id in home.body) == (False, False)
    assert "Rematch" not in await family.sees("member", f"/g/{game_id}")
    assert await family.kings() == ["Anna"]


async def test_only_an_owner_brings_games_back_from_a_backup(family, clock):
    game_id = await family.play()
    file = (await family.phone("member").get(f"/c/{family.id}/backup.json")).body
    clock.now += FRESH_SECONDS
    await family.post("owner", f"/g/{game_id}/delete")
    await family.post("member", "/files", upload=file)
    assert await family.kings() == []
    await family.post("owner", "/files", upload=file)
    assert await family.kings() == ["Anna"]


async def test_a_full_club_lets_an_owner_in_to_make_room(family, monkeypatch):
    monkeypatch.setattr(links, "MOST_LINKS", 1)
    refused = await family.post("late", "/join", link=family.links["join"])
    assert "at most 1 links and phones" in words(refused)
    await family.post("late", "/join", link=await family.way_back())
    assert "Renew the link to join" in await family.sees("late", "/links")


async def test_a_hall_of_fame_that_is_not_there_yet_is_not_stored_by_mistake(family, db):
    for path in ("/leave", "/links", "/delete", "/bring-back", "/settings"):
        await family.post("new", f"/c/mine{path}", do="renew-look")
    assert [club.name for club in await db.run(lambda tx: tx.find(Club))] == ["Sommerhuset"]


async def test_a_member_link_can_be_pasted_where_there_is_no_address_bar(family):
    page = await family.phone("installed").post("/bring", link=family.links["join"])
    assert "Start a game" in words(page)
