"""The data in d14d25d/, and what today's app shows of it, in the words of its expected.json."""

import json
import shutil
from contextlib import asynccontextmanager, closing
from pathlib import Path

import httpx
from alembic.command import upgrade
from alembic.config import Config
from sqlalchemy import insert, select

from tests import histories
from tests.stored_games import Visitor
from turtleking.access.rights import Right, allowed, role_in
from turtleking.clubs import clubs
from turtleking.clubs.totals import ALL_TIME, Period
from turtleking.games import erasing, storage
from turtleking.games.players import roster_of
from turtleking.games.summary import present_names
from turtleking.server.app import App
from turtleking.server.helpers.waiting import Helpers
from turtleking.server.rates import Rates
from turtleking.server.rooms import Rooms
from turtleking.server.services import Services
from turtleking.server.settings import Settings
from turtleking.sql.engines import connect, writing
from turtleking.sql.migrations import schema_0001
from turtleking.sql.store import open_store
from turtleking.store import Database, Result, Table
from turtleking.store.keys import key_of

FOLDER = Path(__file__).with_name("d14d25d")
ADDRESS = "http://table.test"
WAYS = ["games.db", "games.db in postgresql", "dump.jsonl in sqlite", "dump.jsonl in postgresql"]


def frozen(name):
    return json.loads((FOLDER / name).read_text("utf-8"))


EXPECTED = frozen("expected.json")
NOW, DEVICES = EXPECTED["clock"], EXPECTED["devices"]
GAMES, CLUBS = EXPECTED["ids"]["games"], EXPECTED["ids"]["clubs"]
# What phones had merged in their halls of fame.
MERGED = {"Karl": "Carl", "Finn": "Eva", "Sophie": "Sofie"}
NAMES = {key: name for name, key in GAMES.items()}


def old_rows(folder, file=FOLDER / "games.db"):
    """They are read from a copy, since opening a database may write to it."""
    return rows_at_schema_0001(f"sqlite:///{shutil.copyfile(file, folder / 'old.db')}")


def rows_at_schema_0001(url):
    """By table."""
    with (engine := connect(url)).connect() as db:
        rows = {
            table.name: [
                x._asdict() for x in db.execute(select(table).order_by(*table.primary_key))
            ]
            for table in schema_0001.metadata.sorted_tables
        }
    engine.dispose()
    return rows


def fill_at_schema_0001(url, rows):
    engine = connect(url)
    with writing(engine) as db:
        config = Config(attributes={"connection": db})
        config.set_main_option("script_location", "turtleking.sql:migrations")
        upgrade(config, "0001")
        for table in schema_0001.metadata.sorted_tables:
            if rows[table.name]:
                db.execute(insert(table), rows[table.name])
    engine.dispose()
    return url


class Installation:
    """A server's app without its timers, so that only the test moves it."""

    def __init__(self, url, db, http):
        self.url, self.db, self.http = url, db, http

    def phone(self, name):
        """A name that is not in expected.json is a stranger's."""
        return Visitor(self.db, DEVICES.get(name, name))

    async def api(self, path, token=None, body=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return await self.http.request("POST" if body else "GET", path, json=body, headers=headers)

    async def post_as(self, name, path, body):
        cookie = {"Cookie": f"device={DEVICES.get(name, name)}"}
        return await self.http.post(path, json=body, headers=cookie)


@asynccontextmanager
async def installation(url, clock):
    settings = Settings(url, public_url=ADDRESS, rate_limits=False)
    app = App(settings)
    with closing(open_store(url)) as store:
        db = Database(store, clock)
        helpers = Helpers(db, settings.database)
        app.state.services = Services(settings, db, Rooms(), Rates(False, lambda _: None), helpers)
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url=ADDRESS) as http:
            with closing(helpers):
                yield Installation(url, db, http)


async def open_link(phone, path):
    return await phone.post(path.partition("#")[0], link=ADDRESS + path)


def asked_by(phone, work):
    return phone.db.run(work, key_of(phone.device))


async def games_shown(db):
    async def read(tx):
        return {NAMES[row.id]: await _game(tx, row) for row in await erasing.all_played(tx)}

    return await db.run(read)


