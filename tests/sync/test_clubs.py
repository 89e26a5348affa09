"""A member's phone has the whole club, and plays and edits with no server."""

import re

import pytest

from tests.family import Family, game_in, link_in
from tests.stored_games import get, history_of, let_keep, row_of, words
from tests.stories import told
from tests.sync.table import Keeper, come_to_rest, edit, erase, records, rematch
from turtleking import rules
from turtleking.clubs import clubs
from turtleking.rules.game_result import game_result
from turtleking.store import KINDS, Change, Club, ClubPerson, GameRow
from turtleking.sync.messages import KEY
from turtleking.sync.status import Saved

NAPKIN = {"name": ["Anna", "Bo"], "king": "Anna", "date": "2026-10-17"}


@pytest.fixture
async def family(on_server, clock):
    family = await Family(on_server, clock).found()
    await family.post("owner", "/people", name="Anna")
    return family


@pytest.fixture
async def member(new_store, on_server, family):
    await (phone := Keeper("member", new_store(), on_server)).sync()
    return phone


@pytest.fixture
async def owner(new_store, on_server, family):
    await (phone := Keeper("owner", new_store(), on_server)).sync()
    return phone


async def play_offline(phone, family, names="anna Bo"):
    """The first is king."""
    form = {"club": family.id, "name": names.split(), "limit": 2}
    game_id = game_in(await phone.offline.post("/new", **form))
    await phone.play(game_id, rules.RecordDeal(2, "showdown"))
    return game_id


async def table_on(phone, family):
    history = await history_of(phone.db, KEY, family.id)
    return [f"{x.name} {x.crowns}/{x.games}" for _, x in history.standings.ranked()]


async def all_agree(family, *phones):
    """Gives the standings that the server and all the phones have."""
    await come_to_rest(*phones)
    for phone in phones:
        assert await table_on(phone, family) == await family.table()
    return await family.table()


async def everything_on(phone):
    return repr([await records(phone.db, kind) for kind in KINDS])


async def test_a_game_its_rematch_and_a_result_join_the_club_on_the_return(family, member):
    assert "Start a game" in words(await member.offline.get(f"/c/{family.id}"))
    first = await play_offline(member, family)
    await member.offline.post("/new", rematch=first, name=["Anna", "Bo"])
    await member.offline.post("/result", **NAPKIN | {"club": family.id, "king": "Bo"})
    await member.sync()
    assert await family.kings() == ["Bo", "Anna", None]
    assert await member.saved(first) is Saved.EVERYWHERE
    await come_to_rest(member)


async def test_the_phone_has_the_standings_and_the_rating(family, member):
    for names in ("Anna Bo Carl", "Anna Carl Bo", "Bo Anna"):
        await family.play(names, "owner")
    await family.enter("Carl Anna", phone="owner")
    await member.sync()
    assert sorted(await table_on(member, family)) == ["Anna 2/4", "Bo 1/3", "Carl 1/3"]
    there, here = await family.history(), await history_of(member.db, KEY, family.id)
    ratings = [here.rating(person) for person in here.people]
    assert (ratings, len(set(ratings))) == ([there.rating(x) for x in there.people], 3)
    page = await member.offline.get(await family.person("Anna"))
    assert str(ratings[0]) in words(page).replace(",", "")


async def test_the_phone_has_nobody_elses_key(family, member, owner):
    await family.play(phone="owner")
    await member.sync()
    stored = await everything_on(member)
    assert "Carl" in stored
    assert (owner.key in stored, member.key in stored) == (False, False)


@pytest.mark.parametrize("typed", ["Anna", "Anne"])
@pytest.mark.parametrize("game_first", [False, True])
async def test_a_rename_on_the_server_does_not_double_the_person(family, member, typed, game_first):
    await family.play("Anna Bo")
    await member.sync()
    await family.post("owner", await family.person("Anna"), new_name="Anne")
    game_id = await play_offline(member, family, f"{typed} Bo")
    await member.replica.sync([game_id] if game_first else [])
    assert await all_agree(family, member) == ["Anne 2/2", "Bo 0/2"]
    await play_offline(member, family, "Anne Bo")
    assert await table_on(member, family) == ["Anne 3/3", "Bo 0/3"]


