"""What the app shows of stored data, for expected.json. Only for commit d14d25d."""

# Ruff sorts imports by the modules that exist today, and these are that commit's.
# isort: skip_file

import csv
from io import StringIO

from actors import ADDRESS, NAMES, Phone, scratch

from tests.stored_games import words
from turtleking.clubs import clubs
from turtleking.clubs.books import books_of
from turtleking.formats.codec import dump
from turtleking.formats.sheet_json import dump_sheet
from turtleking.games import spellings
from turtleking.games.club_names import as_shown
from turtleking.games.history.hall_of_fame import hall_of_fame
from turtleking.games.history.listing import History, history
from turtleking.games.history.origins import once_each
from turtleking.games.history.roster import roster_for, roster_of, with_present_turtles


async def every_game(games):
    """By name, in the order of the story."""
    ids = {row.id for row in await games.store.list_games(None)}
    assert ids <= set(NAMES.games.values())
    return {
        name: await games.get(game_id, deleted_too=True, lobby_too=True)
        for name, game_id in NAMES.games.items()
        if game_id in ids
    }


async def games_shown(games, phones, server=None):
    found = await every_game(games)
    return {
        name: await _game(games, x, phones, server) for name, x in found.items() if not x.is_lobby
    }


async def _game(games, stored, phones, server):
    shown, state, sheet = as_shown(stored), stored.state, None
    if result := shown.state.label.result:
        typed, turtles = state.label.result.players, None
        data = {"version": None, "names": list(result.players), "totals": list(result.totals)}
        data |= {"king": result.king, "over": True, "deals": 0, "limit": result.limit}
    else:
        sheet, typed = (
            dump_sheet(shown.game, stored.id),
            [x.name for x in stored.game.sheet.players],
        )
        turtles, names = _looks(shown), {x["id"]: x["name"] for x in sheet["players"]}
        data = {"version": sheet["version"], "names": list(names.values())}
        data |= {"totals": [x["total"] for x in sheet["players"]], "king": names.get(sheet["king"])}
        data |= {
            "over": sheet["over"],
            "deals": len(sheet["deals"]),
            "limit": sheet["rules"]["limit"],
        }
    for_keepers = {}
    for name, phone in phones.items():
        if stored.is_keeper(phone.key):
            if result:
                looks = list(
                    map((await roster_for(games, phone.key, stored.club)).look, result.players)
                )
            else:
                looks = _looks(await with_present_turtles(games, phone.key, stored))
            if looks != turtles:
                for_keepers[name] = looks
    data |= {
        "typed_names": list(typed),
        "bots": [] if result else [x.name for x in shown.game.sheet.players if x.bot],
        "only_result": bool(result),
        "date": str(stored.day),
        "group": state.label.group,
        "note": state.label.note,
        "copy": state.label.copy,
        "deleted": state.erase_at is not None,
        "erase_at": (await games.store.read(stored.id))[0].erase_at,
        "club": stored.club and stored.club.name,
        "rematch_of": NAMES.of(state.rematch_of),
        "rematch": NAMES.of(state.rematch),
        "turtles": turtles,
        "turtles_for_keepers": for_keepers,
    }
    if server:
        answer = await server.api(f"/api/games/{stored.id}")
        assert answer.status_code != 200 or answer.json() == sheet
        data["api_status"] = answer.status_code
    return data


def _looks(stored):
    return [stored.turtles[player.id].look for player in stored.game.sheet.players]


def _rows(hall, roster):
    return [
        {"name": x.name, "crowns": x.crowns, "games": x.games}
        | {"average_place": x.average_place, "turtle": roster.look(x.name)}
        for x in hall.ranked
    ]


async def _hall(phone, kept):
    merged = await spellings.merged(phone.games, phone.key)
    hall = hall_of_fame(once_each(kept.between(None, None, None)), merged)
    return _rows(hall, await roster_of(phone.games, phone.key, kept))


async def rights(phone):
    games, key = phone.games, phone.key
    found, roles = await every_game(games), await clubs.of_phone(games, key)
    return {
        "hosts": [name for name, x in found.items() if x.is_host(key)],
        "only_keeps": [
            name for name, x in found.items() if x.is_keeper(key) and not x.is_host(key)
        ],
        "clubs": {club.name: club.role_of(key).name.lower() for club in roles},
    }


