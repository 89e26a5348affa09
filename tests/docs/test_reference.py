"""The reference pages, checked against the code."""

import json
import re
import shlex
import tomllib
from collections import Counter
from dataclasses import fields

from tests.docs.pages import ROOT, examples, names, prose, read, table
from turtleking import rules
from turtleking.access.links import MOST_LINKS
from turtleking.clubs.clubs import MOST_CLOSED_GROUPS
from turtleking.clubs.people import MOST_FORMER_NAMES
from turtleking.formats.backup import LARGEST_BACKUP
from turtleking.formats.backup_link import LONGEST_LINK
from turtleking.formats.json_text import DEEPEST
from turtleking.formats.log import COMMAND_TYPES
from turtleking.formats.sheets import LARGEST_FILE
from turtleking.formats.sheets.files import grid, metered_zip
from turtleking.games import players, stored_game
from turtleking.games.filing import KEPT_SECONDS, LONGEST_NOTE
from turtleking.rules.game_result import HIGHEST_TOTAL
from turtleking.rules.house_rules import HOUSE_RULES, LIMITS
from turtleking.rules.names import LONGEST_NAME
from turtleking.rules.tournament import sizes
from turtleking.screens.route import Rate
from turtleking.server import (
    api,
    club_api,
    guard,
    problems,
    rates,
    rooms,
    sockets,
    sync,
    tournament_api,
)
from turtleking.server.rates import parse
from turtleking.sql.capacity import MOST_WAITING
from turtleking.sync.messages import LONGEST_TAIL
from turtleking.tables import door
from turtleking.tables.guessing import guesses

API = "docs/api.md"
ARCHITECTURE = "docs/architecture.md"


def test_the_library_s_page_lists_exactly_its_public_names():
    rows = table("docs/library.md", "Public names")
    assert sorted(name for row in rows for name in names(row[0])) == sorted(rules.__all__)


def test_a_game_and_a_sheet_have_what_the_page_says():
    rows, game = dict(table("docs/library.md", "Public names")), rules.start(["Anna", "Bo"])
    assert set(names(rows["`Game`"])) <= set(dir(game))
    assert set(names(rows["`Sheet`"])) <= set(dir(game.sheet))


def test_the_routes_are_those_of_the_server():
    served = [*api.router.routes, *club_api.router.routes, *tournament_api.router.routes]
    routes = {f"`{method} {each.path}`" for each in served for method in each.methods}
    live = {f"`WebSocket {each.path}`" for each in sockets.router.routes if "/api/" in each.path}
    assert {route for route, _ in table(API, "Routes")} == routes | live


def test_the_requests_give_the_sheet_that_is_shown(server):
    sheet = {"id": "ID", "keeper_token": "KEEPER_TOKEN"}
    for line in examples(API, "sh")[0].replace("\\\n", "").split("\n\n"):
        line = line.replace("/ID/", f"/{sheet['id']}/").replace(
            "KEEPER_TOKEN", sheet["keeper_token"]
        )
        _, address, *options = shlex.split(line)
        options = dict(zip(options[::2], options[1::2], strict=True))
        headers = [options["-H"].split(": ")] if "-H" in options else []
        path = address.removeprefix("localhost:8000")
        sheet = server.http.post(path, content=options["-d"], headers=headers).json()
    assert sheet | {"id": "ID"} == json.loads(examples(API, "json")[0])


def test_the_commands_take_the_keys_that_are_listed(server):
    schemas = server.http.get("/openapi.json").json()["components"]["schemas"]
    shapes, rows = schemas["Command"]["discriminator"]["mapping"], table(API, "Commands")
    listed = [(kind, *map(names, keys)) for kinds, *keys in rows for kind in names(kinds)]
    assert sorted(kind for kind, _, _ in listed) == sorted(shapes)
    for kind, needed, optional in listed:
        shape = schemas[shapes[kind].rpartition("/")[2]]
        assert set(shape["required"]) == {"id", "version", "type", *needed}
        assert shape["properties"].keys() - shape["required"] == set(optional)
        in_order = [field.name for field in fields(COMMAND_TYPES[kind]) if field.name != "bot"]
        assert in_order == needed + optional


def kinds_of(refusal):
    for kind in refusal.__subclasses__():
        yield kind
        yield from kinds_of(kind)


def test_the_errors_are_those_that_the_api_can_give():
    modules = r"turtleking\.(rules\.\w+|\w+\.errors|access\.rights|sql\.capacity|server\.guard"
    modules += r"|rules\.tournament\.sizes|tournaments\.(rounds|storage))"
    not_from_the_api = {"refused", "not_host", "not_owner", "storage_blocked"}
    not_from_the_api |= {"not_on_server", "in_the_future"}
    given = {
        kind.code: problems.status_of(kind.__new__(kind))
        for kind in kinds_of(rules.Refusal)
        if re.fullmatch(modules, kind.__module__)
    } | {"no_token": 401, "method_not_allowed": 405, "club_full": 422}
    listed = {
        code: int(status) for status, codes, _ in table(API, "Errors") for code in names(codes)
    }
    assert listed == {code: given[code] for code in given.keys() - not_from_the_api}