async def test_a_phone_that_never_knew_someone_adds_their_former_name(family, member):
    await family.play("Dea Bo")
    await family.post("owner", await family.person("Dea"), new_name="Dorte")
    await family.post("owner", await family.person("Dorte"), new_name="Dorthe")
    for name in ("Dea", "Dorte"):
        await member.offline.post(f"/c/{family.id}/people", name=name)
        await play_offline(member, family, f"{name} Bo")
    assert await all_agree(family, member) == ["Dorthe 3/3", "Bo 0/3"]


@pytest.mark.parametrize("by_hand", [False, True])
async def test_two_phones_that_add_the_same_name_add_one_person(family, member, owner, by_hand):
    for phone, name in ((member, "Dea"), (owner, "DEA")):
        if by_hand:
            await phone.offline.post(f"/c/{family.id}/people", name=name)
        await play_offline(phone, family, f"{name} Anna")
    assert await all_agree(family, member, owner) == ["Dea 2/2", "Anna 0/2"]
    assert len(await records(family.db, ClubPerson)) == 2


async def test_of_two_renames_the_later_holds(family, member, owner):
    await family.play("Anna Bo")
    await come_to_rest(member, owner)
    for phone, name in ((owner, "Anne"), (member, "Hanne")):
        await phone.offline.post(await family.person("Anna"), new_name=name)
    assert await all_agree(family, member, owner) == ["Hanne 1/1", "Bo 0/1"]


async def test_edits_made_offline_arrive_as_that_members_changes(family, member, owner):
    for names in ("Anna Bo", "Ana Carl"):
        await family.play(names, "owner")
    deleted, moved = await family.enter("Bo Anna"), await family.enter("Carl Anna")
    await member.sync()
    earlier = await records(family.db, Change)

    post, ana = member.offline.post, (await family.person("Ana")).rpartition("/")[2]
    await post(await family.person("Bo"), new_name="Bodil")
    await post(await family.person("Anna"), merge=ana)
    await post(await family.person("Carl"), retired="yes")
    await post(f"/g/{deleted}/delete")
    await post("/clubs/new", club_name="Kontoret")
    (office,) = [club for club in await records(member.db, Club) if club.name == "Kontoret"]
    await post(f"/c/{family.id}/select", do="to_club", to_club=office.look, game=moved)
    await member.sync()

    assert sorted(await all_agree(family, member, owner)) == ["Anna 2/2", "Bodil 0/1", "Carl 0/1"]
    assert (await family.history()).roster.find("Carl").retired
    (game,) = (await history_of(family.db, member.key, office.look)).played
    assert (game.id, await owner.replica.find(moved)) == (moved, None)
    made = [x for x in await records(family.db, Change) if x not in earlier and x.club == family.id]
    edited = {name for change in made for each in change.edits for name in each.after}
    assert edited == {"name", "merged_into", "retired", "erase_at", "club"}
    assert {change.user for change in made} == {member.key}


async def test_a_phones_own_club_and_people_meet_those_on_the_server(on_server, host):
    await host.online.post("/result", **NAPKIN)
    await host.offline.post("/c/mine/people", name="Dea")
    await host.offline.post("/result", **NAPKIN | {"king": "Bo"})
    await come_to_rest(host)
    for db, key in ((on_server, host.key), (host.db, KEY)):
        history = await history_of(db, key)
        assert ([x.name for x in history.people], len(history.played)) == (["Anna", "Bo", "Dea"], 2)
        assert len(await records(db, Club)) == 1


@pytest.mark.parametrize("synced_before", [False, True])
async def test_an_own_club_that_is_named_offline_keeps_its_address(on_server, host, synced_before):
    await host.offline.post("/result", **NAPKIN)
    if synced_before:
        await host.sync()
    await host.offline.post("/clubs/new", club_name="Kontoret", bring="everything")
    (club,) = await records(host.db, Club)
    await come_to_rest(host)
    assert len((await history_of(on_server, host.key, club.look)).played) == 1