async def phone_shown(phone):
    kept = await history(phone.games, phone.key)
    hall = await _hall(phone, kept)
    _, *rows = csv.reader(StringIO((await phone.get("/fame.csv")).body.decode("utf-8-sig")))
    assert [row[0] for row in rows] == [row["name"] for row in hall]
    return await rights(phone) | {
        "history": [NAMES.of(x.id) for x in kept.between(None, None, None)[::-1]],
        "can_bring_back": [NAMES.of(x.id) for together in kept.deleted for x in together],
        "groups": kept.groups,
        "merged": await spellings.merged(phone.games, phone.key),
        "hall_of_fame": hall,
        "hall_of_fame_outside_clubs": await _hall(
            phone, History([x for x in kept.games if not x.club], [])
        ),
    }


async def club_shown(server, club_id, token):
    answer = await server.api(f"/api/clubs/{club_id}")
    if answer.status_code != 200:
        return {"api_status": answer.status_code}
    books = await books_of(server.games, club_id)
    return {
        "api_status": 200,
        "api": answer.json(),
        "api_as_member": (await server.api(f"/api/clubs/{club_id}", token=token)).json(),
        "season_start": str(books.club.season_start),
        "season_months": books.club.season_months,
        "seasons": {
            "/".join(map(str, x)): _rows(books.hall_of(x), books.roster) for x in books.seasons
        },
        "groups": books.kept.groups,
        "merged": books.club.people.merged,
        "renames": dump(books.club.people.renames),
    }


async def tables_shown(server, phones):
    """Parties, lobbies, TVs and the coached game."""
    by_key, tables = {phone.key: name for name, phone in phones.items()}, {}
    for name, stored in (await every_game(server.games)).items():
        state = stored.state
        if stored.is_lobby or state.party or state.deal:
            tables[name] = {
                "code": state.code,
                "is_lobby": stored.is_lobby,
                "erase_at": (await server.games.store.read(stored.id))[0].erase_at,
                "leads_to": NAMES.of(state.rematch),
                "play_mode": dump(state.way),
                "seats": {by_key[key]: stored.player_of(key).name for key in state.seats},
                "at_the_door": [
                    {
                        "name": x.name,
                        "turtle": x.turtle.look,
                        "phone": by_key.get(x.phone),
                        "bot": x.bot,
                    }
                    for x in (state.party.arriving if state.party else ())
                ],
                "crowns": dump(state.crowns),
                "deal": dump(state.deal),
            }
    return tables


async def link_shown(file, path):
    """What a new phone gets by opening it, on a copy of the installation."""
    async with scratch(file) as server:
        phone = server.phone()
        page = await phone.ask("POST", path.partition("#")[0], link=ADDRESS + path)
        return {"path": path, "works": page.status == 200, "gives": await rights(phone)}


async def token_shown(file, token):
    """The games in which the API takes a command with it, on a copy of the installation."""
    async with scratch(file) as server:
        commands = []
        for name, stored in (await every_game(server.games)).items():
            if not (stored.is_lobby or stored.state.label.result):
                body = {"id": "probe", "version": stored.game.version, "type": "rename_player"}
                body |= {"player": 1, "name": "Probe"}
                answer = await server.api(f"/api/games/{stored.id}/commands", body, token)
                assert answer.status_code in (200, 403, 404), answer.text
                commands += [name] * answer.is_success
        key, roles = Phone(server.games, token).key, {}
        for name, club_id in NAMES.clubs.items():
            if (await server.api(f"/api/clubs/{club_id}")).is_success and (
                role := (await clubs.get(server.games, club_id)).role_of(key)
            ):
                roles[name] = role.name.lower()
        return {"token": token, "may_command": commands, "clubs": roles}


async def answers_shown(phone, imported):
    preview = words(await phone.post("/files", pasted=imported["sheet"]))
    return imported | {"remembered": "answers from last time" in preview}


async def backup_shown(raw):
    """As a new phone sees it, having imported it into an empty installation."""
    async with scratch() as server:
        await (phone := server.phone()).post("/files", raw)
        shown = {"games": await games_shown(server.games, {"phone": phone}, server)}
        shown["phone"] = await phone_shown(phone)
        for club in await clubs.of_phone(server.games, phone.key):
            shown["club"] = await club_shown(server, club.id, phone.device)
        return shown
