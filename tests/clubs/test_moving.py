"""Games on their way into a club and out of it, and the whole club as files."""

import json
import re
from contextlib import closing
from io import BytesIO

import pytest
from openpyxl import load_workbook

from tests.family import Family, game_in
from tests.stored_games import row_of, words
from turtleking.access.rights import FRESH_SECONDS
from turtleking.people.person import person_id
from turtleking.server.retention import erase_idle
from turtleking.sql.store import open_store
from turtleking.store import Club, Database, GameRow, Write

MY_GAMES = "/c/mine/select"


def undo_in(page):
    """The fields of the form that undoes."""
    form = re.search(r'class="note beside deleted">(.*?)</form>', page.body, re.DOTALL)[1]
    fields = {}
    for name, value in re.findall(r'name="(\w+)" value="(.*?)"', form):
        fields.setdefault(name, []).append(value)
    return fields


async def own_game(family, names, group=None):
    game_id = await family.play(names, phone="owner", club="mine")
    if group:
        await family.post("owner", MY_GAMES, game=game_id, do="to_group", to_group=group)
    return game_id


async def test_a_group_comes_along_and_then_counts_in_the_club_alone(family):
    for names, group in (("Anna Bo", "Huset"), ("Bo Anna", "huset"), ("Carl Bo", "Arbejdet")):
        await own_game(family, names, group)
    await family.found("Huset", group="Huset")
    assert await family.kings() == ["Anna", "Bo"]
    assert await family.own_table("owner") == ["Carl 1/1", "Bo 0/1"]


async def test_a_whole_hall_of_fame_becomes_a_club_and_the_next_game_begins_a_new_one(family):
    await own_game(family, "Anna Bo")
    await family.found("Huset", bring="everything")
    await own_game(family, "Carl Dea")
    assert await family.table() == ["Anna 1/1", "Bo 0/1"]
    assert await family.own_table("owner") == ["Carl 1/1", "Dea 0/1"]


async def test_founding_a_club_with_many_games_is_one_commit(family, store, monkeypatch):
    for _ in range(60):
        await own_game(family, "Anna Bo", "Huset")
    commits, commit = [], store.commit

    async def counted(writes):
        commits.append([type(write.record) for write in writes if isinstance(write, Write)])
        await commit(writes)

    monkeypatch.setattr(store, "commit", counted)
    await family.found("Huset", group="Huset")
    assert (Club in commits[0], commits[0].count(GameRow)) == (True, 60)
    assert await family.table() == ["Anna 60/60", "Bo 0/60"]


async def test_merged_spellings_come_along_and_can_still_be_parted(family):
    for names in ("Anna Bo", "Ana Bo"):
        await own_game(family, names, "Huset")
    await family.post("owner", f"/c/mine/people/{person_id('Anna')}", merge=person_id("Ana"))
    await family.found("Huset", group="Huset")
    assert await family.table() == ["Anna 2/2", "Bo 0/2"]
    await family.edit("Anna", part="Ana")
    assert await family.kings() == ["Anna", "Ana"]


async def test_games_that_leave_one_by_one_keep_their_merge(family):
    ids = [await family.play("Ana Bo"), await family.enter("Anna Bo")]
    await family.edit("Anna", merge="Ana")
    for game_id in ids:
        await family.post("owner", "/select", game=game_id, do="to_club")
    assert await family.own_table("owner") == ["Anna 2/2", "Bo 0/2"]


async def test_a_new_name_is_not_lost_when_a_game_goes_back_out_of_the_club(family):
    game_id = await own_game(family, "Bo Anna")
    await family.post("owner", MY_GAMES, game=game_id, do="to_club", to_club=family.id)
    await family.edit("Bo", new_name="Børge")
    await family.post("owner", "/select", game=game_id, do="to_club")
    assert "Børge is the Turtle King" in await family.sees("owner", f"/g/{game_id}")
    await own_game(family, "Bo Anna")
    assert await family.own_table("owner") == ["Børge 2/2", "Anna 0/2"]


