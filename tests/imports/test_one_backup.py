"""One backup holds everything, and gives no right over what is another's."""

import json

import pytest

from tests import histories
from tests.importing import backup_of
from tests.servers import turtleking
from tests.stored_games import Visitor, history_of, let_keep, words
from turtleking.clubs import clubs
from turtleking.screens.request import Site
from turtleking.sql.store import open_store
from turtleking.store import Database
from turtleking.store.keys import key_of


@pytest.fixture
def empty(tmp_path, clock):
    store = open_store(f"sqlite:///{tmp_path}/empty.db")
    yield Database(store, clock)
    store.close()


@pytest.fixture
async def member(family):
    """Their club and their own hall of fame each have a rename, a merge and a retired person."""
    phone = family.phone("member")
    for club, names in ((family.id, "Anna Bo Carl Karl"), ("mine", "Åse Ib Søren Soeren")):
        renamed, retired, kept, merged = names.split()
        await family.play(f"{renamed} {retired} {kept}", club=club)
        game = await family.play(f"{merged} {renamed}", club=club)
        await family.post("member", f"/g/{game}/label", date="2026-07-11", group="Ferie", note="!")
        await family.enter(f"{retired} {renamed}", club=club)
        await family.start(f"{renamed} {kept}", club=club)
        roster = (await history_of(family.db, key_of("member"), club)).roster
        for name, form in (
            (renamed, {"new_name": "Mor"}),
            (kept, {"merge": roster.find(merged).id}),
            (retired, {"retired": "yes"}),
        ):
            await family.post("member", f"/c/{club}/people/{roster.find(name).id}", **form)
    await family.play("Bo Carl", "owner")
    await family.post("owner", "/people", name="Dea")
    return phone


async def all_that(phone):
    """What each of the phone's clubs has, by the club's name."""

    async def read(tx):
        return [await histories.history_of(tx, club) for club in await clubs.of_user(tx)]

    return {
        each.club.name: (
            [
                (x.name, x.crowns, x.games, each.rating(x.person))
                for _, x in each.standings.ranked()
            ],
            [(x.name, x.former_names, x.retired, x.turtle) for x in each.people],
            [
                (x.row.date, x.row.group, x.row.note, x.deals, [one.name for one in x.players])
                for x in each.played
            ],
        )
        for each in await phone.db.run(read, key_of(phone.device))
    }


async def hall_of_fame(phone):
    standings = (await history_of(phone.db, key_of(phone.device))).standings
    return [f"{x.name} {x.crowns}/{x.games}" for _, x in standings.ranked()]


@pytest.mark.parametrize("where", ["same server", "empty server", "no server"])
async def test_one_backup_brings_back_everything(member, empty, clock, where):
    heir = {
        "same server": Visitor(member.db, "heir"),
        "empty server": Visitor(empty, "heir"),
        "no server": Visitor(
            Database(empty.store, clock, on_phone=True), site=Site(pocket=True, on_phone=True)
        ),
    }[where]
    before, file = await all_that(member), await backup_of(member)
    assert sorted(await hall_of_fame(member)) == ["Ib 1/2", "Mor 1/3", "Søren 1/2"]
    assert before.keys() == {"", "Sommerhuset"}

    said = "9 games are restored" if where == "same server" else "9 games are new here"
    assert said in words(await heir.post("/files", file))
    assert await all_that(heir) == before
    assert "9 games were here already" in words(await heir.post("/files", await backup_of(heir)))
    for phone in (heir, member):
        assert "9 games were here already" in words(await phone.post("/files", file))
        assert await all_that(phone) == before


async def test_the_commands_move_everything_to_an_empty_server(member, empty, tmp_path):
    file = tmp_path / "all.json"
    turtleking("export", "--output", file, "--database", f"sqlite:///{tmp_path}/games.db")
    said = turtleking("import", file, "--database", f"sqlite:///{tmp_path}/empty.db").stdout
    heir = Visitor(empty, "heir")
    await heir.post("/bring", link=said.split()[-1])
    assert await all_that(heir) == await all_that(member)


