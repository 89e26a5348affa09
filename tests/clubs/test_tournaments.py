"""A tournament in its club, in its host's own history, and on its guests' home pages."""

import re
from datetime import date

import pytest

from tests.party import REAL_CARDS
from tests.stored_games import words
from tests.sync.table import do, records
from tests.tournament import NAMES
from turtleking import rules
from turtleking.clubs import checkpoints, clubs, groups, scores
from turtleking.clubs.totals import Totals
from turtleking.games import erasing, filing
from turtleking.games.stored_game import IDLE_SECONDS
from turtleking.server.retention import erase_idle
from turtleking.store import Club, ClubPerson, GameRow, Grant, Table, Tournament
from turtleking.store.keys import key_of

ANNA = key_of("Anna")


@pytest.fixture
async def in_club(room, family):
    """Anna is an owner of the family's club, and has started a tournament there."""
    await family.post("Anna", "/join", link=await family.way_back())
    return await room.started(club=family.id, **REAL_CARDS)


async def with_an_upset(room):
    """The last into the final wins it."""
    stored = await room.to_the_final()
    name = stored.entrants[stored.final.entrants[-1]].name
    return await room.finish(kings=[name]), name


async def champions(db, address):
    async def read(tx):
        totals = await checkpoints.totals_of(tx, await clubs.at_address(tx, address))
        return {x.group: x.lead.leaders[0].name for x in scores.champions(totals, date.min)}

    return await db.run(read, ANNA)


async def act(room, action, page="select", club="mine", **fields):
    """On the page's one tournament."""
    phone = room.phone("Anna")
    (line,) = re.findall(
        r'name="tournament" value="(.*?)"', (await phone.get(f"/c/{club}/{page}")).body
    )
    return await phone.post(f"/c/{club}/{page}", do=action, tournament=line, **fields)


async def people(db, club):
    return sorted(each.name for each in await records(db, ClubPerson) if each.club == club)


async def test_the_final_gives_the_champion_and_the_order(in_club, family, db):
    stored, name = await with_an_upset(in_club)
    assert (await family.table())[0].split()[0] != name  # Another has more crowns.
    assert await champions(db, family.id) == {stored.row.name: name}
    page = await family.phone("member").get(f"/c/{family.id}")
    assert f"{name} is the champion" in words(page)
    places = sorted((place, stored.entrants[id].name) for id, place in stored.places.items())
    assert " ".join(f"{place} {name}" for place, name in places) in words(page)
    assert f"The reigning king {name}" in words(page)
    assert not re.search("Crown the champion|Undo, and play on", words(page))
    assert f'href="/t/{stored.id}"' in page.body
    assert name in await family.sees("stranger", "/champions")


async def test_the_link_to_look_gives_no_right_to_watch(in_club, family):
    stored = await in_club.to_the_final()
    for _ in range(2):
        page = await family.phone("stranger").get(f"/c/{family.id}")
        assert stored.row.name in words(page)
        assert not any(id in page.body for id in (stored.id, *stored.games))
        await in_club.finish()


async def test_the_title_follows_the_final(in_club, family, db):
    stored = await in_club.to_the_final()
    final, group = stored.final.game, stored.row.name
    await family.post("owner", "/close", group=group)
    assert await champions(db, family.id) == {}
    await do(db, final.id, ANNA, rules.EndGame())
    assert await champions(db, family.id) == {}
    await do(db, final.id, ANNA, "undo")
    for player in final.sheet.players[:2]:
        stored = await in_club.finish(kings=[player.name])
        assert await champions(db, family.id) == {group: player.name}
        await do(db, final.id, ANNA, "undo " * stored.final.game.row.deals)


async def test_the_order_is_kept_in_a_checkpoint(room, db):
    await room.started(**REAL_CARDS)
    stored, name = await with_an_upset(room)
    totals = await db.run(lambda tx: checkpoints.totals_of(tx, stored.club))
    again = Totals(totals.club, totals.roster).resumed(totals.to_json())
    assert again.tournaments == totals.tournaments
    assert scores.of_group(again, stored.row.name).lead.leaders[0].name == name