async def test_a_table_follows_its_current_game_and_leaves_the_earlier_one_behind(family):
    first = await family.play("Anna Bo")
    second = await family.play("Bo Anna", rematch=first)
    await family.post("owner", "/select", game=second, do="to_club")
    assert second not in (await family.phone("member").get(f"/g/{first}")).body
    await family.play("Anna Bo", phone="owner", rematch=second, club="")
    assert await family.kings() == ["Anna"]
    assert await family.own_table("owner") == ["Anna 1/2", "Bo 1/2"]


async def test_a_finished_game_brings_its_evening_and_a_second_tap_founds_no_second_club(family):
    first = await own_game(family, "Anna Bo")
    second = await family.play("Bo Anna", phone="owner", rematch=first, club="")
    await own_game(family, "Carl Bo")
    clubs = [(await family.found("Aften", game=second, id="x")).id for _ in range(2)]
    assert (await family.kings(), len(set(clubs))) == (["Anna", "Bo"], 1)


async def test_a_member_undoes_a_move_into_the_club_but_not_next_week(family, clock):
    ids = [await family.play(names, club="mine") for names in ("Anna Bo", "Bo Anna")]
    move = {"game": ids, "do": "to_club", "to_club": family.id}
    page = await family.post("member", MY_GAMES, **move)
    assert ("2 games are moved." in words(page), await family.kings()) == (True, ["Anna", "Bo"])
    await family.post("member", MY_GAMES, **undo_in(page))
    assert await family.kings() == []
    page = await family.post("member", MY_GAMES, **move)
    clock.now += FRESH_SECONDS
    assert (await family.post("member", MY_GAMES, **undo_in(page))).status == 403


async def test_an_owner_removes_games_and_undoes_it(family, clock):
    ids = [await family.play("Anna Bo"), await family.enter("Bo Anna")]
    clock.now += FRESH_SECONDS
    for action, said in (("to_club", "2 games are moved"), ("delete", "2 games are deleted")):
        page = await family.post("owner", f"/c/{family.id}/select", game=ids, do=action)
        assert (said in words(page), await family.kings()) == (True, [])
        await family.post("owner", f"/c/{family.id}/select", **undo_in(page))
        assert await family.kings() == ["Bo", "Anna"]


async def test_one_game_that_may_not_move_stops_them_all(family):
    ids = [await family.play(club="mine"), await own_game(family, "Bo Anna")]
    page = await family.post("member", MY_GAMES, game=ids, do="to_club", to_club=family.id)
    assert (page.status, await family.kings()) == (404, [])


async def test_undoing_a_move_gives_each_game_its_own_group_back(family, db):
    ids = [await own_game(family, "Anna Bo", group) for group in (None, "Huset")]
    page = await family.post("owner", MY_GAMES, game=ids, do="to_group", to_group="Nye")
    await family.post("owner", MY_GAMES, **undo_in(page))
    assert [(await row_of(db, each)).group for each in ids] == [None, "Huset"]


@pytest.fixture
async def season(family):
    game_id = await family.play("Anna =Bo")
    await family.post("member", f"/g/{game_id}/label", date="2026-10-18", note="=1+1\r\nSjovt")
    await family.enter("Soeren Anna")
    await family.enter("Søren Anna", "2026-10-19")
    await family.post("member", "/people", name="Dea")
    await family.edit("Anna", new_name="Annie")
    await family.edit("Søren", merge="Soeren")
    form = {"club_name": "Sommerhuset", "season_start": "2026-08-01", "season_months": 6}
    await family.post("member", "/settings", **form)
    return family


async def saved(family, name):
    return (await family.phone("member").get(f"/c/{family.id}/{name}")).body


async def restored(db, clock, phone, file):
    """The club that is first on the phone's home page after the import."""
    family = Family(db, clock)
    await family.post(phone, "/files", upload=file)
    family.id = re.search(r'href="/c/(\w+)"', (await family.phone(phone).get("/")).body)[1]
    return family


