"""The examples in docs/files.md."""

import re
from pathlib import Path

from tests.sheet_files import reading
from tests.stored_games import Visitor, get, history_of
from tests.stories import told
from turtleking.formats.sheets import write_csv

PAGE = (Path(__file__).parents[2] / "docs/files.md").read_text("utf-8")
TYPED, EXPORTED, BACKUP = re.findall(r"```(?:csv|json)\n(.*?)```", PAGE, re.DOTALL)


def test_the_typed_sheet():
    found = reading(TYPED)
    assert (found.title, found.date.month, found.game.sheet.king.name) == ("Summer house", 7, "Åse")


def test_the_exported_sheet():
    found = reading(EXPORTED)
    written = write_csv(found.game, found.date, found.group, "en")
    assert written.decode("utf-8-sig").splitlines() == EXPORTED.splitlines()


async def test_the_backup(db):
    await Visitor(db).post("/files", BACKUP.encode())
    (game,) = (await history_of(db)).played
    assert told((await get(db, game.id)).game) == "Bo:showdown"
