"""Wrote the files in this folder. It runs only against commit d14d25d. Never rewrite them.

In a clone of that commit, after `scripts/install dev` and `scripts/programs`:

    TZ=UTC PYTHONPATH=. .venv/bin/python PATH/TO/write.py NEW_FOLDER

Ids, secrets and cards are random, so each run gives other files. story.py says what was done.
expected.json says what that commit showed at the moment `clock`, and refers to games and phones by
the names in its `ids` and `devices`:

- `games`: `turtles` are what a watcher sees, and `turtles_for_keepers` has the keepers who see
  others. A result has only the latter. `typed_names` are those in the log, and `names` those shown.
- `phones`: `hosts` and `only_keeps` are rights, which also come with a role in a club. `history` is
  the list under All games, newest first. `hall_of_fame` counts that list.
- `links` and `tokens`: what each gave to a stranger, on a fresh copy of games.db.
- `phone.json`: as it stands, and `after_sync` what a copy of games.db showed once it had pushed.
  Each tail in tails.json was posted alone in a list, in that order, after `sync_list`.
- `backups`: as a new phone sees each, having imported it into an empty installation.

Copy games.db before opening it: it is in WAL mode, and opening it may write.
"""

# Ruff sorts imports by the modules that exist today, and these are that commit's.
# isort: skip_file

import asyncio
import json
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import record
import story
from actors import CLOCK, NAMES, Engine, Installation, scratch

from tests.worker.stored import page_and_store
from turtleking.bundle.build import build
from turtleking.clubs import clubs
from turtleking.games.games import Games
from turtleking.games.keys import new_secret
from turtleking.sync.messages import Tail, read
from turtleking.sync.tails import how_saved

BACKUPS = ("backup-2.json", "backup-3.json", "club-backup.json", "export.json")


def save(file, data):
    file.write_text(json.dumps(data, ensure_ascii=False, indent=1) + "\n", "utf-8")


async def play(folder, replica, pocket):
    """Gives the API's results, and the sheet that the static site imported."""
    await Installation(folder / "games.db").start_once()
    async with Installation(folder / "games.db") as server:
        await story.own_games(server)
        await story.other_keepers(server)
        await story.sheets_only(server)
        await story.club(server)
        await story.deleted_club(server)
        results = await story.api(server)
        await story.commands(server)
        imported = await story.pocket(pocket)
        await story.replica(server, replica)
        await story.evening(server)
        await story.deletions(server)
        CLOCK.now, CLOCK.step = float(int(CLOCK.now) + 1), 0
        for name, phone, path in (
            ("backup-2.json", "importer", ""),
            ("backup-3.json", "first phone", ""),
            ("club-backup.json", "owner", f"/c/{NAMES.clubs[story.CLUB]}"),
        ):
            (folder / name).write_bytes((await server.phone(phone).get(f"{path}/backup.json")).body)
        await server.command("export", "--output", folder / "export.json")
        await server.command("dump", folder / "dump.jsonl")
    return results, imported


async def installation_shown(file, results):
    tokens = {
        story.CLUB: NAMES.devices["member"],
        "Kontoret": NAMES.tokens["member token of Kontoret"],
    }
    async with scratch(file) as server:
        phones = {name: server.phone(name) for name in NAMES.devices}
        shown = {
            "links": {name: await record.link_shown(file, x) for name, x in NAMES.links.items()},
            "tokens": {name: await record.token_shown(file, x) for name, x in NAMES.tokens.items()},
            "games": await record.games_shown(server.games, phones, server),
            "tables": await record.tables_shown(server, phones),
            "phones": {name: await record.phone_shown(phone) for name, phone in phones.items()},
            "clubs": {
                name: await record.club_shown(server, club_id, tokens.get(name))
                for name, club_id in NAMES.clubs.items()
            },
            "remembered_answers": {
                name: await record.answers_shown(phones[name], x)
                for name, x in NAMES.answers.items()
            },
        }
        for each in results.values():
            again = await server.api(each["path"], each["body"], each["token"])
            each["status_when_sent_again"] = again.status_code
    return shown | {"api_results": results}


async def engine_shown(engine):
    games = await record.games_shown(engine.games, {"phone": engine})
    return {"games": games, "phone": await record.phone_shown(engine)}


async def replica_shown(folder, replica):
    """It then gets its signal back, against a copy of the installation."""
    shown = {"device": "offline member"} | await engine_shown(replica)
    found = await record.every_game(replica.games)
    shown["saved"] = {name: how_saved(stored) for name, stored in found.items()}
    shown["club_people"] = {
        club.name: {name: turtle.look for name, turtle in club.people.turtles.items()}
        for club in await clubs.of_phone(replica.games, replica.key)
    }
    async with scratch(folder / "games.db") as server:
        await replica.sync(server)
        (_, shown["sync_list"], _), *exchanges = replica.posted
        pushed = [
            (x[0], answers[0]) for _, x, answers in exchanges if not read(Tail, x[0]).is_empty
        ]
        assert not any(answer["refused"] for _, answer in pushed)
        save(folder / "tails.json", [tail for tail, _ in pushed])
        shown["tails"] = [NAMES.of(tail["id"]) for tail, _ in pushed]
        phone = server.phone("offline member")
        games = await record.games_shown(server.games, {"phone": phone}, server)
        shown["after_sync"] = {
            "games": {name: games[name] for name in shown["tails"]},
            "phone": await record.phone_shown(phone),
            "club": await record.club_shown(server, NAMES.clubs[story.CLUB], phone.device),
        }
    return shown


async def write(folder, site):
    async with page_and_store(site) as (one, _), page_and_store(site) as (other, _):
        cookie = NAMES.devices["offline member"] = new_secret()
        replica, pocket = Engine(one, cookie), Engine(other)
        results, imported = await play(folder, replica, pocket)
        save(folder / "phone.json", await replica.storage())
        save(folder / "pocket.json", await pocket.storage())
        expected = {
            "clock": CLOCK.now,
            "clock_utc": datetime.fromtimestamp(CLOCK.now, UTC).isoformat(),
            "ids": {"games": NAMES.games, "clubs": NAMES.clubs},
            "devices": NAMES.devices,
            **await installation_shown(folder / "games.db", results),
            "phone.json": await replica_shown(folder, replica),
            "pocket.json": await engine_shown(pocket)
            | {"remembered_answers": await record.answers_shown(pocket, imported)},
            "backups": {},
        }
    for name in BACKUPS:
        raw = (folder / name).read_bytes()
        expected["backups"][name] = {
            "version": json.loads(raw)["version"]
        } | await record.backup_shown(raw)
    save(folder / "expected.json", expected)
    with closing(sqlite3.connect(folder / "games.db")) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def main():
    (folder := Path(sys.argv[1]).resolve()).mkdir()
    CLOCK.go_to("2026-02-01")
    Games.__init__.__defaults__ = (CLOCK,)  # The commands and the worker make their own.
    with TemporaryDirectory() as site:
        build(Path(site))
        asyncio.run(write(folder, Path(site)))


if __name__ == "__main__":
    main()