async def _game(tx, row):
    club = await storage.club_of(tx, row)
    shown = {name: getattr(row, name) for name in ("group", "note", "copy", "erase_at")}
    shown |= {"date": str(row.date), "deleted": storage.is_deleted(row), "club": club.name or None}
    if isinstance(row, Result):
        result = row.result
        names = present_names(result.players, row, await roster_of(tx, club))
        return shown | {
            "version": None,
            "names": names,
            "typed_names": list(result.players),
            "totals": list(result.totals),
            "king": names[result.players.index(result.king)],
            "over": True,
            "deals": 0,
            "limit": result.limit,
            "bots": [],
            "only_result": True,
            "rematch_of": None,
            "turtles": [],
            "people's turtles": [],
        }
    stored = await storage.load(tx, row)
    sheet = stored.sheet
    # Lists and standings go by the row, and never read the log.
    assert (row.version, row.scores) == (stored.game.version, storage.scores_of(stored.game.sheet))
    return shown | {
        "version": stored.game.version,
        "names": [player.name for player in sheet.players],
        "typed_names": [player.name for player in stored.game.sheet.players],
        "totals": [player.total for player in sheet.players],
        "king": sheet.king and sheet.king.name,
        "over": sheet.over,
        "deals": len(sheet.deals),
        "limit": sheet.rules.limit,
        "bots": [player.name for player in sheet.players if player.bot],
        "only_result": False,
        "rematch_of": NAMES.get(row.rematch_of),
        "turtles": [stored.turtles[player.id].look for player in sheet.players],
        "people's turtles": [x and x.turtle.look for x in map(stored.person_of, sheet.players)],
    }


async def check_games(db, expected, merged=None):
    """A sheet now has a person's present name and chosen turtle, in a user's own club too.

    `merged` are the names that a hall of fame counted under another, while sheets still had them.
    """
    shown, merged = await games_shown(db), merged or {}
    for name, old in expected.items():
        new = shown[name]
        if not old["club"]:
            names = [merged.get(each, each) for each in old["names"]]
            old = old | {"names": names, "king": merged.get(old["king"], old["king"])}
        turtles, peoples = new.pop("turtles"), new.pop("people's turtles")
        assert new == {field: old[field] for field in new}, name
        for seat, turtle in enumerate(turtles):
            assert turtle in (old["turtles"][seat], peoples[seat]), name
    return shown.keys()


def by_name(people):
    """The order and the rating are worked out from the games, and that release did so otherwise."""
    return {each["name"]: {x: each[x] for x in each if x != "rating"} for each in people}


def standings_shown(standings):
    return by_name(
        {"name": tally.name, "crowns": tally.crowns, "games": tally.games}
        | {"average_place": tally.average_place, "turtle": tally.person.turtle.look}
        for _, tally in standings.ranked()
    )


async def history_of(phone, address=clubs.OWN, period=ALL_TIME):
    async def read(tx):
        return await histories.history_of(tx, await clubs.at_address(tx, address), period)

    return await asked_by(phone, read)


async def hall_of_fame(phone):
    return standings_shown((await history_of(phone)).standings)


async def check_club(server, address, expected, token):
    """Its people and their turtles and standings, of all time and of each season."""
    shown = (await server.api(f"/api/clubs/{address}", token)).json()
    old = expected["api_as_member" if token else "api"]
    people = [[x for _, x in sorted(by_name(each["people"]).items())] for each in (shown, old)]
    for new, before in zip(people[0] + shown["games"], people[1] + old["games"], strict=True):
        assert {field: new[field] for field in before} == before
    club = await history_of(server.phone("stranger"), address)
    assert (shown["name"], str(club.club.season_start), club.club.season_months) == (
        old["name"],
        expected["season_start"],
        expected["season_months"],
    )
    seasons = {}
    for first, last in reversed(club.by_season):
        season = await history_of(server.phone("stranger"), address, Period(first, last))
        seasons[f"{first}/{last}"] = standings_shown(season.standings)
    assert seasons == {days: by_name(rows) for days, rows in expected["seasons"].items()}


async def rights_of(phone):
    """The games and lobbies that it keeps, those that it hands out links to, and its clubs."""

    async def read(tx):
        places = [*await erasing.all_played(tx), *await tx.find(Table, game=None)]
        rights = {NAMES[place.id]: await allowed(tx, place) for place in places}
        named = (club for club in await clubs.of_user(tx) if club.name)
        return {
            "keeps": {name for name in rights if Right.KEEP in rights[name]},
            "invites": {name for name in rights if Right.INVITE in rights[name]},
            "clubs": {club.name: (await role_in(tx, club.id)).name.lower() for club in named},
        }

    return await asked_by(phone, read)


def rights_expected(*phones):
    """Of phones that are now one user. Any member may now hand out a keeper link."""
    roles = {club: role for phone in phones for club, role in phone["clubs"].items()}
    games = EXPECTED["phone.json"]["games"] | EXPECTED["games"]
    in_clubs = {name for name, game in games.items() if game["club"] in roles}
    hosts = {name for phone in phones for name in phone["hosts"]}
    keeps = hosts.union(*(phone["only_keeps"] for phone in phones))
    return {"keeps": keeps, "invites": hosts | (keeps & in_clubs), "clubs": roles}
