"""Each of a club's routes, with no link, another club's, a renewed one and a lesser one."""

import re

import pytest

from tests.family import Family, game_in, link_in
from tests.stored_games import addresses, words
from turtleking.clubs import links
from turtleking.games.access import invitations
from turtleking.games.club import club_key
from turtleking.games.games import Games
from turtleking.games.history.deleting import FRESH_SECONDS
from turtleking.store.keys import key_of
from turtleking.screens.routes import ROUTES

OPEN = {"GET ", "GET /kings", "GET /picture.png", "GET /person", "GET /join"}
CLUB_ROUTES = [
    (method, route.path.removeprefix("/c/{club_id}"))
    for route in ROUTES
    for method in route.methods.split()
    if "{club_id}" in route.path
]


async def outsider(family, kind):
    if kind == "of another club":
        other = await Family(family.games, family.clock).found("Naboerne")
        await other.post(kind, "/join", link=other.links["owner"])
    elif kind == "renewed":
        await family.post(kind, "/join", link=family.links["member"])
        await family.post("owner", "/links", renew="member")
    return family.phone(kind)


@pytest.mark.parametrize("kind", ["with no link", "of another club", "renewed"])
async def test_an_outsider_only_looks_and_learns_no_games_address(family, kind):
    played = [await family.play(), await family.enter(), await family.start()]
    await family.post("member", f"/g/{played[0]}/label", date="2026-10-01", note="Private")
    phone, before = await outsider(family, kind), await family.books()
    form = {"name": "Anna", "new_name": "X", "show": "member", "sure": "Sommerhuset"}
    form |= {"club_name": "X", "season_months": 1, "game": played[0], "do": "delete"}
    for method, path in CLUB_ROUTES:
        address = f"/c/{family.id}{path}?name=Anna"
        page = await (phone.get(address) if method == "GET" else phone.post(address, **form))
        assert page.status == (200 if f"{method} {path}" in OPEN else 403), (method, path)
        secrets = (*played, "Private", before.club.origin, *before.club.owners)
        assert not [each for each in secrets if each in str(page.body)], path
    for path in ("/new", "/new/preview", "/result", "/result/preview", "/party"):
        form = {"name": ["Anna", "Bo"], "king": "Bo", "date": "2026-10-17", "club": family.id}
        assert (await phone.post(path, **form)).status == 403, path
    assert await family.books() == before


@pytest.mark.parametrize("kind", ["with no link", "of another club", "renewed"])
async def test_an_outsider_who_has_a_games_address_can_change_nothing(family, games, kind):
    stored = await games.get(await family.start())
    phone = await outsider(family, kind)
    for address in addresses(stored, "POST"):
        await phone.post(address, version=1, type="end_game", player=1, outcome="turtle")
    assert await games.get(stored.id) == stored
    assert family.id not in (await phone.get(f"/g/{stored.id}/menu")).body


async def test_the_look_link_is_neither_a_cookie_nor_a_member_link(family):
    game_id = await family.start()
    for guess in (family.id, club_key(family.id)):
        assert game_id not in (await family.phone(guess).get("/history")).body
        assert (await family.post("stranger", "/join", link=guess)).status == 403


async def test_a_member_cannot_do_what_an_owner_does(family, clock):
    game_id = await family.play()
    clock.now += FRESH_SECONDS
    before = await family.books()
    for path, form in (
        ("/links", {"show": "owner"}),
        ("/links", {"renew": "member"}),
        ("/delete", {"sure": "Sommerhuset"}),
        (f"/g/{game_id}/delete", {}),
        ("/select", {"game": game_id, "do": "delete"}),
        ("/select", {"game": game_id, "do": "to_club"}),
    ):
        page = await family.post("member", path, **form)
        assert (page.status, "Only an owner" in words(page)) == (403, True), path
    assert await family.books() == before


async def test_a_member_deletes_their_own_mistake(family, clock):
    unfinished = await family.start()
    clock.now += FRESH_SECONDS
    for game_id in (unfinished, await family.enter()):
        assert "is deleted" in words(await family.post("member", f"/g/{game_id}/delete"))
    assert await family.kings() == []


async def test_every_member_keeps_every_game_and_its_rematch(family, games):
    game_id = await family.play("Anna Bo", phone="owner")
    await family.post("member", f"/g/{game_id}/undo", version=2)
    assert await family.kings() == [None]
    await family.post("member", f"/g/{game_id}/deals", version=3, player=1, outcome="showdown")
    again = await family.post("member", "/new", rematch=game_id, name=["Anna", "Bo"])
    assert await family.kings() == ["Bo", None]
    assert (await games.get(game_in(again))).club.id == family.id


