"""Every later release must open what release 1.0.0 has left here. Never rewrite those files."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.releases.frozen import fill_at_schema_0001, old_rows
from tests.servers import ApiGame, Server, turtleking
from tests.stored_games import Visitor, get, history_of, words
from tests.stories import told, totals
from turtleking.formats.codec import load
from turtleking.formats.log import load_event
from turtleking.rules.dealing.play_mode import PlayMode
from turtleking.sql.store import open_store
from turtleking.store.keys import key_of

HERE = Path(__file__).parent
CORRECTED, DEALT = "m" * 20, "g" * 20


@pytest.fixture(params=["1.0.0.db", "1.0.0.jsonl"])
def old(request, database, tmp_path):
    file = HERE / request.param
    if file.suffix == ".jsonl":
        assert turtleking("restore", file, "--database", database).returncode == 0
    elif database.startswith("sqlite"):
        shutil.copyfile(file, database.removeprefix("sqlite:///"))
    else:
        fill_at_schema_0001(database, old_rows(tmp_path, file))
    return database


@pytest.fixture
def store(old):
    with closing(open_store(old)) as store:
        yield store


async def test_a_mended_game_opens_whole(db):
    game = (await get(db, CORRECTED)).game
    assert (game.version, game.sheet.rules.limit) == (18, 3)
    assert told(game) == "Bo:turtle Bo:showdown Carl:showdown"
    assert totals(game) == {"Åse 🐢": 0, "Bo": 3, "Carl": 2, "Dorte": 1}
    assert [player.status for player in game.sheet.players] == ["in", "out", "left", "in"]
    assert game.player("Dorte").joined_after_deal == 3
    assert "Dorte" in words(await Visitor(db).get(f"/g/{CORRECTED}/changes"))


async def test_a_dealt_game_keeps_its_bot_seats_and_turned_cards(db):
    stored = await get(db, DEALT)
    assert told(stored.game) == "Anna:showdown"
    assert stored.game.player("Skjold").bot == "bold"
    assert stored.seats == {key_of("Anna"): 1, key_of("Bo"): 2}
    turned = stored.game.events[0].turned
    assert [sum(card.rank for card in hand.cards) for hand in turned.hands] == [7, 7, 27]
    assert [[cut.player for cut in cuts] for cuts in turned.cuts] == [[1, 2]]
    assert (await Visitor(db, "Anna").get(f"/g/{DEALT}")).status == 200


async def test_the_keepers_history_is_there(db):
    own = await history_of(db)
    filed = {game.id: (str(game.row.date), game.row.group) for game in own.played}
    assert filed == {CORRECTED: ("2026-12-24", "Sommerhuset"), DEALT: ("2027-01-15", None)}
    assert own.roster.counted_as(own.roster.find("Karl")).name == "Carl"


def test_its_tokens_still_keep_score_and_its_commands_are_not_run_again(old):
    with Server(old) as server:
        host, guest, stranger = (
            ApiGame(server, {"id": CORRECTED, "version": 18, "keeper_token": token})
            for token in ("host", "guest", "stranger")
        )
        assert stranger.deal(1).status_code == 403
        assert guest.deal(1, id="first", version=1).json()["version"] == 18
        assert host.send("redo").json()["over"]
        assert not guest.send("undo", version=19).json()["over"]


@pytest.mark.parametrize("name", ["1.0.0.csv", "1.0.0.xlsx"])
def test_its_exported_sheets_are_read(name):
    sheet = json.loads(turtleking("score", HERE / name, "--json").stdout)
    assert [(each["name"], each["total"], each["status"]) for each in sheet["players"]] == [
        ("Åse 🐢", 0, "in"),
        ("Bo", 3, "out"),
        ("Carl", 2, "left"),
        ("Dorte", 1, "in"),
    ]


def test_its_backup_comes_in_and_goes_out_the_same(tmp_path):
    file, database = HERE / "1.0.0.json", f"--database=sqlite:///{tmp_path}/games.db"
    assert turtleking("import", file, database).returncode == 0
    before, after = json.loads(file.read_bytes()), json.loads(turtleking("export", database).stdout)
    assert list(map(as_read, by_id(after))) == list(map(as_read, by_id(before)))
    assert [game["label"]["date"] for game in by_id(after)] == ["2027-01-15", "2026-12-24"]


def by_id(backup):
    return sorted(backup["games"], key=lambda game: game["id"])


def as_read(game):
    """Fields that have their default may be written or left out."""
    log = [entry | {"event": load_event(entry["event"])} for entry in game["log"]]
    return game["id"], log, load(PlayMode, game["way"])