async def test_no_other_game_joins_it(in_club, family, db):
    stored = await in_club.to_the_end("Bo")
    club, day, group = stored.club, stored.row.date, stored.row.name
    assert await db.run(lambda tx: groups.going_on(tx, club, NAMES[:4], day, group)) is None
    await family.play(group=group, today=day)
    assert sum(row.group is None for row in await records(db, GameRow)) == 1


async def test_a_new_name_on_one_game_is_the_tournaments(in_club, family, db):
    first = (await in_club.to_the_next_round()).tables[0].game
    await family.post("Anna", f"/g/{first.id}/label", date="2027-01-02", group="Fredag", note="Hi")
    await in_club.finish()
    stored = await in_club.to_the_end("Bo")
    assert (stored.row.name, str(stored.row.date)) == ("Fredag", "2027-01-02")
    assert {(x.row.group, x.row.date) for x in stored.games.values()} == {
        ("Fredag", stored.row.date)
    }
    assert [x.id for x in stored.games.values() if x.row.note] == [first.id]
    assert await champions(db, family.id) == {"Fredag": "Bo"}


async def test_elsewhere_it_is_one_line_and_fills_no_roster(room, family, db, clock):
    await family.play("Anna Farmor", "Anna", club="")
    await room.started(**REAL_CARDS)
    stored = await room.to_the_end("Bo")
    assert await people(db, stored.club.id) == ["Anna", "Farmor"]
    assert "Bo is the champion" in words(await room.phone("Anna").get("/c/mine"))
    assert "Farmor" in words(await room.phone("Anna").get("/new"))
    clock.now += 3 * IDLE_SECONDS
    for phone, path in [(x, y) for x in ("Anna", "Carl") for y in ("/", "/more", "/c/mine/games")]:
        page = await room.phone(phone).get(path)
        assert page.body.count(f'href="/t/{stored.id}"') == 1, (phone, path)
        assert "Bo is the champion" in words(page)
        assert "9 players" in words(page)
        assert not any(id in page.body for id in stored.games)
    page = await room.phone("Anna").get(f"/c/mine/games?group={stored.row.name}")
    assert all(id in page.body for id in stored.games)


async def test_its_crowns_are_not_tonights_at_another_table(room, family):
    await family.play("Anna Farmor", "Anna", club="")
    await room.started(**REAL_CARDS)
    await room.to_the_end("Anna")
    assert "Tonight" not in words(await room.phone("Anna").get("/"))
    for _ in range(2):
        await family.play("Farmor Anna", "Anna", club="")
    assert "Tonight Farmor leads 2–0" in words(await room.phone("Anna").get("/"))


async def test_a_hall_of_strangers_has_a_champion_and_their_season_none(room, clock):
    await room.started(**REAL_CARDS)
    name, anna = (await room.to_the_end("Bo")).row.name, room.phone("Anna")
    clock.now += 400 * 24 * 3600
    assert words(await anna.get("/c/mine/champions")) == f"Champions Bo {name}"
    for path in ("", "?season=all", "/kings", "/people", "/club.xlsx", "/changes"):
        assert (await anna.get(f"/c/mine{path}")).status == 200


async def test_the_home_page_leads_back_to_tonights(room):
    await room.started(**REAL_CARDS)
    for _ in range(2):
        for phone in ("Anna", "Carl"):
            page = await room.phone(phone).get("/")
            assert f'href="/t/{room.id}">Back to the tournament' in page.body
            assert "Back to the party" not in words(page)
        await room.finish()
        await room.to_the_next_round()


async def test_it_moves_whole_and_its_people_join_only_a_named_club(room, family, db):
    await family.post("Anna", "/join", link=await family.way_back())
    await room.started(club="mine", **REAL_CARDS)
    own = (await room.to_the_next_round()).club.id
    await act(room, "to_club", to_club=family.id)
    assert await people(db, family.id) == sorted(NAMES[:9])
    await room.finish()
    stored = await room.to_the_end("Bo")
    assert (stored.table.club, len(stored.games)) == (family.id, 5)
    assert await champions(db, family.id) == {stored.row.name: "Bo"}
    await act(room, "to_club", club=family.id, to_club="mine")
    assert (await room.stored()).champion.name == "Bo"
    assert await people(db, own) == await people(db, family.id) == []