@pytest.mark.parametrize(("choice", "count"), [("another", 2), ("drop", 1)])
async def test_two_members_who_enter_one_napkin_are_asked(family, member, owner, choice, count):
    for phone in (owner, member):
        second = game_in(await phone.offline.post("/result", club=family.id, **NAPKIN))
    for phone in (owner, member, member):
        await phone.sync()
    assert (await member.saved(second), await family.kings()) == (Saved.NEEDS_ATTENTION, ["Anna"])
    assert "already a game" in words(await member.offline.get(f"/g/{second}/attention"))
    await member.decide(second, choice)
    assert await all_agree(family, member, owner) == [f"Anna {count}/{count}", f"Bo 0/{count}"]


async def shut_out(family):
    await family.post("owner", "/links", do="renew-join")


async def sign_out(family):
    page = await family.post("member", "/phones")
    await family.post("new phone", "/bring", link=re.search(r"/bring#[\w-]+", page.body)[0])
    page = await family.phone("new phone").get("/phones")
    handle = re.search(r'name="sign_out" value="(.*?)"', page.body)[1]
    await family.post("new phone", "/phones", sign_out=handle)


@pytest.mark.parametrize("end", [shut_out, sign_out])
async def test_a_phone_that_is_put_out_forgets_the_club(family, member, end):
    await family.play("Bo Carl")
    await member.sync()
    await end(family)
    await come_to_rest(member)
    assert not re.search(f"Sommerhuset|Anna|Carl|{family.id}", await everything_on(member))


@pytest.mark.parametrize("end", [shut_out, sign_out])
async def test_but_it_keeps_its_unsent_deals(family, member, end):
    await family.play("Bo Carl")
    game_id = await family.start("Dea Emil")
    await member.sync()
    await member.play(game_id, "Dea:turtle")
    await end(family)
    for _ in range(2):
        await member.sync()
    assert not re.search("Sommerhuset|Anna|Carl", await everything_on(member))
    assert await member.saved(game_id) is Saved.ONLY_HERE
    await member.offline.post("/only-here")
    await come_to_rest(member)
    (own,) = (await history_of(family.db, member.key)).played
    assert told((await get(family.db, own.id)).game) == "Dea:turtle"
    assert told((await get(family.db, game_id)).game) == ""


async def test_after_a_renewal_the_game_waits_on_the_phone_for_a_new_link(family, member):
    game_id = await play_offline(member, family)
    await shut_out(family)
    await member.sync()
    assert (await member.saved(game_id), await family.kings()) == (Saved.ONLY_HERE, [])
    assert "becomes your own copy" in words(await member.offline.get("/only-here"))
    assert "Sommerhuset" not in words(await member.offline.get("/"))
    link = link_in(await family.phone("owner").get(f"/c/{family.id}/links"), "join")
    await family.post("member", "/join", link=link)
    await member.sync()
    assert await family.kings() == ["Anna"]
    assert await all_agree(family, member) == ["Anna 1/1", "Bo 0/1"]
    assert "Sommerhuset" in words(await member.offline.get("/"))


async def test_if_the_club_is_deleted_the_game_can_be_kept_as_the_phones_own(family, member):
    game_id = await play_offline(member, family)
    await family.post("owner", "/delete")
    await member.sync()
    assert await member.saved(game_id) is Saved.NEEDS_ATTENTION
    copy = game_in(await member.decide(game_id, "copy"))
    await come_to_rest(member)
    assert (await get(family.db, copy)).club == await family.db.run(clubs.own, member.key)


async def test_a_member_plays_on_in_a_game_that_another_started(family, member, owner):
    form = {"club": family.id, "name": ["Anna", "Bo"], "limit": 2}
    game_id = game_in(await owner.offline.post("/new", **form))
    await owner.sync()
    await member.replica.sync([game_id])
    await member.play(game_id, "Anna:showdown")
    await member.sync()
    assert await family.kings() == ["Bo"]


