"""The examples in docs/files.md."""

import json
import re
from pathlib import Path

from tests.sheet_files import reading
from tests.stored_games import Visitor, get, words
from tests.stories import told
from turtleking.formats.sheets import write_csv

PAGE = (Path(__file__).parents[2] / "docs/files.md").read_text("utf-8")
TYPED, EXPORTED, BACKUP = re.findall(r"```(?:csv|json)\n(.*?)```", PAGE, re.DOTALL)


def test_the_typed_sheet():
    found = reading(TYPED)
    assert (found.title, found.date.month, found.game.sheet.king.name) == ("Summer house", 7, "Åse")


def test_the_exported_sheet():
    found = reading(EXPORTED)
    written = write_csv(found.game.sheet, found.date, found.group, "en")
    assert written.decode("utf-8-sig").splitlines() == EXPORTED.splitlines()


async def test_the_backup(db):
    assert "new here" in words(await Visitor(db).post("/files", BACKUP.encode()))
    stored = await get(db, json.loads(BACKUP)["games"][0]["id"])
    assert told(stored.game) == "Bo:showdown"


async def test_a_backup_of_version_1_needs_only_ids_and_logs(db):
    games = [{"id": game["id"], "log": game["log"]} for game in json.loads(BACKUP)["games"]]
    old = {
        "format": "turtleking-backup",
        "version": 1,
        "games": games,
        "merged": {"Soeren": "Søren"},
    }
    await Visitor(db).post("/files", json.dumps(old).encode())
    assert told((await get(db, games[0]["id"])).game) == "Bo:showdown"