async def test_the_commands_bring_back_what_was_deleted_on_the_same_server(
    family, member, tmp_path
):
    file, database = tmp_path / "all.json", f"sqlite:///{tmp_path}/games.db"
    before = await all_that(member)
    turtleking("export", "--output", file, "--database", database)
    own = (await history_of(member.db, key_of("member"))).played
    await member.post("/c/mine/select", game=[game.id for game in own], do="delete")
    await family.post("owner", "/delete")
    said = turtleking("import", file, "--database", database).stdout
    assert said == "4 games brought up to date. 5 games already here.\n"
    assert await all_that(member) == before


async def test_the_command_gives_an_owner_link_for_a_clubs_backup(family, member, empty, tmp_path):
    (file := tmp_path / "club.json").write_bytes(await backup_of(member, f"/c/{family.id}"))
    said = turtleking("import", file, "--database", f"sqlite:///{tmp_path}/empty.db").stdout
    heir = Visitor(empty, "heir")
    await heir.post("/bring", link=said.split()[-1])
    assert await all_that(heir) == {"Sommerhuset": (await all_that(member))["Sommerhuset"]}


@pytest.mark.parametrize("step", [1, -1], ids=["own first", "club first"])
@pytest.mark.parametrize("is_same_server", [True, False])
async def test_a_clubs_backup_as_well_leaves_the_hall_of_fame_alone(
    family, member, empty, step, is_same_server
):
    files = [await backup_of(member)]
    await family.play("Dea Bo", "owner")
    files.append(await backup_of(family.phone("owner"), f"/c/{family.id}"))
    heir = Visitor(member.db if is_same_server else empty, "heir")
    for file in files[::step]:
        await heir.post("/files", file)
    assert await all_that(heir) == await all_that(member)


@pytest.mark.parametrize("step", [1, -1], ids=["own first", "club first"])
async def test_a_game_kept_for_others_is_restored_but_counts_only_in_its_club(family, empty, step):
    game, guest = await family.play(), family.phone("guest")
    await let_keep(family.db, game)
    files = [await backup_of(guest), await backup_of(family.phone("owner"), f"/c/{family.id}")]
    assert "1 game was here already" in words(await guest.post("/files", files[0]))
    heir = Visitor(empty, "heir")
    for file in files[::step]:
        await heir.post("/files", file)
        assert ((await heir.get(f"/g/{game}")).status, await hall_of_fame(heir)) == (200, [])
    club = (await all_that(family.phone("owner")))["Sommerhuset"]
    assert (await all_that(heir))["Sommerhuset"] == club


async def test_a_backup_gives_no_right_over_anothers_game_or_club(family, member):
    before, raw = await all_that(member), await backup_of(member)
    assert family.id not in raw.decode()
    file = json.loads(raw)
    later = family.clock.now + 60
    for club in file["clubs"]:
        club |= {"name": "Mine now", "changed_at": {"name": later}}
    for game in file["games"] + file["results"]:
        game |= {"label": game["label"] | {"group": "Mine"}, "changed_at": {"group": later}}
    stranger = family.phone("stranger")
    with_real_id = json.dumps(file).replace(file["clubs"][0]["id"], family.id)
    done = await stranger.post("/files", with_real_id.encode())
    assert ("9 games are restored" in words(done), family.id in done.body) == (True, False)

    assert await all_that(member) == before
    assert (await stranger.get(f"/c/{family.id}/games")).status == 403
    for game in file["games"] + file["results"]:
        assert (await stranger.get(f"/g/{game['id']}/label")).status == 403
    assert "Mine now" not in await family.sees("owner")


async def test_a_members_backup_does_not_bring_back_what_an_owner_removed(family):
    game, member = await family.play(), family.phone("member")
    file = await backup_of(member)
    family.clock.now += 3600
    for action in ("delete", "erase"):
        await family.post("owner", "/select", game=game, do=action)
        assert (await member.post("/files", file)).status == 200
        assert await family.kings() == []