async def test_a_note_written_offline_leaves_anothers_correction_alone(family, member, owner):
    game_id = game_in(await member.offline.post("/result", club=family.id, **NAPKIN))
    await member.sync()
    await edit(family.db, game_id, owner.key, result=game_result(["Anna", "Bo"], "Bo"))
    await member.offline.post(f"/g/{game_id}/label", date="2026-10-17", note="Regnvejr")
    await member.sync()
    (game,) = (await family.history()).played
    assert (game.king.name, game.row.note) == ("Bo", "Regnvejr")
    assert await all_agree(family, member) == ["Bo 1/1", "Anna 0/1"]


async def test_a_game_that_is_dropped_comes_back_with_its_people(family, member):
    game_id = await family.play("Dea Emil", "owner")
    await family.post("owner", await family.person("Dea"), new_name="Dorte")
    await member.sync()
    await member.replica.run(delete_all)
    await member.sync()
    assert "Only an owner" in words(await member.offline.get(f"/g/{game_id}/attention"))
    await member.decide(game_id, "drop")
    assert await all_agree(family, member) == ["Dorte 1/1", "Emil 0/1"]


async def test_a_tail_for_a_game_that_has_left_the_club_stays_out_of_it(family, member):
    game_id = await family.start()
    await member.sync()
    await member.play(game_id, "Bo:turtle")
    await family.post("owner", "/select", do="to_club", game=game_id)
    await member.sync()
    copy = game_in(await member.decide(game_id, "copy"))
    await come_to_rest(member)
    assert (told((await get(family.db, copy)).game), await family.kings()) == ("Bo:turtle", [])


async def delete_all(tx):
    for row in await tx.find(GameRow):
        tx.update(row, erase_at=tx.now + 60)


async def test_a_phone_does_not_bring_back_someone_who_has_been_erased(family, member):
    game_id = await family.play("Dea Anna")
    await family.post("owner", await family.person("Dea"), new_name="Dorte")
    await member.sync()
    await erase(family.db, game_id)
    await come_to_rest(member)
    for db in (family.db, member.db):
        assert [person.name for person in await records(db, ClubPerson)] == ["Anna"]


async def test_a_keeper_who_is_no_member_gets_only_the_game_and_its_people(family, guest):
    await family.play("Carl Dea")
    game_id = await family.start("Ana Bo")
    await family.post("owner", await family.person("Bo"), new_name="Hemmelig")
    await family.post("owner", await family.person("Bo"), new_name="Bodil")
    ana = (await family.person("Ana")).rpartition("/")[2]
    await family.post("owner", await family.person("Anna"), merge=ana)
    await let_keep(family.db, game_id)
    await guest.sync()
    assert [player.name for player in (await guest.get(game_id)).sheet.players] == ["Anna", "Bodil"]

    second = await rematch(guest.db, game_id, KEY, "Anna Bodil")
    await come_to_rest(guest)
    assert (await row_of(family.db, second)).club == family.id
    origin = (await family.history()).club.origin
    secrets = f"Sommerhuset|Carl|Dea|Hemmelig|{family.id}|{origin}"
    assert not re.search(secrets, await everything_on(guest))


async def test_a_keeper_who_joins_gets_the_game_into_the_club(family, guest):
    await let_keep(family.db, game_id := await family.play("Anna Bo"))
    await guest.sync()
    await family.post("guest", "/join", link=family.links["join"])
    assert await all_agree(family, guest) == ["Anna 1/1", "Bo 0/1"]
    assert (await guest.get(game_id)).table.club == family.id


async def closed_groups(family, *phones):
    await come_to_rest(*phones)
    found = [
        (await records(x, Club))[0].closed_groups for x in (family.db, *(x.db for x in phones))
    ]
    assert len(set(found)) == 1
    return found[0]


async def test_two_phones_each_close_a_group_while_apart(family, member, owner, clock):
    await family.post("owner", "/close", group="Easter")
    assert await closed_groups(family, member, owner) == ("easter",)
    for phone, form in (
        (member, {"group": "Ski"}),
        (owner, {"group": "Summer"}),
        (member, {"group": "Easter", "reopen": "yes"}),
    ):
        clock.now += 1
        await phone.offline.post(f"/c/{family.id}/close", **form)
    assert await closed_groups(family, member, owner) == ("ski", "summer")