async def test_renewing_shuts_out_a_games_own_host_on_every_process_until_they_are_back(family):
    game_id, tap = await family.start(), {"player": 1, "outcome": "turtle"}
    elsewhere = Family(Games(family.games.store, family.clock), family.clock)
    page = await elsewhere.post("owner", f"/c/{family.id}/links", renew="member")
    assert (await family.post("member", f"/g/{game_id}/deals", version=1, **tap)).status == 403
    assert (await family.post("member", "/join", link=family.links["member"])).status == 403
    assert "Sommerhuset" not in words(await family.phone("member").get("/"))
    await family.post("member", "/join", link=link_in(page, "member"))
    assert (await family.post("member", f"/g/{game_id}/deals", version=1, **tap)).status == 200


async def test_renewing_the_owner_links_leaves_only_the_phone_that_did_it(family):
    await family.post("second", "/join", link=family.links["owner"])
    await family.post("owner", "/links", renew="member")
    assert "Show an owner link" in await family.sees("second", "/links")
    await family.post("owner", "/links", renew="owner")
    assert "Only a member" in await family.sees("second", "/links")
    assert (await family.post("second", "/join", link=family.links["owner"])).status == 403
    assert "Show an owner link" in await family.sees("owner", "/links")


async def test_a_member_link_does_not_demote_an_owner(family):
    await family.post("owner", "/join", link=family.links["member"])
    assert "Show an owner link" in await family.sees("owner", "/links")


async def test_a_transfer_link_is_no_way_round_a_renewal(family):
    link = re.search(r'value="(.*?/bring#.*?)"', (await family.phone("owner").post("/move")).body)
    await family.phone("new").post("/bring", link=link[1])
    assert "Only a member" in await family.sees("new", "/links")


async def test_one_who_was_shut_out_has_no_part_in_a_rematch(family, games):
    old = [await family.play("Anna Bo"), await family.play("Bo Anna")]
    for game_id in old:
        secret = await invitations.invite(games, game_id, key_of("member"))
        await invitations.accept(games, game_id, secret, key_of("friend"))
    await family.post("owner", "/links", renew="member")
    await family.play("Emil Bo", phone="friend", rematch=old[0], club="")
    new = await games.get(await family.play("Carl Bo", phone="owner", rematch=old[1]))
    assert await family.kings() == ["Anna", "Bo", "Carl"]
    assert (new.state.keepers, new.state.invitations) == ({key_of("owner")}, ())
    assert "Ask one for a member link" in await family.sees("member", f"/new?players_of={old[0]}")


async def test_a_phone_leaves_the_club_and_keeps_its_own_games(family):
    game_id = await family.play()
    assert "Your club" not in words(await family.post("member", "/leave"))
    assert "Rematch" in await family.sees("member", f"/g/{game_id}")


async def test_only_an_owner_brings_games_back_from_a_backup(family):
    game_id = await family.play()
    file = (await family.phone("member").get(f"/c/{family.id}/backup.json")).body
    await family.post("owner", f"/g/{game_id}/delete")
    assert (await family.phone("member").post("/files", upload=file)).status == 403
    await family.phone("owner").post("/files", upload=file)
    assert await family.kings() == ["Anna"]


async def test_a_full_club_keeps_its_links_and_lets_an_owner_in(family, monkeypatch):
    monkeypatch.setattr(links, "MOST_KEYS", 4)
    refused = await family.post("late", "/join", link=family.links["member"])
    assert "at most 4 links and phones" in words(refused)
    assert (await family.post("late", "/join", link=family.links["owner"])).status == 200


async def test_deleting_the_club_takes_its_name_and_leaves_the_games_with_their_phones(family):
    game_id = await family.play()
    assert (await family.post("owner", "/delete", sure="")).status == 422
    await family.post("owner", "/delete", sure="sommerhuset ")
    assert "There is no club" in await family.sees("member")
    assert "Make a club" in await family.sees("member", f"/g/{game_id}")
    assert "Rematch" not in await family.sees("owner", f"/g/{game_id}")


async def test_a_member_link_can_be_pasted_where_there_is_no_address_bar(family):
    page = await family.phone("installed").post("/bring", link=family.links["member"])
    assert "Start a game" in words(page)
