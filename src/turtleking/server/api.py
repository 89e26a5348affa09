"""The JSON API of games. See docs/api.md."""

import re
from functools import partial

import orjson
from fastapi import APIRouter, Request, Response

from turtleking import rules
from turtleking.access import grants
from turtleking.access.rights import Right
from turtleking.formats.sheet_json import sheet_fields
from turtleking.games import commands, starting, storage
from turtleking.games.players import roster_of
from turtleking.games.stored_game import StoredGame
from turtleking.screens.route import Rate
from turtleking.server import bodies
from turtleking.server.caller import Caller, json_response
from turtleking.server.description import Sheet, StartedSheet, operation
from turtleking.server.services import services_of
from turtleking.store import Installation, Role, Transaction
from turtleking.store.keys import key_of, new_secret

router = APIRouter()
COMMANDS = re.compile("/api/games/([^/]+)/commands")


@router.post(
    "/api/games/{id}/commands",
    response_model=Sheet,
    **operation(401, 403, 404, 409, 413, takes="Command"),
)
async def run_command(id: str, request: Request) -> Response:
    """Run one command, and answer with the new Sheet once it is on disk."""
    raw = await (caller := Caller(request)).body()

    async def run(tx: Transaction) -> StoredGame:
        await caller.require(tx, Right.KEEP, (stored := await storage.get(tx, id)).row)
        body = bodies.parse(bodies.Command, raw).root
        return await commands.run(tx, stored, body.command(), body.id, body.version)

    stored = await caller.run(run, lock=id)
    draw = partial(sheet_text, stored)
    return json_response(caller.services.rooms.rendered(stored, "sheet", draw))


@router.post(
    "/api/games",
    status_code=201,
    response_model=StartedSheet,
    **operation(401, 403, 404, 413, takes="NewGame", token_is_optional=True),
)
async def start_game(request: Request) -> Response:
    """Start a game. Its keeper token is given this once."""
    caller, token = Caller(request, Rate.NEW_GAMES), new_secret()
    body = bodies.parse(bodies.NewGame, await caller.body())

    async def start(tx: Transaction) -> StoredGame:
        club = await caller.club_to_play_in(tx, body.club, key_of(token))
        names = (await roster_of(tx, club)).spelled(body.players)
        game = rules.start(names, rules.HouseRules(**body.rules.model_dump()))
        stored = await starting.start(tx, club, game)
        if body.club:
            await grants.give(tx, stored.table, Role.HOST)
        return stored

    stored = await caller.run(start, lock=body.club or "")
    data = sheet_fields(stored.sheet, stored.game.version, stored.id) | {"keeper_token": token}
    return json_response(data, 201, f"/api/games/{stored.id}")


@router.get("/api/games/{id}", response_model=Sheet, **operation(404))
async def read_game(id: str, request: Request) -> Response:
    """The Sheet. Knowing the id is the right to watch."""
    return json_response(sheet_text(await Caller(request).run(lambda tx: storage.get(tx, id))))


@router.get("/healthz", response_model=dict[str, str], **operation())
async def health(request: Request) -> Response:
    """200 once the database answers."""
    await services_of(request).db.run(lambda tx: tx.get(Installation, Installation.id))
    return json_response({"status": "ok"})


def sheet_text(stored: StoredGame) -> str:
    return orjson.dumps(sheet_fields(stored.sheet, stored.game.version, stored.id)).decode()
