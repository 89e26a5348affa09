import re

import pytest

from tests.stored_games import GUEST, HOST, Visitor, get, history_of, run, seated, words
from tests.stories import play
from turtleking import rules
from turtleking.clubs import people
from turtleking.people.turtles import Colour, Hat, Shell
from turtleking.screens.assets import PACKAGE
from turtleking.screens.frame.turtles.moods import mood
from turtleking.screens.render import environment

GREY = {"colour": "grey", "shell": "heart", "hat": "viking"}


async def choose(db, stored, player, device="host", **parts):
    return await Visitor(db, device).post(f"/g/{stored.id}/turtle", player=player, **GREY | parts)


async def test_every_part_has_a_name_and_a_drawing(db):
    page = (await Visitor(db).get("/")).body
    styles = (PACKAGE / "screens/frame/turtles/turtles.css").read_text()
    part_names = environment("en").get_template("frame/turtles/wording.html").module.part_names
    assert [[*names] for names in part_names.values()] == [[*Colour], [*Shell], [*Hat]]
    assert re.findall(r'id="shell-(\w+)"', page) == [*Shell]
    assert re.findall(r'id="hat-(\w+)"', page) == [*Hat, "crown"]
    assert re.findall(r"\.(\w+) {\s+--own", styles) == [*Colour]


@pytest.mark.parametrize(
    ("deals", "moods"),
    [
        ("", "calm calm calm"),
        ("Bo:showdown Anna:turtle", "hiding worried calm"),
        ("Anna:turtle Bo:showdown Bo:showdown", "calm out calm"),
        ("Bo:showdown Bo:showdown Anna:turtle Carl:leave", "crowned out calm"),
    ],
)
def test_a_mood_shows_how_the_player_stands(deals, moods):
    sheet = play("Anna Bo Carl", deals, limit=4).sheet
    assert [mood(sheet, player) for player in sheet.players] == moods.split()


async def test_a_change_moves_nobody_elses_turtle_and_outlives_a_new_name_and_undo(db):
    stored = await seated(db)
    await choose(db, stored, 1)
    after = await run(db, stored, rules.RenamePlayer(1, "Åse"), rules.RecordDeal(2, "turtle"))
    after = await run(db, after, rules.Undo())
    assert [x.look for x in after.turtles.values()] == [
        "grey-heart-viking",
        *(stored.turtles[player].look for player in (2, 3)),
    ]


async def test_anothers_turtle_a_wrong_part_and_a_watcher_are_refused(db):
    stored = await seated(db)
    await choose(db, stored, 1)
    assert "Anna has that very turtle" in words(await choose(db, stored, 2))
    assert (await choose(db, stored, 2, hat="crown")).status == 422
    assert (await choose(db, stored, 2, "watcher", hat="bow")).status == 403
    assert (await get(db, stored.id)).turtles[2] == stored.turtles[2]


async def test_a_turtle_follows_its_person_to_old_games_the_hall_and_a_late_join(db):
    old = await run(db, await seated(db, "Anna Bo", limit=1), rules.RecordDeal(1, "turtle"))
    await choose(db, await seated(db, "Anna Carl"), 1)
    host = Visitor(db)
    bo = f"/c/mine/people/{old.row.people['bo']}"
    for address in (f"/g/{old.id}", f"/g/{old.id}/sheet", "/c/mine/games", "/c/mine", bo):
        assert 'class="turtle grey' in (await host.get(address)).body, address
    late = await seated(db, "Dea Emil")
    await host.post(f"/g/{late.id}/players", version=1, name="anna")
    assert (await get(db, late.id)).turtles[3].look == "grey-heart-viking"


async def test_people_and_their_turtles_come_along_in_a_backup(db):
    await choose(db, await seated(db), 2)
    backup = (await Visitor(db).get("/backup.json")).body
    assert b'"version":4' in backup
    await Visitor(db, "guest").post("/files", upload=backup)
    here, there = [(await history_of(db, key)).people for key in (HOST, GUEST)]
    assert [(x.name, x.turtle) for x in there] == [(x.name, x.turtle) for x in here]
    assert there[1].turtle.look == "grey-heart-viking"


async def test_a_person_keeps_the_turtle_that_they_chose_last(db, clock):
    older, newer = await seated(db, "Anna Bo"), await seated(db, "Bo Carl")
    await choose(db, newer, 1, colour="blue")
    clock.now += 1
    await choose(db, older, 2)
    for stored in (await get(db, newer.id), await seated(db, "Bo Dea")):
        assert stored.turtles[1].look == "grey-heart-viking"


async def test_set_up_offers_the_last_table_first_and_merged_people_as_one(db, clock):
    first = await seated(db, "Soeren Bo Carl")
    clock.now += 1
    last, host = await seated(db, "Dea bo Søren"), Visitor(db)
    club, one, other = last.club, last.roster.find("Soeren"), last.roster.find("Søren")
    await db.run(lambda tx: people.edit(tx, club, one, merged_into=other.id), HOST)
    assert "Dea Bo Søren Carl" in words(await host.get("/new"))
    assert (await get(db, first.id)).sheet.players[0].name == "Søren"
