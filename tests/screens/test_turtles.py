import re

import pytest

from tests.stored_games import GUEST, HOST, Visitor, run, seated, words
from tests.stories import play
from turtleking import rules
from turtleking.games.history.roster import roster_of
from turtleking.people.turtles import Colour, Hat, Shell
from turtleking.screens.assets import PACKAGE
from turtleking.screens.frame.turtles.moods import mood
from turtleking.screens.frame.turtles.wording import PART_NAMES

GREY = {"colour": "grey", "shell": "heart", "hat": "viking"}


async def choose(games, stored, player, device="host", **parts):
    return await Visitor(games, device).post(
        f"/g/{stored.id}/turtle", player=player, **GREY | parts
    )


async def test_every_part_has_a_name_and_a_drawing(games):
    page = (await Visitor(games).get("/")).body
    styles = (PACKAGE / "screens/frame/turtles/turtles.css").read_text()
    assert [[*names] for names in PART_NAMES.values()] == [[*Colour], [*Shell], [*Hat]]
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


async def test_a_change_moves_nobody_elses_turtle_and_outlives_a_new_name_and_undo(games):
    stored = await seated(games)
    await choose(games, stored, 1)
    after = await run(games, stored, rules.RenamePlayer(1, "Åse"), rules.RecordDeal(2, "turtle"))
    after = await run(games, after, rules.Undo())
    assert [x.look for x in after.turtles.values()] == [
        "grey-heart-viking",
        *(stored.turtles[player].look for player in (2, 3)),
    ]


async def test_anothers_turtle_a_wrong_part_and_a_watcher_are_refused(games):
    stored = await seated(games)
    await choose(games, stored, 1)
    assert "Anna has that very turtle" in words(await choose(games, stored, 2))
    assert (await choose(games, stored, 2, hat="crown")).status == 422
    assert (await choose(games, stored, 2, "watcher", hat="bow")).status == 403
    assert (await games.get(stored.id)).turtles[2] == stored.turtles[2]


async def test_a_turtle_follows_its_person_to_old_games_the_hall_and_a_late_join(games):
    old = await run(games, await seated(games, "Anna Bo", limit=1), rules.RecordDeal(1, "turtle"))
    await choose(games, await seated(games, "Anna Carl"), 1)
    host = Visitor(games)
    for address in (f"/g/{old.id}", f"/g/{old.id}/sheet", "/history", "/fame", "/person?name=Bo"):
        assert 'class="turtle grey' in (await host.get(address)).body, address
    late = await seated(games, "Dea Emil")
    await host.post(f"/g/{late.id}/players", version=1, name="anna")
    assert (await games.get(late.id)).turtles[3].look == "grey-heart-viking"


async def test_people_and_their_turtles_come_along_in_a_backup(games):
    await choose(games, await seated(games), 2)
    backup = (await Visitor(games).get("/backup.json")).body
    assert b'"version":3' in backup
    await Visitor(games, "guest").post("/files", upload=backup)
    here, there = [(await roster_of(games, key)).people for key in (HOST, GUEST)]
    assert [person[:2] for person in there] == [person[:2] for person in here]
    assert there[1].turtle.look == "grey-heart-viking"