async def test_a_move_is_undone_whole(room, family, db):
    await family.post("Anna", "/join", link=await family.way_back())
    await room.started(club="mine", **REAL_CARDS)
    own = (await room.to_the_end("Bo")).club.id
    moved = await act(room, "to_club", to_club=family.id)
    change = re.search(r'name="change" value="(.*?)"', moved.body)[1]
    await room.phone("Anna").post("/c/mine/select", do="undo", change=change)
    stored = await room.stored()
    assert (stored.club.id, len(stored.games), await records(db, ClubPerson)) == (own, 5, [])


async def test_two_of_one_name_stay_apart_when_two_phones_become_one(room, family, db):
    await room.started(**REAL_CARDS)
    name = (await room.to_the_end("Bo")).row.name
    await family.post("Anna", "/clubs/new", club_name="Kontoret", bring="everything")
    club = (await room.stored()).club
    await room.started(club="mine", **REAL_CARDS)
    await room.to_the_end("Anna")
    await family.play("Anna Farmor", "new phone", club="")
    await family.new_phone("new phone", "Anna")
    assert (await room.stored()).champion.name == "Anna"
    await act(room, "to_club", to_club=club.look)
    assert await champions(db, club.look) == {name: "Bo", f"{name} (2)": "Anna"}


async def test_it_is_deleted_brought_back_and_erased_whole(room, db):
    await room.started()
    game = (await room.to_the_next_round()).tables[0].game
    assert "2 games are deleted" in words(await act(room, "delete"))
    for path in (f"/t/{room.id}", f"/g/{game.id}"):
        assert (await room.phone("Bo").get(path)).status == 404
    assert room.id not in (await room.phone("Bo").get("/")).body
    await act(room, "bring-back", "deleted")
    assert [x.game.row.countdown.ends for x in (await room.stored()).tables] == [None, None]
    await act(room, "delete")
    await act(room, "erase", "deleted")
    assert [await records(db, kind) for kind in (GameRow, Tournament, Table)] == [[]] * 3
    assert not any(grant.table for grant in await records(db, Grant))


async def test_it_goes_on_without_one_tables_game(room, db):
    await room.started(**REAL_CARDS)
    game = (await room.to_the_next_round()).tables[0].game
    await room.phone("Anna").post(f"/g/{game.id}/delete")
    await room.phone("Anna").post("/c/mine/deleted", do="erase", game=game.id)
    await room.finish()
    stored = await room.to_the_final()
    assert len(stored.games) == 4
    assert (await room.finish()).champion


@pytest.mark.parametrize("how", ["deleted", "club", "retention", "never begun"])
async def test_nothing_is_left_behind(room, db, clock, how):
    await room.started(**REAL_CARDS)
    if how != "never begun":
        await room.to_the_end("Bo")
    if how == "deleted":
        await act(room, "delete")
    elif how == "club":
        club = (await room.stored()).club
        await db.run(lambda tx: clubs.edit(tx, club, erase_at=tx.now), ANNA)
    assert not await db.run(erasing.erase_some_that_are_due)
    clock.now += filing.KEPT_SECONDS + 1
    if how == "retention":
        assert not await db.run(erasing.erase_some_that_are_due)
        await erase_idle(db, clock.now - 1)
    while await db.run(erasing.erase_some_that_are_due):
        pass
    assert [await records(db, kind) for kind in (GameRow, Tournament, Table)] == [[]] * 3
    assert bool(await records(db, Club)) == (how in ("deleted", "never begun"))


async def test_retention_waits_for_its_last_game(room, family, db, clock):
    await room.started(**REAL_CARDS)
    final = (await room.to_the_final()).final.game
    await erase_idle(db, final.began - 1)
    assert len((await room.stored()).games) == 5
    clock.now += 100
    await family.play("Anna Farmor", "Anna", club="")
    await erase_idle(db, final.began + 1)
    assert (len(await records(db, GameRow)), await records(db, Tournament)) == (1, [])
