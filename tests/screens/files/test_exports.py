import html
import json
import re
import time
from urllib.parse import parse_qs

import pytest

from tests.importing import backup_of, store
from tests.stored_games import GUEST, HOST, Visitor, history_of, run, seated, words
from turtleking.formats import backup
from turtleking.rules import CorrectDeal, EndGame, RecordDeal, Undo
from turtleking.screens.request import Request
from turtleking.screens.routes import handle


@pytest.fixture
def in_hawaii(monkeypatch):
    """The clock stands at 08:00 UTC on 15 January, which is the evening of the 14th there."""
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "HST10")
        time.tzset()
        yield
    time.tzset()


async def finished(db):
    return await run(db, await seated(db, "Anna Bo", limit=2), RecordDeal(2, "showdown"))


async def days(db, key=HOST):
    return [str(game.row.date) for game in (await history_of(db, key)).played]


async def test_games_that_overfill_a_file_are_saved_in_parts_that_all_restore(db, monkeypatch):
    for _ in range(5):
        await finished(db)
    old, new = Visitor(db), Visitor(db, "guest")
    monkeypatch.setattr(backup, "LARGEST_BACKUP", len(await backup_of(old)) * 6 // 10)
    page = await old.get("/backup.json?today=2026-12-24")
    links = re.findall(r'href="(/backup[^"]+)"', page.body)
    parts = [await old.get(html.unescape(link)) for link in links]
    assert parts[-1].filename == "turtle-king-backup-2026-12-24-3-of-3.json"
    for part in reversed(parts):
        await new.post("/files", part.body)
    assert words(await new.get("/c/mine")) == words(await old.get("/c/mine"))


@pytest.mark.usefixtures("in_hawaii")
@pytest.mark.parametrize(("today", "day"), [("", "2027-01-14"), ("2027-01-16", "2027-01-16")])
async def test_what_has_no_date_gets_the_phones_day_or_else_the_machines(db, today, day):
    visitor = Visitor(db)
    await visitor.post("/new", name=["Ib", "Li"], today=today)
    preview = await visitor.post("/files", pasted="Anna,Bo\n2,")
    await store(visitor, preview, today=today)
    assert await days(db) == [day, day]
    saved = await visitor.get(f"/backup.json?today={today}")
    assert saved.filename == f"turtle-king-backup-{day}.json"


@pytest.mark.usefixtures("in_hawaii")
async def test_an_old_backups_game_with_no_date_gets_the_machines_day(db):
    await seated(db)
    (game,) = json.loads(await backup_of(Visitor(db)))["games"]
    file = {"format": backup.MARK, "version": 1, "games": [{"id": game["id"], "log": game["log"]}]}
    await Visitor(db, "guest").post("/files", json.dumps(file).encode())
    assert await days(db, GUEST) == ["2027-01-14"]


async def logged(db, game_id):
    page = await Visitor(db).get(f"/g/{game_id}/export")
    play = json.loads(parse_qs(re.search(r'createPlay.html\?([^"]+)', page.body)[1])["data"][0])
    return play["playDate"], play.get("durationMin")


@pytest.mark.usefixtures("in_hawaii")
async def test_bg_stats_is_told_when_the_play_ended_on_the_games_own_date(db, clock):
    stored, visitor = await seated(db, "Anna Bo", limit=2), Visitor(db)
    clock.now += 1500
    stored = await run(db, stored, RecordDeal(1, "turtle"))
    clock.now += 600
    stored = await run(db, stored, EndGame(), Undo(), CorrectDeal(1, 2, "showdown"))
    await visitor.post(f"/g/{stored.id}/label", date="2027-01-14", group="Club")
    assert await logged(db, stored.id) == ("2027-01-15 08:25:00", 25)
    await visitor.post(f"/g/{stored.id}/label", date="2027-01-13")
    assert await logged(db, stored.id) == ("2027-01-13 10:30:00", None)


async def test_bg_stats_gets_an_imported_sheets_date(db):
    visitor = Visitor(db)
    preview = await visitor.post("/files", pasted="1/3 2026\nAnna,Bo\n2,\n2,\n2,")
    await store(visitor, preview)
    (game,) = (await history_of(db)).played
    assert await logged(db, game.id) == ("2026-03-01 10:30:00", None)


@pytest.mark.parametrize(
    ("accepted", "language", "row"),
    [
        ("en-DK,en;q=0.9", "en", "Anna;1;1;1,0"),
        ("da,en-US;q=0.7,en;q=0.3", "en", "Anna;1;1;1,0"),
        ("en,de-DE;q=0.8", "en", "Anna;1;1;1,0"),
        ("da;q=0.5,en-GB", "da", "Anna,1,1,1.0"),
        ("sr-Latn-RS", "en", "Anna;1;1;1,0"),
        ("de-CH", "en", "Anna;1;1;1.0"),
        ("fr-CA", "en", "Anna;1;1;1,0"),
        ("en-CA", "en", "Anna,1,1,1.0"),
        ("es-MX", "en", "Anna,1,1,1.0"),
        ("", "da", "Anna;1;1;1,0"),
        ("*", "en", "Anna,1,1,1.0"),
    ],
)
async def test_csv_follows_the_region(db, accepted, language, row):
    stored = await finished(db)

    async def saved(path):
        request = Request(db, "GET", path, "host", language, accepted=accepted)
        return (await handle(request)).body.decode()

    assert row in await saved("/c/mine/standings.csv")
    assert f"Anna{row[4]}Bo" in await saved(f"/g/{stored.id}/sheet.csv")