async def test_the_workbook_has_the_whole_club_as_text(season):
    book = load_workbook(BytesIO(await saved(season, "club.xlsx")))
    assert [row[:3] for row in book["Standings"].values][1:] == [
        ("Søren", 2, 2),
        ("Annie", 1, 3),
        ("=Bo", 0, 1),
    ]
    assert list(book["Games"].values)[1:3] == [
        (1, "2026-10-17", "Søren", "Søren, Annie", None, None, None, None),
        (2, "2026-10-18", "Annie", "Annie, =Bo", 1, 2, None, "=1+1\nSjovt"),
    ]
    assert [row[2:] for row in book["Results"].values][1:5] == [
        ("Søren", 1, None),
        ("Annie", None, None),
        ("Annie", 1, 0),
        ("=Bo", 2, 2),
    ]
    assert list(book["Deals"].values)[1:] == [(2, "2026-10-18", 1, "=Bo", 2)]
    assert not [x for tab in book for row in tab for x in row if x.data_type == "f"]


async def test_the_backup_restores_on_another_server_with_new_links(season, clock, tmp_path):
    file, club = await saved(season, "backup.json"), (await season.history()).club
    assert not [x for x in (club.id, season.links["join"].rpartition("#")[2]) if x in file.decode()]
    with closing(open_store(f"sqlite:///{tmp_path}/other.db")) as store:
        there = await restored(Database(store, clock), clock, "heir", file)
        assert there.id != season.id
        assert await there.sees("visitor") == await season.sees("visitor")
        assert await there.sees("heir", "/games") == await season.sees("owner", "/games")
        assert await there.sees("heir", "/people") == await season.sees("owner", "/people")
        assert (await there.post("member", "/join", link=season.links["join"])).status == 403
        await there.edit("Søren", "heir", part="Soeren")
        assert await there.kings() == ["Soeren", "Annie", "Søren"]


@pytest.mark.parametrize("phone", ["owner", "stranger"])
async def test_on_the_same_server_it_takes_nothing_from_the_club_and_counts_once(season, phone):
    file, before = await saved(season, "backup.json"), await season.history()
    first, second = [await restored(season.db, season.clock, phone, file) for _ in range(2)]
    assert (first.id == second.id, first.id == season.id) == (True, phone == "owner")
    assert await first.kings() == ["Søren", "Annie", "Søren"]
    assert (await season.history()).played == before.played


async def test_a_deleted_club_comes_back_from_its_backup(season):
    file = await saved(season, "backup.json")
    await season.post("owner", "/delete")
    again = await restored(season.db, season.clock, "member", file)
    assert await again.kings() == ["Søren", "Annie", "Søren"]
    assert "3 games" in await again.sees("member", "/games")
    assert await season.own_table("member") == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda club: club.update(name="\n"),
        lambda club: club.update(origin="x"),
        lambda club: club.update(season_months=0),
        lambda club: club["people"][0].update(name="\n"),
        lambda club: club["people"][0].update(changed_at={"name": 1e300}),
    ],
)
async def test_a_damaged_club_is_refused_whole(season, db, damage):
    backup = json.loads(await saved(season, "backup.json"))
    damage(backup["clubs"][0])
    page = await season.phone("heir").post("/files", upload=json.dumps(backup).encode())
    assert page.status == 422
    assert len(await db.run(lambda tx: tx.find(Club))) == 1


async def test_a_club_that_plays_keeps_its_old_games_past_the_retention(family, db, clock):
    await family.play("Anna Bo")
    alone = game_in(await family.post("member", "/new", name=["Anna", "Bo"], club="mine"))
    clock.now += 1000
    await family.play("Bo Anna")
    await erase_idle(db, since=clock.now - 500)
    assert (await family.kings(), await row_of(db, alone)) == (["Anna", "Bo"], None)
    await erase_idle(db, since=clock.now + 500)
    assert [await db.run(lambda tx, x=x: tx.find(x)) for x in (GameRow, Club)] == [[], []]


async def test_the_home_page_leads_to_the_games_of_one_who_plays_only_in_a_club(family):
    await family.play("Bo Anna", "owner")
    home = await family.phone("member").get("/")
    assert "Bo leads 1–0" in words(home)
    assert 'href="/c/mine"' not in home.body
    assert f'href="/c/{family.id}/games"' in (await family.phone("owner").get("/c/mine/games")).body