def figure(text):
    """A count, a size in bytes or a rate."""
    number, _, unit = text.replace(",", "").partition(" ")
    if unit.startswith("per "):
        return parse(f"{number} {unit}")
    return int(number) * {"": 1, "kB": 1000, "MB": 1_000_000}[unit]


def limits():
    return [*table("docs/limits.md", "Limits"), *table("docs/limits.md", "From one IP address")]


def test_the_limits_are_those_of_the_code():
    listed = dict(limits())
    del listed["Connections on Windows with PostgreSQL"]  # Python's limit, not the app's.
    assert {what: figure(most) for what, most in listed.items()} == {
        "Players, with two cards each": rules.HouseRules(cards=2).most_players,
        "Closed groups in a club": MOST_CLOSED_GROUPS,
        "Players, with three cards each": rules.HouseRules(cards=3).most_players,
        "The limit, in sips": max(LIMITS),
        "People in a lobby or a tournament": sizes.MOST_PEOPLE,
        "New tournaments by the API": parse(Rate.NEW_TOURNAMENTS.value),
        "Characters in a name, drink or group": LONGEST_NAME,
        "Changes to a game": stored_game.MOST_CHANGES,
        "A game's log": stored_game._LONGEST_LOG,
        "Guests who join in a minute during a game": door.MOST_PER_MINUTE,
        "Phones waiting to be let into a party": door.MOST_ASKING,
        "Guessers in a game": guesses.MOST_GUESSERS,
        "Reactions at a table in 2 s": guesses.MOST_REACTIONS,
        "Links of one kind to a club or a table": MOST_LINKS,
        "Idle hours before a short code expires": stored_game.IDLE_SECONDS / 3600,
        "Days to bring back a deleted game or club": KEPT_SECONDS / (24 * 3600),
        "A person's former names": MOST_FORMER_NAMES,
        "Characters in a note": LONGEST_NOTE,
        "A total in a result": HIGHEST_TOTAL,
        "People in a club": players.MOST_PEOPLE,
        "Games in a club": players.MOST_GAMES,
        "A backup": LARGEST_BACKUP,
        "A sheet file": LARGEST_FILE,
        "A workbook, unpacked": metered_zip.LARGEST_UNPACKED,
        "XML elements in a workbook": metered_zip.MOST_ELEMENTS,
        "Tabs in a workbook": grid.MOST_TABS,
        "Columns in a tab": grid.MOST_COLUMNS,
        "Rows in a file": grid.MOST_ROWS,
        "Cells in a file": grid.MOST_CELLS,
        "Characters in a file": grid.MOST_CHARACTERS,
        "Levels of JSON": DEEPEST,
        "A request's body, except uploads and pushes": guard.LARGEST_BODY,
        "Changes to a game in one push": LONGEST_TAIL,
        "A phone's [push](sync.md#push-and-pull)": sync.LARGEST_PUSH,
        "Characters in a link that sends games to a server": LONGEST_LINK,
        "Bytes in a message to a socket": sockets.LARGEST_MESSAGE,
        "Requests": rates.REQUESTS,
        "New games": parse(Rate.NEW_GAMES.value),
        "Joins and other requests at a party's door": parse(Rate.AT_DOORS.value),
        "Wrong codes": parse(Rate.WRONG_CODES.value),
        "Uploads": parse(Rate.UPLOADS.value),
        "Edits in an import's preview": parse(Rate.PREVIEWS.value),
        "Data stored in a day": rates.BYTES.most,
        "Sockets": rooms.MOST_PER_ADDRESS,
        "Sockets on one game": rooms.MOST_PER_GAME,
        "Sockets in a process": rooms.MOST_SOCKETS,
        "Reads or writes waiting for the database": MOST_WAITING,
    }


def test_every_rate_is_among_the_limits():
    listed = [figure(most) for _, most in limits() if " per " in most]
    assert Counter(listed) == Counter([rates.REQUESTS, *(parse(each.value) for each in Rate)])


def test_the_house_rules_have_the_defaults_and_choices_that_are_listed():
    def as_text(value):
        return json.dumps(value).strip('"')

    rows = table("docs/rules.md", "House rules")
    assert [names(row[0])[0] for row in rows] == list(HOUSE_RULES)
    for (_, default, others, _), rule in zip(rows, HOUSE_RULES.values(), strict=True):
        choices = [] if rule.is_range else [each for each in rule.choices if each != rule.default]
        assert names(default) + names(others) == [*map(as_text, [rule.default, *choices])]


def test_the_packages_are_in_the_order_that_import_linter_holds():
    contract = tomllib.loads(read("pyproject.toml"))["tool"]["importlinter"]["contracts"][0]
    listed = [names(package)[0] for package, _ in table(ARCHITECTURE, "Packages")]
    assert listed == contract["layers"][::-1]


def test_the_paths_that_the_architecture_names_exist():
    paths = re.findall(r"`([\w.]+/[\w./-]*)`", prose(ARCHITECTURE))
    roots = (ROOT, ROOT / "src/turtleking")
    assert paths
    assert [path for path in paths if not any((root / path).exists() for root in roots)] == []
